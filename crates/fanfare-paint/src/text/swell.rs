//! Grows a letter's shape into its outline and its extrusion.
//!
//! Each result is the letter plus pieces that all wind the same way, so the non-zero rule fills
//! their union, with no pinholes however small a counter is.

use kurbo::{BezPath, PathEl, Point, Vec2};

/// The corners of closed loops, clockwise around the ink.
pub struct Loops(Vec<Vec<Point>>);

impl Loops {
    pub fn new(path: &BezPath, tolerance: f64) -> Self {
        let mut loops: Vec<Vec<Point>> = Vec::new();
        kurbo::flatten(path, tolerance, |element| {
            match (element, loops.last_mut()) {
                (PathEl::MoveTo(start), _) => loops.push(vec![start]),
                (PathEl::LineTo(next), Some(corners)) => corners.push(next),
                _ => {}
            }
        });
        let is_same = |a: &Point, b: &Point| a.distance(*b) < tolerance / 100.0;
        for corners in &mut loops {
            corners.dedup_by(|a, b| is_same(a, b));
            if is_same(&corners[0], &corners[corners.len() - 1]) {
                corners.pop();
            }
        }
        loops.retain(|corners| corners.len() > 2);
        Self(loops)
    }

    /// All that lies within `reach` of the shape.
    pub fn widened(&self, reach: f64) -> Self {
        const ARC_STEP: f64 = 0.25;
        self.map_corners(|inward, corner, onward, out| {
            let (from, to) = (
                inward.normalize().turn_90() * -reach,
                onward.normalize().turn_90() * -reach,
            );
            let turn = inward.cross(onward).atan2(inward.dot(onward));
            let overlap = reach * (turn / 2.0).tan().abs();
            let has_room = 2.0 * overlap < inward.length().min(onward.length());
            if turn.abs() < ARC_STEP && (turn >= 0.0 || has_room) {
                out.push(corner + (from + to) / (1.0 + turn.cos()));
            } else if turn < 0.0 {
                out.extend([corner + from, corner, corner + to]);
            } else {
                let steps = (turn / ARC_STEP).ceil() as u32;
                let angle = |step| from.atan2() + turn * f64::from(step) / f64::from(steps);
                out.extend((0..=steps).map(|step| corner + Vec2::from_angle(angle(step)) * reach));
            }
        })
    }

    /// All that the shape passes over as it moves down by `depth`.
    pub fn dragged(&self, depth: f64) -> Self {
        self.map_corners(|inward, corner, onward, out| {
            // The edges that face the way of the drag are the ones that move.
            let drop = |edge: Vec2| if edge.x * depth < 0.0 { depth } else { 0.0 };
            out.push(corner + Vec2::new(0.0, drop(inward)));
            if drop(inward) != drop(onward) {
                out.push(corner + Vec2::new(0.0, drop(onward)));
            }
        })
    }

    pub fn to_path(&self) -> BezPath {
        let mut path = BezPath::new();
        for corners in &self.0 {
            path.move_to(corners[0]);
            path.extend(corners[1..].iter().copied().map(PathEl::LineTo));
            path.close_path();
        }
        path
    }

    /// Replaces each corner, given the edge that comes to it and the edge that leaves it.
    fn map_corners(&self, replace: impl Fn(Vec2, Point, Vec2, &mut Vec<Point>)) -> Self {
        let map = |corners: &Vec<Point>| {
            let mut out = Vec::new();
            for (index, &corner) in corners.iter().enumerate() {
                let before = corners[(index + corners.len() - 1) % corners.len()];
                let after = corners[(index + 1) % corners.len()];
                replace(corner - before, corner, after - corner, &mut out);
            }
            out
        };
        Self(self.0.iter().map(map).collect())
    }
}
