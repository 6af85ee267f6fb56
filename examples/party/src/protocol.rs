//! What a device may say. No command names its sender: the connection alone decides who that is.

use serde::{Deserialize, Serialize};

use crate::Name;
use crate::deck::Limits;

#[derive(Debug, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case", deny_unknown_fields)]
pub enum Request {
    Host {
        key: String,
    },
    Join {
        code: String,
        name: String,
    },
    Resume {
        token: String,
    },
    /// `screen` is the one that was tapped, so that a slow or second tap cannot land on the next.
    Act {
        screen: u32,
        command: Command,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Game {
    ReadTheRoom,
    AlibiClub,
    PulseRush,
    ActItOut,
    QuieterFinale,
}

#[derive(Debug, Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case", deny_unknown_fields)]
pub enum Command {
    // The host's.
    Play {
        game: Game,
    },
    Limit {
        limits: Limits,
    },
    Reshuffle,
    Remove {
        player: Name,
    },
    Appoint {
        operator: Option<Name>,
    },
    /// Counts a round without those who have not answered.
    Close,
    Quit,

    // A player's. Where a choice is absent, the player passes.
    Away {
        away: bool,
    },
    Vote {
        choice: Option<usize>,
        prediction: Option<usize>,
    },
    Write {
        text: Option<String>,
        double_take: bool,
    },
    Nominate {
        entry: usize,
    },
    Keep {
        approved: bool,
    },

    // The operator's.
    StartLeg,
    Judge {
        card: usize,
        correct: bool,
    },

    /// From the host it moves on. From a player it says that they are ready to.
    Next,
    /// On a shared device the host answers for each `team` in turn.
    Consent {
        agreed: bool,
        team: Option<usize>,
    },
}
