use super::LayerKind;
use crate::light::LightForm;
use crate::timeline::content::light::{Light, LightKeys};
use crate::timeline::declare::{Table, layer_kind};
use crate::timeline::node::Node;
use crate::timeline::track::Track;

layer_kind! {
    /// Stretched, it is a pillar or a streak; with a clear heart, a shockwave.
    pub struct Glow as "a glow" {
        /// Its radius.
        #[is(required)]
        glow: Track = 0.0,
        ..LightKeys,
    }
}

impl LayerKind for Glow {
    fn build(layer: Table<'_, Self>) -> Option<Node> {
        Light::node(LightForm::Glow, layer.glow(), 1.0, layer.into())
    }
}
