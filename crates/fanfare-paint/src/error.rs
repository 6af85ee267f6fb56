//! What painting can refuse.

/// Why a frame could not be painted, or an image read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PaintError {
    /// A picture is empty or too large. The text gives the limits.
    #[error("{0}")]
    Size(String),
    /// The bytes given do not make a picture. The text says why.
    #[error("{0}")]
    Data(String),
}
