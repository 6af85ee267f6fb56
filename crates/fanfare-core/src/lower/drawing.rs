//! A pack's SVG, as paths and bitmaps.

use kurbo::{Affine, Rect};

use super::isolate::Picture;
use super::{Pass, bounds, stretch};
use crate::display::{Bitmap, Vector, VectorOp};
use crate::display::{Blend, Fit, Geometry, Placement, Raster, Shape};
use crate::hash::Hash;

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
    let inked = || bounds::overlap(bounds_of(&vector.ops)?, vector.size.to_rect());
    let area = framing.crop.or_else(inked)?;
    Some(framing.transform.transform_rect_bbox(area))
}

/// In the drawing's units.
fn bounds_of(ops: &[VectorOp]) -> Option<Rect> {
    bounds::union(ops.iter().filter_map(|op| {
        if let VectorOp::Pixels(sizes) = op {
            return bounds::union(sizes.iter().map(|size| size.area));
        }
        let shape = shape_of(op, &Placement::at(Affine::IDENTITY))?;
        Some((shape.place.transform).transform_rect_bbox(bounds::of_shape(&shape)))
    }))
}

/// Some of a drawing's ops.
#[derive(Clone, Copy)]
struct Run<'v> {
    ops: &'v [VectorOp],
    crop: Option<Rect>,
    /// Unlike that of any other run, or of this one under another crop.
    key: Hash,
}

impl Pass<'_> {
    /// It fades and blends as one picture, so that its paths never show through each other.
    pub(super) fn drawing(&mut self, vector: &Vector, how: &Raster) {
        let framing = Framing::new(vector, how);
        let numbers = [how.crop.x0, how.crop.y0, how.crop.x1, how.crop.y1];
        let numbers = numbers.into_iter().chain([how.size.width, how.size.height]);
        let whole = Run {
            ops: &vector.ops,
            crop: framing.crop,
            key: numbers.fold(Hash(how.fit as u64).text(&how.name), Hash::exact),
        };
        let is_plain = how.place.opacity >= 0.998 && how.place.blend == Blend::Normal;
        if (is_plain || vector.ops.len() <= 1) && !self.target.is_mesh {
            return self.framed(whole, &framing, &how.place);
        }
        let Some(bounds) = bounds(vector, how) else {
            return;
        };
        self.as_one(&Picture {
            place: how.place,
            bounds,
            key: Some(whole.key),
            effects: &[],
            masks: &(0..0),
            contents: &|pass| pass.framed(whole, &framing, &Placement::at(Affine::IDENTITY)),
        });
    }

    fn framed(&mut self, whole: Run<'_>, framing: &Framing, place: &Placement) {
        let place = Placement {
            transform: place.transform * framing.transform,
            ..*place
        };
        let contents = |pass: &mut Self| pass.run(whole, &place);
        match framing.crop {
            Some(crop) => self.clipped(place.transform, &Geometry::Rect(crop, 0.0), &contents),
            None => contents(self),
        }
    }

    fn run(&mut self, mut run: Run<'_>, place: &Placement) {
        while let Some(op) = run.ops.split_off_first() {
            match op {
                VectorOp::Clip { transform, path } => {
                    let (inside, path) = (run.take_group(), Geometry::Path(path.clone()));
                    let contents = |pass: &mut Self| pass.run(inside, place);
                    self.clipped(place.transform * *transform, &path, &contents);
                }
                VectorOp::Fade { opacity } => self.fade(run.take_group(), *opacity, place),
                VectorOp::Pixels(sizes) => {
                    let [across, down] = stretch(self.target.view * place.transform);
                    let least = 0.99 * across.max(down);
                    let coarsest = sizes.iter().rfind(|size| size.scale >= least);
                    if let Some(size) = coarsest.or(sizes.first())
                        && let Some(shown) = run.shown(size.area)
                    {
                        self.raster(&raster_of(&size.bitmap, size.area, shown, place));
                    }
                }
                VectorOp::Shape { .. } | VectorOp::End => {
                    // A clip's soft edge would let through a trace of the next cell's shapes.
                    let bounds = || bounds_of(std::slice::from_ref(op));
                    if (run.crop.is_none() || bounds().and_then(|area| run.shown(area)).is_some())
                        && let Some(shape) = shape_of(op, place)
                    {
                        self.shape(&shape);
                    }
                }
            }
        }
    }

    fn fade(&mut self, run: Run<'_>, opacity: f32, place: &Placement) {
        let Some(bounds) = bounds_of(run.ops).and_then(|area| run.shown(area)) else {
            return;
        };
        self.as_one(&Picture {
            place: Placement {
                opacity: place.opacity * opacity,
                ..*place
            },
            bounds,
            key: Some(run.key),
            effects: &[],
            masks: &(0..0),
            contents: &|pass| pass.run(run, &Placement::at(Affine::IDENTITY)),
        });
    }
}

/// The part `shown` of a bitmap that covers `area`.
fn raster_of(bitmap: &Bitmap, area: Rect, shown: Rect, place: &Placement) -> Raster {
    let to_fractions = Affine::translate(-area.origin().to_vec2())
        .then_scale_non_uniform(1.0 / area.width(), 1.0 / area.height());
    Raster {
        place: Placement {
            transform: place.transform.pre_translate(shown.center().to_vec2()),
            ..*place
        },
        name: bitmap.name.clone(),
        crop: to_fractions.transform_rect_bbox(shown),
        size: shown.size(),
        fit: Fit::Stretch,
        is_smooth: true,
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
        _ => None,
    }
}

impl Run<'_> {
    /// The part of an area that the crop leaves, unless that is only a rounding error.
    fn shown(&self, area: Rect) -> Option<Rect> {
        let Some(crop) = self.crop else {
            return Some(area);
        };
        let inner = crop.inset(-1e-4 * crop.size().min_side());
        inner.overlaps(area).then(|| crop.intersect(area))
    }

    /// Takes the ops up to the `End` of the group that has just opened.
    fn take_group(&mut self) -> Self {
        let mut open = 1;
        let end = self.ops.iter().position(|op| {
            match op {
                VectorOp::Clip { .. } | VectorOp::Fade { .. } => open += 1,
                VectorOp::End => open -= 1,
                VectorOp::Shape { .. } | VectorOp::Pixels(_) => {}
            }
            open == 0
        });
        let key = self.key.word(self.ops.len() as u64);
        let ops;
        (ops, self.ops) = self.ops.split_at(end.unwrap_or(self.ops.len()));
        Self { ops, key, ..*self }
    }
}
