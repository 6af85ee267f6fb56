//! Who has a seat, and who is at it.

use serde::{Deserialize, Serialize};

use crate::refusal::{Refusal, Verdict, require, tidy};
use crate::rules::Score;
use crate::{Millis, Name};

const SEATS: usize = 12;
const LONGEST_NAME: usize = 16;
/// A phone that drops out is waited for this long before its player counts as away.
const GRACE: Millis = 20_000;

#[derive(Serialize, Deserialize)]
pub struct Seat {
    pub name: Name,
    pub score: usize,
    pub stepped_away: bool,
    lost_at: Option<Millis>,
    is_gone: bool,
}

impl Seat {
    pub fn is_away(&self) -> bool {
        self.stepped_away || self.is_gone
    }

    pub fn is_connected(&self) -> bool {
        self.lost_at.is_none()
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct Roster {
    pub seats: Vec<Seat>,
}

impl Roster {
    pub fn join(&mut self, name: &str) -> Verdict<Name> {
        let name = tidy(name, LONGEST_NAME)?;
        let is_taken =
            (self.seats.iter()).any(|seat| seat.name.to_lowercase() == name.to_lowercase());
        require(!is_taken, Refusal::NameTaken)?;
        require(self.seats.len() < SEATS, Refusal::Full)?;
        self.seats.push(Seat {
            name: name.clone(),
            score: 0,
            stepped_away: false,
            lost_at: None,
            is_gone: false,
        });
        Ok(name)
    }

    pub fn seat(&mut self, name: &str) -> Option<&mut Seat> {
        self.seats.iter_mut().find(|seat| seat.name == name)
    }

    /// `lost_at` is when the player's last connection closed, or `None` while they have one.
    pub fn set_link(&mut self, name: &str, lost_at: Option<Millis>) {
        if let Some(seat) = self.seat(name) {
            (seat.lost_at, seat.is_gone) = (lost_at, false);
        }
    }

    /// After a restart, every connection has just been lost.
    pub fn await_all(&mut self, now: Millis) {
        for seat in self.seats.iter_mut().filter(|seat| !seat.is_gone) {
            seat.lost_at = Some(now);
        }
    }

    /// When the next phone that dropped out will count as away.
    pub fn next_wake(&self) -> Option<Millis> {
        let awaited = self.seats.iter().filter(|seat| !seat.is_gone);
        awaited.filter_map(|seat| Some(seat.lost_at? + GRACE)).min()
    }

    pub fn is_seated(&self, name: &str) -> bool {
        self.seats.iter().any(|seat| seat.name == name)
    }

    pub fn is_present(&self, name: &str) -> bool {
        (self.seats.iter()).any(|seat| seat.name == name && !seat.is_away())
    }

    pub fn tick(&mut self, now: Millis) {
        for seat in &mut self.seats {
            seat.is_gone = seat.lost_at.is_some_and(|then| now >= then + GRACE);
        }
    }

    pub fn present(&self) -> Vec<Name> {
        let here = self.seats.iter().filter(|seat| !seat.is_away());
        here.map(|seat| seat.name.clone()).collect()
    }

    pub fn scores(&self) -> Vec<Score> {
        let score = |seat: &Seat| Score::new(&seat.name, seat.score);
        self.seats.iter().map(score).collect()
    }
}
