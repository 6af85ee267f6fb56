//! Filled and stroked shapes, and the grounds that cover the whole view.

use std::borrow::Cow;

use fanfare_core::display::{Geometry, Gradient, Paint, Placement, Shape, Stroke, Style};
use kurbo::{Affine, BezPath};

use super::Pass;
use crate::canvas::{Ink, stretch};

/// A pattern finer than this cannot be seen, and would take long: it is drawn solid.
const MOST_DASHES: f64 = 20_000.0;

impl Pass<'_> {
    pub(super) fn shape(&mut self, shape: &Shape) {
        let (style, reach) = match shape.style {
            Style::Stroke(stroke) if stroke.width > 0.0 => {
                let dash = stroke.dash.filter(|&[on, off, offset]| {
                    let is_coarse = (on + off) * MOST_DASHES > shape.geometry.length();
                    is_coarse && on >= 0.0 && off >= 0.0 && (on + off + offset).is_finite()
                });
                (Style::Stroke(Stroke { dash, ..stroke }), stroke.width * 2.0)
            }
            Style::Stroke(_) => return,
            fill => (fill, 0.0),
        };
        let bounds = shape.geometry.bounds().abs().inflate(reach, reach);
        let Some(transform) = self.placed(&shape.place, bounds) else {
            return;
        };
        if reach == 0.0 && self.is_covered_by(&shape.geometry, shape.place.transform) {
            return self.ground(shape, transform);
        }
        let place = Placement {
            transform,
            ..shape.place
        };
        let path = outline(&shape.geometry);
        self.paint(
            path.elements(),
            style,
            (&shape.paint, Affine::IDENTITY),
            &place,
        );
    }

    /// A ground also fills any bars that fitting the view to the target has left.
    fn ground(&mut self, shape: &Shape, transform: Affine) {
        let grain = match &shape.paint {
            Paint::Gradient(gradient) => finest_step(gradient, transform) / 16.0,
            // Over a finished picture, a plain colour is quickest drawn directly.
            Paint::Solid(_) if self.easel.canvas.is_blank() => f64::INFINITY,
            Paint::Solid(_) => 1.0,
        };
        self.with_ink(&shape.paint, transform, &shape.place, |canvas, ink| {
            canvas.flood(&Ink { grain, ..ink });
        });
    }

    pub(super) fn is_covered_by(&self, geometry: &Geometry, transform: Affine) -> bool {
        const ROUNDING: f64 = 0.01;
        let Geometry::Rect(rect, corner) = geometry else {
            return false;
        };
        let inside = rect.abs().inset(ROUNDING - corner.max(0.0));
        let needed = transform.inverse().transform_rect_bbox(self.viewport);
        inside.contains_rect(needed)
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

pub fn outline(geometry: &Geometry) -> Cow<'_, BezPath> {
    match geometry {
        Geometry::Path(path) => Cow::Borrowed(&path.curve),
        _ => Cow::Owned(geometry.to_path()),
    }
}
