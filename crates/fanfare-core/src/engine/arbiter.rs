//! The rules that say whether a fact is heard, and whether a moment may play.

use super::context::Context;
use super::outcome::{Candidate, Outcome};
use super::play::Play;
use super::plays::Plays;
use crate::event::Reason;
use crate::fact::{Fact, ValidFact};
use crate::hash::Hash;
use crate::memory::Recent;
use crate::pack::{Level, Moment};
use crate::time::Time;

/// What the rules need to know of the past, beyond the saved memory.
#[derive(Clone, Debug, Default)]
pub(super) struct Arbiter {
    accepted: u64,
    /// How many ids this engine has added to its memory.
    remembered: i64,
    cancelled_rounds: Recent<10_000>,
    /// When the spacing after the last live highlight or signature is over.
    spaced_until: Time,
    /// Moments with a `min_gap`, and when it is over.
    gaps: Vec<(usize, Time)>,
}

/// A result is over a signature, which is over a highlight. Then the heavier is over the lighter.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    tier: u8,
    weight: i64,
}

impl Rank {
    fn of(moment: &Moment) -> Self {
        let tier = match moment.level {
            Level::Result => 3,
            Level::Signature => 2,
            Level::Highlight => 1,
            Level::Response | Level::Decoration => 0,
        };
        Self {
            tier,
            weight: moment.weight,
        }
    }
}

impl Arbiter {
    /// Numbers a valid fact and remembers its id. Also gives the reason to drop it, if any.
    pub fn register(
        &mut self,
        fact: Fact,
        valid: ValidFact,
        plays: &Plays,
        cx: &mut Context,
    ) -> (Outcome, Option<Reason>) {
        self.accepted += 1;
        let identity = fact.id.outcome_hash();
        let known = identity.filter(|id| cx.memory.outcomes.contains(*id));
        let age = known
            .filter(|_| fact.replay)
            .and_then(|id| cx.memory.outcomes.age(id));
        let outcome = Outcome {
            play: self.accepted,
            identity,
            round: fact.id.round_hash(),
            set: fact.set.map(|set| fact.id.set_hash(&set)),
            is_replay: fact.replay,
            // Doubled, so that a fact without an id falls between two that have one.
            order: match (identity, age) {
                (_, Some(age)) => 2 * (self.remembered - age as i64),
                (Some(_), None) => 2 * self.remembered + 2,
                (None, None) => 2 * self.remembered + 1,
            },
            id: fact.id,
            fact: valid,
        };
        if self.cancelled_rounds.contains(outcome.round) {
            return (outcome, Some(Reason::Cancelled));
        }
        if let (Some(id), None) = (identity, known) {
            cx.memory.outcomes.push(id);
            self.remembered += 1;
        }
        let is_live = |play: &Play| play.is_live() && play.candidate.outcome.is_same_as(&outcome);
        let is_private = cx.data().facts[outcome.fact.kind].private_to.is_some();
        let reason = if known.is_some() && (!outcome.is_replay || plays.iter().any(is_live)) {
            Some(Reason::Duplicate)
        } else if is_private && cx.viewer.is_some() && !outcome.fact.is_owner {
            Some(Reason::Viewer)
        } else {
            None
        };
        (outcome, reason)
    }

    /// What stops a moment from playing live, apart from what has its stage.
    pub fn ration(&self, candidate: &Candidate, cx: &Context) -> Option<Reason> {
        let rule = candidate.rule(cx);
        let is_spent = |set| cx.memory.signatures.count(set) >= cx.data().policy.signatures_per_set;
        let is_in_gap =
            |(moment, end): &(usize, Time)| *moment == candidate.moment && cx.now < *end;
        if candidate.is_kept_from_viewer(cx) {
            Some(Reason::Viewer)
        } else if rule.finale {
            None
        } else if rule.level == Level::Signature && candidate.outcome.set.is_some_and(is_spent) {
            Some(Reason::SetLimit)
        } else if rule.level > Level::Result && cx.now < self.spaced_until {
            Some(Reason::Cooldown)
        } else if self.gaps.iter().any(is_in_gap) {
            Some(Reason::TooSoon)
        } else {
            None
        }
    }

    /// Notes that a moment began live.
    pub fn record(&mut self, candidate: &Candidate, cx: &mut Context) {
        let rule = candidate.rule(cx);
        if let Some(gap) = rule.min_gap {
            self.gaps.retain(|(moment, _)| *moment != candidate.moment);
            self.gaps.push((candidate.moment, cx.now.after(gap)));
        }
        if rule.level > Level::Result {
            self.spaced_until = cx.now.after(cx.data().policy.spacing);
        }
        if let (Level::Signature, Some(set)) = (rule.level, candidate.outcome.set) {
            cx.memory.signatures.push(set);
        }
    }

    /// Milliseconds until a highlight or signature may play.
    pub fn cooldown(&self, now: Time) -> f64 {
        self.spaced_until.since(now)
    }

    pub fn clear_spacing(&mut self) {
        self.spaced_until = Time::ZERO;
        self.gaps.clear();
    }

    pub fn cancel_round(&mut self, round: Hash) {
        self.cancelled_rounds.insert(round);
    }
}

/// Whether a moment may take the stage to play live. `plain` is its outcome's plain result.
pub(super) fn may_take(
    candidate: &Candidate,
    plain: Option<&Candidate>,
    occupant: &Play,
    cx: &Context,
) -> bool {
    let (rule, defender) = (candidate.rule(cx), occupant.candidate.rule(cx));
    if rule.finale || candidate.updates(&occupant.candidate) {
        return true;
    }
    if is_modal_against(occupant, candidate, cx) {
        return false;
    }
    let rank = match plain {
        Some(plain) if rule.level > Level::Result => Rank::of(plain.rule(cx)),
        _ => Rank::of(rule),
    };
    let is_heavier = rule.weight.max(rank.weight) > defender.weight;
    let is_protected = cx.is_first_sight(occupant.candidate.moment) && !is_heavier;
    !occupant.is_live() || (rank >= Rank::of(defender) && !is_protected)
}

/// Whether a replay, or a result that is held, may take the stage to be shown still.
pub(super) fn may_take_still(candidate: &Candidate, occupant: &Play, cx: &Context) -> bool {
    let (outcome, shown) = (&candidate.outcome, &occupant.candidate.outcome);
    if outcome.is_same_as(shown) {
        return true;
    }
    // What is live is happening now, so it is newer than anything that a reconnect brings.
    if outcome.is_replay && (occupant.is_live() || shown.order > outcome.order) {
        return false;
    }
    let is_new_finale = candidate.rule(cx).finale && !outcome.is_replay;
    is_new_finale
        || candidate.updates(&occupant.candidate)
        || !is_modal_against(occupant, candidate, cx)
}

fn is_modal_against(occupant: &Play, challenger: &Candidate, cx: &Context) -> bool {
    let rule = occupant.candidate.rule(cx);
    let (shown, new) = (&occupant.candidate.outcome, &challenger.outcome);
    // A second ending outdates the first, also in a game that names no rounds.
    let is_outdated = shown.fact.kind == new.fact.kind;
    let holds_its_round = shown.round == new.round && !is_outdated;
    (rule.modal || rule.finale) && (occupant.is_live() || holds_its_round)
}
