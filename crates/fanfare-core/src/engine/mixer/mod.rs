//! Combines the feedback of every play into one answer.
//!
//! The camera is a sum, worked out when it is asked for. The game's clock and the targets' flashes
//! have limits that span plays, so each keeps a second of history.

mod camera;
mod clock;
mod flash;
mod targets;

use std::time::Duration;

pub(super) use clock::GameClock;
pub(super) use targets::Targets;

use super::Engine;
use crate::feedback::{Camera, Feedback};
use crate::time::Time;

/// Flashes are sampled this many microseconds apart, at the same times however the host ticks.
const SAMPLE: u64 = 5000;
/// Of a longer wait in which nothing is due, only so much is sampled.
const LONGEST_SAMPLED: u64 = 10_000_000;

pub(super) fn last_sample(now: Time) -> Time {
    Time::from_micros(now.as_micros() / SAMPLE * SAMPLE)
}

#[derive(Clone, Debug, Default)]
pub(super) struct Mixer {
    pub clock: GameClock,
    pub targets: Targets,
    /// Whether the frame's feedback is still right.
    pub is_mixed: bool,
    /// The game's time at the last tick, and how far that tick moved it.
    last_tick: Option<(Time, Duration)>,
}

impl Mixer {
    pub fn note_tick(&mut self, now: Time) {
        let time = self.clock.game_time(now);
        let before = self.last_tick.map_or(time, |(before, _)| before);
        self.last_tick = Some((time, time - before));
    }

    pub fn game_delta(&self) -> Duration {
        self.last_tick.map_or(Duration::ZERO, |(_, delta)| delta)
    }
}

impl Engine {
    /// Moves the engine's time on to one before which nothing is due.
    pub(super) fn move_to(&mut self, time: Time) {
        self.cx.mixer.is_mixed = false;
        if self.cx.mixer.targets.are_driven() {
            let (from, until) = (self.cx.now.as_micros(), time.as_micros());
            let from = from.max(until.saturating_sub(LONGEST_SAMPLED));
            for sample in from / SAMPLE + 1..=until / SAMPLE {
                let at = Time::from_micros(sample * SAMPLE);
                self.cx.mixer.targets.sample(&self.plays, at);
            }
        }
        self.cx.now = time;
    }

    /// Brings the frame's feedback up to date.
    pub(super) fn mix(&mut self) -> &Feedback {
        let (cx, feedback) = (&mut self.cx, &mut self.drawing.frame.feedback);
        if std::mem::replace(&mut cx.mixer.is_mixed, true) {
            return feedback;
        }
        let is_still = cx.settings.reduced_motion;
        feedback.camera = match is_still {
            true => Camera::REST,
            false => camera::mix(&self.plays, cx),
        };
        feedback.time_scale = cx.mixer.clock.rate(cx.now);
        feedback.game_time = cx.mixer.clock.game_time(cx.now).as_millis_f64();
        let targets = &mut feedback.targets;
        (cx.mixer.targets).mix(&self.plays, cx.now, is_still, targets);
        feedback
    }
}
