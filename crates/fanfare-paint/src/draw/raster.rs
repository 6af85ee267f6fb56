//! Bitmaps: a pack's, a game's, and the backdrop.

use fanfare_core::display::{Fit, Raster};
use fanfare_core::lower::SpriteBatch;
use fanfare_core::style::Color;
use kurbo::{Affine, Point, Rect, Size};

use super::{Pass, Scene};
use crate::bitmap::Texture;
use crate::canvas::{Canvas, Ink, Mix, Sampler, Shader, onto, rectangle, stretch};
use crate::{Backdrop, Image};

const WHOLE: Rect = Rect::new(0.0, 0.0, 1.0, 1.0);

impl Pass<'_> {
    pub(super) fn raster(&mut self, raster: &Raster) {
        let Some(image) = self.scene.image(&raster.name) else {
            return;
        };
        let frame = Rect::from_center_size(Point::ZERO, raster.size).abs();
        let picture = Picture {
            is_smooth: raster.is_smooth,
            ..Picture::new(&image.0, raster.crop, frame, raster.fit)
        };
        let (opacity, mix) = (raster.place.opacity, raster.place.blend.into());
        picture.draw(self.canvas, raster.place.transform, opacity, mix);
    }

    pub(super) fn sprites(&mut self, batch: &SpriteBatch) {
        let Scene { list, assets, .. } = self.scene;
        let drawn = (batch.drawn).map(|it| assets.sprite(it, &self.surfaces[it.surface.id]));
        let (place, square) = (&batch.place, Rect::new(-0.5, -0.5, 0.5, 0.5));
        for particle in list.particles.get(batch.range.clone()).unwrap_or_default() {
            let Some(cell) = batch.cells.get(particle.frame as usize) else {
                continue;
            };
            let [x, y] = particle.center.map(f64::from);
            let transform = place.transform
                * Affine::rotate(particle.angle.into())
                    .then_translate((x, y).into())
                    .pre_scale_non_uniform(particle.length.into(), particle.width.into());
            let own = || self.scene.image(&cell.name).map(|image| &*image.0);
            if let Some(texture) = drawn.as_deref().or_else(own)
                && self.canvas.shows(square, transform)
            {
                let picture = Picture {
                    is_smooth: batch.is_smooth,
                    tint: Some(particle.color),
                    ..Picture::new(texture, cell.crop, square, Fit::Stretch)
                };
                picture.draw(self.canvas, transform, place.opacity, place.blend.into());
            }
        }
    }
}

impl<'a> Scene<'a> {
    fn image(&self, name: &str) -> Option<&'a Image> {
        self.assets.image(name).or_else(|| self.slots.get(name))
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
    is_smooth: bool,
    tint: Option<Color>,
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
            is_smooth: true,
            tint: None,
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
        let (sampler, space) = if scale > Texture::SHRINKS_BELOW || !self.is_smooth {
            (Sampler::cropped(full, crop), from_pixels)
        } else {
            // The smaller copies of a whole sheet mix each cell with its neighbours.
            part = (crop != full.bounds()).then(|| self.texture.part(crop));
            let small = &(part.as_deref().unwrap_or(self.texture).at_scale(scale)).bitmap;
            let to_pixels = onto(crop) * onto(small.bounds()).inverse();
            (Sampler::new(small), from_pixels * to_pixels)
        };
        let shader = match (self.tint, self.is_smooth) {
            (Some(color), is_smooth) => Shader::Tinted(sampler, color, is_smooth),
            (None, true) => Shader::Bitmap(sampler),
            (None, false) => Shader::Squares(sampler),
        };
        let ink = Ink {
            shader,
            space,
            opacity,
            mix,
            grain: 1.0,
        };
        canvas.draw_speck(&rectangle(self.shown), transform, &ink);
    }
}

/// On a blank canvas.
pub fn backdrop(canvas: &mut Canvas, backdrop: &Backdrop) {
    let [r, g, b] = match backdrop {
        Backdrop::Clear => return,
        Backdrop::Color(levels) => levels.map(|level| f32::from(level) / 255.0),
        Backdrop::Image(_) => [0.0; 3],
    };
    canvas.flood(&Ink {
        shader: Shader::Solid(Color { r, g, b, a: 1.0 }),
        space: Affine::IDENTITY,
        opacity: 1.0,
        mix: Mix::Over,
        grain: f64::INFINITY,
    });
    if let Backdrop::Image(image) = backdrop {
        let picture = Picture::new(&image.0, WHOLE, canvas.bounds(), Fit::Cover);
        picture.draw(canvas, Affine::IDENTITY, 1.0, Mix::Over);
    }
}
