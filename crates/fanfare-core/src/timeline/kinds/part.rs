use super::LayerKind;
use crate::timeline::builder::Scope;
use crate::timeline::declare::{PartName, Start, Table, layer_kind};
use crate::timeline::node::Node;

layer_kind! {
    /// Shows a part, with its sounds and haptics.
    pub struct Use as "a use" {
        /// A file in `parts/`.
        #[is(required, random, same_in_portrait)]
        r#use: Option<PartName>,
        /// When the part's own time 0 is. Times given to it count from then too.
        at: Start,
        /// A factor on its sounds.
        gain: f64 = 1.0,
    }
    structure {
        /// Its parameters. One without a default takes the value of the same name here.
        with: Map(&Anything),
    }
}

impl LayerKind for Use {
    fn build(layer: Table<'_, Self>) -> Option<Node> {
        let (builder, outer) = (layer.builder, layer.scope);
        let (target, arguments) = builder.call(layer.layer?, &layer.r#use()?, outer)?;
        let body = layer.pack().compositions.get(target)?;
        let around = Scope {
            slots: Vec::new(),
            offset: layer.at()?,
            gain: outer.gain * layer.gain(),
            ..*outer
        };
        let scope = builder.enter(body, arguments, &around);
        Some(Node::group(builder.body(body, &scope)))
    }
}
