use super::LayerKind;
use crate::light::LightForm;
use crate::timeline::content::light::{Light, LightKeys, Variant};
use crate::timeline::declare::{Table, layer_kind};
use crate::timeline::node::Node;
use crate::timeline::track::Track;

layer_kind! {
    pub struct Cloud as "a cloud" {
        /// Its radius.
        #[is(required)]
        cloud: Track = 0.0,
        /// About how many lumps lie across it.
        #[within(1.0, 32.0)]
        detail: f64 = 4.0,
        ..Variant,
        ..LightKeys,
    }
}

impl LayerKind for Cloud {
    fn build(layer: Table<'_, Self>) -> Option<Node> {
        let form = LightForm::Cloud {
            detail: layer.detail() as f32,
            variant: layer.shared::<Variant>().variant() as u32,
        };
        Light::node(form, layer.cloud(), 1.0, layer.into())
    }
}
