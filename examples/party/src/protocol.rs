//! What a device may say, and what it is told. No command names its sender: the connection alone
//! decides who that is. `pages/wire.ts` is generated from these types.

use fanfare::Fact;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;
use ts_rs::TS;

use crate::deck::Limits;
use crate::games::Title;
use crate::refusal::Refusal;
use crate::room::View;
use crate::{Millis, Name};

/// In bytes. A drawing is sent in pieces that fit.
pub const LARGEST_MESSAGE: usize = 2048;

#[derive(Debug, Deserialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case", deny_unknown_fields)]
pub enum Request {
    /// Opens a new room, and is its stage.
    Open {},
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
        #[ts(type = "RoomCommand | GameCommand")]
        command: Value,
    },
    /// The host deletes the room.
    Shut {},
}

/// What may be asked whatever the game. All but the last two are the host's.
// A variant with no braces would let unknown fields through.
#[derive(Debug, Deserialize, TS)]
#[serde(tag = "do", rename_all = "kebab-case", deny_unknown_fields)]
pub enum RoomCommand {
    Play {
        game: Title,
    },
    Limit {
        limits: Limits,
    },
    Reshuffle {},
    Remove {
        player: Name,
    },
    /// Counts a round without those who have not answered.
    Close {},
    Quit {},
    Away {
        away: bool,
    },
    /// From the host it moves on. From a player it says that they are ready to.
    Next {},
}

/// How a phone finds the room.
#[derive(Serialize, TS)]
pub struct Door {
    pub code: String,
    pub address: String,
}

#[derive(Serialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Message {
    Opened {
        key: String,
    },
    Seated {
        token: String,
    },
    State {
        now: Millis,
        door: Door,
        #[ts(as = "View")]
        view: Box<RawValue>,
        #[ts(type = "Fact[]")]
        facts: Vec<Fact>,
    },
    Refused {
        code: String,
        message: String,
    },
}

impl Message {
    pub fn text(&self) -> String {
        serde_json::to_string(self).expect("a message is plain data")
    }
}

impl From<Refusal> for Message {
    fn from(refusal: Refusal) -> Self {
        let code = &serde_json::json!(refusal)["code"];
        Self::Refused {
            code: code.as_str().unwrap_or_default().to_owned(),
            message: refusal.to_string(),
        }
    }
}
