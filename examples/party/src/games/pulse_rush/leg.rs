//! One team's turn against the clock.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Millis;
use crate::deck::Card;
use crate::refusal::{Refusal, Verdict, require};

/// Nobody acts a prompt this fast, so a second verdict within it is the same finger.
const DOUBLE_TAP: Millis = 350;

#[derive(Clone, Serialize, Deserialize, TS)]
pub struct Judged {
    pub text: String,
    pub correct: bool,
    pub ms_left: Millis,
}

#[derive(Serialize, Deserialize)]
pub struct Leg {
    pub team: usize,
    pub deadline: Millis,
    pub judged: Vec<Judged>,
    hand: Vec<Card>,
}

impl Leg {
    pub fn new(team: usize, hand: Vec<Card>, deadline: Millis) -> Self {
        Self {
            team,
            deadline,
            judged: Vec::new(),
            hand,
        }
    }

    pub fn card(&self) -> Option<&Card> {
        self.hand.get(self.judged.len())
    }

    pub fn is_over(&self, now: Millis) -> bool {
        now >= self.deadline || self.card().is_none()
    }

    /// `card` is the position of the card that the operator saw.
    pub fn judge(&mut self, card: usize, correct: bool, now: Millis) -> Verdict {
        require(now < self.deadline, Refusal::TooLate)?;
        let ms_left = self.deadline - now;
        let is_bounce =
            (self.judged.last()).is_some_and(|last| last.ms_left < ms_left + DOUBLE_TAP);
        require(card == self.judged.len() && !is_bounce, Refusal::Stale)?;
        let text = self.card().ok_or(Refusal::Stale)?.text.clone();
        self.judged.push(Judged {
            text,
            correct,
            ms_left,
        });
        Ok(())
    }
}
