//! Shapes, grounds and clips.

use kurbo::Affine;

use super::{Command, Contents, Pass, Target, bounds};
use crate::display::{Geometry, Paint, Placement, Shape, Style};

/// A pattern finer than this cannot be seen, and would take long: it is drawn solid.
const MOST_DASHES: f64 = 20_000.0;

impl<'a> Pass<'a> {
    pub(super) fn shape(&mut self, shape: &Shape) {
        let Some(place) = self.placed(&shape.place, bounds::of_shape(shape)) else {
            return;
        };
        let mut shape = Shape {
            place,
            ..shape.clone()
        };
        match &mut shape.style {
            Style::Stroke(stroke) if stroke.width > 0.0 => {
                stroke.dash = stroke.dash.filter(|&[on, off, offset]| {
                    let is_coarse = (on + off) * MOST_DASHES > shape.geometry.length();
                    is_coarse && on >= 0.0 && off >= 0.0 && (on + off + offset).is_finite()
                });
            }
            Style::Stroke(_) => return,
            _ if self.is_covered_by(&shape.geometry, place.transform) => {
                return self.emit(Command::Flood(place, shape.paint));
            }
            Style::Fill | Style::FillEvenOdd => {}
        }
        self.emit(Command::Shape(shape));
    }

    /// A ground also fills any bars that fitting the view to the target has left.
    pub(super) fn flood(&mut self, place: &Placement, paint: &Paint) {
        if let Some(place) = self.placed_anywhere(place) {
            self.emit(Command::Flood(place, paint.clone()));
        }
    }

    pub(super) fn clipped(
        &mut self,
        transform: Affine,
        geometry: &Geometry,
        contents: Contents<'_, 'a>,
    ) {
        let Some(place) = self.placed(&Placement::at(transform), geometry.bounds()) else {
            return;
        };
        let mut inner = Target {
            depth: self.target.depth + 1,
            ..self.target
        };
        // Without a clip, a backend can draw light more cheaply.
        if self.is_covered_by(geometry, place.transform) {
            return self.on(inner, contents);
        }
        let area = place.transform.transform_rect_bbox(geometry.bounds());
        (inner.bounds, inner.is_clipped) = (inner.bounds.intersect(area.expand()), true);
        self.emit(Command::PushClip(place.transform, geometry.clone()));
        self.on(inner, contents);
        self.emit(Command::PopClip);
    }

    fn is_covered_by(&self, geometry: &Geometry, to_pixels: Affine) -> bool {
        const ROUNDING: f64 = 0.01;
        let Geometry::Rect(rect, corner) = geometry else {
            return false;
        };
        let inside = rect.abs().inset(ROUNDING - corner.max(0.0));
        inside.contains_rect(to_pixels.inverse().transform_rect_bbox(self.target.seen))
    }
}
