//! A secret vote between two choices, and a guess at how it splits.

use serde::{Deserialize, Serialize};
use serde_json::json;
use ts_rs::TS;

use super::Round;
use super::sealed::{Progress, Sealed};
use crate::Name;
use crate::deck::{Card, Heat};
use crate::games::{Pace, Status};
use crate::refusal::{Refusal, Verdict, require};
use crate::room::Table;

const FEWEST_PLAYERS: usize = 2;

#[derive(Clone, Serialize, Deserialize, TS)]
pub struct Ballot {
    choice: usize,
    /// How many will pick the first choice.
    prediction: Option<usize>,
}

#[derive(Serialize, TS)]
pub struct Tally {
    choice: String,
    votes: usize,
}

#[derive(Serialize, TS)]
pub struct Count {
    prompt: String,
    eligible: usize,
    tally: [Tally; 2],
    passes: usize,
    away: usize,
}

#[derive(Serialize, TS)]
#[serde(tag = "is", rename_all = "kebab-case")]
pub enum PollScreen {
    Poll {
        prompt: String,
        choices: [String; 2],
        progress: Progress,
        mine: Option<Ballot>,
    },
    PollResult {
        count: Count,
        predictors: Vec<Name>,
    },
}

#[derive(Serialize, Deserialize)]
pub struct Poll {
    card: Card,
    ballots: Sealed<Ballot>,
    is_open: bool,
}

impl Poll {
    /// Those who would vote, if there are players and prompts for so many rounds.
    pub fn require_playable(table: &Table, rounds: usize) -> Verdict<Vec<Name>> {
        let present = table.gather(FEWEST_PLAYERS)?;
        table.decks.votes.require_left(&table.limits, rounds)?;
        Ok(present)
    }

    /// The first of so many rounds.
    pub fn deal(table: &mut Table, rounds: usize) -> Verdict<Self> {
        let eligible = Self::require_playable(table, rounds)?;
        Ok(Self {
            card: table.decks.votes.draw(&table.limits, &mut table.rng)?,
            ballots: Sealed::new(eligible),
            is_open: true,
        })
    }

    pub fn status(&self, round: Round) -> Status<'static> {
        if self.is_open {
            round.status("poll", Pace::Play)
        } else {
            round.status("poll-result", Pace::Together)
        }
    }

    pub fn eligible(&self) -> &[Name] {
        self.ballots.eligible()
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

    pub fn tick(&mut self, table: &Table) {
        self.is_open &= !self.ballots.is_complete(&table.roster.present());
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
    fn predictors(&self) -> Vec<Name> {
        let actual = Some(self.votes_for(0));
        let right = (self.ballots.given()).filter(|(_, ballot)| ballot.prediction == actual);
        right.map(|(name, _)| name.clone()).collect()
    }

    fn count(&self) -> Count {
        Count {
            prompt: self.card.text.clone(),
            eligible: self.eligible().len(),
            tally: [0, 1].map(|at| Tally {
                choice: self.card.choices[at].clone(),
                votes: self.votes_for(at),
            }),
            passes: self.ballots.passes(),
            away: self.ballots.missing(),
        }
    }

    /// Once it is closed, presents the count and gives those who predicted it.
    pub fn reveal(&self, table: &mut Table) -> Vec<Name> {
        if self.is_open {
            return Vec::new();
        }
        let split = [self.votes_for(0), self.votes_for(1)];
        // A guess at one side declares the whole split only when everyone voted.
        let is_full = split[0] + split[1] == self.eligible().len();
        let predictors = self.predictors();
        let seer = predictors.first().filter(|_| is_full);
        let mut data = json!(self.count());
        data["players"] = json!(self.eligible());
        data["sensitive"] = json!(self.card.heat == Heat::Spicy);
        data["prediction"] = json!(seer.map(|name| json!({ "player": name, "split": split })));
        table.present("vote", &data);
        predictors
    }

    pub fn view(&self, viewer: Option<&str>) -> PollScreen {
        if !self.is_open {
            let (count, predictors) = (self.count(), self.predictors());
            return PollScreen::PollResult { count, predictors };
        }
        PollScreen::Poll {
            prompt: self.card.text.clone(),
            choices: self.card.choices.clone(),
            progress: self.ballots.progress(),
            mine: self.ballots.of(viewer).cloned(),
        }
    }
}
