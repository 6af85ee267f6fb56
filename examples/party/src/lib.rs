//! A party game for one shared stage and up to twelve phones.
//!
//! The [`rules`] and the [`room`] are state machines that are told the time. The [`hub`] turns
//! messages into their commands, and their views into messages. Only [`server`] touches the world.

pub mod deck;
pub mod hub;
pub mod protocol;
pub mod refusal;
pub mod room;
pub mod rules;
pub mod server;
mod throttle;

/// Milliseconds since the room opened.
pub type Millis = u64;

/// A player. No two in a room share a name.
pub type Name = String;

/// Who is at the other end of a connection.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Viewer {
    /// The stage, which everyone can see.
    Host,
    Player(Name),
}

impl Viewer {
    pub fn name(&self) -> Option<&str> {
        match self {
            Self::Host => None,
            Self::Player(name) => Some(name),
        }
    }

    fn player(&self) -> refusal::Verdict<&str> {
        self.name().ok_or(refusal::Refusal::PlayersOnly)
    }

    fn host(&self) -> refusal::Verdict {
        refusal::require(*self == Self::Host, refusal::Refusal::HostOnly)
    }
}
