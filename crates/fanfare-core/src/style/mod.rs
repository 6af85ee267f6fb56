//! Colours, gradients and easings, as packs write them.

mod color;
mod ease;
mod ink;

pub use color::{Color, Stop};
pub use ease::Ease;
pub use ink::{Ink, Palette};
