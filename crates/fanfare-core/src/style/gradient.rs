//! Stops that look the same whether a painter interpolates straight or premultiplied colour.

use super::{Color, Stop};

/// How far the two interpolations may differ in a premultiplied channel.
const TOLERANCE: f32 = 1.0 / 255.0;

/// The same gradient, with stops added wherever alpha and hue both change.
pub fn refined(stops: &[Stop]) -> Vec<Stop> {
    let mut refined = Vec::new();
    for pair in stops.windows(2) {
        let from = tinted(pair[0], pair[1].color);
        if refined.last() != Some(&from) {
            refined.push(from);
        }
        bisect(from, tinted(pair[1], from.color), &mut refined);
    }
    refined
}

/// A clear stop takes its neighbour's hue, which makes the two interpolations equal.
fn tinted(mut stop: Stop, neighbour: Color) -> Stop {
    if stop.color.a == 0.0 {
        stop.color = neighbour.faded(0.0);
    }
    stop
}

fn bisect(from: Stop, to: Stop, out: &mut Vec<Stop>) {
    let (a, b) = (from.color, to.color);
    let hue = (a.r - b.r)
        .abs()
        .max((a.g - b.g).abs().max((a.b - b.b).abs()));
    // The two differ most halfway, by a quarter of the product of the changes.
    if from.offset < to.offset && hue * (a.a - b.a).abs() / 4.0 > TOLERANCE {
        let middle = Stop {
            offset: (from.offset + to.offset) / 2.0,
            color: a.mix(b, 0.5),
        };
        bisect(from, middle, out);
        bisect(middle, to, out);
    } else {
        out.push(to);
    }
}
