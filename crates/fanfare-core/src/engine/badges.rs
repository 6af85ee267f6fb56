//! Results shown in a few words, for a few seconds.

use std::collections::VecDeque;
use std::sync::Arc;

use super::context::Context;
use super::cues::is_marker;
use super::outcome::Candidate;
use super::play::Play;
use super::plays::Plays;
use crate::hash::Hash;
use crate::time::Time;
use crate::timeline::{Cue, Scene, Wording};

/// The count of merged badges stops here.
const MOST_MERGED: usize = 9999;

/// A result, ready to be shown as a badge.
#[derive(Clone, Debug)]
pub(super) struct Badge {
    pub candidate: Candidate,
    wording: Wording,
    is_spoken: bool,
    /// Those that have yet to fire.
    markers: Vec<Cue>,
}

#[derive(Clone, Debug)]
struct Shown {
    badge: Badge,
    /// A badge keeps its place as others come and go.
    place: usize,
    until: Time,
    /// Staged when first drawn: in a burst, most never are.
    scene: Option<Arc<Scene>>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Badges {
    /// Oldest first.
    shown: Vec<Shown>,
    /// Those that would give away the result of their own outcome's play, until it is revealed.
    waiting: Vec<Badge>,
    /// The round and the expiry of each badge that is only counted, oldest first.
    merged: VecDeque<(Hash, Time)>,
    /// The count that was last staged.
    count: Option<(usize, Arc<Scene>)>,
}

impl Badge {
    pub fn new(candidate: Candidate, cx: &Context) -> Self {
        Play::new(candidate, cx).into()
    }

    /// The game does its own part of an outcome at a marker, however the outcome is shown.
    pub fn fire_markers(&mut self, cx: &mut Context) {
        for marker in std::mem::take(&mut self.markers) {
            cx.cue(&self.candidate.outcome, &marker.kind);
        }
    }

    pub fn speak(&self, cx: &mut Context) {
        if !self.is_spoken {
            cx.speak(&self.candidate.outcome, &self.wording);
        }
    }

    pub fn reword(&mut self, cx: &Context) {
        self.wording = self.candidate.stage(cx).score.result.clone();
    }
}

impl From<Play> for Badge {
    fn from(play: Play) -> Self {
        let cues = play.remaining_cues().iter();
        Self {
            markers: cues.filter(|cue| is_marker(cue)).cloned().collect(),
            wording: play.scene.score.result.clone(),
            is_spoken: play.is_spoken(),
            candidate: play.candidate,
        }
    }
}

impl Badges {
    pub fn show(&mut self, badge: Badge, cx: &mut Context) {
        badge.speak(cx);
        if badge.wording.headline.is_empty() {
            return;
        }
        self.forget(&badge.candidate);
        let policy = &cx.data().policy;
        if self.shown.len() >= policy.badges.max(1) {
            let oldest = self.shown.remove(0);
            self.merge(&oldest.badge, oldest.until);
        }
        let is_free = |place: &usize| self.shown.iter().all(|shown| shown.place != *place);
        self.shown.push(Shown {
            badge,
            place: (0..).find(is_free).unwrap_or_default(),
            until: cx.now.after(policy.badge_time),
            scene: None,
        });
    }

    /// Shows a badge beside the play of the same outcome, unless it would only repeat its words.
    pub fn show_beside(&mut self, badge: Badge, play: &Play) {
        let (own, told) = (&badge.wording, &play.scene.score.result);
        if (&own.headline, &own.detail) != (&told.headline, &told.detail) {
            self.waiting.push(badge);
        }
    }

    /// Shows the waiting badges whose plays have revealed their result, or have ended.
    pub fn release(&mut self, plays: &Plays, cx: &mut Context) {
        let is_secret = |badge: &Badge| {
            let mut unrevealed = plays
                .iter()
                .filter(|play| play.is_live() && !play.is_spoken());
            unrevealed.any(|play| play.candidate.outcome.play == badge.candidate.outcome.play)
        };
        while let Some(index) = self.waiting.iter().position(|badge| !is_secret(badge)) {
            let badge = self.waiting.remove(index);
            self.show(badge, cx);
        }
    }

    /// Adds a badge to the count, without ever showing its words.
    pub fn merge(&mut self, badge: &Badge, until: Time) {
        if self.merged.len() == MOST_MERGED {
            self.merged.pop_front();
        }
        let place = self.merged.partition_point(|(_, other)| *other <= until);
        let round = badge.candidate.outcome.round;
        self.merged.insert(place, (round, until));
    }

    /// Removes the badge that says what this candidate says, or what it updates.
    pub fn forget(&mut self, candidate: &Candidate) {
        self.shown.retain(|shown| {
            let old = &shown.badge.candidate;
            let is_repeat =
                old.moment == candidate.moment && old.outcome.is_same_as(&candidate.outcome);
            !(is_repeat || old.lane == candidate.lane && candidate.updates(old))
        });
    }

    pub fn next_due(&self) -> Option<Time> {
        let shown = self.shown.iter().map(|shown| shown.until);
        shown
            .chain(self.merged.front().map(|(_, until)| *until))
            .min()
    }

    pub fn expire(&mut self, now: Time) {
        self.shown.retain(|shown| shown.until > now);
        let expired = self.merged.partition_point(|(_, until)| *until <= now);
        self.merged.drain(..expired);
    }

    /// Gives every badge back the milliseconds for which it was hidden.
    pub fn prolong(&mut self, millis: f64) {
        let shown = self.shown.iter_mut().map(|shown| &mut shown.until);
        for until in shown.chain(self.merged.iter_mut().map(|(_, until)| until)) {
            *until = until.after(millis);
        }
    }

    pub fn clear(&mut self, is_cleared: impl Fn(Hash) -> bool) {
        self.shown
            .retain(|shown| !is_cleared(shown.badge.candidate.outcome.round));
        self.waiting
            .retain(|badge| !is_cleared(badge.candidate.outcome.round));
        self.merged.retain(|(round, _)| !is_cleared(*round));
    }

    pub fn restage(&mut self, cx: &Context) {
        self.count = None;
        self.waiting.iter_mut().for_each(|badge| badge.reword(cx));
        for shown in &mut self.shown {
            shown.badge.reword(cx);
            shown.scene = None;
        }
    }

    /// Visits the scene of each badge, and then that of the count.
    pub fn for_each_scene(&mut self, cx: &Context, mut visit: impl FnMut(&Scene)) {
        let stage = |wording: &Wording, place, more| {
            let audience = cx.audience(false);
            Arc::new(Scene::of_badge(cx.data(), wording, place, more, audience))
        };
        for shown in &mut self.shown {
            let staged = || stage(&shown.badge.wording, shown.place, 0);
            visit(shown.scene.get_or_insert_with(staged));
        }
        let more = self.merged.len();
        self.count.take_if(|(staged, _)| *staged != more);
        if more > 0 {
            let place = cx.data().policy.badges.max(1);
            let staged = || (more, stage(&Wording::default(), place, more));
            visit(&self.count.get_or_insert_with(staged).1);
        }
    }
}
