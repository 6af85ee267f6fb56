//! Patterns of vibration.

use serde::{Deserialize, Serialize};

/// One stretch of vibration within a haptic pattern.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Pulse {
    /// Milliseconds from the start of the pattern.
    pub at: f64,
    /// Milliseconds.
    pub duration: f64,
    /// From 0 to 1.
    pub strength: f64,
    /// From a dull rumble at 0 to a crisp tap at 1.
    pub sharpness: f64,
}

/// For the compiler. A function, so that it stays out of `Pulse`'s public methods.
pub fn pulse(at: f64, duration: f64, strength: f64, sharpness: f64) -> Pulse {
    Pulse {
        at,
        duration,
        strength,
        sharpness,
    }
}
