//! Lays text out, for every backend. Not public API.
//!
//! A host has the fonts, and answers the questions of [`Shaper`]. All else is decided here: the
//! order of letters, where lines break, how far text shrinks, where it is cut, and where each
//! letter stands.

mod clusters;
mod direction;
mod fit;
mod lines;
mod place;
mod runs;

use std::sync::Arc;

use kurbo::{Affine, Point, Rect};
use runs::Ruler;
pub use runs::{Metrics, Run};

use crate::cache::Cache;
use crate::display::{DisplayList, Text, TextStyle};
use crate::hash::Hash;

/// Runs are measured and drawn at this size, and scaled.
pub const EM: f64 = 100.0;

/// The scripts whose letters join or stack, by their ISO codes.
pub const JOINING_SCRIPTS: &str = "Arab Syrc Nkoo Mand Mong Adlm Deva Beng Guru Gujr Orya Taml Telu Knda Mlym Sinh Tibt Mymr Khmr";

/// What layout asks of the host that has the fonts. A `font` is a key of the pack's `fonts`.
pub trait Shaper {
    /// In ems.
    fn cap_height(&mut self, font: &str) -> f64;
    /// All of a text, in order.
    fn graphemes(&mut self, text: &str) -> Vec<Grapheme>;
    fn measure(&mut self, run: &Run) -> Metrics;
}

#[derive(Clone, Copy, Debug)]
pub struct Grapheme {
    /// In bytes.
    pub length: usize,
    pub may_start_line: bool,
    /// A letter of the [`JOINING_SCRIPTS`], whose words can be neither spread nor taken apart.
    pub joins: bool,
    pub is_digit: bool,
}

/// Text in its box, in the layer's own units.
#[derive(Debug, Default)]
pub struct Layout {
    /// Equal for equal layouts.
    pub key: u64,
    /// Of the type, after fitting.
    pub size: f64,
    /// What moves as one, in reading order: a grapheme, or a word in a script that joins.
    pub letters: Vec<Piece>,
    /// The same at rest, in the fewest runs.
    pub pieces: Vec<Piece>,
    /// As wide as the widest line, from the first cap height to the last baseline.
    pub bounds: Rect,
    /// Around the fills of the letters, on their arch.
    pub ink: Rect,
    /// With its ellipsis, and a line feed between lines.
    pub shown: String,
    pub is_cut: bool,
}

/// A run in its place.
#[derive(Clone, Debug)]
pub struct Piece {
    pub run: Arc<Run>,
    /// From the run's own space onto a straight line.
    pub to_line: Affine,
    /// From there onto the arch.
    pub to_arch: Affine,
    /// Half way along its advance, and half way up a capital.
    pub center: Point,
    /// Its whole line, from its own cap height to the baseline.
    pub line: Rect,
    /// The number of its span.
    pub span: u8,
    pub is_counted: bool,
    /// Whether a space or the end of its line follows it.
    pub ends_word: bool,
}

/// The layouts and measurements that were used lately, for one pack's fonts.
pub struct Layouts {
    layouts: Cache<Arc<Layout>>,
    runs: Cache<Arc<Run>>,
}

impl Default for Layouts {
    fn default() -> Self {
        const LETTERS_KEPT: usize = 4096;
        const BYTES_KEPT: usize = 1 << 16;
        Self {
            layouts: Cache::new(LETTERS_KEPT, |layout| layout.letters.len() + 1),
            runs: Cache::new(BYTES_KEPT, |run| run.text.len() + 16),
        }
    }
}

impl Layouts {
    pub fn of(&mut self, text: &Text, list: &DisplayList, shaper: &mut dyn Shaper) -> Arc<Layout> {
        let marked = list.chars.get(text.marked.clone()).unwrap_or_default();
        self.of_words(marked, &text.style, shaper)
    }

    pub fn of_words(
        &mut self,
        marked: &str,
        style: &TextStyle,
        shaper: &mut dyn Shaper,
    ) -> Arc<Layout> {
        let Some(key) = layout_key(marked, style) else {
            return Arc::default();
        };
        self.layouts.get(key.0, || {
            let mut ruler = Ruler {
                shaper,
                runs: &mut self.runs,
                style,
            };
            let paragraph = clusters::Paragraph::new(marked, style, &mut ruler);
            let fitted = fit::fit(&paragraph, style, &mut ruler);
            Arc::new(Layout {
                key: key.0,
                ..place::place(&fitted, style, &mut ruler)
            })
        })
    }

    /// A letter in the font of a span, to stand in for one of that span's own.
    pub fn letter(
        &mut self,
        letter: char,
        (style, span): (&TextStyle, u8),
        shaper: &mut dyn Shaper,
    ) -> Arc<Run> {
        let mut ruler = Ruler {
            shaper,
            runs: &mut self.runs,
            style,
        };
        ruler.shape(letter.encode_utf8(&mut [0; 4]), false, span)
    }
}

/// Equal for texts that are laid out alike. `None` for one that cannot be.
pub fn layout_key(marked: &str, style: &TextStyle) -> Option<Hash> {
    let numbers = [
        style.size,
        style.min_size,
        style.width.min(f64::MAX),
        style.height,
        style.lines.into(),
        style.align[0],
        style.align[1],
        style.tracking,
        style.line_height,
        style.arch,
    ];
    let face = Hash::default().text(&style.font).text(&style.language);
    let key = (style.spans.iter()).fold(face.text(marked), |key, span| key.word(span.key.0));
    let is_sound = style.size > 0.0 && style.width > 0.0 && numbers.iter().all(|n| n.is_finite());
    is_sound.then(|| numbers.into_iter().fold(key, Hash::exact))
}
