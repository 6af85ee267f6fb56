//! The named points that the game moves, and its camera.

use std::collections::VecDeque;

use kurbo::{Affine, Point};

use crate::input::Input;
use crate::script::Script;
use crate::time::Time;
use crate::world::WorldCamera;

/// Past this, the anchor that was named first is forgotten until it moves again.
const MOST_ANCHORS: usize = 4096;
const FARTHEST: f64 = 1e6;
const FARTHEST_IN_THE_WORLD: f64 = 1e12;
/// An anchor remembers so many places, at least so many milliseconds apart: two seconds or more.
const MOST_PLACES: usize = 170;
const BETWEEN_PLACES: f64 = 12.0;
/// A move that follows a longer rest took this long.
const LONGEST_MOVE: f64 = 50.0;

#[derive(Clone, Debug, Default)]
pub struct Anchors {
    /// Sorted by name. A map would add 2 kB to the web player.
    points: Vec<(String, Anchor)>,
    order: VecDeque<String>,
    camera: Option<WorldCamera>,
    /// What feedback does to the picture of the world.
    shake: Affine,
    /// By the engine's clock, in milliseconds.
    now: f64,
    last_move: Option<f64>,
}

#[derive(Clone, Debug, Default)]
struct Anchor {
    is_in_world: bool,
    /// When it came to each, the latest last. Never empty.
    places: Vec<(f64, Point)>,
}

impl Anchors {
    /// Where a whole script leaves them.
    pub fn after(script: &Script) -> Self {
        let mut anchors = Self::default();
        (script.lines().iter()).for_each(|line| anchors.hear(line.at, &line.input));
        anchors
    }

    /// Takes a move or a camera. One with a value that is not a number changes nothing.
    pub fn hear(&mut self, now: Time, input: &Input) {
        self.now = now.as_millis_f64();
        match input {
            Input::Move {
                anchor,
                x,
                y,
                world,
            } if !x.is_nan() && !y.is_nan() => self.place(anchor, [*x, *y], *world),
            Input::Camera(camera) if camera.is_sane() => self.camera = Some(*camera),
            _ => {}
        }
    }

    /// Readies them for a frame.
    pub fn tick(&mut self, now: Time, shake: Affine) {
        (self.now, self.shake) = (now.as_millis_f64(), shake);
    }

    /// The inputs that would put every anchor, and the camera, where it is now.
    pub fn inputs(&self) -> impl Iterator<Item = Input> {
        let moves = self.points.iter().map(|(name, anchor)| {
            let Point { x, y } = anchor.at(f64::INFINITY);
            let (anchor, world) = (name.clone(), anchor.is_in_world);
            Input::Move {
                anchor,
                x,
                y,
                world,
            }
        });
        moves.chain(self.camera.map(Input::Camera))
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.points.iter().map(|(name, _)| name.as_str())
    }

    /// Whether any has moved in the last so many milliseconds.
    pub fn moved_within(&self, time: f64, now: Time) -> bool {
        (self.last_move).is_some_and(|then| now.as_millis_f64() - then < time)
    }

    /// From the units of a layer that stood on an anchor so many milliseconds ago, to the stage's.
    /// `middle` is the viewport's.
    pub fn get(&self, name: &str, ago: f64, middle: Point) -> Option<Affine> {
        let anchor = &self.points[self.search(name).ok()?].1;
        let point = anchor.at(self.now - ago);
        Some(match anchor.is_in_world {
            true => self.in_world(point, middle),
            false => Affine::translate(point.to_vec2()),
        })
    }

    /// The same for a point of the world.
    pub fn in_world(&self, point: Point, middle: Point) -> Affine {
        let plain = Affine::translate(point.to_vec2());
        self.shake * (self.camera).map_or(plain, |camera| camera.place(point, middle))
    }

    fn place(&mut self, name: &str, point: [f64; 2], is_in_world: bool) {
        let index = self.search(name).unwrap_or_else(|index| {
            self.order.push_back(name.to_owned());
            self.points
                .insert(index, (name.to_owned(), Anchor::default()));
            index
        });
        let anchor = &mut self.points[index].1;
        if std::mem::replace(&mut anchor.is_in_world, is_in_world) != is_in_world {
            anchor.places.clear();
        }
        let farthest = match is_in_world {
            true => FARTHEST_IN_THE_WORLD,
            false => FARTHEST,
        };
        let [x, y] = point.map(|along| along.clamp(-farthest, farthest));
        let point = Point::new(x, y);
        if anchor.places.last().is_none_or(|(_, last)| *last != point) {
            anchor.remember(self.now, point);
            self.last_move = Some(self.now);
        }
        if self.order.len() > MOST_ANCHORS
            && let Some(oldest) = self.order.pop_front()
            && let Ok(index) = self.search(&oldest)
        {
            self.points.remove(index);
        }
    }

    fn search(&self, name: &str) -> Result<usize, usize> {
        self.points
            .binary_search_by(|(other, _)| other.as_str().cmp(name))
    }
}

impl Anchor {
    fn remember(&mut self, now: f64, point: Point) {
        match self.places[..] {
            [.., (last, _)] if last >= now => _ = self.places.pop(),
            [.., (before, _), (last, _)] if last - before < BETWEEN_PLACES => _ = self.places.pop(),
            _ if self.places.len() >= MOST_PLACES => _ = self.places.remove(0),
            _ => {}
        }
        self.places.push((now, point));
    }

    fn at(&self, time: f64) -> Point {
        let next = self.places.partition_point(|(came, _)| *came <= time);
        let (since, from) = self.places[next.saturating_sub(1)];
        match self.places.get(next) {
            Some(&(came, to)) if next > 0 => {
                let left = (came - time) / (came - since).min(LONGEST_MOVE);
                to.lerp(from, left.min(1.0))
            }
            _ => from,
        }
    }
}
