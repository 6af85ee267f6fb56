//! An accepted fact, and its pairing with a moment.

use std::sync::Arc;

use super::context::Context;
use super::index::Lane;
use crate::expr::SHARED_FUEL;
use crate::fact::{self, Id, ValidFact};
use crate::hash::Hash;
use crate::pack::{Condition, Moment, PackData};
use crate::timeline::{Scene, Subject};

#[derive(Debug)]
pub(super) struct Outcome {
    pub play: u64,
    pub id: Id,
    pub fact: ValidFact,
    /// Absent for a fact that is always new.
    pub identity: Option<Hash>,
    pub round: Hash,
    pub set: Option<Hash>,
    pub is_replay: bool,
    /// Greater for an outcome that was first heard of later.
    pub order: i64,
}

/// One outcome in one moment: all that is needed to stage it, and to stage it again.
#[derive(Clone, Debug)]
pub(super) struct Candidate {
    pub outcome: Arc<Outcome>,
    /// Index into the pack's `moments`.
    pub moment: usize,
    pub lane: Lane,
    pub key: Option<Arc<str>>,
    /// The outcome that this one updates in place.
    pub previous: Option<Arc<Outcome>>,
    /// Where it started in its channel's stack.
    pub place: usize,
    /// Whether the host has been told that it waits for room there.
    pub is_queued: bool,
}

impl Outcome {
    pub fn is_same_as(&self, other: &Self) -> bool {
        self.identity.is_some() && self.identity == other.identity
    }

    /// The moments whose rules match, grandest first.
    pub fn candidates(self: &Arc<Self>, cx: &Context) -> Vec<Candidate> {
        let (pack, values) = (cx.data(), &self.fact.values);
        let candidate = |&moment: &usize| {
            let rule = &pack.moments[moment];
            if first_failure(pack, rule, &self.fact).is_some() {
                return None;
            }
            let key = rule.key.as_ref();
            let key = key.map(|key| fact::with_env(pack, values, |env| key.eval(env)));
            Some(Candidate {
                outcome: self.clone(),
                moment,
                lane: cx.index.lanes[moment],
                key: key.and_then(|key| key.as_text().map(Arc::from)),
                previous: None,
                place: 0,
                is_queued: false,
            })
        };
        let moments = &cx.index.moments_of_kind[self.fact.kind];
        moments.iter().filter_map(candidate).collect()
    }
}

pub(super) fn first_failure<'a>(
    pack: &PackData,
    rule: &'a Moment,
    fact: &ValidFact,
) -> Option<&'a Condition> {
    fact::with_env(pack, &fact.values, |env| {
        let mut conditions = rule.conditions.iter();
        let mut fuel = SHARED_FUEL;
        conditions.find(|condition| !condition.holds.eval_sharing(env, &mut fuel).is_true())
    })
}

impl Candidate {
    pub fn rule<'a>(&self, cx: &'a Context) -> &'a Moment {
        &cx.data().moments[self.moment]
    }

    /// Whether this takes the other's place as an update of it.
    pub fn updates(&self, other: &Self) -> bool {
        self.key.is_some() && self.key == other.key
    }

    /// Lets it read the fact of the one that it updates.
    pub fn follow(&mut self, old: &Self) {
        if old.outcome.is_same_as(&self.outcome) {
            self.previous.clone_from(&old.previous);
        } else if old.outcome.fact.kind == self.outcome.fact.kind {
            self.previous = Some(old.outcome.clone());
        }
    }

    pub fn is_kept_from_viewer(&self, cx: &Context) -> bool {
        self.rule(cx).stage_only && cx.viewer.is_some()
    }

    pub fn stage(&self, cx: &Context) -> Arc<Scene> {
        let outcome = &self.outcome;
        let previous = self.previous.as_ref();
        let subject = Subject {
            values: &outcome.fact.values,
            secrets: outcome.fact.secrets.as_deref(),
            previous: previous.map(|previous| previous.fact.values.as_slice()),
            place: self.place,
            seed: outcome.identity.unwrap_or(outcome.round.word(outcome.play)),
        };
        let audience = cx.audience(outcome.fact.is_owner);
        match &cx.shared_scenes {
            Some(shared) => shared.of_moment(cx.data(), self.moment, subject, audience),
            None => Arc::new(Scene::of_moment(cx.data(), self.moment, subject, audience)),
        }
    }
}
