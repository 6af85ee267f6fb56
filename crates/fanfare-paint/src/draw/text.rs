//! Runs of text, and the outlines and extrusions behind them.

use fanfare_core::display::Style;
use fanfare_core::lower::{Backing, FillRun, PlacedRun};
use kurbo::Affine;

use super::raster::Picture;
use super::{Pass, ink};
use crate::canvas::Shader;

impl Pass<'_> {
    pub(super) fn fill_run(&mut self, fill: &FillRun) {
        let outline = self.scene.assets.typesetter().outline(&fill.run);
        let place = &fill.place;
        for paint in [&fill.fill].into_iter().chain(&fill.shine) {
            let paint = (paint, fill.paint_space);
            self.paint(outline.body.elements(), Style::Fill, paint, place);
        }
        for (texture, frame) in &outline.pictures {
            let (picture, mix) = (Picture::stretched(texture, *frame), place.blend.into());
            picture.draw(self.canvas, place.transform, place.opacity, mix);
        }
    }

    pub(super) fn backing(&mut self, backing: &Backing) {
        self.path.truncate(0);
        for PlacedRun { run, transform } in &backing.runs {
            let swollen =
                (self.scene.assets.typesetter()).swollen(run, backing.reach, backing.depth);
            let to_pixels = backing.place.transform * *transform;
            (self.path).extend(swollen.iter().map(|element| to_pixels * element));
        }
        let ink = ink(
            Shader::Solid(backing.color),
            Affine::IDENTITY,
            &backing.place,
        );
        (self.canvas).draw(self.path.elements(), Style::Fill, Affine::IDENTITY, &ink);
    }
}
