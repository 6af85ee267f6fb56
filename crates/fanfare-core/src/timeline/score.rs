//! What a play does in time, apart from its picture. Times are milliseconds from its start.

use crate::value::Value;
use std::sync::Arc;

#[derive(Clone, Debug, Default)]
pub struct Score {
    /// A whole number.
    pub duration: f64,
    /// How long the settled result stays; until it is dismissed, when absent.
    pub hold: Option<f64>,
    /// The length of the exit that a dismissal or the end of the hold plays: 500 at most.
    pub exit: f64,
    /// The time whose frame stands for the whole play in reduced motion.
    pub still: f64,
    /// In time order, each at a whole number from 0 to `duration`.
    pub cues: Vec<Cue>,
    /// As `cues`, counted from the start of the exit.
    pub exit_cues: Vec<Cue>,
    /// The steps of a sequence, in order and end to end from 0. Empty for any other moment.
    pub steps: Vec<SequenceStep>,
    pub offers: Vec<Offer>,
    pub result: Wording,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Cue {
    pub at: f64,
    pub kind: CueKind,
}

#[derive(Clone, Debug, PartialEq)]
pub enum CueKind {
    /// A beat has no index.
    Marker {
        name: Arc<str>,
        index: Option<u32>,
    },
    Sound(SoundCue),
    Haptic(Arc<str>),
    Duck {
        gain: f64,
        duration: f64,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct SoundCue {
    pub name: Arc<str>,
    /// A factor.
    pub gain: f64,
    /// Semitones.
    pub pitch: f64,
    /// From left at -1 to right at 1.
    pub pan: f64,
    /// The sound, with its reverb, has faded to silence by this long after its start.
    pub length: Option<f64>,
    pub payoff: bool,
    /// The weight of the moment that it belongs to, when that is played by another.
    pub guest_weight: Option<i64>,
}

/// What `advance` can cut short.
#[derive(Clone, Debug, PartialEq)]
pub struct SequenceStep {
    pub end: f64,
    /// The moment that this step plays, as an index into the pack's `moments`.
    pub moment: Option<usize>,
}

/// An action, and the time from which it is on offer.
#[derive(Clone, Debug, PartialEq)]
pub struct Offer {
    pub action: Arc<str>,
    pub label: Arc<str>,
    pub from: f64,
}

/// A moment's result in words.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Wording {
    /// Empty for a moment that declares no result, which leaves no badge to draw.
    pub headline: Arc<str>,
    pub detail: Arc<str>,
    /// The same two, with the marks that guide their layout.
    pub words: [Value; 2],
    /// For a screen reader, with the viewer's own private text. Absent when the moment opts out.
    pub spoken: Option<Arc<str>>,
    /// When the result is revealed.
    pub at: f64,
}
