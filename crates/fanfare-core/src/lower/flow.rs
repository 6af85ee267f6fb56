//! Measures each row and column, and moves its ops to their places.

use std::borrow::Cow;
use std::sync::Arc;

use kurbo::{Affine, Point, Rect, Vec2};

use super::text::onto;
use crate::display::{
    DisplayList, Extent, Flow, FlowPart, Flowed, Geometry, Group, Op, Paint, Shape,
};
use crate::text::{Layouts, Shaper};

/// A flow, measured.
struct Arrangement {
    panel: Rect,
    /// Of each item's origin.
    offsets: Vec<Vec2>,
}

struct Measurer<'a> {
    layouts: &'a mut Layouts,
    shaper: &'a mut dyn Shaper,
}

pub fn arranged<'a>(
    list: &'a DisplayList,
    layouts: &mut Layouts,
    shaper: &mut dyn Shaper,
) -> Cow<'a, DisplayList> {
    if list.flows.is_empty() {
        return Cow::Borrowed(list);
    }
    let mut measurer = Measurer { layouts, shaper };
    let mut arranged = list.clone();
    // The flows around the present ops, outermost first.
    let mut open: Vec<(&Arc<Flow>, Arrangement)> = Vec::new();
    for flowed in &list.flows {
        let flow = &flowed.flow;
        match open.iter().rposition(|(it, _)| Arc::ptr_eq(it, flow)) {
            Some(found) => open.truncate(found + 1),
            None => open.push((flow, measurer.arrange(flow))),
        }
        let arrangement = &open[open.len() - 1].1;
        let ops = arranged.ops.get_mut(flowed.ops.clone()).unwrap_or_default();
        let Some(offset) = arrangement.offset_of(flowed.part) else {
            (ops.iter_mut()).for_each(|op| grow(op, flow.least, arrangement.panel));
            continue;
        };
        let turned = flowed.transform.with_translation(Vec2::ZERO) * offset.to_point();
        shift(ops, turned.to_vec2());
    }
    arranged.flows.clear();
    Cow::Owned(arranged)
}

/// How far its flow moves an item, in the flow's units.
pub fn offset(item: &Flowed, layouts: &mut Layouts, shaper: &mut dyn Shaper) -> Vec2 {
    let arrangement = Measurer { layouts, shaper }.arrange(&item.flow);
    arrangement.offset_of(item.part).unwrap_or_default()
}

impl Arrangement {
    /// The panel has none: it grows.
    fn offset_of(&self, part: FlowPart) -> Option<Vec2> {
        match part {
            FlowPart::Panel => None,
            FlowPart::Item(index) => Some(self.offsets.get(index).copied().unwrap_or_default()),
            FlowPart::Pinned([x, y]) => Some((onto(self.panel) * Point::new(x, y)).to_vec2()),
        }
    }
}

impl Measurer<'_> {
    fn arrange(&mut self, flow: &Flow) -> Arrangement {
        // As a row has them: along, then across. Turning twice gives back what was turned.
        let turned = |it: Vec2| {
            if flow.is_row {
                it
            } else {
                Vec2::new(it.y, it.x)
            }
        };
        let boxes = Vec::from_iter(flow.items.iter().map(|item| self.measure(item)));
        let sizes = || boxes.iter().map(|it| turned(it.size().to_vec2()));
        let gaps = flow.gap * boxes.len().saturating_sub(1) as f64;
        let all = sizes().fold(Vec2::new(gaps, 0.0), |all, one| {
            Vec2::new(all.x + one.x, all.y.max(one.y))
        });
        let size = (turned(all) + 2.0 * flow.padding).to_size();
        let size = size.max(flow.least.size());
        let corner = (-size.width * flow.origin[0], -size.height * flow.origin[1]);
        let panel = Rect::from_origin_size(corner, size);

        let across = turned(size.to_vec2() - 2.0 * flow.padding).y;
        let mut pen = -all.x / 2.0;
        let place = |(own, size): (&Rect, Vec2)| {
            let aside = (across - size.y) * (flow.align - 0.5);
            let mut middle = turned(Vec2::new(pen + size.x / 2.0, aside));
            pen += size.x + flow.gap;
            if flow.is_mirrored {
                middle.x = -middle.x;
            }
            panel.center() + middle - own.center()
        };
        let offsets = boxes.iter().zip(sizes()).map(place).collect();
        Arrangement { panel, offsets }
    }

    fn measure(&mut self, extent: &Extent) -> Rect {
        match extent {
            Extent::Fixed(area) => *area,
            Extent::Flow(flow) => self.arrange(flow).panel,
            Extent::Text(marked, style) => {
                let letters = self.layouts.of_words(marked, style, self.shaper).bounds;
                let margin = style.plate.as_ref().map_or(Vec2::ZERO, |it| it.padding);
                letters.inflate(margin.x, margin.y)
            }
        }
    }
}

fn shift(ops: &mut [Op], by: Vec2) {
    let mut index = 0;
    while let Some(op) = ops.get_mut(index) {
        index += 1;
        let held = if let Op::Group(_, held) = op {
            *held
        } else {
            0
        };
        if let Some(place) = op.place_mut() {
            place.transform = place.transform.then_translate(by);
            // What it holds is in its own units.
            index += held;
        } else if let Op::Group(Group::Clip(transform, _), _) = op {
            *transform = transform.then_translate(by);
        }
    }
}

fn grow(op: &mut Op, from: Rect, to: Rect) {
    match op {
        Op::Shape(Shape {
            geometry: Geometry::Rect(rect, _),
            paint,
            ..
        }) => {
            *rect = to;
            if let Paint::Gradient(gradient) = paint {
                gradient.transform = onto(to) * onto(from).inverse() * gradient.transform;
            }
        }
        Op::Group(Group::Clip(_, Geometry::Rect(rect, _)), _) => *rect = to,
        Op::Raster(how) | Op::Drawing(_, how) => {
            how.place.transform *= Affine::translate(to.center() - from.center());
            how.size = to.size();
        }
        _ => {}
    }
}
