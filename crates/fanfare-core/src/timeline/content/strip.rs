//! Strips whose width and colour change along them: trails, ribbons and the tails of particles.

use kurbo::{Point, Vec2};

use crate::display::{DisplayList, Op, Placement, Ribbon, RibbonPoint};
use crate::style::{Color, Ink};
use crate::timeline::Room;
use crate::timeline::route::{length_of, through, unit};

/// The sine and cosine at each step of a round end.
const CAP: [[f64; 2]; 4] = [[0.38, 0.92], [0.71, 0.71], [0.92, 0.38], [1.0, 0.0]];
/// Points closer than this count as one.
const NEAREST: f64 = 0.25;

#[derive(Clone, Debug)]
pub struct Strip {
    /// Evenly spaced along it. Never empty.
    pub widths: Vec<f64>,
    pub ink: Ink,
    /// The shares over which its start and its end fade.
    pub fade: [f64; 2],
}

impl Strip {
    pub fn ask_for(room: &mut Room, strips: usize, points: usize) {
        room.ops += strips;
        room.points += strips * (points + 2 * CAP.len());
    }

    /// The width and colour at a share of its length.
    pub fn at(&self, share: f64) -> (f64, Color) {
        let fade = |left: f64, over: f64| if left >= over { 1.0 } else { left / over };
        let opacity = fade(share, self.fade[0]) * fade(1.0 - share, self.fade[1]);
        let color = color_along(&self.ink, share as f32);
        (through(&self.widths, share), color.faded(opacity as f32))
    }
}

pub fn color_along(ink: &Ink, share: f32) -> Color {
    match ink {
        Ink::Solid(color) => *color,
        Ink::Linear { stops, .. } | Ink::Radial { stops, .. } => Color::along(stops, share),
    }
}

/// Adds a strip with round ends through some points, each with its width and colour.
pub fn draw(
    list: &mut DisplayList,
    place: Placement,
    spine: &mut dyn Iterator<Item = (Point, f64, Color)>,
) {
    let first = list.points.len();
    let (mut last, mut length, mut widest) = (None, 0.0, 0.0_f64);
    for (point, width, color) in spine {
        let step = last.map_or(NEAREST, |last| length_of(point - last));
        if step >= NEAREST && point.to_vec2().hypot2() < 1e12 {
            let width = width.clamp(0.0, 1e4);
            (last, length, widest) = (Some(point), length + step, widest.max(width));
            list.points.push(RibbonPoint {
                center: pair(point.to_vec2()),
                across: [width as f32, 0.0],
                color,
            });
        }
    }
    let points = &mut list.points[first..];
    if points.len() < 2 || widest <= 0.0 {
        return list.points.truncate(first);
    }
    // One that is shorter than it is wide thins, so that it vanishes without a jump.
    let half = (length / widest).min(1.0) / 2.0;
    let end = points.len() - 1;
    let way = |points: &[RibbonPoint], from: usize| {
        let from = from.min(end - 1);
        unit(points[from + 1].middle() - points[from].middle())
    };
    for index in 0..=end {
        let mean = (way(points, index.saturating_sub(1)) + way(points, index)) / 2.0;
        let mitre = mean.turn_90() / mean.hypot2().max(0.4);
        points[index].across = pair(mitre * f64::from(points[index].across[0]) * half);
    }
    let (start, end) = (points[0], points[end]);
    for [sin, cos] in CAP {
        let cap = |point: RibbonPoint, outward: f64| {
            let across = point.edges()[0] - point.middle();
            RibbonPoint {
                center: pair(point.middle().to_vec2() - across.turn_90() * (sin * outward)),
                across: pair(across * cos),
                color: point.color,
            }
        };
        if start.across != [0.0; 2] {
            list.points.insert(first, cap(start, -1.0));
        }
        if end.across != [0.0; 2] {
            list.points.push(cap(end, 1.0));
        }
    }
    let range = first..list.points.len();
    list.ops.push(Op::Ribbon(Ribbon { place, range }));
}

fn pair(vector: Vec2) -> [f32; 2] {
    [vector.x as f32, vector.y as f32]
}
