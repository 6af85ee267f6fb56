//! A layer and its children as one picture, with effects and a mask.

use super::declare::{Several, Table, table};
use super::effects::{AnyEffect, MovingEffect};
use super::node::{DrawContext, Family, Inherited, Node};
use crate::display::{Blend, Group, Isolated};

/// On one layer.
pub const MOST_EFFECTS: usize = 16;
/// A picture of its own costs pixels, and so does each effect. Each counts as this many layers.
pub const LAYERS_A_PASS: usize = 10;

table! {
    pub struct Compositing {
        /// Draws it and its children as one picture, which then takes its opacity and blend, so
        /// overlaps do not show. A `mask` or an effect does this too.
        isolate: bool,
        /// Done to that picture, in order.
        #[is(random)]
        effects: Several<AnyEffect<'static>>,
        /// Shows it where its `mask` is not.
        invert_mask: bool,
    }
    structure {
        /// The `id` of a layer in this file. This one shows through its alpha, and that one is not
        /// drawn.
        mask: Text,
    }
}

#[derive(Clone, Debug)]
pub struct Composite {
    pub effects: Vec<MovingEffect>,
    /// The places of the layers that lead down to its mask. Empty when it has none.
    pub mask: Vec<usize>,
    is_inverted: bool,
    usual_blend: Blend,
}

impl Composite {
    /// `None` for a layer that is drawn straight onto what is beneath it.
    pub fn read(layer: Table<'_, Compositing>, mask: &[usize], node: &Node) -> Option<Box<Self>> {
        let effects = layer.effects().take(MOST_EFFECTS);
        let effects: Vec<_> = effects
            .map(|effect| MovingEffect::new(effect, layer.seed()))
            .collect();
        let passes = 1 + effects.len();
        let is_needed = layer.isolate() || !effects.is_empty() || !mask.is_empty();
        (is_needed && layer.spend(LAYERS_A_PASS * passes)).then(|| {
            Box::new(Self {
                effects,
                mask: mask.to_vec(),
                is_inverted: layer.invert_mask(),
                usual_blend: common_blend(node).unwrap_or_default(),
            })
        })
    }

    pub fn draw(
        &self,
        node: &Node,
        own: &Inherited,
        family: &Family<'_, Inherited>,
        cx: &mut DrawContext<'_>,
    ) {
        let list = &mut cx.frame.list;
        let first = list.effects.len();
        let effects = self.effects.iter();
        list.effects
            .extend(effects.filter_map(|effect| effect.at(&cx.clock)));
        let picture = list.open(Group::Isolated(Isolated {
            place: own.placement(self.usual_blend),
            effects: first..list.effects.len(),
        }));
        list.attribute(node.place);
        let inside = own.inside_group();
        node.draw_contents(&inside, family, cx);
        if !self.mask.is_empty() {
            self.draw_mask(&family.inner(&node.children, &inside), cx);
        }
        cx.frame.list.attribute(node.place);
        cx.frame.list.close(picture);
    }

    /// `own` is the masked layer's children, inside its picture.
    fn draw_mask(&self, own: &Family<'_, Inherited>, cx: &mut DrawContext<'_>) {
        let is_inverted = self.is_inverted;
        let mask = cx.frame.list.open(Group::Mask { is_inverted });
        if let Some(home) = own.holding(self.mask[0]) {
            // What fades both layers has been counted once already.
            let parent = Inherited {
                transform: own.parent.stage() * home.parent.on_stage(),
                shake: home.parent.shake,
                ..*own.parent
            };
            let buttons = cx.frame.buttons.len();
            let home = Family {
                parent: &parent,
                ..*home
            };
            for node in home.nodes {
                draw_along(node, &self.mask, &home, cx);
            }
            cx.frame.buttons.truncate(buttons);
        }
        cx.frame.list.close(mask);
    }
}

/// The blend that all its contents have, so that blurred light still adds to what is beneath it.
/// `None` if it draws nothing.
fn common_blend(node: &Node) -> Option<Blend> {
    let children = node.children.iter().filter(|child| !child.is_mask);
    let blends = children.filter_map(|child| child.blend.or_else(|| common_blend(child)));
    let blends = blends.chain(node.content.usual_blend());
    blends.reduce(|one, other| if one == other { one } else { Blend::Normal })
}

/// Draws the layer at the end of a route, moved by those on the way as it would be.
fn draw_along(
    node: &Node,
    route: &[usize],
    family: &Family<'_, Inherited>,
    cx: &mut DrawContext<'_>,
) {
    match rest_of(route, node) {
        None => {}
        Some([]) => node.draw(family, cx),
        Some(rest) => {
            let Some(own) = node.pose(family.parent, cx) else {
                return;
            };
            node.turned(&own, cx, |side, own, cx| {
                let inner = family.inner(&node.children, own);
                for child in node.children.iter().filter(|child| child.is_on(side)) {
                    draw_along(child, rest, &inner, cx);
                }
            });
        }
    }
}

/// What is left of a route below a node that lies on it. A node of no layer is passed through.
pub fn rest_of<'r>(route: &'r [usize], node: &Node) -> Option<&'r [usize]> {
    match node.place {
        Some(place) => route.strip_prefix(&[place]),
        None => Some(route),
    }
}

impl<T> Family<'_, T> {
    /// The nearest family, from this one outward, that has a copy of that layer.
    pub fn holding(&self, place: usize) -> Option<&Self> {
        fn has(nodes: &[Node], place: usize) -> bool {
            let is_it = |node: &Node| {
                node.place
                    .map_or_else(|| has(&node.children, place), |own| own == place)
            };
            nodes.iter().any(is_it)
        }
        std::iter::successors(Some(self), |family| family.outer)
            .find(|family| has(family.nodes, place))
    }
}
