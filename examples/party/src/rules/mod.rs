//! The pieces that more than one game is built from.

pub mod consent;
pub mod favourite;
pub mod poll;
pub mod sealed;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Name;
use crate::games::{Pace, Status};

/// A team's or a player's total, as the pack's facts take it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Score {
    pub name: Name,
    pub score: usize,
}

impl Score {
    pub fn new(name: &str, score: usize) -> Self {
        let name = name.to_owned();
        Self { name, score }
    }
}

/// Counts from 1.
#[derive(Clone, Copy, Serialize, Deserialize, TS)]
pub struct Round {
    pub number: usize,
    pub of: usize,
}

impl Round {
    pub fn first_of(of: usize) -> Self {
        Self { number: 1, of }
    }

    pub fn is_last(self) -> bool {
        self.number >= self.of
    }

    /// One past the last makes the run longer.
    pub fn advance(&mut self) {
        self.number += 1;
        self.of = self.of.max(self.number);
    }

    pub fn status<'a>(self, screen: &'static str, pace: Pace<'a>) -> Status<'a> {
        Status {
            place: (screen, self.number),
            pace,
            round: Some(self),
        }
    }
}

/// The one item with the highest count. A tie, or a count of nothing, has no leader.
pub fn sole_leader<T>(items: impl IntoIterator<Item = (T, usize)>) -> Option<T> {
    let (mut leader, mut best) = (None, 0);
    for (item, count) in items {
        if count >= best {
            leader = (count > best).then_some(item);
            best = count;
        }
    }
    leader
}
