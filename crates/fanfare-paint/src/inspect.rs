//! What Fanfare's own checks and tests ask of a painter. Functions, so that they stay out of
//! `Painter`'s public methods.

use std::sync::Arc;

use fanfare_core::display::DisplayList;
use kurbo::Rect;

use crate::{PaintError, Painter, Pixels};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextFills {
    Shown,
    /// Plates, outlines and extrusions stay: what is left is what the letters are read against.
    Hidden,
}

/// What painting one frame found.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// One for each `Op::Text`, back to front.
    pub texts: Vec<TextReport>,
    /// The names of rasters that are neither in the pack nor filled by the game.
    pub empty_slots: Vec<Arc<str>>,
}

#[derive(Clone, Debug)]
pub struct TextReport {
    /// Index into the list's `ops`.
    pub op: usize,
    /// Index into the pack's `places`.
    pub source: usize,
    /// The text as fitted, with its ellipsis, and a line feed between lines.
    pub shown: String,
    /// The box of the letters at rest, in the target's pixels.
    pub area: Rect,
    /// The size of the type after fitting, in the layer's own units.
    pub size: f64,
    /// The same in the target's pixels.
    pub pixel_size: f64,
    pub is_shrunk: bool,
    pub is_cut: bool,
    /// Characters that no font has.
    pub missing: Vec<char>,
    /// Characters that only this machine's fonts have.
    pub borrowed: Vec<char>,
}

/// Paints a display list as [`Painter::paint`] paints a frame's, and reports on it.
pub fn paint<'a>(
    painter: &'a mut Painter,
    list: &DisplayList,
    [width, height]: [u32; 2],
    fills: TextFills,
) -> Result<(&'a Pixels, Report), PaintError> {
    let mut report = Report::default();
    let pixels = painter.paint_list(list, width, height, fills, Some(&mut report))?;
    Ok((pixels, report))
}
