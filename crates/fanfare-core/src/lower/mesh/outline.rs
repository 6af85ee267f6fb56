//! Convex fills, strokes and ribbons as polygons, each with a rim of one pixel that fades out.

use std::f64::consts::FRAC_PI_2;

use kurbo::{Affine, PathEl, Point, Vec2};

use super::pen::{Brush, Corner, FULL, Levels, Pen, Slope, premultiplied};
use crate::display::{Geometry, RibbonPoint, Stroke};
use crate::lower::stretch;

/// In pixels: how far a side of a polygon may stray from its curve.
const TOLERANCE: f64 = 0.08;

/// Draws in plain colour, which is a white part of the atlas.
pub struct Tracer<'a> {
    pub pen: &'a mut Pen,
    pub brush: Brush<'a>,
    pub white: [f32; 2],
    /// From a shape's units to pixels.
    pub transform: Affine,
}

/// A cross-section of a strip: the outside and inside of one rim, then the same of the other in
/// reverse.
#[derive(Clone, Copy)]
struct Rib {
    points: [Point; 4],
    color: Levels,
}

/// Calls `each` with the points of every subpath, and whether it is closed.
fn flatten(geometry: &Geometry, transform: Affine, each: &mut dyn FnMut(&[Point], bool)) {
    let [across, down] = stretch(transform);
    let tolerance = TOLERANCE / across.max(down);
    let is_apart = |one: Point, other: Point| (one - other).hypot2() > tolerance * tolerance / 64.0;
    let mut points: Vec<Point> = Vec::new();
    let mut path = geometry.to_path();
    path.move_to(Point::ZERO);
    kurbo::flatten(path, tolerance, |element| match element {
        PathEl::MoveTo(point) => {
            if points.len() > 1 {
                each(&points, false);
            }
            points.clear();
            points.push(point);
        }
        PathEl::LineTo(point) if points.last().is_none_or(|last| is_apart(*last, point)) => {
            points.push(point);
        }
        PathEl::ClosePath if points.len() > 1 => {
            if !is_apart(points[0], points[points.len() - 1]) {
                points.pop();
            }
            each(&points, true);
            points.truncate(1);
        }
        _ => {}
    });
}

/// The corners of a rectangle or a circle in pixels, each with the unit vector that points inward
/// from the side that ends there.
fn convex(geometry: &Geometry, transform: Affine) -> Vec<(Point, Vec2)> {
    let middle = transform * geometry.bounds().center();
    let mut corners = Vec::new();
    flatten(geometry, transform, &mut |points, _| {
        let mut last = transform * points[points.len() - 1];
        corners.extend(points.iter().map(|point| {
            let point = transform * *point;
            let normal = unit(point - std::mem::replace(&mut last, point)).turn_90();
            (point, normal * normal.dot(middle - point).signum())
        }));
    });
    corners
}

pub fn clip_edges(geometry: &Geometry, transform: Affine) -> impl Iterator<Item = Slope> {
    let edge = |(point, inward): (Point, Vec2)| {
        Slope([inward.x, inward.y, -inward.dot(point.to_vec2())].map(|term| term as f32))
    };
    convex(geometry, transform).into_iter().map(edge)
}

impl Tracer<'_> {
    /// A rectangle or a circle, which must be more than a pixel across.
    pub fn fill(&mut self, geometry: &Geometry) {
        let corners = convex(geometry, self.transform);
        let rim = |index: usize| {
            let (point, inward) = corners[index % corners.len()];
            let half = mitre(inward, corners[(index + 1) % corners.len()].1) * 0.5;
            let inside = Corner::new(point + half, self.white, FULL);
            (inside, Corner::new(point - half, self.white, [0.0; 4]))
        };
        let mut inside = Vec::with_capacity(corners.len());
        for index in 0..corners.len() {
            let (from, to) = (rim(index), rim(index + 1));
            (self.pen).polygon(&[from.0, to.0, to.1, from.1], &self.brush);
            inside.push(from.0);
        }
        self.pen.polygon(&inside, &self.brush);
    }

    pub fn stroke(&mut self, geometry: &Geometry, stroke: &Stroke) {
        flatten(
            geometry,
            self.transform,
            &mut |points, is_closed| match stroke.dash {
                Some(dash) => dashes(points, is_closed, dash, &mut |points| {
                    self.line(points, false, stroke);
                }),
                None => self.line(points, is_closed, stroke),
            },
        );
    }

    pub fn ribbon(&mut self, points: &[RibbonPoint]) {
        let mut last = None;
        for point in points {
            let across = point.edges()[0] - point.middle();
            let half = across.hypot2().sqrt();
            let normal = if half > 0.0 {
                across / half
            } else {
                Vec2::new(0.0, 1.0)
            };
            let mut rib = self.rib(point.middle(), half, normal, [normal, -normal]);
            rib.color = premultiplied(point.color.faded(rib.color[3]));
            self.join(&mut last, rib);
        }
    }

    fn line(&mut self, points: &[Point], is_closed: bool, stroke: &Stroke) {
        let (count, half) = (points.len(), stroke.width / 2.0);
        let step = |from: usize| points[(from + 1) % count] - points[from % count];
        let normal = |from: usize| unit(step(from)).turn_90();
        // About a ninth of a pixel from a true arc.
        let arc_step = 0.95 / (half * stretch(self.transform)[0]).clamp(1.0, 400.0).sqrt();
        let mut last = None;
        let cap = |tracer: &mut Self, last: &mut Option<Rib>, at: Point, normal: Vec2, way: f64| {
            let outward = normal.turn_90() * -way;
            let steps = if stroke.round_caps {
                (FRAC_PI_2 / arc_step) as u32 + 1
            } else {
                1
            };
            for step in 0..=steps {
                let share =
                    f64::from(if way > 0.0 { step } else { steps - step }) / f64::from(steps);
                let rib = if stroke.round_caps {
                    let (sine, cosine) = libm::sincos(share * FRAC_PI_2);
                    let sides = [1.0, -1.0].map(|side| normal * side * cosine + outward * sine);
                    tracer.rib(at, half, normal, sides)
                } else {
                    let past = at + outward * (share - 0.5) / tracer.pixels_across(outward);
                    let rib = tracer.rib(past, half, normal, [normal, -normal]);
                    let color = rib.color.map(|level| level * (1.0 - share) as f32);
                    Rib { color, ..rib }
                };
                tracer.join(last, rib);
            }
        };
        if !is_closed {
            cap(self, &mut last, points[0], normal(0), -1.0);
        }
        for corner in 1..if is_closed { count + 2 } else { count - 1 } {
            let (at, from, to) = (points[corner % count], normal(corner - 1), normal(corner));
            let (cosine, tip) = (from.dot(to), mitre(from, to));
            // At this cosine a mitre is four times as long as the stroke is wide.
            if cosine > if stroke.round_joins { 0.95 } else { -0.875 } {
                let rib = self.rib(at, half, to, [tip, -tip]);
                self.join(&mut last, rib);
                continue;
            }
            let turn = libm::atan2(from.cross(to), cosine);
            let room = step(corner - 1).hypot2().min(step(corner).hypot2());
            let has_room = cosine > -0.875 && (tip.hypot2() - 1.0) * half * half < room;
            let steps = if stroke.round_joins {
                (turn.abs() / arc_step) as u32 + 1
            } else {
                1
            };
            // A closed line ends where its first join began.
            for step in 0..=if corner > count { 0 } else { steps } {
                let (sine, cosine) = libm::sincos(turn * f64::from(step) / f64::from(steps));
                let swept = from * cosine + from.turn_90() * sine;
                let inner = if has_room { tip } else { swept };
                let sides = if turn > 0.0 {
                    [inner, -swept]
                } else {
                    [swept, -inner]
                };
                let rib = self.rib(at, half, swept, sides);
                self.join(&mut last, rib);
            }
        }
        if !is_closed {
            cap(self, &mut last, points[count - 1], normal(count - 2), 1.0);
        }
    }

    /// How many pixels lie between two lines with this normal that are a unit apart.
    fn pixels_across(&self, normal: Vec2) -> f64 {
        let along = self.transform.with_translation(Vec2::ZERO) * normal.turn_90().to_point();
        self.transform.determinant().abs() / along.to_vec2().hypot2().sqrt()
    }

    /// `sides` are in half widths. What is thinner than a pixel is drawn a pixel wide, and fainter.
    fn rib(&self, middle: Point, half: f64, normal: Vec2, sides: [Vec2; 2]) -> Rib {
        let rim = 0.5 / self.pixels_across(normal);
        let (inner, outer) = (half.max(rim) - rim, half.max(rim) + rim);
        let point = |side: usize, reach: f64| self.transform * (middle + sides[side] * reach);
        Rib {
            points: [
                point(0, outer),
                point(0, inner),
                point(1, inner),
                point(1, outer),
            ],
            color: [(half / rim).min(1.0) as f32; 4],
        }
    }

    fn join(&mut self, last: &mut Option<Rib>, next: Rib) {
        let Some(last) = last.replace(next) else {
            return;
        };
        let corner = |rib: &Rib, index: usize| {
            let color = if index.is_multiple_of(3) {
                [0.0; 4]
            } else {
                rib.color
            };
            Corner::new(rib.points[index], self.white, color)
        };
        for lane in 0..3 {
            let quad = [
                corner(&last, lane),
                corner(&next, lane),
                corner(&next, lane + 1),
                corner(&last, lane + 1),
            ];
            self.pen.polygon(&quad, &self.brush);
        }
    }
}

/// Calls `each` with the points of every dash of a line.
fn dashes(points: &[Point], is_closed: bool, dash: [f64; 3], each: &mut dyn FnMut(&[Point])) {
    /// A dot still needs a direction for its caps.
    const SHORTEST: f64 = 1e-4;
    let [on, off, offset] = dash;
    let period = on + off;
    // Where the next dash starts, from the start of the side that is being walked.
    let mut start = libm::floor(offset / period) * period - offset;
    let mut dash = Vec::new();
    for side in 0..points.len() - usize::from(!is_closed) {
        let (from, to) = (points[side], points[(side + 1) % points.len()]);
        let length = (to - from).hypot2().sqrt();
        while start < length {
            let end = start + on.max(SHORTEST);
            if end > 0.0 {
                if dash.is_empty() {
                    dash.push(from.lerp(to, start.max(0.0) / length));
                }
                dash.push(from.lerp(to, end.min(length) / length));
            }
            if end > length {
                break;
            }
            if dash.len() > 1 {
                each(&dash);
            }
            dash.clear();
            start += period;
        }
        start -= length;
    }
    if dash.len() > 1 {
        each(&dash);
    }
}

/// Zero for a vector with no length.
fn unit(vector: Vec2) -> Vec2 {
    vector / vector.hypot2().sqrt().max(1e-300)
}

/// How a corner moves when the sides with these normals each move by one.
fn mitre(one: Vec2, other: Vec2) -> Vec2 {
    (one + other) / (1.0 + one.dot(other)).max(0.125)
}
