//! One kind of particle: what each is born with, and how it looks at an age.

use std::f64::consts::TAU;
use std::sync::Arc;

use kurbo::{Point, Rect, Size, Vec2};

use super::chance::{Chance, Random};
use super::keys::{Look, ParticleKeys};
use super::motion::{Course, Launch, Motion, Site};
use super::sprite::{Cells, Pace};
use crate::display::{
    Blend, DisplayList, Op, Particle, ParticleShape, Particles, Placement, Sprite, Sprites,
};
use crate::style::{Color, Ink};
use crate::timeline::Room;
use crate::timeline::content::strip::{self, Strip, color_along};
use crate::timeline::declare::Table;
use crate::timeline::route::{length_of, through};

/// Of a particle's tail.
const TAIL_STEPS: usize = 12;
const FAINTEST: f32 = 0.004;
/// No particle is drawn farther away or larger than this.
const FARTHEST: f32 = 1e5;

#[derive(Clone, Debug)]
pub struct Swarm {
    pub motion: Motion,
    look: Look,
    sprite: Option<Arc<Sprite>>,
    pace: Pace,
    first_cells: f64,
    pub inks: Vec<Ink>,
    /// Ranges, from which each particle takes a value at random.
    life: [f64; 2],
    size: [f64; 2],
    size_bias: f64,
    angle: [f64; 2],
    spin: [f64; 2],
    /// What it gains over its life, as a share of its size.
    growth: f32,
    sizes: Vec<f64>,
    aspect: f32,
    /// How fast it fades in and out, in opacity a life.
    fading: [f32; 2],
    faces: bool,
    streak: f64,
    tail: f64,
    tumble: f64,
    twinkle: f64,
    avoid: Option<Rect>,
}

/// All that is settled at a particle's birth.
#[derive(Clone, Copy, Debug)]
pub struct Seed {
    pub chance: Chance,
    launch: Launch,
    /// The share of its life that a millisecond is.
    ageing: f32,
    size: f32,
    /// Radians, and radians a millisecond.
    angle: f32,
    spin: f32,
    /// At its birth.
    color: Color,
    first_cell: u32,
    pub ink: u32,
}

impl Swarm {
    pub fn read(keys: Table<'_, ParticleKeys>) -> Self {
        let (cells, motion) = (Cells::read(keys), Motion::read(keys));
        let look = cells.as_ref().map_or(keys.shape(), |_| Look::Square);
        let natural = cells.as_ref().map(|cells| cells.size);
        let size = (keys.size()).or(natural.map_or([6.0, 14.0], |cell| [cell.width; 2]));
        let aspect = keys.aspect() * natural.map_or(1.0, |cell| cell.height / cell.width);
        let (grow, sizes) = (keys.grow(), keys.sizes());
        let largest =
            size[0].max(size[1]) * grow.max(1.0) * sizes.iter().fold(1.0, |a, b| b.max(a));
        let (pace, first_cells) =
            (cells.as_ref()).map_or((Pace::Life(0.0), 1.0), |it| (it.pace.clone(), it.first));
        let usual_spin = if look == Look::Confetti { 400.0 } else { 0.0 };
        let usual_fade = [0.03, motion.attraction.as_ref().map_or(0.4, |_| 0.02)];
        let is_stretched = look == Look::Spark || keys.face() && keys.has("streak");
        Self {
            motion,
            look,
            sprite: cells.map(|Cells { sprite, .. }| {
                let largest = Size::new(largest, largest * aspect.abs());
                Arc::new(Sprite { largest, ..sprite })
            }),
            pace,
            first_cells,
            inks: keys.color(),
            life: keys.life().map(|life| life.clamp(1.0, 60_000.0)),
            size,
            size_bias: keys.size_bias().max(0.01),
            angle: keys.angle(),
            spin: keys.spin().or([-usual_spin, usual_spin]),
            growth: (grow - 1.0) as f32,
            sizes,
            aspect: aspect.clamp(-1e3, 1e3) as f32,
            fading: (keys.fade().or(usual_fade)).map(|share| 1.0 / share.max(1e-6) as f32),
            faces: keys.face(),
            streak: keys.streak().max(0.0) * f64::from(is_stretched),
            tail: keys.tail().max(0.0),
            tumble: keys.tumble(),
            twinkle: keys.twinkle(),
            avoid: keys.avoid(),
        }
    }

    pub fn longest_life(&self) -> f64 {
        self.life[0].max(self.life[1])
    }

    /// What so many particles cost, in layers.
    pub fn cost(&self, count: usize) -> usize {
        if self.tail > 0.0 { count } else { count / 10 }
    }

    pub fn ask_for(&self, count: usize, room: &mut Room) {
        room.ops += 1;
        room.particles += count;
        if self.tail > 0.0 {
            Strip::ask_for(room, count, TAIL_STEPS + 1);
        }
    }

    pub fn usual_blend(&self) -> Blend {
        match self.look {
            Look::Spark | Look::Dot | Look::Glint => Blend::Add,
            Look::Disc | Look::Square | Look::Confetti => Blend::Normal,
        }
    }

    /// `rank` and `when` are as [`Motion::launch`] takes them.
    pub fn seed(&self, chance: Chance, rank: f64, when: f64) -> Seed {
        let ink = (chance.roll(Random::Ink) * self.inks.len() as f64) as u32;
        Seed {
            chance,
            launch: self.motion.launch(chance, rank, when),
            ageing: 1.0 / chance.between(Random::Life, self.life, 1.0) as f32,
            size: chance.between(Random::Size, self.size, self.size_bias) as f32,
            angle: chance.between(Random::Angle, self.angle, 1.0).to_radians() as f32,
            spin: (chance.between(Random::Spin, self.spin, 1.0) / 1000.0).to_radians() as f32,
            color: self.color(ink, 0.0),
            first_cell: (chance.roll(Random::Frame) * self.first_cells) as u32,
            ink,
        }
    }

    pub fn course(&self, seed: &Seed, site: Site, goal: Option<Point>) -> Course<'_> {
        (self.motion).course((seed.chance, seed.launch, seed.life()), site, goal)
    }

    /// Whether [`Self::add_plain`] can draw these: they only move, turn, grow and fade.
    pub fn are_plain(&self, seeds: &[Seed]) -> bool {
        let (carried, pulled) = self.motion.thrown(self.longest_life());
        let is_near = |seed: &Seed| {
            let Launch { start, velocity } = seed.launch;
            let far = |axis: usize| start[axis].abs() + velocity[axis].abs() * carried as f32;
            let large = seed.size.abs() * (1.0 + self.growth.abs());
            let turned = seed.angle.abs() + seed.spin.abs() / seed.ageing;
            far(0) + far(1) + length_of(pulled) as f32 + large + turned < FARTHEST
        };
        let extras = [self.tail, self.tumble, self.twinkle];
        self.motion.is_plain()
            && !matches!(self.look, Look::Spark | Look::Confetti)
            && matches!(self.pace, Pace::Life(_))
            && self.inks.iter().all(|ink| matches!(ink, Ink::Solid(_)))
            && (extras == [0.0; 3] && !self.faces && self.sizes.is_empty() && self.avoid.is_none())
            && seeds.iter().all(is_near)
    }

    /// Adds particles of one age. All that they share is worked out once, outside the loop.
    pub fn add_plain(&self, seeds: &[Seed], age: f64, particles: &mut Vec<Particle>) {
        let (carried, pulled) = self.motion.thrown(age);
        let (carried, pulled) = (carried as f32, [pulled.x as f32, pulled.y as f32]);
        let cells = match self.pace {
            Pace::Life(cells) => cells,
            Pace::Loop(..) | Pace::Own(_) => 0.0,
        };
        let (age, first) = (age as f32, particles.len());
        let (growth, aspect, fading) = (self.growth, self.aspect, self.fading);
        let mut are_all_seen = true;
        particles.extend(seeds.iter().map(|seed| {
            let (Launch { start, velocity }, lived) = (seed.launch, age * seed.ageing);
            let size = seed.size * (1.0 + growth * lived);
            let particle = Particle {
                center: [0, 1].map(|axis| start[axis] + velocity[axis] * carried + pulled[axis]),
                length: size,
                width: size * aspect,
                angle: seed.angle + seed.spin * age,
                color: seed.color.faded(opacity(fading, lived)),
                frame: seed.first_cell + whole(lived * cells),
            };
            are_all_seen &= is_seen(&particle);
            particle
        }));
        if !are_all_seen {
            // Without a branch, as who has died is as good as random.
            let mut kept = first;
            for index in first..particles.len() {
                particles[kept] = particles[index];
                kept += usize::from(is_seen(&particles[kept]));
            }
            particles.truncate(kept);
        }
    }

    /// Adds one particle, and its tail, if it is alive at that age.
    pub fn add(&self, seed: &Seed, course: &Course<'_>, age: f64, to: &mut Batch<'_>) {
        if !(0.0..course.end()).contains(&age) {
            return;
        }
        let particle = self.particle(seed, course, age);
        let [x, y] = particle.center;
        let numbers = [x, y, particle.length, particle.angle];
        if !(is_seen(&particle) && numbers.iter().all(|number| number.abs() < FARTHEST)) {
            return;
        }
        to.list.particles.push(particle);
        if self.tail > 0.0 {
            let size = f64::from(particle.width.abs());
            let mut spine = (0..=TAIL_STEPS).map(|step| {
                let gone = step as f64 / TAIL_STEPS as f64;
                let point = course.at(age - self.tail.min(age) * gone);
                let opacity = (1.0 - gone * gone) as f32;
                (point, size * (1.0 - gone), particle.color.faded(opacity))
            });
            strip::draw(to.list, to.place, &mut spine);
        }
    }

    fn particle(&self, seed: &Seed, course: &Course<'_>, age: f64) -> Particle {
        let (chance, lived) = (seed.chance, age as f32 * seed.ageing);
        let (mut center, (pace, _)) = (course.at(age), course.bounced(age));
        let mut size = f64::from(seed.size * (1.0 + self.growth * lived)) * course.site.scale;
        if !self.sizes.is_empty() {
            size *= through(&self.sizes, lived.into());
        }
        let beat = |age: f64, hz: f64| {
            let tempo = 0.6 + 0.8 * chance.roll(Random::Tempo);
            TAU * (chance.roll(Random::Phase) + age / 1000.0 * hz * tempo)
        };
        let mut shown = self.clearance(center);
        if self.twinkle > 0.0 {
            shown *= 1.0 - self.twinkle * (0.5 + 0.5 * libm::sin(beat(age, 1.5)));
        }
        let opacity = opacity(self.fading, lived) * shown as f32;
        let mut color = self.color(seed.ink, lived).faded(opacity);
        let mut angle = f64::from(seed.angle) + f64::from(seed.spin) * pace;
        let (mut length, mut width) = (size, size * f64::from(self.aspect));
        let radians = |way: Vec2| libm::atan2(way.y, way.x);
        let streak = match self.streak > 0.0 {
            true => center - course.at((age - self.streak).max(0.0)),
            false => Vec2::ZERO,
        };
        center -= streak / 2.0;
        if size > 0.0 {
            length += length_of(streak);
        }
        if self.look == Look::Spark {
            angle = radians(streak);
        } else if self.faces {
            angle += radians(course.at(age + 1.0) - course.at(age));
        } else if course.site.turn.x != 1.0 {
            angle += radians(course.site.turn);
        }
        if self.look == Look::Confetti {
            let facing = libm::cos(beat(pace, 2.2));
            let shade = if facing < 0.0 { 0.68 } else { 1.0 };
            (color.r, color.g, color.b) = (color.r * shade, color.g * shade, color.b * shade);
            width *= 0.6 * facing.abs().max(0.08);
            angle += TAU * chance.roll(Random::Phase);
        } else if self.tumble != 0.0 {
            // One that has landed comes to lie face on.
            let settled = ((age - pace) / 300.0).min(1.0);
            let facing = libm::cos(beat(pace, self.tumble)).abs().max(0.12);
            length *= facing + (1.0 - facing) * settled;
        }
        Particle {
            center: [center.x as f32, center.y as f32],
            length: length as f32,
            width: width as f32,
            angle: angle as f32,
            color,
            frame: self.pace.cell(seed.first_cell, age as f32, lived),
        }
    }

    /// A gradient runs over the particle's life.
    fn color(&self, ink: u32, lived: f32) -> Color {
        let ink = self.inks.get(ink as usize);
        ink.map_or(Color::WHITE, |ink| color_along(ink, lived))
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

    /// Makes one op of the particles that `add` adds.
    pub fn batch(
        &self,
        list: &mut DisplayList,
        place: Placement,
        add: &mut dyn FnMut(&mut Batch<'_>),
    ) {
        let first = list.particles.len();
        add(&mut Batch { list, place });
        let range = first..list.particles.len();
        if range.is_empty() {
            return;
        }
        let shape = match self.look {
            Look::Spark => ParticleShape::Capsule,
            Look::Dot => ParticleShape::Soft,
            Look::Glint => ParticleShape::Glint,
            Look::Disc => ParticleShape::Ellipse,
            Look::Square | Look::Confetti => ParticleShape::Rectangle,
        };
        list.ops.push(match self.sprite.clone() {
            Some(sprite) => Op::Sprites(Sprites {
                place,
                sprite,
                range,
            }),
            None => Op::Particles(Particles {
                place,
                shape,
                range,
            }),
        });
    }
}

/// Where particles are being added.
pub struct Batch<'a> {
    pub list: &'a mut DisplayList,
    place: Placement,
}

impl Seed {
    pub fn life(&self) -> f64 {
        1.0 / f64::from(self.ageing)
    }
}

/// Below 0 once it has died.
#[inline]
fn opacity([rise, fall]: [f32; 2], lived: f32) -> f32 {
    // One instruction, where `min` must also look out for NaN.
    let up_to_one = |share: f32| if share < 1.0 { share } else { 1.0 };
    up_to_one(lived * rise) * up_to_one((1.0 - lived) * fall)
}

/// Rounds down a number from 0 to 4 million, without the checks of a cast.
#[inline]
fn whole(number: f32) -> u32 {
    const FIRST_WITHOUT_FRACTIONS: f32 = 8_388_608.0;
    (number - 0.499_99 + 1.5 * FIRST_WITHOUT_FRACTIONS).to_bits() & 0x3f_ffff
}

#[inline]
fn is_seen(particle: &Particle) -> bool {
    (particle.color.a > FAINTEST) & (particle.length > 0.0)
}
