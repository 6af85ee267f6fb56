use super::LayerKind;
use crate::timeline::content::emitter::{Births, Emitter, EmitterKeys};
use crate::timeline::declare::{Table, layer_kind};
use crate::timeline::node::Node;

layer_kind! {
    /// Without an end it runs on after settling.
    pub struct Stream as "a stream" lasting (f64::INFINITY) {
        /// How many particles a second.
        #[is(required, random)]
        stream: Option<f64>,
        /// Starts as if it had been running already.
        warm: bool,
        ..EmitterKeys,
    }
}

impl LayerKind for Stream {
    fn build(layer: Table<'_, Self>) -> Option<Node> {
        let births = Births::Stream {
            gap: 1000.0 / layer.stream().filter(|rate| *rate > 0.0)?,
            is_warm: layer.warm(),
        };
        Emitter::node(births, layer.span(None)?, layer.into())
    }
}
