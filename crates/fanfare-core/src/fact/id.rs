//! What names an outcome, and the round that it belongs to.

use std::sync::Arc;

use serde::Serialize;

use crate::hash::Hash;

/// Names one outcome, so that it is presented once. Every part is optional.
///
/// ```
/// use fanfare::Id;
///
/// let id = Id::new().session("friday").round(3).outcome("vote");
/// assert_eq!(id.round.as_deref(), Some("3"));
/// assert_eq!(Id::from(7), Id::new().outcome("7"));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct Id {
    /// An evening's play, or a save file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub session: Option<Arc<str>>,
    /// One game of the session.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub game: Option<Arc<str>>,
    /// One round of the game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub round: Option<Arc<str>>,
    /// One outcome of the round. A fact without it is always new.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outcome: Option<Arc<str>>,
}

impl Id {
    /// An id with no part yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the session. Here and in the other parts, a number is the same as its digits.
    #[must_use]
    pub fn session(mut self, session: impl ToString) -> Self {
        self.session = Some(session.to_string().into());
        self
    }

    /// Sets the game.
    #[must_use]
    pub fn game(mut self, game: impl ToString) -> Self {
        self.game = Some(game.to_string().into());
        self
    }

    /// Sets the round.
    #[must_use]
    pub fn round(mut self, round: impl ToString) -> Self {
        self.round = Some(round.to_string().into());
        self
    }

    /// Sets the outcome.
    #[must_use]
    pub fn outcome(mut self, outcome: impl ToString) -> Self {
        self.outcome = Some(outcome.to_string().into());
        self
    }

    // Saved memory holds these hashes, so they can never change.

    pub(crate) fn round_hash(&self) -> Hash {
        [&self.session, &self.game, &self.round]
            .into_iter()
            .fold(Hash::default(), with_part)
    }

    pub(crate) fn outcome_hash(&self) -> Option<Hash> {
        Some(self.round_hash().text(self.outcome.as_deref()?))
    }

    pub(crate) fn set_hash(&self, set: &str) -> Hash {
        with_part(Hash::default(), &self.session).text(set)
    }
}

fn with_part(hash: Hash, part: &Option<Arc<str>>) -> Hash {
    match part {
        Some(text) => hash.text(text),
        None => hash.word(u64::MAX),
    }
}

impl From<&str> for Id {
    /// An id that is its outcome alone.
    fn from(outcome: &str) -> Self {
        Self::new().outcome(outcome)
    }
}

impl From<String> for Id {
    /// An id that is its outcome alone.
    fn from(outcome: String) -> Self {
        Self::new().outcome(outcome)
    }
}

impl From<u64> for Id {
    /// An id that is its outcome alone.
    fn from(outcome: u64) -> Self {
        Self::new().outcome(outcome)
    }
}
