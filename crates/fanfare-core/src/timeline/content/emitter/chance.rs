//! A particle's random numbers.

use crate::hash::Hash;

/// What they are used for. A new one goes last, or every pack's particles would change.
#[derive(Clone, Copy)]
pub enum Random {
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
    Angle,
    Frame,
    Line,
    Floor,
}

#[derive(Clone, Copy, Debug)]
pub struct Chance(pub Hash);

impl Chance {
    pub fn roll(self, what: Random) -> f64 {
        self.0.unit(what as u64)
    }

    /// `bias` is a power of the roll: above 1, most come out near the first.
    pub fn between(self, what: Random, [first, last]: [f64; 2], bias: f64) -> f64 {
        if first == last {
            return first;
        }
        let roll = self.roll(what);
        let share = if bias == 1.0 {
            roll
        } else {
            libm::pow(roll, bias)
        };
        first + (last - first) * share
    }
}
