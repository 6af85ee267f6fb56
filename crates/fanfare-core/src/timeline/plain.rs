//! The quick way to draw the most common layer: a filled shape that only moves, scales and fades.

use kurbo::{Affine, Vec2};

use super::Room;
use super::clock::Clock;
use super::content::Draw;
use super::node::{DrawContext, Inherited, Node, is_seen};
use super::track::{Driver, Mix, Track, Tween};
use crate::display::{Blend, Geometry, Group, Op, Paint, Placement, Shape, Style};

/// A fill alone, in which only the layer's pose moves.
pub struct PlainShape {
    pub geometry: Geometry,
    pub paint: Paint,
}

/// Samples tracks at one time. Those of a layer and its siblings often share a span and an easing.
pub struct Sampler {
    /// The latest of those, and how far along they are.
    timing: Timing,
    amount: f64,
}

#[derive(PartialEq)]
struct Timing {
    span: [u64; 2],
    ease: u16,
}

impl Node {
    pub fn only_moves_and_scales(&self) -> bool {
        let is_turned = self.rotate.rest != 0.0 || !self.rotate.drivers.is_empty();
        let is_moved = self.is_carried() || !self.shakes.is_empty() || !self.transitions.is_empty();
        self.is_alone() && !is_turned && !is_moved && self.pivot == Vec2::ZERO
    }
}

impl PlainShape {
    /// As [`Node::draw`], for a node that only moves and scales, in a parent that does not shake.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub fn draw_as(
        &self,
        node: &Node,
        parent: &Inherited,
        sampler: &mut Sampler,
        cx: &mut DrawContext<'_>,
    ) {
        let clock = &cx.clock;
        if !clock.is_in(node.shown) {
            return;
        }
        let opacity = parent.opacity * sampler.value(&node.opacity, clock).clamp(0.0, 1.0);
        let position = Vec2::new(sampler.value(&node.x, clock), sampler.value(&node.y, clock));
        let scale = sampler.value(&node.scale, clock);
        let wide = scale * sampler.value(&node.scale_x, clock);
        let tall = scale * sampler.value(&node.scale_y, clock);
        let [a, b, c, d, ..] = parent.transform.as_coeffs();
        let at = parent.transform * (node.offset + position).to_point();
        let transform = Affine::new([a * wide, b * wide, c * tall, d * tall, at.x, at.y]);
        if !is_seen(transform, opacity) {
            return;
        }
        let place = Placement {
            transform,
            opacity: opacity.min(1.0) as f32,
            blend: node.blend.or(parent.blend).unwrap_or_default(),
        };
        let list = &mut cx.frame.list;
        if let Paint::Solid(color) = self.paint {
            // Written over a blank, as `push` would make it aside and copy it at the size of any op.
            (list.ops).resize_with(list.ops.len() + 1, || Op::Group(Group::Behind, 0));
            if let Some(blank @ Op::Group(Group::Behind, _)) = list.ops.last_mut() {
                *blank = self.op(place, Paint::Solid(color));
            }
        } else {
            list.ops.push(self.op(place, self.paint.clone()));
        }
        list.attribute(node.place);
    }

    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    fn op(&self, place: Placement, paint: Paint) -> Op {
        Op::Shape(Shape {
            place,
            geometry: self.geometry.clone(),
            style: Style::Fill,
            paint,
        })
    }
}

impl Draw for PlainShape {
    fn ask_for(&self, room: &mut Room) {
        room.ops += 1;
    }

    fn outline(&self, _: &Clock<'_>) -> Option<Geometry> {
        Some(self.geometry.clone())
    }

    fn draw(&self, own: &Inherited, cx: &mut DrawContext<'_>) {
        let op = self.op(own.placement(Blend::Normal), self.paint.clone());
        cx.frame.list.ops.push(op);
    }
}

impl Default for Sampler {
    fn default() -> Self {
        let (span, ease) = ([0; 2], u16::MAX);
        Self {
            timing: Timing { span, ease },
            amount: 0.0,
        }
    }
}

impl Sampler {
    /// As [`Track::at`]. The clock is the same at every call.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    fn value(&mut self, track: &Track, clock: &Clock<'_>) -> f64 {
        match &*track.drivers {
            [] => track.rest,
            [Driver::Tween(only)] if self.timing == Timing::of(only) => {
                only.from.mixed(only.to, self.amount)
            }
            _ => self.work_out(track, clock),
        }
    }

    #[inline(never)]
    fn work_out(&mut self, track: &Track, clock: &Clock<'_>) -> f64 {
        if let [Driver::Tween(only)] = &*track.drivers
            && only.ease.plain_code() != 0
            && let Some(progress) = clock.plain_progress(only.span)
        {
            (self.timing, self.amount) = (Timing::of(only), only.ease.midway(progress));
            return only.from.mixed(only.to, self.amount);
        }
        track.at(clock)
    }
}

impl Timing {
    #[inline(always)]
    fn of(tween: &Tween<f64>) -> Self {
        Self {
            span: [tween.span.start.to_bits(), tween.span.end.to_bits()],
            ease: tween.ease.plain_code(),
        }
    }
}
