//! A pause or a settings sheet: results wait, and nothing is drawn or heard.

use std::collections::VecDeque;

use super::Engine;
use super::badges::Badge;
use super::outcome::Candidate;
use super::play::Play;
use crate::event::{EventKind, Form, Reason};
use crate::input::Input;
use crate::time::Time;

/// Past this, the oldest are only counted.
const MOST_EARLIER: usize = 256;

/// The newest result of each stage waits among the plays; this keeps the rest.
#[derive(Clone, Debug)]
pub(super) struct Interruption {
    pub since: Time,
    /// How many are open that have no name.
    unnamed: usize,
    /// The names of the others, in order.
    causes: Vec<String>,
    /// Results that will be badges, oldest first.
    pub earlier: VecDeque<Badge>,
}

impl Interruption {
    fn open(&mut self, cause: Option<String>) {
        let Some(cause) = cause else {
            self.unnamed += 1;
            return;
        };
        if let Err(place) = self.causes.binary_search(&cause) {
            self.causes.insert(place, cause);
        }
    }

    /// Whether none is left open.
    fn close(&mut self, cause: Option<String>) -> bool {
        match cause.map(|cause| self.causes.binary_search(&cause)) {
            None => self.unnamed = self.unnamed.saturating_sub(1),
            Some(Ok(place)) => _ = self.causes.remove(place),
            Some(Err(_)) => {}
        }
        self.unnamed == 0 && self.causes.is_empty()
    }

    pub fn inputs(&self) -> impl Iterator<Item = Input> {
        let named = self.causes.iter().map(|cause| Input::interrupt_for(cause));
        std::iter::repeat_n(Input::Interrupt, self.unnamed).chain(named)
    }
}

impl Engine {
    pub(super) fn interrupt(&mut self, cause: Option<String>) {
        let interruption = self.interruption.get_or_insert_with(|| {
            self.plays.update(|play| play.interrupt(&mut self.cx));
            self.cx.emit(None, EventKind::Silence);
            self.pressed_at = None;
            Interruption {
                since: self.cx.now,
                unnamed: 0,
                causes: Vec::new(),
                earlier: VecDeque::new(),
            }
        });
        interruption.open(cause);
    }

    pub(super) fn hold(&mut self, mut candidate: Candidate) {
        let (lane, reason) = (candidate.lane, Reason::Interrupted);
        if !lane.is_stage() {
            return self.cx.decide(&candidate, Form::Dropped, reason, None);
        }
        self.cx.decide(&candidate, Form::Held, reason, None);
        if !self.may_show_still(&candidate) {
            return self.keep_for_badge(Badge::new(candidate, &self.cx));
        }
        let updated = self.plays.take_updated(&mut candidate);
        let mut play = Play::new(candidate, &self.cx);
        for (old, is_updated) in [(updated, true), (self.plays.take_occupant(lane), false)] {
            let Some(mut old) = old else {
                continue;
            };
            let was_held = old.is_held();
            old.supersede(&mut self.cx);
            if !was_held {
                continue;
            }
            let is_same = old.candidate.outcome.is_same_as(&play.candidate.outcome);
            if is_same && old.candidate.moment == play.candidate.moment {
                play.inherit(&old);
            } else if is_same || is_updated {
                Badge::from(old).fire_markers(&mut self.cx);
            } else {
                self.keep_for_badge(old.into());
            }
        }
        self.plays.add(play);
    }

    pub(super) fn resume(&mut self, cause: Option<String>) {
        let Some(interruption) = self.interruption.take_if(|open| open.close(cause)) else {
            return;
        };
        self.badges.prolong(self.cx.now.since(interruption.since));
        for badge in interruption.earlier {
            self.demote(badge, Reason::Resumed);
        }
        let cx = &mut self.cx;
        self.plays.update(|play| {
            cx.decide(&play.candidate, Form::Still, Reason::Resumed, None);
            play.show_still(cx);
        });
        self.resume_channels();
    }

    fn keep_for_badge(&mut self, badge: Badge) {
        let Some(Interruption { since, earlier, .. }) = &mut self.interruption else {
            return;
        };
        if earlier.len() == MOST_EARLIER
            && let Some(mut oldest) = earlier.pop_front()
        {
            oldest.fire_markers(&mut self.cx);
            let until = since.after(self.cx.data().policy.badge_time);
            self.badges.merge(&oldest, until);
        }
        earlier.push_back(badge);
    }
}
