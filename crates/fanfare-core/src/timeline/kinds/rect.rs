use super::LayerKind;
use crate::timeline::content::flow::FlowKeys;
use crate::timeline::content::shape::{Form, Origin, Shape, ShapeKeys};
use crate::timeline::declare::{Table, layer_kind};
use crate::timeline::node::Node;
use crate::timeline::track::Track;

layer_kind! {
    pub struct Rect as "a rect" {
        /// Its width and height.
        #[is(required)]
        rect: [Track; 2] = 0.0,
        /// The radius of its corners.
        corner: Track = 0.0,
        ..FlowKeys,
        ..Origin,
        ..ShapeKeys,
    }
}

impl LayerKind for Rect {
    fn build(layer: Table<'_, Self>) -> Option<Node> {
        let form = Form::Rect {
            size: layer.rect(),
            corner: layer.corner(),
            origin: layer.shared::<Origin>().origin(),
        };
        Some(Shape::node(form, layer.into()))
    }
}
