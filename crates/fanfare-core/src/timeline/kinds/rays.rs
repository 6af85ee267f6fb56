use super::LayerKind;
use crate::light::LightForm;
use crate::timeline::content::light::{Light, LightKeys, Variant};
use crate::timeline::declare::{Table, layer_kind};
use crate::timeline::node::Node;
use crate::timeline::track::Track;

layer_kind! {
    pub struct Rays as "rays" {
        /// Their radius.
        #[is(required)]
        rays: Track = 0.0,
        /// How many.
        #[within(1.0, 200.0)]
        count: f64 = 16.0,
        /// The narrowest and widest, in degrees.
        #[within(0.1, 180.0)]
        width: [f64; 2] = [3.0, 10.0],
        /// Of their edges.
        #[within(0.0, 1.0)]
        softness: f64 = 0.6,
        ..Variant,
        ..LightKeys,
    }
}

impl LayerKind for Rays {
    fn build(layer: Table<'_, Self>) -> Option<Node> {
        let form = LightForm::Rays {
            count: layer.count() as u32,
            width: layer.width().map(|width| width as f32),
            softness: layer.softness() as f32,
            variant: layer.shared::<Variant>().variant() as u32,
        };
        Light::node(form, layer.rays(), 1.0, layer.into())
    }
}
