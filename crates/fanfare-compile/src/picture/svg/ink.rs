//! An SVG's colours and gradients, as paints.

use fanfare_core::display::{Gradient, Paint};
use fanfare_core::style::{Color, Stop};
use kurbo::{Affine, Point, Vec2};

use super::shape::{affine, tidy, tidy_affine};

/// `None` for one that only pixels can draw.
pub fn paint(paint: &usvg::Paint) -> Option<Paint> {
    match paint {
        usvg::Paint::Color(rgb) => Some(Paint::Solid(color(*rgb, 1.0))),
        usvg::Paint::LinearGradient(line) => {
            let (x, y) = (line.x2() - line.x1(), line.y2() - line.y1());
            let space = Affine::new([x, y, -y, x, line.x1(), line.y1()].map(f64::from));
            gradient(line, space, None, 0.0)
        }
        usvg::Paint::RadialGradient(disc) => {
            let (radius, x, y) = (disc.r().get(), disc.cx(), disc.cy());
            let space = Affine::new([radius, 0.0, 0.0, radius, x, y].map(f64::from));
            let focus = Vec2::new((disc.fx() - x).into(), (disc.fy() - y).into());
            // Painters agree only on a focus inside the circle.
            let focus = focus / f64::from(radius).max(focus.length() / 0.99);
            let focus = Point::new(tidy(focus.x), tidy(focus.y));
            let start = (disc.fr().get() / radius).min(1.0);
            gradient(disc, space, Some(focus), start)
        }
        usvg::Paint::Pattern(_) => None,
    }
}

fn gradient(
    base: &usvg::BaseGradient,
    space: Affine,
    focus: Option<Point>,
    start: f32,
) -> Option<Paint> {
    if base.spread_method() != usvg::SpreadMethod::Pad
        || base.color_interpolation() == usvg::ColorInterpolation::LinearRGB
    {
        return None;
    }
    let mut stops: Vec<Stop> = Vec::new();
    for stop in base.stops() {
        let next = Stop {
            offset: start + (1.0 - start) * stop.offset().get(),
            color: color(stop.color(), stop.opacity().get()),
        };
        if let Some(&last) = stops.last() {
            stops.extend(between(last, next));
        }
        stops.push(next);
    }
    let transform = tidy_affine(affine(base.transform()) * space);
    if transform.determinant() == 0.0 {
        return Some(Paint::Solid(Color::along(&stops, 1.0)));
    }
    Some(Paint::Gradient(Gradient {
        focus,
        transform,
        stops: stops.into(),
    }))
}

/// SVG mixes colour and alpha apart. Where both change, extra stops make every painter do so.
fn between(from: Stop, to: Stop) -> impl Iterator<Item = Stop> {
    let (a, b) = (from.color, to.color);
    let both_change = a.a != b.a && (a.r, a.g, a.b) != (b.r, b.g, b.b);
    let steps: u8 = if both_change { 8 } else { 0 };
    (1..steps).map(move |step| {
        let mix = |from: f32, to: f32| from + (to - from) * f32::from(step) / f32::from(steps);
        Stop {
            offset: mix(from.offset, to.offset),
            color: Color {
                r: mix(a.r, b.r),
                g: mix(a.g, b.g),
                b: mix(a.b, b.b),
                a: mix(a.a, b.a),
            },
        }
    })
}

fn color(rgb: usvg::Color, a: f32) -> Color {
    // Three decimals tell all 256 levels apart, and print short.
    let [r, g, b] = [rgb.red, rgb.green, rgb.blue]
        .map(|level| (f32::from(level) / 255.0 * 1000.0).round() / 1000.0);
    Color { r, g, b, a }
}
