//! Where each of a scene's layers is at one time, for an editor to pick and to put handles on.
//! It is a walk of its own, so that a game's frames pay nothing for it.

use kurbo::{Affine, Rect, Vec2};

use super::node::{DrawContext, Family, Inherited, Node};
use super::travel::{Past, Sight};
use super::{Pose, Scene};
use crate::display::{DisplayList, Flowed};
use crate::frame::Frame;

/// One copy of a layer that is within its span, whether or not it can be seen.
#[derive(Clone, Debug)]
pub struct Probe {
    /// Index into the pack's `places`.
    pub place: usize,
    /// Index into the list of probes.
    pub parent: Option<usize>,
    /// From its own units to the stage's. A flip and a shake are left out.
    pub transform: Affine,
    /// The same for the units of its `x` and `y`, but for where they count from.
    pub axes: Affine,
    pub pivot: Vec2,
    /// Of what it draws itself, in its own units.
    pub bounds: Option<Rect>,
    /// With its parents'. A mask has none.
    pub opacity: f64,
}

/// Measures what needs a host's fonts.
pub trait Ruler {
    fn bounds(&mut self, list: &DisplayList) -> Option<Rect>;

    /// How far its flow moves an item, in the flow's units.
    fn offset(&mut self, item: &Flowed) -> Vec2;
}

struct Prober<'a, R> {
    /// Its frame holds one layer at a time.
    cx: DrawContext<'a>,
    ruler: &'a mut R,
    found: &'a mut Vec<Probe>,
}

impl Scene {
    /// Adds its layers, back to front. `view` is the frame's, and `shift` moves the whole scene.
    pub fn probe(
        &self,
        pose: &Pose<'_>,
        (view, shift): (Rect, Vec2),
        ruler: &mut impl Ruler,
        found: &mut Vec<Probe>,
    ) {
        let mut frame = Frame::default();
        frame.list.view = view;
        let cx = DrawContext {
            clock: self.clock(pose.time, pose.exit, false),
            pose,
            frame: &mut frame,
        };
        let mut root = self.root(pose);
        root.transform = root.transform.then_translate(shift);
        Prober { cx, ruler, found }.family(&Family::top(&self.nodes, &root), None);
    }
}

impl<R: Ruler> Prober<'_, R> {
    fn family(&mut self, family: &Family<'_, Inherited>, parent: Option<usize>) {
        let mut offset = Vec2::ZERO;
        for node in family.nodes {
            if !self.cx.clock.is_in(node.shown) {
                continue;
            }
            let outer = family.parent.transform * Affine::translate(offset);
            let (transform, presence) =
                node.placed(outer, || Affine::IDENTITY, &Sight::now(&self.cx));
            if !transform.is_finite() {
                continue;
            }
            let opacity = node.opacity.at(&self.cx.clock).clamp(0.0, 1.0) * presence;
            let own = Inherited {
                transform,
                opacity: family.parent.opacity * if node.is_mask { 0.0 } else { opacity },
                ..*family.parent
            };
            let is_drawn = self.draw_alone(node, &own, family);
            let list = &self.cx.frame.list;
            let Some(place) = node.place else {
                // A flow stands a node before and after each item, of which the first notes it.
                let item = list.flows.last();
                offset = item.map_or(Vec2::ZERO, |item| self.ruler.offset(item));
                self.children(node, &own, family, parent);
                continue;
            };
            self.found.push(Probe {
                place,
                parent,
                transform,
                axes: node.anchor.map_or(outer, |_| Affine::IDENTITY),
                pivot: node.pivot,
                bounds: is_drawn.then(|| self.ruler.bounds(list)).flatten(),
                opacity: own.opacity,
            });
            self.children(node, &own, family, Some(self.found.len() - 1));
        }
    }

    fn children(
        &mut self,
        node: &Node,
        own: &Inherited,
        family: &Family<'_, Inherited>,
        parent: Option<usize>,
    ) {
        let mut inner = family.inner(&node.children, own);
        inner.owner = Some(node);
        self.family(&inner, parent);
    }

    /// Leaves the node's own content in the frame, opaque and in its own units, if it has an area.
    fn draw_alone(&mut self, node: &Node, own: &Inherited, family: &Family<'_, Inherited>) -> bool {
        self.cx.frame.clear();
        let has_area = own.transform.determinant().abs() > 1e-9;
        if has_area {
            let opaque = Inherited {
                opacity: 1.0,
                ..*own
            };
            (node.content).draw_from_past(&opaque, Past { node, family }, &mut self.cx);
            self.cx.frame.transform(0, own.transform.inverse());
        }
        has_area
    }
}
