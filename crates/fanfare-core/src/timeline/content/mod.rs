//! What layers draw, as far as several kinds share it.

pub mod emitter;
pub mod flow;
pub mod frames;
pub mod light;
pub mod shape;
pub mod shine;
pub mod strip;
pub mod text;

use std::fmt;
use std::ops::Deref;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use super::Room;
use super::clock::Clock;
use super::node::{DrawContext, Inherited};
use super::plain::PlainShape;
use super::travel::Past;
use crate::display::{Blend, Extent, Geometry, Group, OpenGroup};
use crate::pack::PlayTime;

/// What a node draws by itself.
pub trait Draw: Send + Sync + RefUnwindSafe {
    /// Adds the most that one frame of it can need, so that drawing never allocates.
    fn ask_for(&self, room: &mut Room);

    fn draw(&self, own: &Inherited, cx: &mut DrawContext<'_>);

    /// In place of `draw`, for a content that must know where its layer has been.
    fn draw_from_past(&self, own: &Inherited, _past: Past<'_>, cx: &mut DrawContext<'_>) {
        self.draw(own, cx);
    }

    fn draw_over_children(&self, _own: &Inherited, _canvas: &mut DrawContext<'_>) {}

    /// Both of those in one call, for a layer that has no children.
    fn draw_alone(&self, own: &Inherited, past: Past<'_>, cx: &mut DrawContext<'_>) {
        self.draw_from_past(own, past, cx);
        self.draw_over_children(own, cx);
    }

    /// What `clip` keeps the children inside, and what gives a flip its size.
    fn outline(&self, _clock: &Clock<'_>) -> Option<Geometry> {
        None
    }

    /// The room that it takes in a `flow`.
    fn extent(&self) -> Option<Extent> {
        let at_last = self.outline(&Clock::at(PlayTime::LATEST_FROM_START))?;
        Some(Extent::Fixed(at_last.bounds()))
    }

    /// Opens the group of `clip`, and gives what the children inherit there.
    fn open_clip(
        &self,
        own: &Inherited,
        cx: &mut DrawContext<'_>,
    ) -> Option<(OpenGroup, Inherited)> {
        Some(clip_to(self.outline(&cx.clock)?, own, cx))
    }

    /// Its blend when no layer names one. `None` if it draws nothing.
    fn usual_blend(&self) -> Option<Blend> {
        Some(Blend::Normal)
    }

    fn role(&self) -> Role {
        Role::Art
    }
}

pub fn clip_to(
    outline: Geometry,
    own: &Inherited,
    cx: &mut DrawContext<'_>,
) -> (OpenGroup, Inherited) {
    let clip = Group::Clip(own.placement(Blend::Normal).transform, outline);
    (cx.frame.list.open(clip), *own)
}

/// What the rules about shaking and reduced motion need to know of a content.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Art,
    Ground,
    Text,
    /// Nothing shakes it or its children.
    Button,
}

/// A node's content. A group has none, and draws nothing.
#[derive(Clone, Default)]
pub enum Content {
    #[default]
    Nothing,
    /// The most common, which has a quick way to be drawn.
    Plain(Arc<PlainShape>),
    Other(Arc<dyn Draw>),
}

impl Content {
    pub fn new(draw: impl Draw + 'static) -> Self {
        Self::Other(Arc::new(draw))
    }
}

impl Deref for Content {
    type Target = dyn Draw;

    fn deref(&self) -> &Self::Target {
        match self {
            Self::Nothing => &Nothing,
            Self::Plain(shape) => &**shape,
            Self::Other(content) => &**content,
        }
    }
}

/// `Debug` on `Draw` would keep every content's formatter in the web player.
impl fmt::Debug for Content {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.role().fmt(out)
    }
}

struct Nothing;

impl Draw for Nothing {
    fn ask_for(&self, _: &mut Room) {}

    fn draw(&self, _: &Inherited, _: &mut DrawContext<'_>) {}

    fn usual_blend(&self) -> Option<Blend> {
        None
    }
}
