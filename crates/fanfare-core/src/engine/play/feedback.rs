//! A play's part in the feedback. It follows the score's clock also in reduced motion, which stops
//! only the picture.

use super::Play;
use crate::engine::context::Context;
use crate::time::Time;
use crate::timeline::{FeedbackAt, TimeCue};

#[derive(Clone, Debug)]
pub struct Driving {
    /// The mixer's slot for each target cue.
    slots: Vec<usize>,
    /// Index into the time cues.
    next_slow: usize,
}

impl Play {
    /// Its cues at that time, and the slots of their targets.
    pub fn feedback(&self, now: Time) -> Option<(FeedbackAt<'_>, &[usize])> {
        let slots = &self.driving.as_ref()?.slots;
        let cues = self.timing.feedback_at(self.time(now), self.exit_time(now));
        Some((cues, slots))
    }

    pub fn feedback_moves(&self, now: Time) -> bool {
        self.driving.is_some() && self.time(now) < self.timing.feedback_still_from()
    }

    pub(super) fn start_feedback(&mut self, cx: &mut Context) {
        let cues = &self.timing.feedback;
        if !cues.times.is_empty() {
            cx.mixer.clock.make_room(cues.times.len());
        }
        self.driving = (!cues.is_empty()).then(|| Driving {
            slots: cx.mixer.targets.bind(&cues.targets, cx.now),
            next_slow: 0,
        });
    }

    pub(super) fn stop_feedback(&mut self, cx: &mut Context) {
        if let Some(driving) = self.driving.take() {
            cx.mixer.targets.release(&driving.slots);
            cx.mixer.clock.release(self.id(), cx.now);
        }
    }

    pub(super) fn next_slow(&self) -> Option<TimeCue> {
        let times = &self.timing.feedback.times;
        times.get(self.driving.as_ref()?.next_slow).copied()
    }

    pub(super) fn slow_game(&mut self, cx: &mut Context) {
        if let Some(TimeCue { at, length, rate }) = self.next_slow() {
            let length = length.min(self.score().duration - at).max(0.0) / self.speed();
            cx.mixer.clock.slow(self.id(), cx.now, length, rate);
        }
        if let Some(driving) = &mut self.driving {
            driving.next_slow += 1;
        }
    }

    /// Lets the game run and ends the flashes, as the play has jumped to `time`.
    pub(super) fn pass_slows(&mut self, time: f64, cx: &mut Context) {
        let (id, times) = (self.id(), &self.timing.feedback.times);
        if let Some(driving) = &mut self.driving {
            driving.next_slow = times.partition_point(|cue| cue.at < time);
            cx.mixer.targets.has_news = true;
            cx.mixer.clock.release(id, cx.now);
        }
    }

    fn id(&self) -> (u64, usize) {
        (self.candidate.outcome.play, self.candidate.moment)
    }
}
