//! Party games for a shared stage and up to twelve phones, in many rooms at once.
//!
//! The [`games`] and the [`room`] are state machines that are told the time. A room's [`hub`] turns
//! its views into messages, and the [`house`] leads each connection to its room. Only [`server`]
//! and [`store`] touch the world.

pub mod deck;
pub mod games;
pub mod house;
pub mod hub;
pub mod protocol;
pub mod refusal;
pub mod room;
pub mod rules;
pub mod server;
pub mod store;
mod throttle;

/// Milliseconds: since 1970 in the house, and in a room for as long as it has been served.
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
