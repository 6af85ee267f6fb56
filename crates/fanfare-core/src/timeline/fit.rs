//! Fits inks to the boxes that they fill.

use kurbo::{Affine, Point, Rect, Vec2};

use crate::display::{Gradient, Paint};
use crate::style::Ink;

pub const UNIT_SQUARE: Rect = Rect::new(0.0, 0.0, 1.0, 1.0);

/// The unit vector at so many degrees clockwise from the right.
pub fn heading(degrees: f64) -> Vec2 {
    let (sin, cos) = libm::sincos(degrees.to_radians());
    Vec2::new(cos, sin)
}

pub fn rotation(degrees: f64) -> Affine {
    if degrees == 0.0 {
        return Affine::IDENTITY;
    }
    let Vec2 { x: cos, y: sin } = heading(degrees);
    Affine::new([cos, sin, -sin, cos, 0.0, 0.0])
}

/// `slide` moves a linear gradient along itself, by so many of its lengths.
pub fn paint(ink: Ink, bounds: Rect, slide: f64) -> Paint {
    match ink {
        Ink::Solid(color) => Paint::Solid(color),
        Ink::Linear { degrees, stops } => {
            let transform = across(bounds, degrees) * Affine::translate((slide, 0.0));
            Paint::Gradient(Gradient {
                focus: None,
                transform,
                stops,
            })
        }
        Ink::Radial {
            focus: [x, y],
            stops,
        } => {
            let radii = Affine::scale_non_uniform(
                bounds.width().max(1e-3) / 2.0,
                bounds.height().max(1e-3) / 2.0,
            );
            Paint::Gradient(Gradient {
                focus: Some(Point::new(2.0 * x - 1.0, 2.0 * y - 1.0)),
                transform: radii.then_translate(bounds.center().to_vec2()),
                stops,
            })
        }
    }
}

/// Lays the unit line across a box so that its ends touch the corners, as CSS does.
pub fn across(bounds: Rect, degrees: f64) -> Affine {
    let direction = heading(degrees - 90.0);
    let length = (bounds.width() * direction.x).abs() + (bounds.height() * direction.y).abs();
    let along = direction * length.max(1e-3);
    let start = bounds.center() - along / 2.0;
    Affine::new([along.x, along.y, -along.y, along.x, start.x, start.y])
}
