//! The figures that the arbiter and the checks go by. Times are in milliseconds.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Level;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default)]
pub struct Policy {
    /// From the start of one live highlight or signature to the next.
    pub spacing: f64,
    pub signatures_per_set: usize,
    /// Responses live at once; past it, the oldest ends.
    pub responses: usize,
    /// Sounds audible at once; past it, the oldest fades.
    pub voices: usize,
    pub long_press: f64,
    pub badge_time: f64,
    /// Badges shown at once; more merge into a count.
    pub badges: usize,
    /// The shortest and longest length of each level that has a budget.
    pub budgets: BTreeMap<Level, [f64; 2]>,
    /// The most that feedback moves the camera, in stage units, in degrees and as a factor.
    pub camera_reach: f64,
    pub camera_rotate: f64,
    pub camera_zoom: f64,
    pub channels: Vec<Channel>,
}

/// A channel whose plays stand side by side and wait for room. A queue is one with room for one.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Channel {
    pub name: String,
    /// Plays shown at once.
    pub max: usize,
    /// Plays that can wait; more merge into a count.
    pub depth: usize,
    /// From one place to the next, in stage units.
    pub step: [f64; 2],
}

/// Moments whose length must rise with their weight.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Ladder {
    pub name: String,
    /// Least first.
    pub moments: Vec<String>,
    /// A cue (`slow`, `haptic` or `duck`) to the only moments of the ladder that may use it.
    pub reserved: BTreeMap<String, Vec<String>>,
    pub place: usize,
}

/// A finding of the checks that the pack's author accepts.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Allowance {
    pub finding: String,
    /// Every moment, when absent.
    pub moment: Option<String>,
    pub reason: String,
    pub place: usize,
}

impl Default for Policy {
    fn default() -> Self {
        // Not `from`, whose sorting is 4 kB of the web player.
        let mut budgets = BTreeMap::new();
        budgets.extend([
            (Level::Response, [80.0, 180.0]),
            (Level::Result, [200.0, 500.0]),
            (Level::Highlight, [800.0, 1500.0]),
            (Level::Signature, [1500.0, 2500.0]),
        ]);
        Self {
            spacing: 60_000.0,
            signatures_per_set: 1,
            responses: 256,
            voices: 32,
            long_press: 500.0,
            badge_time: 4000.0,
            badges: 3,
            budgets,
            camera_reach: 60.0,
            camera_rotate: 12.0,
            camera_zoom: 1.5,
            channels: Vec::new(),
        }
    }
}
