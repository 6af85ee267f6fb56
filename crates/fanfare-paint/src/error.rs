//! What painting can refuse.

/// Why a frame could not be painted, or an image read. Its text gives the cause and the remedy.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct PaintError(pub(crate) String);
