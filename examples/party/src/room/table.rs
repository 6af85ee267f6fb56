//! What every game in a room shares: the players, the decks, the clock and the stage.

use fanfare::{Fact, Id};
use fastrand::Rng;
use serde::{Deserialize, Serialize};

use super::roster::Roster;
use crate::deck::{Decks, Limits};
use crate::refusal::{Refusal, Verdict, require};
use crate::rules::favourite::Quote;
use crate::{Millis, Name, Viewer};

/// What the command line sets, for every room.
#[derive(Clone, Copy, Default)]
pub struct Options {
    /// In a set of Party Mix.
    pub rounds: usize,
    pub leg_seconds: u64,
}

/// Which phones a fact is for. The stage gets every one.
#[derive(Clone, Serialize, Deserialize)]
pub enum Phones {
    All,
    Only(Vec<Name>),
}

/// An outcome for the engine on each device to present.
#[derive(Clone, Serialize, Deserialize)]
pub struct Outcome {
    pub fact: Fact,
    phones: Phones,
}

impl Outcome {
    pub fn is_for(&self, viewer: &Viewer) -> bool {
        match (viewer, &self.phones) {
            (Viewer::Player(name), Phones::Only(names)) => names.contains(name),
            _ => true,
        }
    }
}

/// How a game is left.
pub enum Ending {
    Plain,
    /// It counts as a set of Party Mix.
    Set,
    /// It is a set, and the standings follow.
    ScoredSet,
}

#[derive(Serialize, Deserialize)]
pub struct Table {
    #[serde(skip)]
    pub options: Options,
    /// It stands still while the server is down, so a restart costs a timed game nothing.
    pub now: Millis,
    #[serde(with = "seed")]
    pub rng: Rng,
    pub decks: Decks,
    pub limits: Limits,
    pub roster: Roster,
    /// The last quote that its author agreed to keep.
    pub kept: Option<Quote>,
    /// The room's time to beat in Club Emergency.
    pub quickest_shift: Option<Millis>,
    /// Tells this room's outcomes from those that a browser remembers of another.
    session: String,
    /// Counts the games begun or left.
    pub(super) game: u32,
    /// Counts the screens shown.
    pub(super) screen: u32,
    /// Counts this screen's outcomes.
    outcomes: u32,
    /// The last of them.
    pub(super) latest: Option<Outcome>,
    /// Never stored: after a restart an outcome is only ever replayed.
    #[serde(skip)]
    pub(super) unsent: Vec<Outcome>,
    #[serde(skip)]
    pub(super) ending: Option<Ending>,
}

impl Table {
    pub fn new(options: Options, session: String, rng: Rng, decks: Decks) -> Self {
        Self {
            options,
            now: 0,
            rng,
            decks,
            limits: Limits::default(),
            roster: Roster::default(),
            kept: None,
            quickest_shift: None,
            session,
            game: 0,
            screen: 0,
            outcomes: 0,
            latest: None,
            unsent: Vec::new(),
            ending: None,
        }
    }

    /// Those who are present, if they are enough.
    pub fn gather(&self, fewest: usize) -> Verdict<Vec<Name>> {
        let present = self.roster.present();
        require(present.len() >= fewest, Refusal::TooFewPlayers(fewest))?;
        Ok(present)
    }

    pub fn award(&mut self, player: &str, points: usize) {
        if let Some(seat) = self.roster.seat(player) {
            seat.score += points;
        }
    }

    pub fn end(&mut self, ending: Ending) {
        self.ending = Some(ending);
    }

    /// Tells every device of a fact of this screen.
    pub fn present(&mut self, kind: &str, data: &impl Serialize) {
        self.present_to(Phones::All, kind, data);
    }

    pub fn present_to(&mut self, phones: Phones, kind: &str, data: &impl Serialize) {
        let id = Id::new()
            .session(&self.session)
            .game(self.game)
            .round(self.screen)
            .outcome(self.outcomes);
        self.outcomes += 1;
        let fact = Fact::new(kind, data).id(id).set(self.game);
        let outcome = Outcome { fact, phones };
        self.latest = Some(outcome.clone());
        self.unsent.push(outcome);
    }

    pub(super) fn turn_screen(&mut self) {
        self.screen += 1;
        (self.outcomes, self.latest) = (0, None);
    }
}

/// A generator is stored as its state.
mod seed {
    use fastrand::Rng;
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(rng: &Rng, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_u64(rng.get_seed())
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Rng, D::Error> {
        u64::deserialize(from).map(Rng::with_seed)
    }
}
