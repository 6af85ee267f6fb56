//! One round of Read the Room: a secret vote between two choices, and a guess at how it splits.

use serde::Serialize;
use serde_json::{Value, json};

use super::sealed::Sealed;
use crate::Name;
use crate::deck::{Card, Heat};
use crate::refusal::{Refusal, Verdict, require};

#[derive(Serialize)]
struct Ballot {
    choice: usize,
    /// How many will pick the first choice.
    prediction: Option<usize>,
}

pub struct Poll {
    card: Card,
    ballots: Sealed<Ballot>,
    is_open: bool,
}

impl Poll {
    pub fn new(card: Card, eligible: Vec<Name>) -> Self {
        Self {
            card,
            ballots: Sealed::new(eligible),
            is_open: true,
        }
    }

    pub fn screen(&self) -> &'static str {
        if self.is_open { "poll" } else { "poll-result" }
    }

    pub fn is_open(&self) -> bool {
        self.is_open
    }

    pub fn vote(
        &mut self,
        player: &str,
        choice: Option<usize>,
        prediction: Option<usize>,
    ) -> Verdict {
        require(self.is_open, Refusal::Stale)?;
        let is_possible = choice.is_none_or(|choice| choice < self.card.choices.len())
            && prediction.is_none_or(|votes| votes <= self.ballots.eligible().len());
        require(is_possible, Refusal::NoSuchChoice)?;
        let ballot = choice.map(|choice| Ballot { choice, prediction });
        self.ballots.lock(player, ballot)
    }

    pub fn is_complete(&self, present: &[Name]) -> bool {
        self.is_open && self.ballots.is_complete(present)
    }

    pub fn close(&mut self) -> Verdict {
        require(std::mem::take(&mut self.is_open), Refusal::Stale)
    }

    fn votes_for(&self, choice: usize) -> usize {
        let ballots = self.ballots.given();
        ballots
            .filter(|(_, ballot)| ballot.choice == choice)
            .count()
    }

    /// Only a prediction scores: points for a vote would give the ballot away.
    pub fn predictors(&self) -> Vec<&Name> {
        let actual = Some(self.votes_for(0));
        (self.ballots.given())
            .filter_map(|(name, ballot)| (ballot.prediction == actual).then_some(name))
            .collect()
    }

    /// The data of the pack's `vote` fact.
    pub fn count(&self) -> Value {
        let split = [self.votes_for(0), self.votes_for(1)];
        let eligible = self.ballots.eligible();
        let tally = [0, 1].map(|at| json!({ "choice": self.card.choices[at], "votes": split[at] }));
        // A guess at one side declares the whole split only when everyone voted.
        let is_full = split[0] + split[1] == eligible.len();
        let predictors = self.predictors();
        let prediction = predictors.first().filter(|_| is_full);
        json!({
            "prompt": self.card.text,
            "eligible": eligible.len(),
            "players": eligible,
            "tally": tally,
            "passes": self.ballots.passes(),
            "away": self.ballots.missing(),
            "sensitive": self.card.heat == Heat::Spicy,
            "prediction": prediction.map(|player| json!({ "player": player, "split": split })),
        })
    }

    pub fn view(&self, viewer: Option<&str>) -> Value {
        if !self.is_open {
            return json!({ "count": self.count(), "predictors": self.predictors() });
        }
        json!({
            "prompt": self.card.text,
            "choices": self.card.choices,
            "progress": self.ballots.progress(),
            "mine": self.ballots.of(viewer),
        })
    }
}
