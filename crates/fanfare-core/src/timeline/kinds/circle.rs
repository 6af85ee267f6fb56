use super::LayerKind;
use crate::timeline::content::shape::{Form, Shape, ShapeKeys};
use crate::timeline::declare::{Table, layer_kind};
use crate::timeline::node::Node;
use crate::timeline::track::Track;

layer_kind! {
    /// With `trim` it is an arc.
    pub struct Circle as "a circle" {
        /// Its radius.
        #[is(required)]
        circle: Track = 0.0,
        ..ShapeKeys,
    }
}

impl LayerKind for Circle {
    fn build(layer: Table<'_, Self>) -> Option<Node> {
        Some(Shape::node(Form::Circle(layer.circle()), layer.into()))
    }
}
