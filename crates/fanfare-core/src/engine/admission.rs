//! Carries out the arbiter's decisions for one fact.

use std::sync::Arc;

use super::Engine;
use super::arbiter;
use super::badges::Badge;
use super::index::Lane;
use super::outcome::Candidate;
use super::play::Play;
use crate::event::{Event, EventKind, Form, Reason};
use crate::fact::{Fact, Rejected, ValidFact};
use crate::pack::Level;

impl Engine {
    pub(super) fn admit(&mut self, fact: Fact) -> Result<u64, Rejected> {
        let valid = self.validate(&fact)?;
        let (outcome, refusal) = self
            .arbiter
            .register(fact, valid, &self.plays, &mut self.cx);
        let outcome = Arc::new(outcome);
        let mut candidates = match refusal {
            Some(_) => Vec::new(),
            None => outcome.candidates(&self.cx),
        };
        if candidates.is_empty() {
            let reason = refusal.unwrap_or(Reason::NoRule);
            self.cx.drop_fact(&outcome, reason);
        }
        // A replay brings back the result, and not the tap that led to it.
        if outcome.is_replay && candidates.iter().any(|candidate| candidate.lane.is_stage()) {
            candidates.retain(|candidate| candidate.lane.is_stage());
        }
        // Each lane decides alone: the response first, and a decoration once the rest is known.
        let turn = |candidate: &Candidate| match candidate.lane {
            Lane::Response => 0,
            Lane::Stage(channel) => 1 + channel,
            Lane::Decoration => usize::MAX,
        };
        while let Some(first) = candidates.iter().map(turn).min() {
            let rivals = candidates.extract_if(.., |candidate| turn(candidate) == first);
            self.decide_lane(rivals.collect());
        }
        Ok(outcome.play)
    }

    fn validate(&mut self, fact: &Fact) -> Result<ValidFact, Rejected> {
        let valid = fact.read(self.cx.data(), self.cx.viewer.as_deref());
        valid.inspect_err(|rejected| {
            let message = rejected.to_string();
            self.cx.events.push_back(Event {
                at: self.cx.now,
                kind: EventKind::Rejected { message },
                id: Some(fact.id.clone()),
                play: None,
            });
        })
    }

    /// `rivals` are one outcome's matching moments in one lane, grandest first, and never empty.
    fn decide_lane(&mut self, rivals: Vec<Candidate>) {
        if self.cx.channel(rivals[0].lane).is_some() {
            self.join_channel(rivals);
        } else {
            self.decide_on_stage(rivals);
        }
    }

    pub(super) fn decide_on_stage(&mut self, mut rivals: Vec<Candidate>) {
        let (lane, is_replay) = (rivals[0].lane, rivals[0].outcome.is_replay);
        if self.interruption.is_some() || is_replay {
            let is_visible = |candidate: &Candidate| !candidate.is_kept_from_viewer(&self.cx);
            let candidate = rivals.swap_remove(rivals.iter().position(is_visible).unwrap_or(0));
            if self.interruption.is_some() {
                self.hold(candidate);
            } else {
                self.replay(candidate);
            }
        } else if lane.is_stage() {
            self.contest(rivals);
        } else {
            self.play_beside(rivals);
        }
    }

    fn contest(&mut self, rivals: Vec<Candidate>) {
        let is_plain = |candidate: &&Candidate| candidate.rule(&self.cx).level == Level::Result;
        let plain = rivals.iter().find(is_plain).cloned();
        let (mut winner, mut is_result_told) = (None, false);
        let mut demoted = Vec::new();
        for candidate in rivals {
            let is_plain = candidate.rule(&self.cx).level == Level::Result;
            let objection = match winner {
                Some(_) => Some(Reason::Coalesced),
                None => self.objection(&candidate, plain.as_ref()),
            };
            match objection {
                None => {
                    winner = Some(candidate);
                    is_result_told = true;
                }
                Some(_) if is_plain && is_result_told => {}
                Some(reason) => {
                    self.cx.decide(&candidate, Form::Badge, reason, None);
                    demoted.push(Badge::new(candidate, &self.cx));
                    is_result_told |= is_plain;
                }
            }
        }
        let lane = winner.as_ref().map(|winner| winner.lane);
        if let Some(winner) = winner {
            self.play_live(winner);
        } else {
            // One moment's alone, as when one plays: the plain result's, or else the grandest's.
            let is_plain = |badge: &Badge| badge.candidate.rule(&self.cx).level == Level::Result;
            let teller = demoted.iter().position(is_plain).unwrap_or(0);
            demoted[teller].fire_markers(&mut self.cx);
        }
        for badge in demoted {
            match lane.and_then(|lane| self.plays.occupant(lane)) {
                Some(play) => self.badges.show_beside(badge, play),
                None => self.badges.show(badge, &mut self.cx),
            }
        }
    }

    fn objection(&self, candidate: &Candidate, plain: Option<&Candidate>) -> Option<Reason> {
        let is_outranked = || match candidate.lane {
            Lane::Response => false,
            Lane::Stage(_) => (self.plays.occupant(candidate.lane))
                .is_some_and(|occupant| !arbiter::may_take(candidate, plain, occupant, &self.cx)),
            Lane::Decoration => self.plays.iter().any(|play| {
                let other = &play.candidate;
                play.is_live() && !(other.lane == candidate.lane && candidate.updates(other))
            }),
        };
        let rationed = self.arbiter.ration(candidate, &self.cx);
        rationed.or_else(|| is_outranked().then_some(Reason::Outranked))
    }

    /// Plays a response or a decoration. Neither has a result to keep, so one that is stopped is
    /// dropped.
    fn play_beside(&mut self, rivals: Vec<Candidate>) {
        for candidate in rivals {
            match self.objection(&candidate, None) {
                Some(reason) => self.cx.decide(&candidate, Form::Dropped, reason, None),
                None => return self.play_live(candidate),
            }
        }
    }

    fn play_live(&mut self, mut candidate: Candidate) {
        self.clear_way(&mut candidate);
        self.start(Play::new(candidate, &self.cx));
    }

    pub(super) fn start(&mut self, mut play: Play) {
        let cx = &mut self.cx;
        self.arbiter.record(&play.candidate, cx);
        let duration = play.score().duration / play.wanted_speed(cx);
        let duration = Some(libm::round(duration) as u64);
        cx.decide(&play.candidate, Form::Live, Reason::Earned, duration);
        play.start(cx);
        self.plays.add(play);
    }

    fn replay(&mut self, mut candidate: Candidate) {
        let is_stopped = !self.may_show_still(&candidate);
        let reason = if candidate.is_kept_from_viewer(&self.cx) {
            Reason::Viewer
        } else {
            Reason::Replay
        };
        if is_stopped && candidate.lane.is_stage() {
            self.demote(Badge::new(candidate, &self.cx), reason);
        } else if is_stopped {
            self.cx.decide(&candidate, Form::Dropped, reason, None);
        } else {
            self.clear_way(&mut candidate);
            self.cx.decide(&candidate, Form::Still, reason, None);
            let mut play = Play::new(candidate, &self.cx);
            play.show_still(&mut self.cx);
            self.plays.add(play);
        }
    }

    pub(super) fn may_show_still(&self, candidate: &Candidate) -> bool {
        let occupant = match candidate.lane {
            Lane::Response => None,
            lane => self.plays.occupant(lane),
        };
        !candidate.is_kept_from_viewer(&self.cx)
            && occupant
                .is_none_or(|occupant| arbiter::may_take_still(candidate, occupant, &self.cx))
    }

    /// Ends whatever this candidate replaces.
    fn clear_way(&mut self, candidate: &mut Candidate) {
        let (lane, cx) = (candidate.lane, &mut self.cx);
        self.badges.forget(candidate);
        if let Some(mut updated) = self.plays.take_updated(candidate) {
            updated.supersede(cx);
        }
        if lane != Lane::Response
            && let Some(mut replaced) = self.plays.take_occupant(lane)
        {
            let leaves_badge = replaced.is_live() && lane.is_stage();
            replaced.supersede(cx);
            if leaves_badge {
                self.badges.show(replaced.into(), cx);
            }
        }
        if lane.is_stage() {
            self.end_decorations();
        }
        self.plays.make_room(lane, &mut self.cx);
    }

    pub(super) fn end_decorations(&mut self) {
        self.plays.update(|play| {
            if play.candidate.lane == Lane::Decoration && play.is_live() {
                play.supersede(&mut self.cx);
            }
        });
    }

    pub(super) fn demote(&mut self, mut badge: Badge, reason: Reason) {
        self.cx.decide(&badge.candidate, Form::Badge, reason, None);
        badge.fire_markers(&mut self.cx);
        self.badges.show(badge, &mut self.cx);
    }
}
