//! Keeps one target's flash from strobing, whatever its cues ask for.
//!
//! Three flashes in a second pass whole. Any more become a ripple too faint to count as a flash.

use crate::time::Time;

/// A seventh change between light and dark must come this many milliseconds after the first.
const WINDOW: f64 = 1000.0;
/// From one flash to the next but one. It spreads the three of a barrage over their second.
const PACE: f64 = 700.0;

#[derive(Clone, Copy, Debug)]
pub struct Flash {
    pub amount: f64,
    pub color: [f64; 3],
}

impl Flash {
    pub const NONE: Self = Self {
        amount: 0.0,
        color: [1.0; 3],
    };
}

#[derive(Clone, Copy, Debug)]
pub struct FlashLimiter {
    is_rising: bool,
    /// The highest amount of this rise, or the lowest since the last.
    extreme: f64,
    /// What was asked for at the last sample.
    asked: f64,
    /// Changes only with a flash that is counted, or after a rest: the ripples of a light and a
    /// dark colour could together strobe.
    color: [f64; 3],
    /// When nothing will have been asked for a whole window.
    rested: Time,
    /// When the next flash may start, on account of each of the last rises and falls, newest first.
    after_rises: [Time; 2],
    after_falls: [Time; 3],
}

impl FlashLimiter {
    pub const NEW: Self = Self {
        is_rising: false,
        extreme: 0.0,
        asked: 0.0,
        color: Flash::NONE.color,
        rested: Time::ZERO,
        after_rises: [Time::ZERO; 2],
        after_falls: [Time::ZERO; 3],
    };

    pub fn sample(&mut self, asked: Flash, now: Time) {
        let amount = asked.amount;
        let is_falling = amount < std::mem::replace(&mut self.asked, amount);
        if amount > 0.0 && now >= std::mem::replace(&mut self.rested, now.after(WINDOW)) {
            self.color = asked.color;
        }
        if self.is_rising {
            self.extreme = self.extreme.max(amount);
            if amount >= self.extreme - self.ripple() && amount > 0.0 {
                return;
            }
            self.is_rising = false;
            self.after_falls.rotate_right(1);
            (self.extreme, self.after_falls[0]) = (amount, now.after(WINDOW));
        } else if amount < self.extreme {
            (self.extreme, self.after_falls[0]) = (amount, now.after(WINDOW));
        } else if amount > self.extreme {
            // The tail of a flash that was refused is not worth one of the three.
            let may_rise = !is_falling && now >= self.after_rises[1].max(self.after_falls[2]);
            if may_rise && amount > self.extreme + self.ripple() {
                // A sprite that is still lit may darken once more, as its colour changes.
                if asked.color != self.color && self.extreme > 0.0 {
                    self.after_falls[0] = now.after(WINDOW);
                }
                (self.is_rising, self.extreme, self.color) = (true, amount, asked.color);
                self.after_rises = [now.after(PACE), self.after_rises[0]];
            }
        }
    }

    /// What to show until the next sample. Between two, a cue could turn round uncounted.
    pub fn limited(&self) -> Flash {
        let amount = if self.is_rising {
            self.asked
        } else {
            self.asked.min(self.extreme + self.ripple())
        };
        let color = self.color;
        if amount > 0.0 {
            Flash { amount, color }
        } else {
            Flash::NONE
        }
    }

    /// Whether it would treat the next flash as a new limiter does.
    pub fn has_forgotten(&self, now: Time) -> bool {
        !self.is_rising && now >= self.after_falls[0].max(self.rested)
    }

    /// The most that the amount can change by, and change no pixel's luminance by 0.1. That is
    /// less for a dark colour on a bright sprite, and less for a sprite that is already lit.
    fn ripple(&self) -> f64 {
        let [red, green, blue] = self.color;
        let darkness = 1.0 - (0.21 * red + 0.72 * green + 0.07 * blue);
        (0.039 / darkness.max(0.23)) * (1.0 - 2.0 * self.extreme).max(0.0)
    }
}
