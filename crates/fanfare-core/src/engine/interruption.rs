//! A pause or a settings sheet: results wait, and nothing is drawn or heard.

use std::collections::VecDeque;

use super::Engine;
use super::badges::Badge;
use super::outcome::Casting;
use super::play::Play;
use crate::event::{EventKind, Form, Reason};
use crate::time::Time;

/// Past this, the oldest are only counted.
const MOST_EARLIER: usize = 256;

/// The newest result of each stage waits among the plays; this keeps the rest.
#[derive(Clone, Debug)]
pub(super) struct Interruption {
    since: Time,
    /// Results that will be badges, oldest first.
    pub earlier: VecDeque<Badge>,
}

impl Engine {
    pub(super) fn interrupt(&mut self) {
        if self.interruption.is_some() {
            return;
        }
        self.plays.update(|play| play.interrupt(&mut self.cx));
        self.cx.emit(None, EventKind::Silence);
        self.pressed_at = None;
        self.interruption = Some(Interruption {
            since: self.cx.now,
            earlier: VecDeque::new(),
        });
    }

    pub(super) fn hold(&mut self, mut casting: Casting) {
        let (lane, reason) = (casting.lane, Reason::Interrupted);
        if !lane.is_stage() {
            return self.cx.decide(&casting, Form::Dropped, reason, None);
        }
        self.cx.decide(&casting, Form::Held, reason, None);
        if !self.may_show_still(&casting) {
            return self.keep_for_badge(Badge::new(casting, &self.cx));
        }
        self.plays.take_updated(&mut casting);
        let mut play = Play::new(casting, &self.cx);
        match self.plays.take_occupant(lane) {
            Some(old) if old.casting.outcome.is_same_as(&play.casting.outcome) => {
                play.inherit(&old);
            }
            Some(old) if old.is_held() => self.keep_for_badge(old.into()),
            _ => {}
        }
        self.plays.add(play);
    }

    pub(super) fn resume(&mut self) {
        let Some(interruption) = self.interruption.take() else {
            return;
        };
        self.badges.prolong(self.cx.now.since(interruption.since));
        for badge in interruption.earlier {
            self.demote(badge, Reason::Resumed);
        }
        let cx = &mut self.cx;
        self.plays.update(|play| {
            cx.decide(&play.casting, Form::Still, Reason::Resumed, None);
            play.show_still(cx);
        });
    }

    fn keep_for_badge(&mut self, badge: Badge) {
        let Some(Interruption { since, earlier }) = &mut self.interruption else {
            return;
        };
        if earlier.len() == MOST_EARLIER
            && let Some(oldest) = earlier.pop_front()
        {
            let until = since.after(self.cx.data().policy.badge_time);
            self.badges.merge(&oldest, until);
        }
        earlier.push_back(badge);
    }
}
