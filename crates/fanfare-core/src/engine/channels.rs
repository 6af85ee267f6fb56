//! Channels whose plays stand side by side, and wait for room in place of a contest.

use super::Engine;
use super::badges::Badge;
use super::context::Context;
use super::index::Lane;
use super::outcome::Candidate;
use super::play::Play;
use crate::event::{Form, Reason};
use crate::time::Time;

/// Milliseconds that a play takes to close up.
const SLIDE: f64 = 240.0;

/// Where a play stands in its channel, counted from the oldest.
#[derive(Clone, Copy, Debug)]
pub(super) struct StackPlace {
    pub index: usize,
    /// Where it was when it last began to close up, and when that was.
    from: f64,
    since: Time,
}

impl StackPlace {
    /// It lies between two places while it closes up.
    pub fn position(&self, cx: &Context) -> f64 {
        let place = self.index as f64;
        let progress = cx.now.since(self.since) / SLIDE;
        if progress >= 1.0 || cx.settings.reduced_motion {
            return place;
        }
        let left = 1.0 - progress;
        place + (self.from - place) * left * left * left
    }

    pub fn is_sliding(&self, cx: &Context) -> bool {
        self.position(cx) != self.index as f64
    }

    pub fn close_up(&mut self, index: usize, cx: &Context) {
        if index != self.index {
            (self.from, self.since, self.index) = (self.position(cx), cx.now, index);
        }
    }
}

impl Engine {
    /// Of one outcome's moments in such a channel, the grandest that is not rationed is shown, or
    /// else the plainest: the channel's room is its own ration.
    pub(super) fn join_channel(&mut self, mut rivals: Vec<Candidate>) {
        let cx = &self.cx;
        let is_free = |candidate: &Candidate| self.arbiter.ration(candidate, cx).is_none();
        let is_visible = |candidate: &Candidate| !candidate.is_kept_from_viewer(cx);
        let chosen = rivals.iter().position(is_free);
        let Some(chosen) = chosen.or_else(|| rivals.iter().rposition(is_visible)) else {
            return self.decide_on_stage(rivals);
        };
        let candidate = rivals.swap_remove(chosen);
        let is_same = |other: &Candidate| {
            other.lane == candidate.lane && other.outcome.is_same_as(&candidate.outcome)
        };
        let shown = self.plays.iter().filter(|play| play.is_present());
        let mut known = shown.map(|play| &play.candidate).chain(&self.waiting);
        if known.any(is_same) {
            (self.cx).decide(&candidate, Form::Dropped, Reason::Duplicate, None);
        } else {
            self.enqueue(candidate, false);
        }
    }

    /// `is_resumed` is for one that has waited through an interruption.
    fn enqueue(&mut self, mut candidate: Candidate, is_resumed: bool) {
        let lane = candidate.lane;
        let is_updated = |other: &Candidate| other.lane == lane && candidate.updates(other);
        let mut shown = self.plays.in_lane(lane).iter();
        let updates_a_play = shown.any(|play| is_updated(&play.candidate));
        let updated = self.waiting.iter().position(is_updated);
        let ahead = self.waiting.iter().filter(|it| it.lane == lane).count();
        let is_open = self.interruption.is_none();
        if is_open && (updates_a_play || ahead == 0 && self.has_room(lane)) {
            return self.show_in_channel(candidate);
        }
        let depth = self.cx.channel(lane).map_or(0, |channel| channel.depth);
        if updated.is_none() && ahead >= depth && !is_resumed {
            return self.count_only(candidate);
        }
        if let Some(old) = updated.and_then(|position| self.waiting.remove(position)) {
            candidate.follow(&old);
            self.cx.decide(&old, Form::Merged, Reason::Coalesced, None);
            Badge::new(old, &self.cx).fire_markers(&mut self.cx);
        }
        if !is_open {
            (self.cx).decide(&candidate, Form::Held, Reason::Interrupted, None);
        } else if !std::mem::replace(&mut candidate.is_queued, true) {
            self.cx.decide(&candidate, Form::Queued, Reason::Full, None);
        }
        let position = updated.unwrap_or(self.waiting.len());
        self.waiting.insert(position, candidate);
    }

    /// Past the channel's depth a result is told to the game and to a screen reader, and is drawn
    /// only in the count.
    fn count_only(&mut self, candidate: Candidate) {
        let cx = &mut self.cx;
        cx.decide(&candidate, Form::Merged, Reason::Overflow, None);
        let mut badge = Badge::new(candidate, cx);
        badge.fire_markers(cx);
        // Badges do not age in an interruption, and nothing is spoken.
        let from = match &self.interruption {
            Some(interruption) => interruption.since,
            None => {
                badge.speak(cx);
                cx.now
            }
        };
        let until = from.after(cx.data().policy.badge_time);
        self.badges.merge(&badge, until);
    }

    /// Closes the gaps that plays have left, and starts those whose turn it is.
    pub(super) fn fill_channels(&mut self) {
        for channel in 0..self.cx.index.channels.len() {
            let lane = Lane::Stage(channel);
            if self.cx.channel(lane).is_none() {
                continue;
            }
            self.plays.close_up(lane, &self.cx);
            while self.has_room(lane)
                && let Some(first) = self.waiting.iter().position(|it| it.lane == lane)
                && let Some(candidate) = self.waiting.remove(first)
            {
                self.show_in_channel(candidate);
            }
        }
    }

    /// After an interruption, those that it held go on as if they had just come, in their order.
    pub(super) fn resume_channels(&mut self) {
        for candidate in std::mem::take(&mut self.waiting) {
            self.enqueue(candidate, true);
        }
    }

    /// One that is leaving keeps its place until it has gone, so that no two overlap.
    fn has_room(&self, lane: Lane) -> bool {
        let most = self.cx.channel(lane).map_or(0, |channel| channel.max);
        self.plays.in_lane(lane).len() < most.max(1)
    }

    fn show_in_channel(&mut self, mut candidate: Candidate) {
        let (lane, cx) = (candidate.lane, &mut self.cx);
        self.plays.close_up(lane, cx);
        let last = self.plays.in_lane(lane).last().and_then(|play| play.place);
        // A newcomer slides in step with a stack that is still closing up.
        let mut place = StackPlace {
            index: last.map_or(0, |last| last.index + 1),
            from: last.map_or(0.0, |last| last.from + 1.0),
            since: last.map_or(cx.now, |last| last.since),
        };
        if let Some(mut updated) = self.plays.take_updated(&mut candidate) {
            place = updated.place.unwrap_or(place);
            updated.supersede(cx);
        }
        candidate.place = place.index;
        let mut play = Play::new(candidate, cx);
        play.place = Some(place);
        if play.candidate.outcome.is_replay {
            cx.decide(&play.candidate, Form::Still, Reason::Replay, None);
            play.show_still(cx);
            self.plays.add(play);
        } else {
            self.end_decorations();
            self.start(play);
        }
    }
}
