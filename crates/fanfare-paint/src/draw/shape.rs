//! Filled and stroked shapes, and the grounds that cover the whole view.

use fanfare_core::display::{Gradient, Paint, Placement, Shape};
use kurbo::Affine;

use super::Pass;
use crate::canvas::{Ink, stretch};

impl Pass<'_> {
    pub(super) fn shape(&mut self, shape: &Shape) {
        let paint = (&shape.paint, Affine::IDENTITY);
        self.paint(&shape.geometry, shape.style, paint, &shape.place);
    }

    pub(super) fn flood(&mut self, place: &Placement, paint: &Paint) {
        let grain = match paint {
            Paint::Gradient(gradient) => finest_step(gradient, place.transform) / 16.0,
            // Over a finished picture, a plain colour is quickest drawn directly.
            Paint::Solid(_) if self.canvas.is_blank() => f64::INFINITY,
            Paint::Solid(_) => 1.0,
        };
        self.with_ink(paint, place.transform, place, |canvas, ink| {
            canvas.flood(&Ink { grain, ..ink });
        });
    }
}

/// The least distance, in pixels, over which a gradient goes from one stop's colour to the next.
fn finest_step(gradient: &Gradient, transform: Affine) -> f64 {
    let [across, down] = stretch(transform * gradient.transform);
    let length = match gradient.focus {
        None => across,
        Some(focus) => across.min(down) * (1.0 - focus.to_vec2().length()),
    };
    let changes = gradient
        .stops
        .windows(2)
        .filter(|pair| pair[0].color != pair[1].color);
    let steps = changes.map(|pair| f64::from(pair[1].offset - pair[0].offset) * length);
    steps.fold(f64::INFINITY, f64::min)
}
