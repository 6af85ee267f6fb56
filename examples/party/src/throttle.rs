//! Limits how often one connection may speak.

use crate::Millis;

/// Ten messages a second, in bursts of twenty.
const GAP: Millis = 100;
const BURST: Millis = 20;

#[derive(Debug, PartialEq, Eq)]
pub enum Pace {
    Allowed,
    Refused,
    /// It has been told once, and a flood must not be answered with a flood.
    StillRefused,
}

#[derive(Default)]
pub struct Throttle {
    /// When the messages so far will have been paid for.
    paid_at: Millis,
    is_warned: bool,
}

impl Throttle {
    pub fn admit(&mut self, now: Millis) -> Pace {
        let paid_at = self.paid_at.max(now) + GAP;
        let is_over = paid_at > now + GAP * BURST;
        match (is_over, std::mem::replace(&mut self.is_warned, is_over)) {
            (true, true) => Pace::StillRefused,
            (true, false) => Pace::Refused,
            (false, _) => {
                self.paid_at = paid_at;
                Pace::Allowed
            }
        }
    }
}
