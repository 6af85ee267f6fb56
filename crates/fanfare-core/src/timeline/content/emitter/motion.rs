//! Where a particle is at any age.

use std::f64::consts::TAU;

use kurbo::{Point, Vec2};

use super::chance::{Chance, Random};
use super::keys::ParticleKeys;
use crate::style::Ease;
use crate::timeline::declare::Table;
use crate::timeline::fit::heading;
use crate::timeline::route::Route;
use crate::timeline::travel::{Goal, first_where};

const MOST_BOUNCES: usize = 12;
/// The share of its pace along the floor that a particle keeps in a bounce.
const SKID: f64 = 0.6;

#[derive(Clone, Debug)]
pub struct Motion {
    speed: [f64; 2],
    speed_bias: f64,
    radius: [f64; 2],
    direction: f64,
    spread: f64,
    is_even: bool,
    area: [f64; 2],
    line: Option<Route>,
    sweeps: bool,
    turns_with_line: bool,
    drag: f64,
    pull: Vec2,
    sway: f64,
    turbulence: f64,
    eddy: f64,
    /// The degrees that an inward particle circles on its way to the centre.
    inward: Option<f64>,
    floor: Option<[f64; 2]>,
    bounce: f64,
    vanishes: bool,
    pub attraction: Option<Attraction>,
}

#[derive(Clone, Debug)]
pub struct Attraction {
    pub goal: Goal,
    after: f64,
    ease: Ease,
}

/// How a particle sets out.
#[derive(Clone, Copy, Debug)]
pub struct Launch {
    pub start: [f32; 2],
    /// In units a second. For an inward one, from its goal to where it starts.
    pub velocity: [f32; 2],
}

/// Where and when a particle's emitter gave it off.
#[derive(Clone, Copy)]
pub struct Site {
    pub origin: Point,
    pub scale: f64,
    /// The cosine and sine of the emitter's turn.
    pub turn: Vec2,
    /// Milliseconds since the emitter began.
    pub born: f64,
}

/// One particle's way, in the units of its op.
pub struct Course<'a> {
    motion: &'a Motion,
    chance: Chance,
    pub site: Site,
    goal: Option<Point>,
    start: Vec2,
    velocity: Vec2,
    life: f64,
    floor: f64,
    /// Its age as it first meets the floor, which may be never.
    lands: f64,
}

impl Site {
    pub fn here(born: f64) -> Self {
        Self {
            origin: Point::ZERO,
            scale: 1.0,
            turn: Vec2::new(1.0, 0.0),
            born,
        }
    }
}

impl Motion {
    pub fn read(keys: Table<'_, ParticleKeys>) -> Self {
        let line = keys.line().and_then(|path| Route::new(&path));
        Self {
            speed: keys.speed(),
            speed_bias: keys.speed_bias().max(0.01),
            radius: keys.radius(),
            direction: keys.direction(),
            spread: keys.spread(),
            is_even: keys.even(),
            area: keys.area(),
            line: line.filter(|line| keys.spend(line.stations.len() / 100)),
            sweeps: keys.sweep(),
            turns_with_line: keys.turn_with_line(),
            drag: keys.drag().max(1e-4),
            pull: Vec2::new(keys.wind(), keys.gravity()),
            sway: keys.sway(),
            turbulence: keys.turbulence(),
            eddy: keys.eddy().max(1.0),
            inward: keys.inward().then(|| keys.swirl()),
            floor: keys.floor().filter(|_| !keys.inward()),
            bounce: keys.bounce(),
            vanishes: keys.vanish(),
            attraction: keys.attract().map(|keys| Attraction {
                goal: Goal::read(keys.into()),
                after: keys.after(),
                ease: keys.ease(),
            }),
        }
    }

    /// Whether [`Self::thrown`] says all that there is to say.
    pub fn is_plain(&self) -> bool {
        let is_free = self.inward.is_none() && self.floor.is_none() && self.attraction.is_none();
        is_free && self.sway == 0.0 && self.turbulence == 0.0
    }

    /// How far a unit of speed has carried against the drag, and how far the pull has.
    pub fn thrown(&self, age: f64) -> (f64, Vec2) {
        let seconds = age / 1000.0;
        let carried = -libm::expm1(-self.drag * seconds) / self.drag;
        (carried, self.pull * ((seconds - carried) / self.drag))
    }

    /// `rank` is its place among its fellows, and `when` that of its birth, each from 0 to 1.
    pub fn launch(&self, chance: Chance, rank: f64, when: f64) -> Launch {
        let spaced = |what, is_even| if is_even { rank } else { chance.roll(what) };
        let fan = spaced(Random::Heading, self.is_even && self.line.is_none());
        let mut way = heading(self.direction + self.spread * (fan - 0.5));
        let scatter = |what, side: f64| chance.between(what, [-side / 2.0, side / 2.0], 1.0);
        let [across, down] = self.area;
        let mut start = Vec2::new(scatter(Random::X, across), scatter(Random::Y, down));
        if let Some(line) = &self.line {
            let station = line.at(match self.sweeps {
                true => when,
                false => spaced(Random::Line, self.is_even),
            });
            start += station.point.to_vec2();
            if self.turns_with_line {
                way = turned(way, station.way);
            }
        }
        let out = way * chance.between(Random::Radius, self.radius, 1.0);
        let speed = chance.between(Random::Speed, self.speed, self.speed_bias);
        let [start, velocity] = match self.inward {
            Some(_) => [start, out],
            None => [start + out, way * speed],
        }
        .map(|vector| [vector.x as f32, vector.y as f32]);
        Launch { start, velocity }
    }

    pub fn course(
        &self,
        (chance, launch, life): (Chance, Launch, f64),
        site: Site,
        goal: Option<Point>,
    ) -> Course<'_> {
        let [start, velocity] = [launch.start, launch.velocity]
            .map(|[x, y]| turned(Vec2::new(x.into(), y.into()), site.turn));
        let (mut floor, mut lands) = (f64::INFINITY, f64::INFINITY);
        if let Some(range) = self.floor {
            floor = chance.between(Random::Floor, range, 1.0).max(start.y);
            let is_below = |age| {
                let (carried, pulled) = self.thrown(age);
                start.y + velocity.y * carried + pulled.y > floor
            };
            if is_below(life) {
                lands = first_where(life, is_below);
            }
        }
        Course {
            motion: self,
            chance,
            site,
            goal,
            start,
            velocity,
            life,
            floor,
            lands,
        }
    }
}

impl Course<'_> {
    /// Its age as it dies.
    pub fn end(&self) -> f64 {
        match self.motion.vanishes {
            true => self.life.min(self.lands),
            false => self.life,
        }
    }

    pub fn at(&self, age: f64) -> Point {
        let (pace, height) = self.bounced(age);
        let mut free = self.free(pace);
        free.y = height.map_or(free.y.min(self.floor), |height| self.floor - height);
        let free = self.site.origin + free * self.site.scale;
        match self.motion.attraction.as_ref().zip(self.goal) {
            Some((Attraction { after, ease, .. }, goal)) => {
                let gone = (age / self.life - after) / (1.0 - after);
                free.lerp(goal, ease.at(gone.clamp(0.0, 1.0)))
            }
            None => free,
        }
    }

    /// The age that its travel and its turning have reached, which bounces slow and then stop; and
    /// its height over the floor, once it has landed.
    pub fn bounced(&self, age: f64) -> (f64, Option<f64>) {
        if age <= self.lands {
            return (age, None);
        }
        let Motion {
            drag, pull, bounce, ..
        } = *self.motion;
        let (carried, _) = self.motion.thrown(self.lands);
        let mut speed = self.velocity.y * (1.0 - drag * carried) + pull.y * carried;
        let (mut left, mut gone, mut pace) = ((age - self.lands) / 1000.0, 0.0, 1.0);
        let mut height = 0.0;
        for _ in 0..MOST_BOUNCES {
            (speed, pace) = (speed * bounce, pace * SKID);
            let hop = 2.0 * speed / pull.y.max(1e-6);
            gone += pace * hop.min(left);
            if left < hop {
                height = speed * left * (1.0 - left / hop);
                break;
            }
            left -= hop;
        }
        (self.lands + gone * 1000.0, Some(height))
    }

    /// From its site, with no floor or attraction.
    fn free(&self, age: f64) -> Vec2 {
        let (motion, seconds, lived) = (self.motion, age / 1000.0, age / self.life);
        let phase = || self.chance.roll(Random::Phase);
        let mut place = self.start;
        if let Some(swirl) = motion.inward {
            let drawn_in = lived * lived;
            place += turned(self.velocity, heading(swirl * drawn_in)) * (1.0 - drawn_in);
        } else {
            let (carried, pulled) = motion.thrown(age);
            place += self.velocity * carried + pulled;
            if motion.sway != 0.0 {
                let swing = phase() + seconds * (0.3 + 0.5 * self.chance.roll(Random::Tempo));
                place.x += motion.sway * libm::sin(TAU * swing) * seconds.min(1.0);
            }
        }
        if motion.turbulence != 0.0 {
            let Vec2 { x, y } = (place + self.site.origin.to_vec2()) / motion.eddy;
            let (time, own) = ((self.site.born + age) / 1000.0, 0.2 * phase());
            let wave = |turns: f64| libm::sin(TAU * (turns + own));
            let push = Vec2::new(
                wave(y + 0.55 * time) + 0.5 * wave(2.1 * y + 1.3 * x + 1.17 * time),
                0.6 * wave(x - 0.37 * time) + 0.3 * wave(1.7 * x - 1.1 * y + 0.83 * time),
            );
            place += push * (motion.turbulence / 1.5 * (1.5 * lived).max(seconds).min(1.0));
        }
        place
    }
}

/// By the angle whose cosine and sine are given.
fn turned(vector: Vec2, by: Vec2) -> Vec2 {
    vector * by.x + vector.turn_90() * by.y
}
