//! A built layer: where it is at any time, and what it draws there.

mod inherited;
mod transition;
mod turn;

use std::sync::Arc;

use kurbo::{Affine, Vec2};

use super::clock::{Clock, Span};
use super::composite::Composite;
use super::content::{Content, Draw, Role};
use super::fit::rotation;
use super::plain::Sampler;
use super::shake::{FARTHEST_SHAKE, Shake, limited};
use super::track::Track;
use super::travel::{Past, Sight, Travel};
use super::{Pose, Room};
use crate::display::{Blend, Group, Plane};
use crate::frame::Frame;
pub use inherited::Inherited;
pub use transition::Transition;
pub use turn::{Side, Turn};

const INVISIBLE: f64 = 0.002;

#[derive(Clone, Debug)]
pub struct Node {
    /// The layer that it was built from, as an index into the pack's `places`.
    pub place: Option<usize>,
    /// When its own picture changes.
    pub moves: Vec<Span>,
    pub shown: Span,
    pub anchor: Option<Anchor>,
    pub follow: Option<Arc<str>>,
    pub travel: Option<Box<Travel>>,
    pub plane: Plane,
    /// From its repeat's layout.
    pub offset: Vec2,
    pub x: Track,
    pub y: Track,
    pub scale: Track,
    pub scale_x: Track,
    pub scale_y: Track,
    pub rotate: Track,
    pub opacity: Track,
    pub pivot: Vec2,
    /// Its point of a parent that is a flow, in fractions.
    pub pin: Option<[f64; 2]>,
    pub transitions: Vec<Transition>,
    pub shakes: Vec<Shake>,
    pub blend: Option<Blend>,
    pub side: Side,
    pub turn: Option<Box<Turn>>,
    pub clips: bool,
    pub composite: Option<Box<Composite>>,
    /// It is drawn only as the mask of others.
    pub is_mask: bool,
    pub content: Content,
    pub children: Vec<Node>,
}

#[derive(Clone, Copy, Debug)]
pub enum Anchor {
    /// A fixed point of the stage.
    Stage(Vec2),
    /// Fractions of the viewport's safe area.
    Safe(Vec2),
}

/// Where a layer stands, before that is one transform.
#[derive(Clone, Copy)]
struct Stance {
    origin: Affine,
    position: Vec2,
    scale: f64,
    degrees: f64,
    opacity: f64,
}

/// Siblings, with what they take from their parent, inside the families around them. A masked
/// layer looks outward through these for its mask.
pub struct Family<'a, T> {
    pub nodes: &'a [Node],
    pub parent: &'a T,
    pub outer: Option<&'a Family<'a, T>>,
    /// Their parent, among the `outer` nodes, where it is known.
    pub owner: Option<&'a Node>,
}

impl<'a, T> Family<'a, T> {
    pub fn top(nodes: &'a [Node], parent: &'a T) -> Self {
        Self {
            nodes,
            parent,
            outer: None,
            owner: None,
        }
    }

    pub fn inner(&'a self, nodes: &'a [Node], parent: &'a T) -> Self {
        Self {
            nodes,
            parent,
            outer: Some(self),
            owner: None,
        }
    }
}

impl Family<'_, Inherited> {
    /// `side` is the face that shows, when their parent flips.
    pub fn draw(&self, side: Option<Side>, cx: &mut DrawContext<'_>) {
        let mut sampler = Sampler::default();
        let is_steady = self.parent.shake == Vec2::ZERO && self.parent.shaken == Vec2::ZERO;
        for node in self.nodes {
            if node.is_mask || !node.is_on(side) {
                continue;
            }
            match &node.content {
                Content::Plain(shape) if is_steady && node.only_moves_and_scales() => {
                    shape.draw_as(node, self.parent, &mut sampler, cx);
                }
                _ => node.draw(self, cx),
            }
        }
    }
}

/// All that stays the same while one scene is drawn.
pub struct DrawContext<'a> {
    pub clock: Clock<'a>,
    pub pose: &'a Pose<'a>,
    pub frame: &'a mut Frame,
}

impl Node {
    pub fn new(content: impl Draw + 'static) -> Self {
        Self::at_rest(Content::new(content), Vec::new())
    }

    pub fn group(children: Vec<Self>) -> Self {
        Self::at_rest(Content::default(), children)
    }

    pub fn at_rest(content: Content, children: Vec<Self>) -> Self {
        Self {
            place: None,
            moves: Vec::new(),
            shown: Span::ALWAYS,
            anchor: None,
            follow: None,
            travel: None,
            plane: Plane::Front,
            offset: Vec2::ZERO,
            x: Track::fixed(0.0),
            y: Track::fixed(0.0),
            scale: Track::fixed(1.0),
            scale_x: Track::fixed(1.0),
            scale_y: Track::fixed(1.0),
            rotate: Track::fixed(0.0),
            opacity: Track::fixed(1.0),
            pivot: Vec2::ZERO,
            pin: None,
            transitions: Vec::new(),
            shakes: Vec::new(),
            blend: None,
            side: Side::Front,
            turn: None,
            clips: false,
            composite: None,
            is_mask: false,
            content,
            children,
        }
    }

    /// For itself, without its children.
    pub fn ask_for(&self, room: &mut Room) {
        room.ops += usize::from(self.clips) + usize::from(self.turn.is_some());
        room.ops += usize::from(self.plane == Plane::Behind);
        self.content.ask_for(room);
    }

    pub fn is_alone(&self) -> bool {
        let is_grouped = self.composite.is_some() || self.turn.is_some();
        self.children.is_empty() && !is_grouped && self.plane == Plane::Front
    }

    #[inline(never)]
    pub fn draw(&self, family: &Family<'_, Inherited>, cx: &mut DrawContext<'_>) {
        let Some(own) = &self.posed(family.parent, cx) else {
            return;
        };
        if self.is_alone() {
            self.content
                .draw_alone(own, Past { node: self, family }, cx);
            cx.frame.list.attribute(self.place);
        } else {
            self.draw_grouped(own, family, cx);
        }
    }

    #[inline(never)]
    fn draw_grouped(
        &self,
        own: &Inherited,
        family: &Family<'_, Inherited>,
        cx: &mut DrawContext<'_>,
    ) {
        let behind = (self.plane == Plane::Behind).then(|| cx.frame.list.open(Group::Behind));
        match &self.composite {
            Some(composite) => composite.draw(self, own, family, cx),
            None => self.draw_contents(own, family, cx),
        }
        if let Some(behind) = behind {
            cx.frame.list.close(behind);
        }
    }

    /// Its own content and its children.
    pub fn draw_contents(
        &self,
        own: &Inherited,
        family: &Family<'_, Inherited>,
        cx: &mut DrawContext<'_>,
    ) {
        self.turned(own, cx, |side, own, cx| {
            let node = self;
            self.content.draw_from_past(own, Past { node, family }, cx);
            if !self.children.is_empty() {
                let clip = self.clips.then(|| self.content.open_clip(own, cx));
                let clip = clip.flatten();
                cx.frame.list.attribute(self.place);
                let inside = clip.as_ref().map_or(own, |(_, inside)| inside);
                let mut inner = family.inner(&self.children, inside);
                inner.owner = Some(self);
                inner.draw(side, cx);
                if let Some((clip, _)) = clip {
                    cx.frame.list.close(clip);
                }
            }
            self.content.draw_over_children(own, cx);
            cx.frame.list.attribute(self.place);
        });
    }

    /// Calls `draw` inside the layer's flip, if it has one, with the side that shows.
    pub fn turned(
        &self,
        own: &Inherited,
        cx: &mut DrawContext<'_>,
        draw: impl FnOnce(Option<Side>, &Inherited, &mut DrawContext<'_>),
    ) {
        let turn = self.turn.as_ref().map(|turn| turn.at(own, &cx.clock));
        let (side, flip) = turn.unzip();
        let face = flip.flatten().map(|flip| {
            let face = cx.frame.list.open(Group::Flip(flip));
            (face, own.inside_group())
        });
        draw(side, face.as_ref().map_or(own, |(_, inside)| inside), cx);
        if let Some((face, _)) = face {
            cx.frame.list.close(face);
        }
    }

    pub fn is_on(&self, side: Option<Side>) -> bool {
        side.is_none_or(|side| self.side == side || self.side == Side::Both)
    }

    /// `None` when nothing of it can be seen.
    pub fn pose(&self, parent: &Inherited, cx: &DrawContext<'_>) -> Option<Inherited> {
        self.posed(parent, cx)
    }

    /// Inlined, as returning a pose costs about as much as working out a plain one.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    fn posed(&self, parent: &Inherited, cx: &DrawContext<'_>) -> Option<Inherited> {
        let clock = &cx.clock;
        if !clock.is_in(self.shown) {
            return None;
        }
        let opacity = parent.opacity * self.opacity.at(clock).clamp(0.0, 1.0);
        let (transform, presence) =
            self.placed(parent.transform, || parent.stage(), &Sight::now(cx));
        let opacity = opacity * presence;
        let is_steady = self.shakes.is_empty() && parent.shake == Vec2::ZERO;
        is_seen(transform, opacity).then_some(Inherited {
            transform,
            opacity: opacity.min(1.0),
            blend: self.blend.or(parent.blend),
            shake: if is_steady {
                Vec2::ZERO
            } else {
                self.shake(parent, cx)
            },
            ..*parent
        })
    }

    fn shake(&self, parent: &Inherited, cx: &DrawContext<'_>) -> Vec2 {
        let shakes = self.shakes.iter();
        let own = shakes.fold(Vec2::ZERO, |sum, shake| sum + shake.at(&cx.clock));
        match self.content.role() {
            Role::Art | Role::Ground | Role::Text => {
                parent.shake + limited(own, FARTHEST_SHAKE) * cx.pose.shake
            }
            Role::Button => Vec2::ZERO,
        }
    }

    pub fn is_carried(&self) -> bool {
        self.anchor.is_some() || self.follow.is_some() || self.travel.is_some()
    }

    /// From its units to those that `parent` and `stage` lead to, and the opacity that its entrance
    /// and departure leave it.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub fn placed(
        &self,
        parent: Affine,
        stage: impl Fn() -> Affine,
        sight: &Sight<'_>,
    ) -> (Affine, f64) {
        let clock = &sight.clock;
        let mut stance = Stance {
            origin: parent,
            position: self.offset + Vec2::new(self.x.at(clock), self.y.at(clock)),
            scale: self.scale.at(clock),
            degrees: self.rotate.at(clock),
            opacity: 1.0,
        };
        if self.is_carried() {
            stance = self.carried(stance, stage(), sight);
        }
        for transition in &self.transitions {
            stance = transition.applied(stance, clock);
        }
        let [cos, sin, ..] = rotation(stance.degrees).as_coeffs();
        let across = Vec2::new(cos, sin) * (stance.scale * self.scale_x.at(clock));
        let down = Vec2::new(-sin, cos) * (stance.scale * self.scale_y.at(clock));
        let at = stance.position + self.pivot - across * self.pivot.x - down * self.pivot.y;
        let own = Affine::new([across.x, across.y, down.x, down.y, at.x, at.y]);
        (stance.origin * own, stance.opacity)
    }

    /// Moved by all that takes a layer out of its parent's space.
    #[inline(never)]
    fn carried(&self, mut stance: Stance, stage: Affine, sight: &Sight<'_>) -> Stance {
        stance.origin = match self.anchor {
            None => stance.origin,
            Some(Anchor::Stage(point)) => stage * Affine::translate(point),
            Some(Anchor::Safe(share)) => {
                let safe = sight.pose.safe;
                let inside = Vec2::new(safe.width() * share.x, safe.height() * share.y);
                stage * Affine::translate(safe.origin().to_vec2() + inside)
            }
        };
        if let Some(place) = self.follow.as_ref().and_then(|name| sight.anchor(name)) {
            (stance.origin, stance.position) = (stage * place, Vec2::ZERO);
        } else if let Some(place) = self.travel.as_ref().and_then(|it| it.in_world(sight)) {
            stance.origin = stage * place;
        }
        if let Some(travel) = &self.travel {
            let from_stage = stance.origin.inverse() * stage;
            stance.degrees += travel.carry(&mut stance.position, from_stage, sight);
        }
        stance
    }
}

#[inline]
pub fn is_seen(transform: Affine, opacity: f64) -> bool {
    // The area is not finite unless all that scales and turns is.
    let is_drawable = (1e-9..1e9).contains(&transform.determinant().abs());
    opacity > INVISIBLE && is_drawable && transform.translation().is_finite()
}
