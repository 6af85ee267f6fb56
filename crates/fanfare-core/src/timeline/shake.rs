//! Shake: bounded, seeded, and exactly zero outside its span.

use std::f64::consts::TAU;

use kurbo::Vec2;

use super::clock::{Clock, Span};
use crate::hash::Hash;

/// No layer is ever shaken further than this, however many shakes overlap.
pub const FARTHEST_SHAKE: f64 = 4.0;

#[derive(Clone, Debug)]
pub struct Shake {
    pub px: f64,
    pub span: Span,
    /// A tremble that builds, and not an impact that dies away.
    pub grows: bool,
    pub seed: Hash,
}

impl Shake {
    pub fn at(&self, clock: &Clock<'_>) -> Vec2 {
        if !clock.is_in(self.span) {
            return Vec2::ZERO;
        }
        let progress = clock.progress(self.span);
        let strength = if self.grows {
            0.25 + 0.75 * progress
        } else {
            1.0 - progress
        };
        let seconds = clock.since(self.span.start) / 1000.0;
        // Unrelated rates below half of 60 Hz, so that it never repeats or strobes.
        let swing = |hz: f64, index| libm::sin(TAU * (hz * seconds + self.seed.unit(index)));
        let x = 0.7 * swing(19.0, 0) + 0.3 * swing(27.3, 1);
        let y = 0.7 * swing(22.7, 2) + 0.3 * swing(13.1, 3);
        limited(Vec2::new(x, y) * 1.3, 1.0) * self.px * strength
    }
}

pub fn limited(offset: Vec2, farthest: f64) -> Vec2 {
    let length = offset.hypot2().sqrt();
    if length > farthest {
        offset * (farthest / length)
    } else {
        offset
    }
}
