//! Particles in closed form: each one's place is a function of its number and its age.

mod chance;
mod keys;
mod motion;
mod sprite;
mod swarm;

use std::ops::Range;

use chance::{Chance, Random};
pub use keys::EmitterKeys;
use keys::ThenKeys;
use kurbo::{Point, Vec2};
use motion::{Course, Site};
use swarm::{Batch, Seed, Swarm};

use super::Draw;
use crate::display::{Blend, Placement};
use crate::hash::Hash;
use crate::timeline::Room;
use crate::timeline::clock::Span;
use crate::timeline::declare::Table;
use crate::timeline::node::{DrawContext, Inherited, Node};
use crate::timeline::route::{length_of, unit};
use crate::timeline::travel::{Past, Sight};

/// Alive at once, in one layer.
const MOST_PARTICLES: f64 = 10_000.0;
/// The fraction of the golden ratio, whose multiples spread evenly however many there are.
const GOLDEN: f64 = 0.618_033_988_749_895;

#[derive(Clone, Debug)]
pub struct Emitter {
    seed: Hash,
    /// When particles are born.
    span: Span,
    births: Births,
    swarm: Swarm,
    /// Those of a burst. A stream works its own out in each frame.
    seeds: Vec<Seed>,
    is_plain: bool,
    stays: bool,
    followers: Vec<Follower>,
}

#[derive(Clone, Copy, Debug)]
pub enum Births {
    Burst {
        count: u64,
    },
    /// One every `gap` milliseconds. A warm one seems to have been running already.
    Stream {
        gap: f64,
        is_warm: bool,
    },
}

/// The burst that each particle gives off.
#[derive(Clone, Debug)]
struct Follower {
    swarm: Swarm,
    count: usize,
    is_shed: bool,
    takes_color: bool,
    blend: Option<Blend>,
}

/// What is the same for all of an emitter's particles in one frame.
struct Moment<'a> {
    /// Since the first could be born.
    elapsed: f64,
    sight: Sight<'a>,
    /// Present when they stay behind.
    past: Option<Past<'a>>,
    goal: Option<Point>,
}

impl Emitter {
    /// Particles are born over `span`.
    pub fn node(births: Births, span: Span, layer: Table<'_, EmitterKeys>) -> Option<Node> {
        let swarm = Swarm::read(layer.into());
        let follower = |keys| Follower::read(keys, &swarm);
        let followers: Vec<_> = layer.then().into_iter().filter_map(follower).collect();
        let longest = swarm.longest_life();
        let own = libm::round(births.within(longest));
        let (mut alive, mut cost, mut last) = (own, swarm.cost(own as usize), longest);
        for Follower { swarm, count, .. } in &followers {
            let lasts = longest + swarm.longest_life();
            let more = libm::ceil(births.within(lasts)) * *count as f64;
            (alive, last) = (alive + more, last.max(lasts));
            cost = cost.saturating_add(swarm.cost(more as usize));
        }
        if alive > MOST_PARTICLES {
            layer.warn(format!(
                "{alive:.0} particles at once is past the limit of {MOST_PARTICLES}"
            ));
        }
        if alive > MOST_PARTICLES || !layer.spend(cost) {
            return None;
        }
        layer.moves(Span {
            end: span.end + last,
            ..span
        });
        let mut emitter = Self {
            seed: layer.seed(),
            span,
            births,
            swarm,
            seeds: Vec::new(),
            is_plain: false,
            stays: layer.stay(),
            followers,
        };
        if let Births::Burst { count } = births {
            let seeds = (0..count as i64).map(|number| emitter.seed(number));
            emitter.seeds = seeds.collect();
            let is_at_once = span.length() == 0.0 && !emitter.stays;
            emitter.is_plain = is_at_once && emitter.swarm.are_plain(&emitter.seeds);
        }
        Some(Node::new(emitter))
    }

    fn chance(&self, number: i64) -> Chance {
        Chance(self.seed.word(number as u64))
    }

    fn born(&self, number: i64) -> f64 {
        let roll = self.chance(number).roll(Random::Birth);
        match self.births {
            Births::Burst { .. } => roll * self.span.length(),
            Births::Stream { gap, .. } => (number as f64 + roll) * gap,
        }
    }

    fn seed(&self, number: i64) -> Seed {
        let rank = match self.births {
            Births::Burst { count } => (number as f64 + 0.5) / count as f64,
            Births::Stream { .. } => number as f64 * GOLDEN - libm::floor(number as f64 * GOLDEN),
        };
        let when = match self.span.length() {
            length if length > 0.0 && length.is_finite() => self.born(number).max(0.0) / length,
            _ => rank,
        };
        self.swarm.seed(self.chance(number), rank, when.min(1.0))
    }

    /// Those born in the last so many milliseconds, and maybe a few more.
    fn numbers(&self, elapsed: f64, within: f64) -> Range<i64> {
        match self.births {
            _ if elapsed >= self.span.length() + within => 0..0,
            Births::Burst { count } => 0..count as i64,
            Births::Stream { gap, is_warm } => {
                let oldest = libm::floor((elapsed - within) / gap) as i64;
                let newest = libm::ceil(elapsed.min(self.span.length()) / gap) as i64;
                (if is_warm { oldest } else { oldest.max(0) })..newest
            }
        }
    }

    /// Visits each particle with its age, from its birth until so long after its death.
    fn each(&self, now: &Moment<'_>, after: f64, visit: &mut dyn FnMut(&Seed, &Course<'_>, f64)) {
        for number in self.numbers(now.elapsed, self.swarm.longest_life() + after) {
            let born = self.born(number);
            let age = now.elapsed - born;
            let kept = self.seeds.get(number as usize).copied();
            let seed = kept.unwrap_or_else(|| self.seed(number));
            if !(0.0..seed.life() + after).contains(&age) {
                continue;
            }
            let site = now.past.map_or(Site::here(born), |past| {
                let [cos, sin, _, _, x, y] = past.at(&now.sight.earlier(age)).as_coeffs();
                Site {
                    origin: Point::new(x, y),
                    scale: length_of(Vec2::new(cos, sin)),
                    turn: unit(Vec2::new(cos, sin)),
                    born,
                }
            });
            visit(&seed, &self.swarm.course(&seed, site, now.goal), age);
        }
    }
}

impl Births {
    /// How many are born in so many milliseconds, at most.
    fn within(self, time: f64) -> f64 {
        match self {
            Self::Burst { count } => count as f64,
            Self::Stream { gap, .. } => time / gap,
        }
    }
}

impl Follower {
    fn read(keys: Table<'_, ThenKeys>, leader: &Swarm) -> Option<Self> {
        let count = keys.particles().filter(|count| *count >= 1.0)?;
        let mut swarm = Swarm::read(keys.into());
        let takes_color = swarm.inks.is_empty();
        if takes_color {
            swarm.inks.clone_from(&leader.inks);
        }
        Some(Self {
            swarm,
            count: count as usize,
            is_shed: keys.shed(),
            takes_color,
            blend: keys.blend(),
        })
    }

    /// Adds those of one leader, which is of that age. `salt` tells followers apart.
    fn add(
        &self,
        (leader, course, age): (&Seed, &Course<'_>, f64),
        salt: Hash,
        goal: Option<Point>,
        to: &mut Batch<'_>,
    ) {
        for number in 0..self.count {
            let rank = (number as f64 + 0.5) / self.count as f64;
            let given_at = course.end() * if self.is_shed { rank } else { 1.0 };
            if !(0.0..self.swarm.longest_life()).contains(&(age - given_at)) {
                continue;
            }
            let chance = Chance(salt.word(leader.chance.0.0).word(number as u64));
            let mut seed = self.swarm.seed(chance, rank, rank);
            if self.takes_color {
                seed.ink = leader.ink;
            }
            let site = Site {
                origin: course.at(given_at),
                scale: course.site.scale,
                ..Site::here(course.site.born + given_at)
            };
            let own = self.swarm.course(&seed, site, goal);
            self.swarm.add(&seed, &own, age - given_at, to);
        }
    }
}

impl Draw for Emitter {
    fn ask_for(&self, room: &mut Room) {
        let most = |time: f64| self.births.within(time) as usize + 2;
        let longest = self.swarm.longest_life();
        self.swarm.ask_for(most(longest), room);
        for Follower { swarm, count, .. } in &self.followers {
            swarm.ask_for(most(longest + swarm.longest_life()) * count, room);
        }
    }

    fn usual_blend(&self) -> Option<Blend> {
        Some(self.swarm.usual_blend())
    }

    fn draw(&self, _: &Inherited, _: &mut DrawContext<'_>) {}

    fn draw_from_past(&self, own: &Inherited, past: Past<'_>, cx: &mut DrawContext<'_>) {
        if !cx.clock.reached(self.span.start) {
            return;
        }
        let sight = Sight::now(cx);
        let goal = |swarm: &Swarm| {
            let goal = swarm.motion.attraction.as_ref()?.goal.at(&sight)?;
            Some(match self.stays {
                true => goal,
                false => own.on_stage().inverse() * goal,
            })
        };
        let place = |swarm: &Swarm, blend: Option<Blend>| {
            let place = own.placement(swarm.usual_blend());
            Placement {
                transform: if self.stays {
                    own.stage()
                } else {
                    place.transform
                },
                blend: blend.unwrap_or(place.blend),
                ..place
            }
        };
        let now = Moment {
            elapsed: cx.clock.since(self.span.start),
            sight,
            past: self.stays.then_some(past),
            goal: goal(&self.swarm),
        };
        let (list, swarm) = (&mut cx.frame.list, &self.swarm);
        for (index, follower) in self.followers.iter().enumerate() {
            let (swarm, salt) = (&follower.swarm, Hash(index as u64));
            let goal = goal(swarm);
            swarm.batch(list, place(swarm, follower.blend), &mut |to| {
                self.each(&now, swarm.longest_life(), &mut |leader, course, age| {
                    follower.add((leader, course, age), salt, goal, to);
                });
            });
        }
        swarm.batch(list, place(swarm, None), &mut |to| {
            if !self.is_plain {
                self.each(&now, 0.0, &mut |seed, course, age| {
                    swarm.add(seed, course, age, to);
                });
            } else if now.elapsed < swarm.longest_life() {
                swarm.add_plain(&self.seeds, now.elapsed, &mut to.list.particles);
            }
        });
    }
}
