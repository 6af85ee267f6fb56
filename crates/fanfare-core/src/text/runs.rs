//! Runs of text, each measured once.

use std::sync::Arc;

use kurbo::Rect;

use super::cache::Cache;
use super::{EM, Shaper};
use crate::display::TextStyle;
use crate::hash::Hash;

/// Letters that a host shapes together, all in one direction. Its own space has the size [`EM`],
/// with the origin at the left end of its baseline.
#[derive(Debug)]
pub struct Run {
    /// Equal for equal runs: a backend may keep its own form of it under this.
    pub key: u64,
    pub text: Arc<str>,
    /// A key of the pack's `fonts`.
    pub font: Arc<str>,
    /// The tag of the language whose forms of letters to draw.
    pub language: Arc<str>,
    pub is_right_to_left: bool,
    /// Its [`Metrics`], once it is measured.
    pub advance: f64,
    pub ink: Rect,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Metrics {
    pub advance: f64,
    /// Around all that the run draws.
    pub ink: Rect,
}

impl Run {
    pub fn new(text: &str, font: Arc<str>, language: Arc<str>, is_right_to_left: bool) -> Self {
        Self {
            key: key(text, &font, &language, is_right_to_left),
            text: text.into(),
            font,
            language,
            is_right_to_left,
            advance: 0.0,
            ink: Rect::ZERO,
        }
    }
}

fn key(text: &str, font: &str, language: &str, is_right_to_left: bool) -> u64 {
    (Hash(is_right_to_left.into())
        .text(text)
        .text(font)
        .text(language))
    .0
}

/// Measures in one font and language.
pub struct Ruler<'a> {
    pub shaper: &'a mut dyn Shaper,
    pub runs: &'a mut Cache<Run>,
    pub style: &'a TextStyle,
}

impl Ruler<'_> {
    pub fn shape(&mut self, text: &str, is_right_to_left: bool) -> Arc<Run> {
        let TextStyle { font, language, .. } = self.style;
        self.runs
            .get(key(text, font, language, is_right_to_left), || {
                let run = Run::new(text, font.clone(), language.clone(), is_right_to_left);
                let Metrics { advance, ink } = self.shaper.measure(&run);
                Run {
                    advance,
                    ink,
                    ..run
                }
            })
    }

    pub fn advance(&mut self, text: &str, is_right_to_left: bool) -> f64 {
        self.shape(text, is_right_to_left).advance
    }

    /// The advance of the widest digit. Each of a counter's gets as much, so its line holds still.
    pub fn digit_cell(&mut self) -> f64 {
        let digits = self.style.digits;
        let advances = digits.map(|digit| self.advance(digit.encode_utf8(&mut [0; 4]), false));
        advances.into_iter().fold(0.0, f64::max)
    }

    /// The extra space after each letter.
    pub fn tracking(&self) -> f64 {
        self.style.tracking * EM
    }
}
