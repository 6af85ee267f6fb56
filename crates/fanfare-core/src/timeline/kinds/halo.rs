use super::LayerKind;
use crate::light::LightForm;
use crate::timeline::content::light::{Light, LightKeys};
use crate::timeline::declare::{Table, layer_kind};
use crate::timeline::node::Node;
use crate::timeline::track::Track;

layer_kind! {
    /// Light, or with `blend = "normal"` a soft shadow, around a rounded rectangle.
    pub struct Halo as "a halo" {
        /// The rectangle's width and height.
        #[is(required)]
        halo: [f64; 2] = [0.0, 0.0],
        /// The radius of its corners.
        corner: f64 = 0.0,
        /// How far the light reaches beyond it.
        blur: f64 = 80.0,
        ..LightKeys,
    }
}

impl LayerKind for Halo {
    fn build(layer: Table<'_, Self>) -> Option<Node> {
        let half = layer.halo().map(|side| side.max(0.0) / 2.0);
        let reach = half.map(|side| side + layer.blur().max(1.0));
        let corner = layer.corner().min(half[0]).min(half[1]).max(0.0);
        let form = LightForm::Halo {
            core: [0, 1].map(|axis| (half[axis] / reach[axis]) as f32),
            corner: reach.map(|reach| (corner / reach) as f32),
        };
        let [wide, tall] = reach;
        Light::node(form, Track::fixed(wide), tall / wide, layer.into())
    }
}
