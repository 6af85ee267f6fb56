//! Particles.

use fanfare_core::display::{ParticleShape, Particles};
use kurbo::{Affine, BezPath, Point, Rect};

use super::{Pass, ink};
use crate::canvas::{Shader, rectangle};

/// How far the handles of a cubic reach, for a quarter circle of radius 1.
const HANDLE: f64 = 0.5523;

impl Pass<'_> {
    pub(super) fn particles(&mut self, particles: &Particles) {
        let all = self.scene.list.particles.get(particles.range.clone());
        let outer = particles.place.transform;
        for particle in all.unwrap_or_default() {
            let (x, y) = (
                f64::from(particle.length) / 2.0,
                f64::from(particle.width) / 2.0,
            );
            let (x, y) = (x.abs(), y.abs());
            let bounds = Rect::new(-x, -y, x, y);
            let center = particle.center.map(f64::from);
            let transform = outer
                * Affine::rotate(particle.angle.into())
                    .then_translate((center[0], center[1]).into());
            let is_faint = particle.color.a * particles.place.opacity < 0.002;
            if is_faint || !self.canvas.shows(bounds, transform) {
                continue;
            }
            let path = &mut *self.path;
            path.truncate(0);
            match particles.shape {
                ParticleShape::Capsule => rounded(path, x, y, [x.min(y); 2]),
                ParticleShape::Ellipse => rounded(path, x, y, [x, y]),
                ParticleShape::Soft | ParticleShape::Rectangle => path.extend(rectangle(bounds)),
                ParticleShape::Glint => glint(path, x, y),
            }
            let shader = match particles.shape {
                ParticleShape::Soft => Shader::Spot(particle.color),
                _ => Shader::Solid(particle.color),
            };
            let ink = ink(shader, Affine::scale_non_uniform(x, y), &particles.place);
            self.canvas.draw_speck(path.elements(), transform, &ink);
        }
    }
}

/// A box of half size `x` by `y`, whose corners are quarters of an ellipse.
fn rounded(path: &mut BezPath, x: f64, y: f64, [across, down]: [f64; 2]) {
    let corner = [
        (x - across, y),
        (x - across * (1.0 - HANDLE), y),
        (x, y - down * (1.0 - HANDLE)),
        (x, y - down),
    ];
    path.move_to(corner[0]);
    for (right, below) in [(1.0, 1.0), (1.0, -1.0), (-1.0, -1.0), (-1.0, 1.0)] {
        let mut points = corner.map(|(x, y)| Point::new(x * right, y * below));
        if right != below {
            points.reverse();
        }
        path.line_to(points[0]);
        path.curve_to(points[1], points[2], points[3]);
    }
    path.close_path();
}

fn glint(path: &mut BezPath, x: f64, y: f64) {
    path.move_to((x, 0.0));
    for tip in [(0.0, y), (-x, 0.0), (0.0, -y), (x, 0.0)] {
        path.quad_to((0.0, 0.0), tip);
    }
    path.close_path();
}
