use super::LayerKind;
use crate::display;
use crate::timeline::content::shape::{Form, Shape, ShapeKeys};
use crate::timeline::declare::{Table, layer_kind};
use crate::timeline::node::Node;

layer_kind! {
    pub struct Path as "a path" {
        /// SVG path data, such as `"M0 0 L{x} {y}"`.
        #[is(required)]
        path: Option<display::Path>,
        ..ShapeKeys,
    }
}

impl LayerKind for Path {
    fn build(layer: Table<'_, Self>) -> Option<Node> {
        Some(Shape::node(Form::path(layer.path()?), layer.into()))
    }
}
