//! A face turned in perspective: drawn flat on a surface, which the backend then turns.

use std::f64::consts::FRAC_PI_2;
use std::ops::Range;

use kurbo::{Affine, Point, Rect, Vec2};

use super::mesh::Turning;
use super::{Command, Pass, Turn, stretch};
use crate::display::{Flip, Geometry};

const MOST_VIEWS: usize = 12;
const LONGEST_SIDE: f64 = 4096.0;
/// Clear pixels around the face, which give it a smooth edge.
const BORDER: f64 = 2.0;

/// The angles that a face passes through in one frame.
pub struct Sweep {
    face: Rect,
    distance: f64,
    from: f64,
    to: f64,
}

impl Pass<'_> {
    pub(super) fn flip(&mut self, flip: &Flip, inside: Range<usize>) {
        let sweep = Sweep::new(flip);
        let is_drawable = (flip.angle + flip.smear).is_finite() && flip.size.is_finite();
        let place = self.placed(&flip.place, sweep.bounds());
        let Some(place) = place.filter(|_| is_drawable && !sweep.face.is_zero_area()) else {
            return;
        };
        let [across, down] = stretch(place.transform);
        let travel = sweep.travel() * across;
        // What is smeared over many pixels loses nothing on larger ones.
        let is_coarse = travel > 12.0 && !self.target.is_clipped;
        let grain = if is_coarse { 2.0 } else { 1.0 };
        let count = (libm::ceil(travel / grain / 1.5) as usize).clamp(1, MOST_VIEWS);
        let view = |index: usize| {
            let (sine, cosine) = libm::sincos(sweep.angle((index as f64 + 0.5) / count as f64));
            Vec2::new(cosine, sine / sweep.distance)
        };

        let enlargement = sweep.enlargement();
        let views: Vec<_> = (0..count).map(view).collect();
        if self.target.is_mesh {
            // Few sizes of a face then serve a whole turn.
            let scale = Vec2::new(across * enlargement.x.max(0.5), down * enlargement.y) / grain;
            let (face, views) = (sweep.face, &views);
            return self.mesh_turn(
                &Turning {
                    face,
                    place,
                    scale,
                    is_smeared: is_coarse,
                    views,
                },
                inside,
            );
        }
        let scale = Vec2::new(
            (across / grain * enlargement.x).min(LONGEST_SIDE / sweep.face.width()),
            (down / grain * enlargement.y).min(LONGEST_SIDE / sweep.face.height()),
        );
        // On the target's own grid, a face that has come to rest is as sharp as any other item.
        let phase = place.transform.translation() - place.transform.translation().floor();
        let half = Vec2::new(sweep.face.x1 * scale.x, sweep.face.y1 * scale.y);
        let middle = half.ceil() + Vec2::splat(BORDER);
        let origin = middle + phase;

        let size = [middle.x, middle.y].map(|half| 2 * half as u32 + 1);
        let flat = Affine::scale_non_uniform(scale.x, scale.y).then_translate(origin);
        let face = self.on_surface(size, flat, &|pass| {
            let edge = Geometry::Rect(sweep.face, 0.0);
            pass.clipped(Affine::IDENTITY, &edge, &|pass| pass.ops(inside.clone()));
        });
        self.commands.push(Command::Turn(Turn {
            face,
            scale,
            origin,
            place,
            bounds: (sweep.bounds()).inflate(BORDER * grain / across, BORDER * grain / down),
            grain,
            views,
        }));
        self.surfaces.free(face);
    }
}

impl Sweep {
    pub fn new(flip: &Flip) -> Self {
        let face = Rect::from_center_size(Point::ZERO, flip.size).abs();
        let within = |angle: f64| angle.clamp(-FRAC_PI_2, FRAC_PI_2);
        Self {
            face,
            // Any nearer, and an edge would pass through the viewer.
            distance: flip.distance.max(face.width() * 0.6).min(1e9),
            from: within(flip.angle - flip.smear.abs()),
            to: within(flip.angle + flip.smear.abs()),
        }
    }

    fn angle(&self, progress: f64) -> f64 {
        self.from + (self.to - self.from) * progress
    }

    fn angles(&self) -> impl Iterator<Item = f64> {
        (0..=16).map(|step| self.angle(f64::from(step) / 16.0))
    }

    fn project(&self, x: f64, y: f64, angle: f64) -> Point {
        let (sine, cosine) = libm::sincos(angle);
        let depth = 1.0 + x * sine / self.distance;
        Point::new(x * cosine / depth, y / depth)
    }

    fn project_box(&self, rect: Rect, angle: f64) -> Rect {
        let side = |x| {
            Rect::from_points(
                self.project(x, rect.y0, angle),
                self.project(x, rect.y1, angle),
            )
        };
        side(rect.x0).union(side(rect.x1))
    }

    pub fn bounds(&self) -> Rect {
        let boxes = self
            .angles()
            .map(|angle| self.project_box(self.face, angle));
        boxes.fold(Rect::ZERO, |all, one| all.union(one))
    }

    /// How far the corner that moves most goes.
    fn travel(&self) -> f64 {
        let path = |x| {
            let places = || {
                self.angles()
                    .map(move |angle| self.project(x, self.face.y1, angle))
            };
            let steps = places().zip(places().skip(1));
            steps
                .map(|(from, to)| from.distance_squared(to).sqrt())
                .sum::<f64>()
        };
        path(self.face.x0).max(path(self.face.x1))
    }

    /// The scale at which to draw the face: between that of its middle and of its near edge.
    fn enlargement(&self) -> Vec2 {
        let flattest = 0_f64.clamp(self.from.min(self.to), self.to.max(self.from));
        let near = 1.0 / (1.0 - self.face.x1 * libm::sin(flattest).abs() / self.distance);
        Vec2::new((libm::cos(flattest) * near).max(0.02), near)
    }
}
