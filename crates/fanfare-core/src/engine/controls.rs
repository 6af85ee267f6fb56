//! What each input does.

use std::sync::Arc;

use super::Engine;
use super::context::Context;
use super::index::Lane;
use super::play::Play;
use crate::event::{EventKind, Form, Reason};
use crate::fact::{Id, brief};
use crate::hash::Hash;
use crate::input::Input;
use crate::settings::SettingsChange;
use crate::suggest;
use crate::viewport::Viewport;

impl Engine {
    pub(super) fn apply(&mut self, input: Input) {
        match input {
            Input::Fact(fact) => _ = self.admit(fact),
            Input::Skip => self.skip(),
            Input::SkipChannel { channel } => self.in_channel(&channel, Play::skip_if_allowed),
            Input::Press if self.interruption.is_some() => {}
            Input::Press => self.pressed_at = self.pressed_at.or(Some(self.cx.now)),
            Input::Release => self.pressed_at = None,
            Input::Advance => self.plays.update(|play| play.advance(&mut self.cx)),
            Input::Activate { .. } | Input::Dismiss | Input::DismissChannel { .. }
                if self.interruption.is_some() => {}
            Input::DismissChannel { channel } => self.in_channel(&channel, Play::dismiss),
            Input::Activate { action } => self.activate(&action),
            Input::Dismiss => self.plays.update(|play| play.dismiss(&mut self.cx)),
            Input::Interrupt => self.interrupt(None),
            Input::Resume => self.resume(None),
            Input::InterruptFor { cause } => self.interrupt(Some(cause)),
            Input::ResumeFrom { cause } => self.resume(Some(cause)),
            Input::Cancel => self.cancel(),
            Input::CancelRound { round } => self.cancel_round(&round),
            Input::Settings(change) => self.change_settings(change),
            Input::Viewport(viewport) => self.resize(viewport),
            Input::Move { .. } | Input::Camera(_) => self.drawing.anchors.hear(self.cx.now, &input),
            Input::Look => self.look(),
        }
    }

    pub(super) fn skip(&mut self) {
        self.plays.update(|play| play.skip_if_allowed(&mut self.cx));
    }

    fn in_channel(&mut self, channel: &str, act: fn(&mut Play, &mut Context)) {
        let cx = &mut self.cx;
        let Some(stage) = cx.index.stage_named(channel) else {
            let named = cx.index.channels[1..].iter().map(|it| it.name.as_str());
            let remedy = suggest::remedy(channel, named);
            let message = format!("there is no channel `{}`: {remedy}", brief(channel));
            return cx.emit(None, EventKind::Rejected { message });
        };
        self.plays.update(|play| {
            if play.candidate.lane == Lane::Stage(stage) {
                act(play, cx);
            }
        });
    }

    /// Where several plays offer the action, it is that of the one in front.
    fn activate(&mut self, action: &str) {
        let cx = &mut self.cx;
        let offers = |play: &Play| play.offers(cx.now).any(|offer| *offer.action == *action);
        let Some(front) = self.plays.iter().rposition(offers) else {
            return;
        };
        let mut index = 0;
        self.plays.update(|play| {
            if index == front {
                let action = action.into();
                cx.emit(Some(&play.candidate.outcome), EventKind::Action { action });
                play.skip(cx);
                play.dismiss(cx);
            }
            index += 1;
        });
    }

    fn cancel(&mut self) {
        self.clear(|_| true);
        self.cx.emit(None, EventKind::Silence);
        self.arbiter.clear_spacing();
        self.pressed_at = None;
    }

    fn cancel_round(&mut self, id: &Id) {
        let round = id.round_hash();
        self.clear(|other| other == round);
        // An id with no part names no round, and must not drop every fact that has none.
        if round != Id::new().round_hash() {
            self.arbiter.cancel_round(round);
        }
    }

    /// Clears all that is shown or held of some rounds.
    fn clear(&mut self, is_cleared: impl Fn(Hash) -> bool) {
        self.plays.update(|play| {
            if is_cleared(play.candidate.outcome.round) {
                play.cancel(&mut self.cx);
            }
        });
        self.waiting.retain(|candidate| {
            let is_dropped = is_cleared(candidate.outcome.round);
            if is_dropped {
                (self.cx).decide(candidate, Form::Dropped, Reason::Cancelled, None);
            }
            !is_dropped
        });
        if let Some(interruption) = &mut self.interruption {
            let earlier = &mut interruption.earlier;
            earlier.retain(|badge| !is_cleared(badge.candidate.outcome.round));
        }
        self.badges.clear(is_cleared);
    }

    fn change_settings(&mut self, change: SettingsChange) {
        let new = change.applied_to(&self.cx.settings);
        let old = std::mem::replace(&mut self.cx.settings, new.clone());
        if new == old {
            return;
        }
        self.cx.emit(None, EventKind::Settings(new.clone()));
        if new.muted && !old.muted {
            self.cx.emit(None, EventKind::Silence);
        }
        if new.high_contrast != old.high_contrast || new.locale != old.locale {
            self.restage();
        }
        if new.speed != old.speed {
            self.plays.update(|play| play.follow_speed(&self.cx));
        }
        if new.reduced_motion && !old.reduced_motion {
            self.plays.update(|play| play.reduce_motion(&mut self.cx));
        }
    }

    fn resize(&mut self, viewport: Viewport) {
        let old = std::mem::replace(&mut self.cx.viewport, viewport);
        if viewport.is_portrait() != old.is_portrait() {
            self.restage();
        }
    }

    fn restage(&mut self) {
        let cx = &self.cx;
        self.plays
            .update(|play| play.scene = play.candidate.stage(cx));
        self.badges.restage(cx);
        if let Some(interruption) = &mut self.interruption {
            for badge in &mut interruption.earlier {
                badge.reword(cx);
            }
        }
        self.drawing.press = None;
    }

    fn look(&mut self) {
        let frame = self.frame();
        let seen = EventKind::Frame {
            text: frame.text().map(str::to_owned).collect(),
            digest: format!("{:016x}", frame.digest()),
            feedback: Box::new(frame.feedback().clone()),
            actions: self.actions().map(Arc::from).collect(),
            announce: self.cx.announcement.clone(),
        };
        self.cx.emit(None, seen);
    }
}
