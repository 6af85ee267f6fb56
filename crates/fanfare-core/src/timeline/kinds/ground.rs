use super::LayerKind;
use crate::display::{Blend, Op, Placement};
use crate::timeline::content::{Draw, Role};
use crate::timeline::declare::{Table, layer_kind};
use crate::timeline::node::{DrawContext, Inherited, Node};
use crate::timeline::track::InkTrack;
use crate::timeline::{Room, fit};

layer_kind! {
    /// Fills the screen to its real edges.
    pub struct Ground as "a ground" {
        /// Its colour or gradient.
        #[is(required)]
        ground: Option<InkTrack>,
    }
}

impl LayerKind for Ground {
    fn build(layer: Table<'_, Self>) -> Option<Node> {
        Some(Node::new(Backdrop(layer.ground()?)))
    }
}

/// Fills the whole viewport, wherever its parents are.
struct Backdrop(InkTrack);

impl Draw for Backdrop {
    fn ask_for(&self, room: &mut Room) {
        room.ops += 1;
    }

    fn draw(&self, own: &Inherited, cx: &mut DrawContext<'_>) {
        let place = Placement {
            transform: own.stage(),
            ..own.placement(Blend::Normal)
        };
        let paint = fit::paint(self.0.at(&cx.clock), cx.frame.list.view, 0.0);
        cx.frame.list.ops.push(Op::Ground(place, paint));
    }

    fn role(&self) -> Role {
        Role::Ground
    }
}
