//! Images: the pack's own, flipbooks, and slots that the game fills.

use std::sync::Arc;

use kurbo::{Affine, Rect, Size};

use super::frames::Frames;
use super::shape::draw_shines;
use super::shine::Shine;
use crate::display::{Blend, DisplayList, Fit, Geometry, Group, Op, Raster, Style};
use crate::pack::{Image, Key};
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
        const WITH_ITS_CLIP: usize = 2;
        WITH_ITS_CLIP + self.shines.len()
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
        let corners = Group::Clip(place.transform, self.outline());
        let corners = (self.corner > 0.0).then(|| list.open(corners));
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
        if let Some(corners) = corners {
            list.close(corners);
        }
    }

    pub fn draw_shine(&self, own: &Inherited, canvas: &mut Canvas<'_>) {
        draw_shines(&self.shines, &self.outline(), Style::Fill, own, canvas);
    }
}

/// Adds an image to a list as `how` describes it.
pub fn draw_image(image: Option<&Image>, how: Raster, list: &mut DisplayList) {
    match image {
        Some(Image::Vector(vector)) => list.ops.push(Op::Drawing(vector.clone(), how)),
        Some(Image::Flipbook(flipbook)) if let Some((first, _)) = flipbook.frames.first() => {
            let name = first.name.clone();
            list.ops.push(Op::Raster(Raster { name, ..how }));
        }
        _ => list.ops.push(Op::Raster(how)),
    }
}
