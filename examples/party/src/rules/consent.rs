//! An offer of more play, which goes ahead only if everyone it binds says yes.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Name;
use crate::refusal::{Refusal, Verdict, require};

#[derive(Clone, Serialize, Deserialize, TS)]
pub struct Consent {
    /// Players, or on a shared device the two teams.
    asked: Vec<Name>,
    agreed: BTreeSet<Name>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Decision {
    Undecided,
    Accepted,
    Declined,
}

impl Consent {
    pub fn new(asked: Vec<Name>) -> Self {
        let agreed = BTreeSet::new();
        Self { asked, agreed }
    }

    /// With no `party` it is the host who answers, who can decline for the room but never accept.
    pub fn answer(&mut self, party: Option<&str>, agreed: bool) -> Verdict<Decision> {
        let is_asked = party.is_none_or(|party| self.asked.iter().any(|name| name == party));
        require(is_asked, Refusal::NotInRound)?;
        if !agreed {
            return Ok(Decision::Declined);
        }
        let party = party.ok_or(Refusal::PlayersOnly)?;
        self.agreed.insert(party.to_owned());
        Ok(if self.agreed.len() == self.asked.len() {
            Decision::Accepted
        } else {
            Decision::Undecided
        })
    }
}
