//! Sprites of light, drawn as coarsely as their form allows.

use fanfare_core::display::{Light, Style};
use fanfare_core::hash::Hash;
use fanfare_core::light::LightForm;
use kurbo::{PathEl, Point, Rect};

use super::{Pass, ink};
use crate::canvas::{Ink, Sampler, Shader, onto, stretch};

const SQUARE: Rect = Rect::new(-1.0, -1.0, 1.0, 1.0);

/// Just holds the unit circle, with a sixth less to paint than the square.
const OCTAGON: [PathEl; 9] = {
    const CUT: f64 = 0.42;
    [
        PathEl::MoveTo(Point::new(-CUT, -1.0)),
        PathEl::LineTo(Point::new(CUT, -1.0)),
        PathEl::LineTo(Point::new(1.0, -CUT)),
        PathEl::LineTo(Point::new(1.0, CUT)),
        PathEl::LineTo(Point::new(CUT, 1.0)),
        PathEl::LineTo(Point::new(-CUT, 1.0)),
        PathEl::LineTo(Point::new(-1.0, CUT)),
        PathEl::LineTo(Point::new(-1.0, -CUT)),
        PathEl::ClosePath,
    ]
};

impl Pass<'_> {
    pub(super) fn light(&mut self, light: &Light) {
        let transform = light.place.transform;
        let radii = stretch(transform);
        let texture = self.scene.assets.light(light);
        // At its own size it is a copy, which a mesh's tile must be.
        let is_copy = radii == [texture.bitmap.width as f64 / 2.0; 2];
        let grain = if is_copy {
            1.0
        } else {
            grain(&light.spec.form, radii)
        };
        let grain = self.canvas.grain_for(grain);
        let samples = 2.0 * radii[0].max(radii[1]) / grain;
        let sprite = texture.at_scale(samples / texture.bitmap.width as f64);
        let space = onto(SQUARE).pre_scale(1.0 / sprite.bitmap.width as f64);
        let shader = match light.spec.form {
            LightForm::Rays { .. } if !is_copy => {
                Shader::Sparse(Sampler::new(&sprite.bitmap), sprite.gaps())
            }
            _ => Shader::Bitmap(Sampler::new(&sprite.bitmap)),
        };
        let ink = Ink {
            grain,
            ..ink(shader, space, &light.place)
        };
        if let LightForm::Halo { .. } = light.spec.form {
            self.canvas.draw(&SQUARE, Style::Fill, transform, &ink);
        } else {
            let octagon = (Hash::default(), || &OCTAGON);
            self.canvas.draw(&octagon, Style::Fill, transform, &ink);
        }
    }
}

fn grain(form: &LightForm, [across, down]: [f64; 2]) -> f64 {
    let radius = across.min(down);
    match *form {
        LightForm::Glow => radius / 28.0,
        LightForm::Halo { core, .. } => {
            let [x, y] = core.map(|half| 1.0 - f64::from(half));
            (across * x).min(down * y) / 20.0
        }
        LightForm::Rays {
            width, softness, ..
        } => {
            // How wide the side of the thinnest ray is, a third of the way out.
            let side = f64::from(width[0].min(width[1]) * softness).to_radians() * radius / 3.0;
            (side / 2.0).max(radius / 320.0).min(radius / 96.0)
        }
        LightForm::Cloud { detail, .. } => radius / (12.0 * f64::from(detail)).clamp(32.0, 128.0),
    }
}
