//! Glows, halos, rays and clouds.

use std::sync::Arc;

use kurbo::Affine;

use crate::display::{self, Blend, Op};
use crate::light::{LightForm, LightSpec};
use crate::pack::{Key, Kind};
use crate::style::{Color, Ink, Stop};
use crate::timeline::node::{Canvas, Inherited};
use crate::timeline::stage::Reader;
use crate::timeline::track::Track;

#[derive(Clone, Debug)]
pub struct Light {
    pub spec: Arc<LightSpec>,
    key: u64,
    radius: Track,
    /// The sprite's height over its width.
    aspect: f64,
}

impl Light {
    pub fn read(kind: Kind, layer: &Reader<'_>) -> Self {
        let variant = layer.number(Key::Variant, 0.0) as u32;
        let mut aspect = 1.0;
        let radius;
        let form = if kind == Kind::Halo {
            let half = layer
                .pair(Key::Value, [0.0; 2])
                .map(|side| side.max(0.0) / 2.0);
            let reach = half.map(|side| side + layer.number(Key::Blur, 80.0).max(1.0));
            let corner = layer
                .number(Key::Corner, 0.0)
                .min(half[0])
                .min(half[1])
                .max(0.0);
            (radius, aspect) = (Track::fixed(reach[0]), reach[1] / reach[0]);
            LightForm::Halo {
                core: [0, 1].map(|axis| (half[axis] / reach[axis]) as f32),
                corner: reach.map(|reach| (corner / reach) as f32),
            }
        } else {
            radius = layer.track(Key::Value, 0.0);
            match kind {
                Kind::Rays => LightForm::Rays {
                    count: layer.number(Key::Count, 16.0).clamp(1.0, 200.0) as u32,
                    width: layer
                        .pair(Key::Width, [3.0, 10.0])
                        .map(|width| width.clamp(0.1, 180.0) as f32),
                    softness: layer.number(Key::Softness, 0.6).clamp(0.0, 1.0) as f32,
                    variant,
                },
                Kind::Cloud => LightForm::Cloud {
                    detail: layer.number(Key::Detail, 4.0).clamp(1.0, 32.0) as f32,
                    variant,
                },
                _ => LightForm::Glow,
            }
        };
        let ramp = match layer.ink(Key::Color).unwrap_or(Ink::Solid(Color::WHITE)) {
            Ink::Solid(color) => vec![Stop { offset: 0.0, color }],
            Ink::Linear { stops, .. } | Ink::Radial { stops, .. } => stops.to_vec(),
        };
        let spec = LightSpec { form, ramp };
        Self {
            key: spec.key(),
            spec: Arc::new(spec),
            radius,
            aspect,
        }
    }

    pub fn draw(&self, own: &Inherited, canvas: &mut Canvas<'_>) {
        let radius = self.radius.at(&canvas.clock).min(1e5);
        if radius > 0.01 {
            let mut place = own.placement(Blend::Add);
            place.transform *= Affine::scale_non_uniform(radius, radius * self.aspect);
            let light = display::Light {
                place,
                key: self.key,
                spec: self.spec.clone(),
            };
            canvas.frame.list.ops.push(Op::Light(light));
        }
    }
}
