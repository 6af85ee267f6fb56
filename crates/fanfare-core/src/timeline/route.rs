//! A path as points at known shares of its length, and values that vary along such a share.

use kurbo::{ParamCurve, ParamCurveArclen, PathSeg, Point, Vec2};

use crate::display::Path;

/// A whole path is cut into about so many steps, and each curve into at least so many.
const STEPS: f64 = 96.0;
const STEPS_IN_A_CURVE: usize = 4;

#[derive(Clone, Debug)]
pub struct Route {
    /// Never empty.
    pub stations: Vec<Station>,
}

#[derive(Clone, Copy, Debug)]
pub struct Station {
    /// Of the whole length, from 0 to 1.
    pub share: f64,
    pub point: Point,
    /// The direction of travel, as a unit.
    pub way: Vec2,
}

impl Route {
    /// `None` for a path with no length.
    pub fn new(path: &Path) -> Option<Self> {
        let (mut stations, mut gone) = (Vec::new(), 0.0);
        for segment in path.curve.segments() {
            let length = segment.arclen(0.05);
            if length <= 1e-9 {
                continue;
            }
            let least = match segment {
                PathSeg::Line(_) => 1,
                PathSeg::Quad(_) | PathSeg::Cubic(_) => STEPS_IN_A_CURVE,
            };
            let steps = ((STEPS * length / path.length) as usize).max(least);
            let mut last = segment.eval(0.0);
            for step in 0..=steps {
                let along = step as f64 / steps as f64;
                let (point, near) = (segment.eval(along), along.clamp(1e-3, 1.0 - 1e-3));
                gone += length_of(point - std::mem::replace(&mut last, point));
                let way = unit(segment.eval(near + 1e-3) - segment.eval(near - 1e-3));
                let share = gone;
                stations.push(Station { share, point, way });
            }
        }
        stations.iter_mut().for_each(|it| it.share /= gone);
        (gone > 0.0).then_some(Self { stations })
    }

    /// Past either end it goes on straight.
    pub fn at(&self, share: f64) -> Station {
        let next = self.stations.partition_point(|it| it.share <= share);
        let next = next.clamp(1, self.stations.len() - 1);
        let (from, to) = (self.stations[next - 1], self.stations[next]);
        let along = (share - from.share) / (to.share - from.share).max(1e-12);
        Station {
            share,
            point: from.point.lerp(to.point, along),
            way: unit(from.way.lerp(to.way, along.clamp(0.0, 1.0))),
        }
    }
}

/// With a square root, which is the same on every host.
pub fn length_of(vector: Vec2) -> f64 {
    vector.hypot2().sqrt()
}

/// Zero stays zero.
pub fn unit(vector: Vec2) -> Vec2 {
    vector / length_of(vector).max(1e-12)
}

/// A smooth curve through evenly spaced values, which never overshoots them. `values` is not empty.
pub fn through(values: &[f64], share: f64) -> f64 {
    let last = values.len() - 1;
    if last == 0 {
        return values[0];
    }
    let along = share.clamp(0.0, 1.0) * last as f64;
    let index = (along as usize).min(last - 1);
    let slope = |from: usize| values[from.min(last - 1) + 1] - values[from.min(last - 1)];
    let tangent = |at: usize| match (slope(at.saturating_sub(1)), slope(at)) {
        (before, after) if before * after > 0.0 => 2.0 * before * after / (before + after),
        _ => 0.0,
    };
    let (gone, rise) = (along - index as f64, slope(index));
    let bend = (1.0 - gone) * (tangent(index) - rise) - gone * (tangent(index + 1) - rise);
    values[index] + gone * rise + gone * (1.0 - gone) * bend
}
