//! A pack's SVG, as paths.

use kurbo::{Affine, Rect};

use super::isolate::Picture;
use super::{Pass, bounds};
use crate::display::{Blend, Fit, Geometry, Placement, Raster, Shape};
use crate::hash::Hash;
use crate::pack::{Vector, VectorOp};

/// How a drawing lies in its layer's box.
struct Framing {
    /// From the drawing's units to the layer's.
    transform: Affine,
    /// The part that shows, in the drawing's units, unless all does.
    crop: Option<Rect>,
}

impl Framing {
    fn new(vector: &Vector, how: &Raster) -> Self {
        let source = Affine::scale_non_uniform(vector.size.width, vector.size.height)
            .transform_rect_bbox(how.crop);
        let wide = how.size.width / source.width();
        let tall = how.size.height / source.height();
        let (wide, tall) = match how.fit {
            Fit::Contain => (wide.min(tall), wide.min(tall)),
            Fit::Cover => (wide.max(tall), wide.max(tall)),
            Fit::Stretch => (wide, tall),
        };
        let size = (how.size.width / wide, how.size.height / tall);
        let shown = Rect::from_center_size(source.center(), size).intersect(source);
        let is_cropped = how.crop != Rect::new(0.0, 0.0, 1.0, 1.0) || how.fit == Fit::Cover;
        Self {
            transform: Affine::scale_non_uniform(wide, tall)
                * Affine::translate(-source.center().to_vec2()),
            crop: is_cropped.then_some(shown),
        }
    }
}

/// In the layer's units.
pub fn bounds(vector: &Vector, how: &Raster) -> Option<Rect> {
    let framing = Framing::new(vector, how);
    let boxes = vector.ops.iter().filter_map(|op| {
        let shape = shape_of(op, &Placement::at(Affine::IDENTITY))?;
        Some((shape.place.transform).transform_rect_bbox(bounds::of_shape(&shape)))
    });
    let area = framing.crop.or_else(|| bounds::union(boxes))?;
    Some(framing.transform.transform_rect_bbox(area))
}

impl Pass<'_> {
    /// It fades and blends as one picture, so that its paths never show through each other.
    pub(super) fn drawing(&mut self, vector: &Vector, how: &Raster) {
        let framing = Framing::new(vector, how);
        let is_plain = how.place.opacity >= 0.998 && how.place.blend == Blend::Normal;
        if is_plain || vector.ops.len() <= 1 {
            return self.framed(vector, &framing, &how.place);
        }
        let Some(bounds) = bounds(vector, how) else {
            return;
        };
        let numbers = [how.crop.x0, how.crop.y0, how.crop.x1, how.crop.y1];
        let numbers = numbers.into_iter().chain([how.size.width, how.size.height]);
        let name = Hash(how.fit as u64).text(&how.name);
        self.as_one(&Picture {
            place: how.place,
            bounds,
            key: Some(numbers.fold(name, Hash::exact)),
            effects: &[],
            masks: 0..0,
            contents: &|pass| pass.framed(vector, &framing, &Placement::at(Affine::IDENTITY)),
        });
    }

    fn framed(&mut self, vector: &Vector, framing: &Framing, place: &Placement) {
        let place = Placement {
            transform: place.transform * framing.transform,
            ..*place
        };
        let contents = |pass: &mut Self| pass.vector_ops(&vector.ops, &place);
        match framing.crop {
            Some(crop) => self.clipped(place.transform, &Geometry::Rect(crop, 0.0), &contents),
            None => contents(self),
        }
    }

    fn vector_ops(&mut self, mut ops: &[VectorOp], place: &Placement) {
        while let Some(op) = ops.split_off_first() {
            if let VectorOp::Clip { transform, path } = op {
                let (inside, path) = (take_group(&mut ops), Geometry::Path(path.clone()));
                let contents = |pass: &mut Self| pass.vector_ops(inside, place);
                self.clipped(place.transform * *transform, &path, &contents);
            } else if let Some(shape) = shape_of(op, place) {
                self.shape(&shape);
            }
        }
    }
}

fn shape_of(op: &VectorOp, place: &Placement) -> Option<Shape> {
    match op {
        VectorOp::Shape {
            transform,
            path,
            style,
            paint,
            opacity,
        } => Some(Shape {
            place: Placement {
                transform: place.transform * *transform,
                opacity: place.opacity * opacity,
                ..*place
            },
            geometry: Geometry::Path(path.clone()),
            style: *style,
            paint: paint.clone(),
        }),
        VectorOp::Clip { .. } | VectorOp::End => None,
    }
}

/// Takes the ops up to the `End` of the group that has just opened.
fn take_group<'v>(ops: &mut &'v [VectorOp]) -> &'v [VectorOp] {
    let mut open = 1;
    let end = ops.iter().position(|op| {
        match op {
            VectorOp::Clip { .. } => open += 1,
            VectorOp::End => open -= 1,
            VectorOp::Shape { .. } => {}
        }
        open == 0
    });
    let (inside, rest) = ops.split_at(end.unwrap_or(ops.len()));
    *ops = rest;
    inside
}
