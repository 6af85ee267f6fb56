//! Glows, halos, rays and clouds.

use std::sync::Arc;

use kurbo::Affine;

use super::Draw;
use crate::display::{self, Blend, Op};
use crate::light::{LightForm, LightSpec};
use crate::style::{Ink, Stop};
use crate::timeline::Room;
use crate::timeline::declare::{Table, table};
use crate::timeline::node::{DrawContext, Inherited, Node};
use crate::timeline::track::Track;

/// Each different light takes milliseconds to make, so it counts as this many layers.
const LAYERS_A_SPRITE: usize = 50;
const BLEND: Blend = Blend::Add;

table! {
    /// Soft light is made once, when the pack loads. Move, stretch and fade it freely; to change
    /// its colour, fade between two.
    pub struct LightKeys as "every light" {
        /// A gradient runs from its heart outward, so that it can change hue as it fades: end it
        /// clear.
        color: Ink = "#ffffff",
    }
}

table! {
    pub struct Variant {
        /// Another number gives another random pattern.
        variant: f64 = 0.0,
    }
}

#[derive(Clone, Debug)]
pub struct Light {
    spec: Arc<LightSpec>,
    key: u64,
    radius: Track,
    /// The sprite's height over its width.
    aspect: f64,
}

impl Light {
    pub fn node(
        form: LightForm,
        radius: Track,
        aspect: f64,
        layer: Table<'_, LightKeys>,
    ) -> Option<Node> {
        let ramp = match layer.color() {
            Ink::Solid(color) => vec![Stop { offset: 0.0, color }],
            Ink::Linear { stops, .. } | Ink::Radial { stops, .. } => stops.to_vec(),
        };
        let spec = Arc::new(LightSpec { form, ramp });
        let scene = &layer.builder.scene;
        if !scene.borrow().lights.contains(&spec) {
            if !layer.spend(LAYERS_A_SPRITE) {
                return None;
            }
            scene.borrow_mut().lights.push(spec.clone());
        }
        Some(Node::new(Self {
            key: spec.key(),
            spec,
            radius,
            aspect,
        }))
    }
}

impl Draw for Light {
    fn ask_for(&self, room: &mut Room) {
        room.ops += 1;
    }

    fn usual_blend(&self) -> Option<Blend> {
        Some(BLEND)
    }

    fn draw(&self, own: &Inherited, cx: &mut DrawContext<'_>) {
        let radius = self.radius.at(&cx.clock).min(1e5);
        if radius > 0.01 {
            let mut place = own.placement(BLEND);
            place.transform *= Affine::scale_non_uniform(radius, radius * self.aspect);
            let light = display::Light {
                place,
                key: self.key,
                spec: self.spec.clone(),
            };
            cx.frame.list.ops.push(Op::Light(light));
        }
    }
}
