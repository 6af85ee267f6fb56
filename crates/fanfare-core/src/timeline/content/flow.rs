//! A layer that lays its children out by their sizes, and grows to hold them.

use std::sync::Arc;

use kurbo::{Rect, Vec2};

use super::{Content, Draw, Role};
use crate::diagnosis::Diagnosis;
use crate::display::{Blend, Extent, Flow, FlowPart, Flowed, Geometry, OpenGroup};
use crate::hash::Hash;
use crate::language::host;
use crate::text::layout_key;
use crate::timeline::Room;
use crate::timeline::clock::Clock;
use crate::timeline::content::shape::Origin;
use crate::timeline::declare::{Table, choices, table};
use crate::timeline::node::{DrawContext, Inherited, Node, Side};

table! {
    pub struct FlowKeys {
        /// Lays its children out one after another, each by its own size, and grows to hold them.
        flow: Option<Direction>,
        /// Between the children of a `flow`.
        gap: f64 = 24.0,
        /// Around them, across and down. Default: `[40, 28]`, and none in a group.
        padding: Option<[f64; 2]>,
        /// Where a smaller one lies across the row or column.
        align: Across = Across::Center,
    }
}

choices! {
    pub enum Direction {
        Row = "row",
        Column = "column",
    }
}

choices! {
    pub enum Across {
        Start = "start",
        Center = "center",
        End = "end",
    }
}

/// The layer's own content, whose ops are noted so that they can grow.
struct Panel {
    flow: Arc<Flow>,
    content: Content,
}

/// Stands among the children, before and after one that the flow places.
struct Divider {
    flow: Arc<Flow>,
    /// `None` after it.
    starts: Option<FlowPart>,
}

/// Makes a flow of a layer that is built, with its children, if it asks to be one.
pub fn lay_out(layer: Table<'_, FlowKeys>, node: &mut Node) {
    let Some(direction) = layer.flow() else {
        return;
    };
    let (mut items, mut parts) = (Vec::new(), Vec::new());
    for child in &node.children {
        let is_free = child.is_mask || child.anchor.is_some() || child.follow.is_some();
        parts.push(match (child.pin, extent_of(child)) {
            _ if is_free => None,
            (None, Some(extent)) => {
                items.push(extent);
                Some(FlowPart::Item(items.len() - 1))
            }
            (pin, _) => Some(FlowPart::Pinned(pin.unwrap_or([0.5; 2]))),
        });
        if !is_free && holds_button(child) {
            let cause = "a button cannot be in a `flow`, as the game must know where it is";
            let fault = Diagnosis::new(cause, "place it with `x` and `y`, under another parent");
            (layer.builder).warn(child.place.unwrap_or(layer.place()), fault);
        }
    }
    let least = match node.content.extent() {
        Some(Extent::Fixed(area)) => Some(area),
        _ => None,
    };
    let padding = layer.padding().or(least.map(|_| [40.0, 28.0]));
    let padding = padding.map_or(Vec2::ZERO, |[x, y]| Vec2::new(x, y));
    let mut flow = Flow {
        key: Hash::default(),
        is_row: direction == Direction::Row,
        is_mirrored: host::is_right_to_left(layer.language().tag()),
        gap: layer.gap(),
        padding,
        align: f64::from(layer.align() as u8) / 2.0,
        least: least.unwrap_or(Rect::ZERO),
        origin: layer.typed::<Origin>().origin(),
        items,
    };
    flow.key = key_of(&flow);
    let flow = Arc::new(flow);
    let divider = |starts| Node {
        side: Side::Both,
        ..Node::new(Divider {
            flow: flow.clone(),
            starts,
        })
    };
    for (child, part) in std::mem::take(&mut node.children).into_iter().zip(parts) {
        match part {
            Some(_) => node.children.extend([divider(part), child, divider(None)]),
            None => node.children.push(child),
        }
    }
    let content = node.content.clone();
    node.content = Content::new(Panel { flow, content });
}

/// A group or a part takes the room of its first layer that has a size.
fn extent_of(node: &Node) -> Option<Extent> {
    (node.content.extent()).or_else(|| node.children.iter().find_map(extent_of))
}

fn holds_button(node: &Node) -> bool {
    node.content.role() == Role::Button || node.children.iter().any(holds_button)
}

fn key_of(flow: &Flow) -> Hash {
    let numbers = |key, numbers: &[f64]| numbers.iter().copied().fold(key, Hash::number);
    let (Vec2 { x, y }, [left, top]) = (flow.padding, flow.origin);
    let key = Hash(flow.is_row.into()).word(flow.is_mirrored.into());
    let key = numbers(key, &[flow.gap, flow.align, x, y, left, top]);
    flow.items.iter().fold(key, |key, item| match item {
        Extent::Fixed(it) => numbers(key, &[it.x0, it.y0, it.x1, it.y1]),
        Extent::Text(marked, style) => key.word(layout_key(marked, style).unwrap_or(key).0),
        Extent::Flow(inner) => key.word(inner.key.0),
    })
}

impl Panel {
    fn noting<T>(
        &self,
        own: &Inherited,
        cx: &mut DrawContext<'_>,
        draw: impl FnOnce(&mut DrawContext<'_>) -> T,
    ) -> T {
        let start = cx.frame.list.ops.len();
        let drawn = draw(cx);
        let list = &mut cx.frame.list;
        list.flows.push(Flowed {
            flow: self.flow.clone(),
            part: FlowPart::Panel,
            transform: own.transform,
            ops: start..list.ops.len(),
        });
        drawn
    }
}

impl Draw for Panel {
    fn ask_for(&self, room: &mut Room) {
        room.flows += 3;
        self.content.ask_for(room);
    }

    fn draw(&self, own: &Inherited, cx: &mut DrawContext<'_>) {
        self.noting(own, cx, |cx| self.content.draw(own, cx));
    }

    fn draw_over_children(&self, own: &Inherited, cx: &mut DrawContext<'_>) {
        // A clip around nothing has left the list, and other ops are about to take its place.
        let list = &mut cx.frame.list;
        while (list.flows.last()).is_some_and(|last| last.ops.end > list.ops.len()) {
            list.flows.pop();
        }
        self.noting(own, cx, |cx| self.content.draw_over_children(own, cx));
    }

    fn outline(&self, clock: &Clock<'_>) -> Option<Geometry> {
        self.content.outline(clock)
    }

    fn extent(&self) -> Option<Extent> {
        Some(Extent::Flow(self.flow.clone()))
    }

    fn open_clip(
        &self,
        own: &Inherited,
        cx: &mut DrawContext<'_>,
    ) -> Option<(OpenGroup, Inherited)> {
        self.noting(own, cx, |cx| self.content.open_clip(own, cx))
    }

    fn usual_blend(&self) -> Option<Blend> {
        self.content.usual_blend()
    }
}

impl Draw for Divider {
    fn ask_for(&self, room: &mut Room) {
        room.flows += usize::from(self.starts.is_some());
    }

    fn draw(&self, own: &Inherited, cx: &mut DrawContext<'_>) {
        let list = &mut cx.frame.list;
        let here = list.ops.len();
        if let Some(part) = self.starts {
            return list.flows.push(Flowed {
                flow: self.flow.clone(),
                part,
                transform: own.transform,
                ops: here..here,
            });
        }
        let mut latest_first = list.flows.iter_mut().rev();
        if let Some(started) = latest_first.find(|it| Arc::ptr_eq(&it.flow, &self.flow)) {
            started.ops.end = here;
        }
    }

    fn usual_blend(&self) -> Option<Blend> {
        None
    }
}
