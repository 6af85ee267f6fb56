//! When a layer is shown, and how it enters and leaves.

use kurbo::Vec2;

use crate::style::Ease;
use crate::timeline::clock::Span;
use crate::timeline::declare::{Conditional, Table, Timed, Window, table};
use crate::timeline::node::Transition;

table! {
    pub struct Presence {
        /// It is seen, and its parts are heard, only then: `"reveal.."`, `"..promote"`.
        show: Window,
        /// How it arrives. A time alone fades it in.
        enter: Timed<Enter>,
        /// How it departs. A time alone fades it out.
        leave: Timed<Leave>,
    }
}

table! {
    /// The pose that a layer arrives from. It is not shown before then.
    pub struct Enter as "an enter" {
        /// How it speeds up and slows down.
        ease: Ease = "out-cubic",
        ..Away,
    }
}

table! {
    /// The pose that a layer departs to. It is not shown after that.
    pub struct Leave as "a leave" {
        /// How it speeds up and slows down.
        ease: Ease = "in-quad",
        ..Away,
    }
}

table! {
    /// A pose, relative to the layer's own.
    pub struct Away as "an enter or leave" lasting 250.0 {
        /// An offset.
        x: f64 = 0.0,
        /// An offset.
        y: f64 = 0.0,
        /// A factor.
        scale: f64 = 1.0,
        /// Degrees.
        rotate: f64 = 0.0,
        /// A factor.
        opacity: f64 = 0.0,
        ..Conditional,
    }
}

/// `None` when it appears on a beat that this play does not have.
pub fn presence(layer: Table<'_, Presence>) -> Option<(Span, Vec<Transition>)> {
    let mut shown = layer.show()?;
    let mut transitions = Vec::new();
    if let Some(enter) = layer.enter().next() {
        let enter = transition(enter.into(), enter.ease(), false)?;
        shown.start = shown.start.max(enter.span.start);
        transitions.push(enter);
    }
    let leave = |leave: Table<'_, Leave>| transition(leave.into(), leave.ease(), true);
    if let Some(leave) = layer.leave().find_map(leave) {
        shown.end = shown.end.min(leave.span.end);
        transitions.push(leave);
    }
    Some((shown, transitions))
}

fn transition(away: Table<'_, Away>, ease: Ease, leaves: bool) -> Option<Transition> {
    let span = away.span(None)?;
    away.moves(span);
    Some(Transition {
        leaves,
        span,
        ease,
        offset: Vec2::new(away.x(), away.y()),
        scale: away.scale(),
        rotate: away.rotate(),
        opacity: away.opacity(),
    })
}
