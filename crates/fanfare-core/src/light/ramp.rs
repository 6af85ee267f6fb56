//! The colours of a light from heart to edge, with no crease and no rim.

use super::{Levels, scaled, smooth_step};
use crate::style::{Color, Stop};

const STEPS: usize = 1024;
/// The eye sees a ring wherever a slope changes at once, so stops are rounded over this far.
const ROUNDING: isize = 40;

pub struct Ramp(Vec<Levels>);

/// A round heart and a long tail.
pub fn bell(t: f32) -> f32 {
    let rest = 1.0 - t * t;
    rest * rest / (1.0 + 5.0 * t * t)
}

/// Carries further than a bell.
pub fn slope(t: f32) -> f32 {
    (1.0 - t) * libm::sqrtf(1.0 - t)
}

impl Ramp {
    /// `falloff` fades a plain colour.
    pub fn new(stops: &[Stop], falloff: fn(f32) -> f32) -> Self {
        let offset = |step: usize| step as f32 / STEPS as f32;
        let exact = |step| {
            let color = match stops {
                [only] => only.color.faded(falloff(offset(step))),
                _ => Color::along(stops, offset(step)),
            };
            let straight = [color.r, color.g, color.b, 1.0].map(|level| level.clamp(0.0, 1.0));
            scaled(straight, color.a.clamp(0.0, 1.0) * 255.0)
        };
        let exact: Vec<Levels> = (0..=STEPS).map(exact).collect();
        let rounded = |step: usize| {
            // Less near the heart, which would otherwise dim.
            let reach = ROUNDING.min(step as isize / 2 + 1);
            let mut sum = [0.0; 4];
            for away in 1 - reach..reach {
                let levels = exact[step.saturating_add_signed(away).min(STEPS)];
                let weight = (reach - away.abs()) as f32;
                for (total, level) in sum.iter_mut().zip(levels) {
                    *total += level * weight;
                }
            }
            let edge = smooth_step(1.0, 0.85, offset(step));
            scaled(sum, edge / (reach * reach) as f32)
        };
        Self((0..=STEPS).map(rounded).collect())
    }

    #[inline]
    pub fn at(&self, offset: f32) -> Levels {
        self.0[((offset * STEPS as f32) as u32 as usize).min(STEPS)]
    }
}
