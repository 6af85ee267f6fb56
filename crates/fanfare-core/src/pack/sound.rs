//! Sound recipes, recorded samples and haptic patterns.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Sound {}

/// One stretch of vibration within a haptic pattern.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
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
