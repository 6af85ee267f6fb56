use super::LayerKind;
use crate::timeline::content::emitter::{Births, Emitter, EmitterKeys};
use crate::timeline::declare::{Table, layer_kind};
use crate::timeline::node::Node;

layer_kind! {
    /// A burst.
    pub struct Particles as "particles" lasting 0.0 {
        /// How many.
        #[is(required, random)]
        particles: Option<f64>,
        ..EmitterKeys,
    }
}

impl LayerKind for Particles {
    fn build(layer: Table<'_, Self>) -> Option<Node> {
        let count = layer.particles().filter(|count| *count > 0.0)? as u64;
        Emitter::node(Births::Burst { count }, layer.span(None)?, layer.into())
    }
}
