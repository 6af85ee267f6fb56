//! Colours, gradients and easings, as packs write them.

mod color;
mod curve;
mod ease;
mod gradient;
mod ink;
mod notation;
#[cfg(test)]
mod tests;

pub use color::{Color, Stop};
pub use ease::Ease;
pub use ink::{Ink, Palette};
pub(crate) use notation::Notation;
