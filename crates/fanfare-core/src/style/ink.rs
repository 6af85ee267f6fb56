//! A colour or gradient as a pack writes it, before it is fitted to a shape.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Color, Stop};

/// Names to the text of their inks, which may name others.
pub type Palette = BTreeMap<String, String>;

#[derive(Clone, Debug, PartialEq)]
pub enum Ink {
    Solid(Color),
    /// As in CSS: 0 degrees runs upward, 90 to the right, and 180 is the default.
    Linear {
        degrees: f64,
        stops: Arc<[Stop]>,
    },
    /// From `focus`, in fractions of the box, out to the ellipse that fits the box.
    Radial {
        focus: [f64; 2],
        stops: Arc<[Stop]>,
    },
}

impl Ink {
    /// Names are looked up in each palette in turn. The error gives the cause and the remedy.
    pub fn parse(_text: &str, _palettes: &[&Palette]) -> Result<Self, String> {
        todo!()
    }
}
