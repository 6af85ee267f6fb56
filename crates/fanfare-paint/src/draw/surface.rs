//! Finished surfaces, drawn flat or turned in perspective.

use fanfare_core::display::Style;
use fanfare_core::lower::{Composite, Turn};
use kurbo::{Affine, Vec2};

use super::{Pass, ink};
use crate::canvas::{Ink, Sampler, Shader, Turned, stretch};

impl Pass<'_> {
    pub(super) fn composite(&mut self, composite: &Composite) {
        let Composite { surface, place, .. } = composite;
        if !self.shows(place, composite.part) {
            return;
        }
        let sampler = Sampler::cropped(&self.surfaces[surface.id], surface.bounds());
        let [across, down] = stretch(place.transform);
        let (shader, grain) = if composite.is_smooth {
            (Shader::Bitmap(sampler), across.min(down))
        } else {
            (Shader::Squares(sampler), 1.0)
        };
        let ink = Ink {
            grain,
            ..ink(shader, Affine::IDENTITY, place)
        };
        self.canvas
            .draw(&composite.part, Style::Fill, place.transform, &ink);
    }

    pub(super) fn turn(&mut self, turn: &Turn) {
        let pair = |pair: &Vec2| [pair.x as f32, pair.y as f32];
        let views: Vec<[f32; 2]> = turn.views.iter().map(pair).collect();
        let shader = Shader::Turned(Turned {
            face: Sampler::new(&self.surfaces[turn.face.id]),
            scale: pair(&turn.scale),
            origin: pair(&turn.origin),
            views: &views,
        });
        let ink = Ink {
            grain: turn.grain,
            ..ink(shader, Affine::IDENTITY, &turn.place)
        };
        self.canvas
            .draw(&turn.bounds, Style::Fill, turn.place.transform, &ink);
    }
}
