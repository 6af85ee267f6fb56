//! Layers that turn over.

use std::f64::consts::{FRAC_PI_2, PI};

use kurbo::Size;

use super::Inherited;
use crate::display::{Blend, Flip};
use crate::timeline::clock::Clock;
use crate::timeline::track::Track;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Front,
    Back,
    Both,
}

/// A two-sided layer that turns in perspective.
#[derive(Clone, Debug)]
pub struct Turn {
    pub degrees: Track,
    pub size: Size,
    /// Milliseconds of motion that one frame blurs together.
    pub shutter: f64,
}

impl Turn {
    /// The side that faces the viewer, and how it is turned unless it lies flat.
    pub(super) fn at(&self, own: &Inherited, clock: &Clock<'_>) -> (Side, Option<Flip>) {
        let radians = self.degrees.at(clock).to_radians();
        let half_turns = libm::round(radians / PI);
        let angle = radians - half_turns * PI;
        let side = if half_turns % 2.0 == 0.0 {
            Side::Front
        } else {
            Side::Back
        };
        // The slower of the two instants around this one, so that a jump does not smear.
        let moved = |step: f64| {
            let then = Clock {
                now: clock.now + step,
                exit: clock.exit.map(|exit| exit + step),
                ..*clock
            };
            (self.degrees.at(&then).to_radians() - radians).abs()
        };
        let smear = (moved(-1.0).min(moved(1.0)) * self.shutter / 2.0).min(FRAC_PI_2);
        let is_flat = !(angle.abs() > 1e-4 || smear > 1e-4);
        let flip = Flip {
            place: own.placement(Blend::Normal),
            size: self.size,
            angle,
            smear,
            distance: 2.5 * self.size.max_side(),
        };
        (side, (!is_flat).then_some(flip))
    }
}
