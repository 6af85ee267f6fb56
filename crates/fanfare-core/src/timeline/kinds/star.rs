use kurbo::BezPath;

use super::LayerKind;
use crate::timeline::content::shape::{Form, Shape, ShapeKeys};
use crate::timeline::declare::{Table, layer_kind};
use crate::timeline::fit::heading;
use crate::timeline::node::Node;

layer_kind! {
    /// Its first point is at the top.
    pub struct Star as "a star" {
        /// Its radius.
        #[is(required)]
        star: f64 = 0.0,
        /// How many it has.
        #[within(2.0, 200.0)]
        points: f64 = 5.0,
        /// The radius between the points, as a fraction: 1 makes a polygon.
        #[within(0.0, 1.0)]
        inner: f64 = 0.5,
        ..ShapeKeys,
    }
}

impl LayerKind for Star {
    fn build(layer: Table<'_, Self>) -> Option<Node> {
        let radius = layer.star().clamp(0.0, 1e5);
        let (points, inner) = (layer.points() as u32, layer.inner());
        let mut path = BezPath::new();
        path.move_to((0.0, -radius));
        for corner in (1..2 * points).filter(|corner| corner % 2 == 0 || inner < 1.0) {
            let share = if corner % 2 == 0 { 1.0 } else { inner };
            let degrees = f64::from(corner) * 180.0 / f64::from(points) - 90.0;
            path.line_to((heading(degrees) * (radius * share)).to_point());
        }
        path.close_path();
        Some(Shape::node(Form::path(path), layer.into()))
    }
}
