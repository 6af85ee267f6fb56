//! Answers that players give at once and in secret, each locked as it arrives.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Name;
use crate::refusal::{Refusal, Verdict, require};

/// Who has answered. A pass looks like any other answer.
#[derive(Serialize, TS)]
pub struct Progress {
    eligible: Vec<Name>,
    locked: Vec<Name>,
}

#[derive(Serialize, Deserialize)]
pub struct Sealed<T> {
    eligible: Vec<Name>,
    /// `None` is a pass.
    answers: BTreeMap<Name, Option<T>>,
}

impl<T> Sealed<T> {
    pub fn new(eligible: Vec<Name>) -> Self {
        let answers = BTreeMap::new();
        Self { eligible, answers }
    }

    pub fn lock(&mut self, player: &str, answer: Option<T>) -> Verdict {
        self.require_awaited(player)?;
        self.answers.insert(player.to_owned(), answer);
        Ok(())
    }

    pub fn require_awaited(&self, player: &str) -> Verdict {
        let is_eligible = self.eligible.iter().any(|name| name == player);
        require(is_eligible, Refusal::NotInRound)?;
        require(!self.answers.contains_key(player), Refusal::Locked)
    }

    pub fn awaits_any(&self, present: &[Name]) -> bool {
        (present.iter()).any(|name| self.require_awaited(name).is_ok())
    }

    pub fn eligible(&self) -> &[Name] {
        &self.eligible
    }

    /// Whether nobody who is present has yet to answer. An empty room waits.
    pub fn is_complete(&self, present: &[Name]) -> bool {
        !self.answers.is_empty() && !self.awaits_any(present)
    }

    pub fn given(&self) -> impl Iterator<Item = (&Name, &T)> {
        (self.answers.iter()).filter_map(|(name, answer)| Some((name, answer.as_ref()?)))
    }

    pub fn of(&self, player: Option<&str>) -> Option<&T> {
        self.answers.get(player?)?.as_ref()
    }

    pub fn passes(&self) -> usize {
        self.answers.len() - self.given().count()
    }

    pub fn missing(&self) -> usize {
        self.eligible.len() - self.answers.len()
    }

    pub fn progress(&self) -> Progress {
        Progress {
            eligible: self.eligible.clone(),
            locked: self.answers.keys().cloned().collect(),
        }
    }
}
