//! What carries a layer, beside its `x` and `y`: the game's world, a path, and flights to anchors.

use std::sync::Arc;

use kurbo::{Affine, Point, Vec2};

use super::builder::SceneBuilder;
use super::clock::{Clock, Span};
use super::declare::{Conditional, Each, One, Table, Template, Untyped, table};
use super::node::{DrawContext, Family, Inherited, Node};
use super::route::{Route, unit};
use super::track::Track;
use super::{Anchors, Pose, Scene, Warning};
use crate::diagnosis::Diagnosis;
use crate::display::Path;
use crate::style::Ease;
use crate::suggest;
use crate::time::Time;

table! {
    pub struct TravelKeys {
        /// Measures from this point of the game's world, and not from its parent. It moves, turns
        /// and zooms with the camera that the game sends.
        world: Option<[f64; 2]>,
        /// Carries it along a path, from its `x` and `y`.
        along: Option<One<AlongKeys>>,
        /// Carries it to an anchor. In a list, each flight follows the one before.
        fly: Each<FlyKeys>,
    }
}

table! {
    pub struct AlongKeys as "a way along a path" lasting 600.0 {
        /// SVG path data.
        #[is(required)]
        path: Option<Path>,
        /// How it speeds up and slows down.
        ease: Ease = "in-out-cubic",
        /// How far along it is, from 0 to 1, in place of a span and `ease`. It can loop.
        progress: Option<Track>,
        /// Turns its right side the way that it goes.
        face: bool,
        ..Conditional,
    }
}

table! {
    /// It lands where its anchor is then, and stays with it. With no such anchor and no `fallback`,
    /// it does not leave.
    pub struct FlyKeys as "a flight" lasting 600.0 {
        /// The anchor that it starts from, offset by its `x` and `y`. Default: its own place.
        from: Option<Template>,
        /// How it speeds up and slows down.
        ease: Ease = "in-out-cubic",
        /// How far it rises above the straight line, halfway.
        arc: f64 = 0.0,
        /// How far it swings to the left of its way, halfway.
        bend: f64 = 0.0,
        /// Turns its right side the way that it goes.
        face: bool,
        ..GoalKeys,
        ..Conditional,
    }
}

table! {
    pub struct GoalKeys {
        /// The anchor that it goes to.
        to: Option<Template>,
        /// Where it goes while the game has not moved that anchor, from the stage's top left.
        fallback: Option<[f64; 2]>,
    }
}

#[derive(Clone, Debug)]
pub struct Travel {
    world: Option<Point>,
    along: Option<Along>,
    flights: Vec<Flight>,
}

#[derive(Clone, Debug)]
struct Along {
    route: Route,
    span: Span,
    ease: Ease,
    progress: Option<Track>,
    faces: bool,
}

#[derive(Clone, Debug)]
struct Flight {
    from: Goal,
    to: Goal,
    span: Span,
    ease: Ease,
    arc: f64,
    bend: f64,
    faces: bool,
}

/// An anchor, and the point of the stage that stands in for it.
#[derive(Clone, Debug)]
pub struct Goal {
    name: Option<Arc<str>>,
    fallback: Option<Point>,
}

/// The time at which a layer's place is asked for, and what it may stand on.
#[derive(Clone, Copy)]
pub struct Sight<'a> {
    pub clock: Clock<'a>,
    pub pose: &'a Pose<'a>,
    /// Milliseconds from the clock to the frame's own time.
    ago: f64,
    middle: Point,
}

/// A layer among its ancestors, which can tell where it has been.
#[derive(Clone, Copy)]
pub struct Past<'a> {
    pub node: &'a Node,
    pub family: &'a Family<'a, Inherited>,
}

impl<'a> Sight<'a> {
    pub fn now(cx: &DrawContext<'a>) -> Self {
        Self {
            clock: cx.clock,
            pose: cx.pose,
            ago: 0.0,
            middle: cx.frame.list.view.center(),
        }
    }

    /// So many milliseconds of motion earlier, which in slowed time is longer ago.
    pub fn earlier(&self, motion: f64) -> Self {
        let now = self.clock.now;
        let mut ago = motion;
        if !self.clock.slows.is_empty() && motion > 0.0 {
            ago = first_where(motion + now, |ago| self.clock.since(now - ago) >= motion);
        }
        let clock = Clock {
            now: now - ago,
            exit: (self.clock.exit.map(|exit| exit - ago)).filter(|exit| *exit >= 0.0),
            ..self.clock
        };
        Self {
            clock,
            ago,
            ..*self
        }
    }

    /// From the units of a layer that stands on an anchor, to the stage's.
    pub fn anchor(&self, name: &str) -> Option<Affine> {
        self.pose.anchors.get(name, self.ago, self.middle)
    }
}

/// The least number up to `most` for which a test holds, if it goes on holding from there.
pub fn first_where(most: f64, holds: impl Fn(f64) -> bool) -> f64 {
    let (mut low, mut high) = (0.0, most);
    for _ in 0..24 {
        let middle = (low + high) / 2.0;
        *(if holds(middle) { &mut high } else { &mut low }) = middle;
    }
    high
}

impl Past<'_> {
    /// From the layer's units to the stage's.
    pub fn at(&self, sight: &Sight<'_>) -> Affine {
        let parent = match self.family.owner.zip(self.family.outer) {
            Some((node, family)) => Past { node, family }.at(sight),
            None => self.family.parent.on_stage(),
        };
        self.node.placed(parent, || Affine::IDENTITY, sight).0
    }
}

impl Goal {
    pub fn read(keys: Table<'_, GoalKeys>) -> Self {
        Self::new(&keys, keys.to(), keys.fallback())
    }

    fn new(table: &Untyped<'_>, name: Option<Arc<str>>, fallback: Option<[f64; 2]>) -> Self {
        let name = name.filter(|name| !name.is_empty());
        if let (Some(name), None) = (&name, fallback) {
            let needed = &mut table.builder.scene.borrow_mut().anchors;
            let need = (table.place(), name.clone());
            if needed.last() != Some(&need) {
                needed.push(need);
            }
        }
        let fallback = fallback.map(|[x, y]| Point::new(x, y));
        Self { name, fallback }
    }

    /// In stage units.
    pub fn at(&self, sight: &Sight<'_>) -> Option<Point> {
        let anchor = self.name.as_ref().and_then(|name| sight.anchor(name));
        (anchor.map(|place| place.translation().to_point())).or(self.fallback)
    }
}

impl Travel {
    /// `None` for a layer that nothing carries.
    pub fn read(layer: Table<'_, TravelKeys>) -> Option<Box<Self>> {
        let mut after = None;
        let flight = |keys: Table<'_, FlyKeys>| {
            let span = keys.span(after)?;
            after = Some(span.end);
            keys.moves(span);
            keys.arrives(span.end);
            Some(Flight {
                from: Goal::new(&keys, keys.from(), None),
                to: Goal::read(keys.into()),
                span,
                ease: keys.ease(),
                arc: keys.arc(),
                bend: keys.bend(),
                faces: keys.face(),
            })
        };
        let travel = Self {
            world: layer.world().map(|[x, y]| Point::new(x, y)),
            along: layer.along().and_then(Along::read),
            flights: layer.fly().into_iter().filter_map(flight).collect(),
        };
        let is_idle = travel.world.is_none() && travel.along.is_none() && travel.flights.is_empty();
        (!is_idle).then(|| Box::new(travel))
    }

    /// From the units of a layer in the world to the stage's.
    pub fn in_world(&self, sight: &Sight<'_>) -> Option<Affine> {
        Some(sight.pose.anchors.in_world(self.world?, sight.middle))
    }

    /// Moves a position, and returns the degrees by which facing its way turns it. `from_stage`
    /// leads from the stage's units to the position's.
    pub fn carry(&self, position: &mut Vec2, from_stage: Affine, sight: &Sight<'_>) -> f64 {
        let clock = &sight.clock;
        let mut way = Vec2::ZERO;
        if let Some(along) = &self.along {
            let station = along.route.at(match &along.progress {
                Some(progress) => progress.at(clock),
                None => along.ease.at(clock.progress(along.span)),
            });
            *position += station.point.to_vec2();
            if along.faces {
                way = station.way;
            }
        }
        let near = |goal: &Goal| Some((from_stage * goal.at(sight)?).to_vec2());
        for (index, flight) in self.flights.iter().enumerate() {
            if index > 0 && !clock.reached(flight.span.start) {
                break;
            }
            if let Some(from) = near(&flight.from) {
                *position = if index == 0 { from + *position } else { from };
            }
            let Some(line) = near(&flight.to).map(|to| to - *position) else {
                continue;
            };
            let gone = flight.ease.at(clock.progress(flight.span));
            let bulge = 4.0 * (Vec2::new(0.0, -flight.arc) - unit(line).turn_90() * flight.bend);
            *position += line * gone + bulge * (gone * (1.0 - gone));
            if flight.faces {
                way = line + bulge * (1.0 - 2.0 * gone);
            }
        }
        libm::atan2(way.y, way.x).to_degrees()
    }
}

impl Along {
    fn read(keys: Table<'_, AlongKeys>) -> Option<Self> {
        let route = Route::new(&keys.path()?).filter(|it| keys.spend(it.stations.len() / 100))?;
        let (span, progress) = (keys.span(None)?, keys.progress());
        if progress.is_none() {
            keys.moves(span);
            keys.arrives(span.end);
        }
        Some(Self {
            route,
            span,
            ease: keys.ease(),
            progress,
            faces: keys.face(),
        })
    }
}

impl SceneBuilder<'_> {
    /// Notes that the picture goes on changing for this long after anything has moved.
    pub fn lingers(&self, time: f64) {
        let lingers = &mut self.scene.borrow_mut().lingers;
        *lingers = lingers.max(time);
    }
}

impl Scene {
    /// Whether a trail may still be catching up with one of these anchors.
    pub fn trails_after(&self, anchors: &Anchors, now: Time) -> bool {
        anchors.moved_within(self.lingers, now)
    }

    /// One for each anchor that a layer flies between or is drawn to, and that is not among these.
    pub fn unknown_anchors(&self, anchors: &Anchors) -> Vec<Warning> {
        let unknown = |(place, name): &(usize, Arc<str>)| {
            let cause = format!("nothing moves the anchor `{name}`, so this layer cannot find it");
            let remedy = match suggest::nearest(name, anchors.names()) {
                Some(nearest) => format!("did you mean `{nearest}`?"),
                None => "send a `move` for it, or give a `fallback` point".to_owned(),
            };
            let (place, fault) = (*place, Diagnosis::new(cause, remedy));
            (anchors.names().all(|known| known != &**name)).then_some(Warning { place, fault })
        };
        self.anchors.iter().filter_map(unknown).collect()
    }
}
