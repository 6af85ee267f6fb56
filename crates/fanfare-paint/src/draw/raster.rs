//! Bitmaps: a pack's, a game's, and the backdrop.

use fanfare_core::display::{Fit, Raster, Style};
use fanfare_core::style::Color;
use kurbo::{Affine, Point, Rect, Size};

use super::Pass;
use crate::Backdrop;
use crate::bitmap::Texture;
use crate::canvas::{Canvas, Ink, Mix, Sampler, Shader, onto, rectangle, stretch};

const WHOLE: Rect = Rect::new(0.0, 0.0, 1.0, 1.0);

impl Pass<'_> {
    pub(super) fn raster(&mut self, raster: &Raster) {
        let image = self.scene.assets.image(&raster.name);
        let Some(image) = image.or_else(|| self.scene.slots.get(&*raster.name)) else {
            return;
        };
        let frame = Rect::from_center_size(Point::ZERO, raster.size).abs();
        let picture = Picture::new(&image.0, raster.crop, frame, raster.fit);
        let (opacity, mix) = (raster.place.opacity, raster.place.blend.into());
        picture.draw(self.canvas, raster.place.transform, opacity, mix);
    }
}

/// A part of a texture, and where it goes.
pub struct Picture<'a> {
    texture: &'a Texture,
    /// In fractions of the texture.
    crop: Rect,
    /// Where the whole crop would lie, and the part of that which shows.
    extent: Rect,
    shown: Rect,
}

impl<'a> Picture<'a> {
    pub fn stretched(texture: &'a Texture, frame: Rect) -> Self {
        Self::new(texture, WHOLE, frame, Fit::Stretch)
    }

    fn new(texture: &'a Texture, crop: Rect, frame: Rect, fit: Fit) -> Self {
        let natural = Size::new(
            crop.width() * texture.bitmap.width as f64,
            crop.height() * texture.bitmap.height as f64,
        );
        let (across, down) = (
            frame.width() / natural.width,
            frame.height() / natural.height,
        );
        let size = match fit {
            Fit::Contain => natural * across.min(down),
            Fit::Cover => natural * across.max(down),
            Fit::Stretch => frame.size(),
        };
        let extent = Rect::from_center_size(frame.center(), size);
        Self {
            texture,
            crop,
            extent,
            shown: extent.intersect(frame),
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, transform: Affine, opacity: f32, mix: Mix) {
        let from_fractions = onto(self.extent) * onto(self.crop).inverse();
        let [across, down] = stretch(transform * from_fractions);
        let full = &self.texture.bitmap;
        let scale = (across / full.width as f64).max(down / full.height as f64);
        let from_pixels = from_fractions * onto(full.bounds()).inverse();
        let crop = full.pixels_within(onto(full.bounds()).transform_rect_bbox(self.crop));
        let part;
        let (sampler, space) = if scale > Texture::SHRINKS_BELOW {
            (Sampler::cropped(full, crop), from_pixels)
        } else {
            // The smaller copies of a whole sheet mix each cell with its neighbours.
            part = (crop != full.bounds()).then(|| self.texture.part(crop));
            let small = part.as_deref().unwrap_or(self.texture).at_scale(scale);
            let to_pixels = onto(crop) * onto(small.bounds()).inverse();
            (Sampler::new(small), from_pixels * to_pixels)
        };
        let ink = Ink {
            shader: Shader::Bitmap(sampler),
            space,
            opacity,
            mix,
            grain: 1.0,
        };
        canvas.draw(&rectangle(self.shown), Style::Fill, transform, &ink);
    }
}

/// Goes under the finished frame, which so looks as it would over a game.
pub fn backdrop(canvas: &mut Canvas, backdrop: &Backdrop) {
    let [r, g, b] = match backdrop {
        Backdrop::Clear => return,
        Backdrop::Color(levels) => levels.map(|level| f32::from(level) / 255.0),
        Backdrop::Image(image) => {
            let picture = Picture::new(&image.0, WHOLE, canvas.bounds(), Fit::Cover);
            picture.draw(canvas, Affine::IDENTITY, 1.0, Mix::Under);
            [0.0; 3]
        }
    };
    canvas.flood(&Ink {
        shader: Shader::Solid(Color { r, g, b, a: 1.0 }),
        space: Affine::IDENTITY,
        opacity: 1.0,
        mix: Mix::Under,
        grain: 1.0,
    });
}
