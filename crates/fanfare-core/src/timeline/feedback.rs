//! A scene's cues for the game's camera, clock and objects, and their values at a time.

use std::sync::Arc;

use super::clock::{Clock, Span};
use super::track::{Mix, Track};
use crate::feedback::{Camera, Target};

/// The most that one cue's offset and factor can be, so that sums and products stay finite.
const FARTHEST: f64 = 1e6;
pub const LARGEST_SCALE: f64 = 1000.0;

#[derive(Clone, Debug, Default)]
pub struct FeedbackCues {
    pub cameras: Vec<CameraCue>,
    pub targets: Vec<TargetCue>,
    /// In time order.
    pub times: Vec<TimeCue>,
    /// When the last camera or target stops changing: infinite for an idle loop.
    pub still_from: f64,
}

#[derive(Clone, Debug)]
pub struct CameraCue {
    /// Index into the pack's `places`.
    pub place: usize,
    pub(super) span: Span,
    pub(super) x: Track,
    pub(super) y: Track,
    pub(super) rotate: Track,
    pub(super) zoom: Track,
}

#[derive(Clone, Debug)]
pub struct TargetCue {
    /// Index into the pack's `places`.
    pub place: usize,
    pub name: Arc<str>,
    pub color: [f64; 3],
    pub(super) span: Span,
    pub(super) x: Track,
    pub(super) y: Track,
    pub(super) scale: Track,
    pub(super) scale_x: Track,
    pub(super) scale_y: Track,
    pub(super) rotate: Track,
    pub(super) opacity: Track,
    pub(super) flash: Track,
}

/// A stretch of the play over which it asks the game's clock to run at `rate`.
#[derive(Clone, Copy, Debug)]
pub struct TimeCue {
    pub at: f64,
    pub length: f64,
    pub rate: f64,
}

/// A scene's cues at one time.
#[derive(Clone, Copy)]
pub struct FeedbackAt<'a> {
    pub cues: &'a FeedbackCues,
    pub(super) clock: Clock<'a>,
    /// Falls from 1 to 0 as the play fades out.
    pub(super) strength: f64,
}

impl FeedbackCues {
    pub fn is_empty(&self) -> bool {
        self.cameras.is_empty() && self.targets.is_empty() && self.times.is_empty()
    }
}

impl FeedbackAt<'_> {
    pub fn camera(&self, cue: &CameraCue) -> Camera {
        if !self.clock.is_in(cue.span) {
            return Camera::REST;
        }
        Camera {
            x: self.offset(&cue.x),
            y: self.offset(&cue.y),
            rotate: self.offset(&cue.rotate),
            zoom: self.factor(&cue.zoom).max(1.0 / LARGEST_SCALE),
        }
    }

    /// All but its flash.
    pub fn pose(&self, cue: &TargetCue) -> Target {
        if !self.clock.is_in(cue.span) {
            return Target::REST;
        }
        let scale = self.factor(&cue.scale);
        Target {
            x: self.offset(&cue.x),
            y: self.offset(&cue.y),
            scale_x: scale * self.factor(&cue.scale_x),
            scale_y: scale * self.factor(&cue.scale_y),
            rotate: self.offset(&cue.rotate),
            opacity: self.factor(&cue.opacity).clamp(0.0, 1.0),
            ..Target::REST
        }
    }

    pub fn flash(&self, cue: &TargetCue) -> f64 {
        if !self.clock.is_in(cue.span) {
            return 0.0;
        }
        within(cue.flash.at(&self.clock), 0.0, 1.0) * self.strength
    }

    fn offset(&self, track: &Track) -> f64 {
        within(track.at(&self.clock), -FARTHEST, FARTHEST) * self.strength
    }

    fn factor(&self, track: &Track) -> f64 {
        match within(track.at(&self.clock), -LARGEST_SCALE, LARGEST_SCALE) {
            1.0 => 1.0,
            factor => 1.0.mixed(factor, self.strength),
        }
    }
}

/// Unlike `clamp`, this turns NaN into a number.
fn within(number: f64, least: f64, most: f64) -> f64 {
    number.max(least).min(most)
}
