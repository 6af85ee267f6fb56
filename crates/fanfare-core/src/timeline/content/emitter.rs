//! Particles in closed form: each one's place is a function of its number and its age.

mod keys;

use std::f64::consts::TAU;

pub use keys::EmitterKeys;
use keys::Look;
use kurbo::{Point, Rect, Vec2};

use super::Draw;
use crate::display::{Blend, Op, Particle, ParticleShape, Particles};
use crate::hash::Hash;
use crate::style::{Color, Ink};
use crate::timeline::Room;
use crate::timeline::clock::Span;
use crate::timeline::declare::Table;
use crate::timeline::fit::heading;
use crate::timeline::node::{DrawContext, Inherited, Node};

/// Alive at once, in one layer.
const MOST_PARTICLES: f64 = 10_000.0;

#[derive(Clone, Debug)]
pub struct Emitter {
    seed: Hash,
    /// When particles are born.
    span: Span,
    births: Births,
    look: Look,
    inks: Vec<Ink>,
    /// Ranges, from which each particle takes a value at random.
    life: [f64; 2],
    speed: [f64; 2],
    size: [f64; 2],
    radius: [f64; 2],
    spin: [f64; 2],
    /// Powers of those random values: above 1, most particles are slow or small.
    speed_bias: f64,
    size_bias: f64,
    direction: f64,
    spread: f64,
    area: [f64; 2],
    drag: f64,
    pull: Vec2,
    sway: f64,
    /// The degrees that an inward particle circles on its way to the centre.
    inward: Option<f64>,
    streak: f64,
    grow: f64,
    twinkle: f64,
    fade: [f64; 2],
    avoid: Option<Rect>,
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

/// The uses of a particle's random numbers.
#[derive(Clone, Copy)]
enum Random {
    Birth,
    Life,
    Speed,
    Size,
    Heading,
    Radius,
    X,
    Y,
    Spin,
    Phase,
    Tempo,
    Ink,
}

/// One particle's random numbers.
#[derive(Clone, Copy)]
struct Chance(Hash);

impl Chance {
    fn roll(self, what: Random) -> f64 {
        self.0.unit(what as u64)
    }

    fn between(self, what: Random, [least, most]: [f64; 2], bias: f64) -> f64 {
        let roll = self.roll(what);
        least
            + (most - least)
                * if bias == 1.0 {
                    roll
                } else {
                    libm::pow(roll, bias)
                }
    }
}

impl Emitter {
    /// Particles are born over `span`.
    pub fn node(births: Births, span: Span, layer: Table<'_, EmitterKeys>) -> Option<Node> {
        let life = layer.life().map(|life| life.clamp(1.0, 60_000.0));
        let longest = life[0].max(life[1]);
        let alive = match births {
            Births::Burst { count } => count as f64,
            Births::Stream { gap, .. } => libm::round(longest / gap),
        };
        if alive > MOST_PARTICLES {
            layer.warn(format!(
                "{alive:.0} particles at once is past the limit of {MOST_PARTICLES}"
            ));
        }
        if alive > MOST_PARTICLES || !layer.spend(alive as usize / 10) {
            return None;
        }
        layer.moves(Span {
            end: span.end + longest,
            ..span
        });
        let look = layer.shape();
        let usual_spin = match look {
            Look::Confetti => [-400.0, 400.0],
            Look::Dot | Look::Spark | Look::Glint | Look::Disc => [0.0; 2],
        };
        Some(Node::new(Self {
            seed: layer.seed(),
            span,
            births,
            look,
            inks: layer.color(),
            life,
            speed: layer.speed(),
            size: layer.size(),
            radius: layer.radius(),
            spin: layer.spin().or(usual_spin),
            speed_bias: layer.speed_bias().max(0.01),
            size_bias: layer.size_bias().max(0.01),
            direction: layer.direction(),
            spread: layer.spread(),
            area: layer.area(),
            drag: layer.drag().max(1e-4),
            pull: Vec2::new(layer.wind(), layer.gravity()),
            sway: layer.sway(),
            inward: layer.inward().then(|| layer.swirl()),
            streak: layer.streak().max(0.0),
            grow: layer.grow(),
            twinkle: layer.twinkle(),
            fade: layer.fade().map(|share| share.max(1e-6)),
            avoid: layer.avoid(),
        }))
    }
}

impl Draw for Emitter {
    fn ask_for(&self, room: &mut Room) {
        room.ops += 1;
        room.particles += match self.births {
            Births::Burst { count } => count as usize,
            Births::Stream { gap, .. } => (self.life[0].max(self.life[1]) / gap) as usize + 2,
        };
    }

    fn usual_blend(&self) -> Option<Blend> {
        Some(self.look.drawn_as().1)
    }

    fn draw(&self, own: &Inherited, cx: &mut DrawContext<'_>) {
        if !cx.clock.reached(self.span.start) {
            return;
        }
        let elapsed = cx.clock.since(self.span.start);
        let longest = self.life[0].max(self.life[1]);
        if elapsed >= self.span.length() + longest {
            return;
        }
        let numbers = match self.births {
            Births::Burst { count } => 0..count as i64,
            Births::Stream { gap, is_warm } => {
                let oldest = libm::floor((elapsed - longest) / gap) as i64;
                let newest = libm::ceil(elapsed.min(self.span.length()) / gap) as i64;
                (if is_warm { oldest } else { oldest.max(0) })..newest
            }
        };
        let particles = &mut cx.frame.list.particles;
        let first = particles.len();
        particles.extend(numbers.filter_map(|number| {
            let chance = Chance(self.seed.word(number as u64));
            let born = match self.births {
                Births::Burst { .. } => chance.roll(Random::Birth) * self.span.length(),
                Births::Stream { gap, .. } => (number as f64 + chance.roll(Random::Birth)) * gap,
            };
            self.particle(chance, elapsed - born)
        }));
        let (shape, blend) = self.look.drawn_as();
        let range = first..particles.len();
        if !range.is_empty() {
            cx.frame.list.ops.push(Op::Particles(Particles {
                place: own.placement(blend),
                shape,
                range,
            }));
        }
    }
}

impl Emitter {
    /// `None` before its birth and after its death.
    fn particle(&self, chance: Chance, age: f64) -> Option<Particle> {
        let life = chance.between(Random::Life, self.life, 1.0);
        let lived = age / life;
        if !(0.0..1.0).contains(&lived) {
            return None;
        }
        let mut center = self.position(chance, age, life);
        let size = chance.between(Random::Size, self.size, self.size_bias)
            * (1.0 + (self.grow - 1.0) * lived);
        let beat = |hz: f64| {
            TAU * (chance.roll(Random::Phase)
                + age / 1000.0 * hz * (0.6 + 0.8 * chance.roll(Random::Tempo)))
        };
        let mut opacity = (lived / self.fade[0]).min(1.0) * ((1.0 - lived) / self.fade[1]).min(1.0);
        opacity *= self.clearance(center);
        if self.twinkle > 0.0 {
            opacity *= 1.0 - self.twinkle * (0.5 + 0.5 * libm::sin(beat(1.5)));
        }
        let mut color = self.color(chance, lived).faded(opacity as f32);
        let mut angle = (chance.between(Random::Spin, self.spin, 1.0) * age / 1000.0).to_radians();
        let (mut length, mut width) = (size, size);
        match self.look {
            Look::Spark => {
                let trail = center - self.position(chance, (age - self.streak).max(0.0), life);
                center -= trail / 2.0;
                length += trail.hypot2().sqrt();
                angle = libm::atan2(trail.y, trail.x);
            }
            Look::Confetti => {
                let facing = libm::cos(beat(2.2));
                let shade = if facing < 0.0 { 0.68 } else { 1.0 };
                color = Color {
                    r: color.r * shade,
                    g: color.g * shade,
                    b: color.b * shade,
                    ..color
                };
                width *= 0.6 * facing.abs().max(0.08);
                angle += TAU * chance.roll(Random::Phase);
            }
            Look::Dot | Look::Disc | Look::Glint => {}
        }
        let center = [center.x as f32, center.y as f32];
        let particle = Particle {
            center,
            length: length as f32,
            width: width as f32,
            angle: angle as f32,
            color,
            frame: 0,
        };
        let is_sane = center
            .iter()
            .chain([&particle.length, &particle.angle])
            .all(|number| number.abs() < 1e5);
        (color.a > 0.004 && size > 0.0 && is_sane).then_some(particle)
    }

    fn position(&self, chance: Chance, age: f64, life: f64) -> Point {
        let degrees = self.direction + self.spread * (chance.roll(Random::Heading) - 0.5);
        let radius = chance.between(Random::Radius, self.radius, 1.0);
        let scatter = |what, axis: usize| (chance.roll(what) - 0.5) * self.area[axis];
        let birthplace = Point::new(scatter(Random::X, 0), scatter(Random::Y, 1));
        if let Some(swirl) = self.inward {
            let drawn_in = (age / life) * (age / life);
            return birthplace + heading(degrees + swirl * drawn_in) * radius * (1.0 - drawn_in);
        }
        let seconds = age / 1000.0;
        // How far a unit of speed carries against the drag.
        let carried = -libm::expm1(-self.drag * seconds) / self.drag;
        let speed = chance.between(Random::Speed, self.speed, self.speed_bias);
        let mut position = birthplace
            + heading(degrees) * (radius + speed * carried)
            + self.pull * ((seconds - carried) / self.drag);
        if self.sway != 0.0 {
            let swing = TAU
                * (chance.roll(Random::Phase) + seconds * (0.3 + 0.5 * chance.roll(Random::Tempo)));
            position.x += self.sway * libm::sin(swing) * seconds.min(1.0);
        }
        position
    }

    /// A gradient runs over the particle's life.
    fn color(&self, chance: Chance, lived: f64) -> Color {
        match self
            .inks
            .get((chance.roll(Random::Ink) * self.inks.len() as f64) as usize)
        {
            Some(Ink::Solid(color)) => *color,
            Some(Ink::Linear { stops, .. } | Ink::Radial { stops, .. }) => {
                Color::along(stops, lived as f32)
            }
            None => Color::WHITE,
        }
    }

    /// From 0 inside the area to avoid, to 1 a little way outside it.
    fn clearance(&self, point: Point) -> f64 {
        const FEATHER: f64 = 40.0;
        self.avoid.map_or(1.0, |area| {
            let outside = (area.x0 - point.x)
                .max(point.x - area.x1)
                .max(area.y0 - point.y)
                .max(point.y - area.y1);
            (outside / FEATHER).clamp(0.0, 1.0)
        })
    }
}

impl Look {
    fn drawn_as(self) -> (ParticleShape, Blend) {
        match self {
            Self::Spark => (ParticleShape::Capsule, Blend::Add),
            Self::Dot => (ParticleShape::Soft, Blend::Add),
            Self::Glint => (ParticleShape::Glint, Blend::Add),
            Self::Disc => (ParticleShape::Ellipse, Blend::Normal),
            Self::Confetti => (ParticleShape::Rectangle, Blend::Normal),
        }
    }
}
