//! Named scripts that show a pack's moments.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Example {
    pub name: String,
    pub about: String,
    /// One JSON input a line.
    pub script: String,
    /// The player whose phone shows it; the stage, when absent.
    pub viewer: Option<String>,
    /// Milliseconds that it runs for at least.
    pub length: Option<f64>,
    /// The image that stands in for the game's own screen.
    pub backdrop: Option<String>,
    /// What the game would show without the moment; the backdrop, when absent.
    pub before: Option<String>,
    /// The millisecond at which `before` takes over from the backdrop; the start, when absent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub before_at: Option<f64>,
    /// What replaces the backdrop, and `before`, on a portrait screen.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub portrait_backdrop: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub portrait_before: Option<String>,
    /// Times and stage positions, `[at, x, y]`, of the taps that pointer rings mark.
    pub taps: Vec<[f64; 3]>,
    pub crops: Vec<Crop>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub stand_ins: Vec<StandIn>,
}

/// What stands in for one of the game's objects, for target cues to act on.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct StandIn {
    pub name: String,
    /// Its middle, on the stage.
    pub at: Option<[f64; 2]>,
    /// The side of the square that it fits in.
    pub size: f64,
    /// The theme's stand-in, when absent.
    pub image: Option<String>,
}

/// A piece of the backdrop that curves move, as a game would move its own object.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Crop {
    /// Left, top, width and height, in stage units.
    pub area: [f64; 4],
    /// The curves that offset it.
    pub x: Option<String>,
    pub y: Option<String>,
    /// The colour left where it was.
    pub hole: Option<String>,
}
