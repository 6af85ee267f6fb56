//! Runs of text, each measured once.

use std::sync::Arc;

use kurbo::Rect;

use super::{EM, Shaper};
use crate::cache::Cache;
use crate::display::{Icon, TextStyle};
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

/// Measures the spans of one text.
pub struct Ruler<'a> {
    pub shaper: &'a mut dyn Shaper,
    pub runs: &'a mut Cache<Arc<Run>>,
    pub style: &'a TextStyle,
}

impl<'a> Ruler<'a> {
    /// In the font of a span, and without its scale.
    pub fn shape(&mut self, text: &str, is_right_to_left: bool, span: u8) -> Arc<Run> {
        let (font, language) = (self.font(span), &self.style.language);
        let new = || Run::new(text, font.clone(), language.clone(), is_right_to_left);
        let measured = |Metrics { advance, ink }, run| {
            Arc::new(Run {
                advance,
                ink,
                ..run
            })
        };
        if let Some(icon) = self.style.icon(span) {
            return measured(self.icon_metrics(icon, font), new());
        }
        self.runs
            .get(key(text, font, language, is_right_to_left), || {
                let run = new();
                measured(self.shaper.measure(&run), run)
            })
    }

    /// Its middle is level with that of a capital.
    fn icon_metrics(&mut self, icon: &Icon, font: &str) -> Metrics {
        const MARGIN: f64 = 0.06 * EM;
        let size = (Icon::HEIGHT * EM * icon.aspect, Icon::HEIGHT * EM);
        let advance = size.0 + 2.0 * MARGIN;
        let middle = (advance / 2.0, -self.shaper.cap_height(font) * EM / 2.0);
        let ink = Rect::from_center_size(middle, size);
        Metrics { advance, ink }
    }

    fn font(&self, span: u8) -> &'a Arc<str> {
        (self.style.span(span)).map_or(&self.style.font, |span| &span.font)
    }

    /// With the span's scale.
    pub fn advance(&mut self, text: &str, is_right_to_left: bool, span: u8) -> f64 {
        self.shape(text, is_right_to_left, span).advance * self.style.scale(span)
    }

    /// In ems of the whole text.
    pub fn cap_height(&mut self, span: u8) -> f64 {
        self.shaper.cap_height(self.font(span)) * self.style.scale(span)
    }

    /// The advance of the widest digit. Each of a counter's gets as much, so its line holds still.
    pub fn digit_cell(&mut self, span: u8) -> f64 {
        let digits = self.style.digits;
        let advance = |digit: char| self.advance(digit.encode_utf8(&mut [0; 4]), false, span);
        digits.map(advance).into_iter().fold(0.0, f64::max)
    }

    /// The extra space after each letter.
    pub fn tracking(&self) -> f64 {
        self.style.tracking * EM
    }
}
