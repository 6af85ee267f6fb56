//! Images: the pack's own, flipbooks, and slots that the game fills.

use std::sync::Arc;

use kurbo::{Affine, Rect, Size};

use super::frames::Frames;
use super::shape::draw_shines;
use super::shine::Shine;
use crate::display::{Blend, DisplayList, Fit, Geometry, Op, Placement, Raster, Shape, Style};
use crate::pack::{Image, Key, Vector, VectorOp};
use crate::timeline::fit::UNIT_SQUARE;
use crate::timeline::node::{Canvas, Inherited};
use crate::timeline::stage::Reader;

#[derive(Clone, Debug)]
pub struct Picture {
    name: Arc<str>,
    /// Absent for a slot.
    image: Option<Image>,
    area: Rect,
    corner: f64,
    fit: Fit,
    crop: Rect,
    frames: Frames,
    shines: Vec<Shine>,
}

impl Picture {
    pub fn read(layer: &Reader<'_>) -> Option<Self> {
        let name = layer.text(Key::Value).filter(|name| !name.is_empty());
        let name = name.or_else(|| layer.text(Key::Fallback))?;
        let image = layer.pack().images.get(&*name).cloned();
        if let Some(Image::Vector(vector)) = &image
            && !layer.spend(vector.ops.len() / 10)
        {
            return None;
        }
        let sheet = layer
            .pair(Key::Sheet, [1.0; 2])
            .map(|cells| libm::floor(cells).max(1.0));
        let crop = layer
            .rect(Key::Crop)
            .map_or(UNIT_SQUARE, |crop| crop.intersect(UNIT_SQUARE));
        let whole = image.as_ref().map_or(Size::new(256.0, 256.0), Image::size);
        let natural = [
            whole.width * crop.width() / sheet[0],
            whole.height * crop.height() / sheet[1],
        ];
        let [width, height] = layer
            .pair(Key::Size, natural)
            .map(|side| side.clamp(0.0, 1e5));
        let origin = layer.pair(Key::Origin, [0.5; 2]);
        let area =
            Rect::from_origin_size((-width * origin[0], -height * origin[1]), (width, height));
        let fit = match layer.text(Key::Fit).as_deref() {
            Some("cover") => Fit::Cover,
            Some("stretch") => Fit::Stretch,
            _ => Fit::Contain,
        };
        (!area.is_zero_area() && !crop.is_zero_area()).then(|| Self {
            name,
            frames: Frames::read(layer, image.as_ref(), sheet),
            image,
            area,
            corner: layer
                .number(Key::Corner, 0.0)
                .clamp(0.0, width.min(height) / 2.0),
            fit,
            crop,
            shines: Shine::read_all(layer),
        })
    }

    pub fn most_ops(&self) -> usize {
        const OF_TWO_CLIPS: usize = 4;
        let own = match &self.image {
            Some(Image::Vector(vector)) => vector.ops.len(),
            _ => 1,
        };
        own + OF_TWO_CLIPS + self.shines.len()
    }

    pub fn outline(&self) -> Geometry {
        Geometry::Rect(self.area, self.corner)
    }

    pub fn draw(&self, own: &Inherited, canvas: &mut Canvas<'_>) {
        let crop = self.frames.cell(self.crop, &canvas.clock);
        let (image, name) = match self.frames.bitmap(&canvas.clock) {
            Some(frame) => (None, frame.clone()),
            None => (self.image.as_ref(), self.name.clone()),
        };
        let mut place = own.placement(Blend::Normal);
        let list = &mut canvas.frame.list;
        let is_rounded = self.corner > 0.0;
        list.ops
            .extend(is_rounded.then(|| Op::Clip(place.transform, self.outline())));
        place.transform *= Affine::translate(self.area.center().to_vec2());
        draw_image(
            image,
            Raster {
                place,
                name,
                crop,
                size: self.area.size(),
                fit: self.fit,
            },
            list,
        );
        list.ops.extend(is_rounded.then_some(Op::End));
    }

    pub fn draw_shine(&self, own: &Inherited, canvas: &mut Canvas<'_>) {
        draw_shines(&self.shines, &self.outline(), Style::Fill, own, canvas);
    }
}

/// Adds an image to a list as `how` describes it: as paths if it is one of the pack's SVGs.
pub fn draw_image(image: Option<&Image>, how: Raster, list: &mut DisplayList) {
    match image {
        Some(Image::Vector(vector)) => draw_vector(vector, &how, list),
        Some(Image::Flipbook(flipbook)) if let Some((first, _)) = flipbook.frames.first() => {
            let name = first.name.clone();
            list.ops.push(Op::Raster(Raster { name, ..how }));
        }
        _ => list.ops.push(Op::Raster(how)),
    }
}

fn draw_vector(vector: &Vector, how: &Raster, list: &mut DisplayList) {
    let source = Affine::scale_non_uniform(vector.size.width, vector.size.height)
        .transform_rect_bbox(how.crop);
    let (wide, tall) = (
        how.size.width / source.width(),
        how.size.height / source.height(),
    );
    let (wide, tall) = match how.fit {
        Fit::Contain => (wide.min(tall), wide.min(tall)),
        Fit::Cover => (wide.max(tall), wide.max(tall)),
        Fit::Stretch => (wide, tall),
    };
    let root = how.place.transform
        * Affine::scale_non_uniform(wide, tall)
        * Affine::translate(-source.center().to_vec2());
    if !root.is_finite() {
        return;
    }
    let shown = Rect::from_center_size(
        source.center(),
        (how.size.width / wide, how.size.height / tall),
    );
    let shown = shown.intersect(source);
    let is_cropped = how.crop != UNIT_SQUARE || how.fit == Fit::Cover;
    list.ops
        .extend(is_cropped.then_some(Op::Clip(root, Geometry::Rect(shown, 0.0))));
    let mut open_clips = usize::from(is_cropped);
    for op in &vector.ops {
        match op {
            VectorOp::Shape {
                transform,
                path,
                style,
                paint,
                opacity,
            } => {
                let margin = if let Style::Stroke(stroke) = style {
                    2.0 * stroke.width
                } else {
                    0.0
                };
                if is_cropped
                    && !transform
                        .transform_rect_bbox(path.bounds.inflate(margin, margin))
                        .overlaps(shown)
                {
                    continue;
                }
                list.ops.push(Op::Shape(Shape {
                    place: Placement {
                        transform: root * *transform,
                        opacity: how.place.opacity * opacity,
                        ..how.place
                    },
                    geometry: Geometry::Path(path.clone()),
                    style: *style,
                    paint: paint.clone(),
                }));
            }
            VectorOp::Clip { transform, path } => {
                open_clips += 1;
                list.ops
                    .push(Op::Clip(root * *transform, Geometry::Path(path.clone())));
            }
            VectorOp::End if open_clips > usize::from(is_cropped) => {
                open_clips -= 1;
                list.ops.push(Op::End);
            }
            VectorOp::End => {}
        }
    }
    list.ops.extend(std::iter::repeat_n(Op::End, open_clips));
}
