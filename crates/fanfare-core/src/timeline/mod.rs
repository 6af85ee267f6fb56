//! From a moment and a fact to a scene, and from a scene and a time to a frame.

mod score;

use std::collections::BTreeMap;

use kurbo::{Point, Rect};
pub use score::{Cue, CueKind, Offer, Score, SoundCue, Step, Wording};

use crate::frame::Frame;
use crate::hash::Hash;
use crate::pack::PackData;
use crate::value::Value;

/// What a scene is staged for. When any of it changes, stage the scene again.
#[derive(Clone, Copy, Debug, Default)]
pub struct Audience<'a> {
    pub portrait: bool,
    pub high_contrast: bool,
    pub locale: Option<&'a str>,
    /// Whether the viewer is the player to whom the fact is private.
    pub is_owner: bool,
}

/// The outcome that a scene presents.
#[derive(Clone, Copy, Debug)]
pub struct Subject<'a> {
    /// The fact's fields, then its derived values.
    pub values: &'a [Value],
    /// Those of the play that this one updates in place.
    pub previous: Option<&'a [Value]>,
    /// From the outcome's id, never from its data.
    pub seed: Hash,
}

/// The place and time at which a scene is drawn.
#[derive(Clone, Copy, Debug)]
pub struct Pose<'a> {
    /// Milliseconds since the play began. It runs on past the duration, for idle motion.
    pub time: f64,
    /// Milliseconds since the exit began.
    pub exit: Option<f64>,
    /// From 0 to 1.
    pub shake: f64,
    /// The viewport less its safe insets, in stage units.
    pub safe: Rect,
    /// The named points that the game moves.
    pub anchors: &'a BTreeMap<String, Point>,
    /// Labels the scene's curves.
    pub play: u64,
}

/// A moment with every expression evaluated for one fact: a pure function of time.
#[derive(Clone, Debug, Default)]
pub struct Scene {
    pub score: Score,
}

impl Scene {
    /// Stages the pack's moment of that index.
    pub fn of_moment(
        _pack: &PackData,
        _moment: usize,
        _subject: Subject<'_>,
        _audience: Audience<'_>,
    ) -> Self {
        todo!()
    }

    /// Stages the badge in place `index`, from 0. With `more` above 0 it is the count of merged
    /// badges. A badge never moves: draw it at any time.
    pub fn of_badge(
        _pack: &PackData,
        _result: &Wording,
        _index: usize,
        _more: usize,
        _audience: Audience<'_>,
    ) -> Self {
        todo!()
    }

    /// Stages the progress of a long press. Draw it at the time that the press has been held.
    pub fn of_press(_pack: &PackData, _audience: Audience<'_>) -> Self {
        todo!()
    }

    /// Adds the scene's picture, buttons and curves to a frame whose `view` is set.
    pub fn draw(&self, _pose: &Pose<'_>, _frame: &mut Frame) {
        todo!()
    }

    /// The time after which the picture stays the same: infinite for one with an idle loop.
    pub fn still_from(&self) -> f64 {
        todo!()
    }
}
