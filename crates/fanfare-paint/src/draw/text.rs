//! Runs of text, and the outlines and extrusions behind them.

use fanfare_core::display::Style;
use fanfare_core::hash::Hash;
use fanfare_core::lower::{Backing, FillRun, PlacedRun};
use kurbo::Affine;

use super::raster::Picture;
use super::{Pass, ink};
use crate::canvas::Shader;

impl Pass<'_> {
    pub(super) fn fill_run(&mut self, fill: &FillRun) {
        let outline = self.scene.assets.typesetter().outline(&fill.run);
        let (place, body) = (
            &fill.place,
            (Hash(fill.run.key), || outline.body.elements()),
        );
        for paint in [&fill.fill].into_iter().chain(&fill.shine) {
            let paint = (paint, fill.paint_space);
            self.paint(&body, Style::Fill, paint, place);
        }
        for (texture, frame) in &outline.pictures {
            let (picture, mix) = (Picture::stretched(texture, *frame), place.blend.into());
            picture.draw(self.canvas, place.transform, place.opacity, mix);
        }
    }

    pub(super) fn backing(&mut self, backing: &Backing) {
        let (runs, place, assets) = (&backing.runs, &backing.place, self.scene.assets);
        let with_run = |key: Hash, PlacedRun { run, transform }: &PlacedRun| {
            (transform.as_coeffs().into_iter()).fold(key.word(run.key), Hash::exact)
        };
        let key = Hash::default().exact(backing.reach).exact(backing.depth);
        let path = || {
            let mut path = Vec::new();
            for PlacedRun { run, transform } in runs {
                let swollen = (assets.typesetter()).swollen(run, backing.reach, backing.depth);
                path.extend(swollen.iter().map(|element| *transform * element));
            }
            path
        };
        let figure = (runs.iter().fold(key, with_run), path);
        let ink = ink(Shader::Solid(backing.color), Affine::IDENTITY, place);
        (self.canvas).draw(&figure, Style::Fill, place.transform, &ink);
    }
}
