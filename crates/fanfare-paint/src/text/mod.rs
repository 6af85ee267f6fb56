//! Turns a string and its style into the shapes of its letters.

mod fit;
mod fonts;
mod glyph;
mod letters;
mod script;
mod swell;

use std::sync::Arc;

use fanfare_core::display::TextStyle;
use fanfare_core::hash::Hash;
use fanfare_core::pack::PackData;
use kurbo::{Affine, BezPath, Point, Rect};

use crate::bitmap::Texture;
use crate::cache::Cache;
use fonts::Fonts;
use glyph::Glyphs;

/// Text is shaped at this size, and scaled.
const EM: f64 = 100.0;
const LETTERS_KEPT: usize = 4096;

/// Text in its box, in the layer's own units.
#[derive(Default)]
pub struct Fitted {
    pub size: f64,
    pub letters: Vec<Letter>,
    /// As wide as the widest line, from the first cap height to the last baseline.
    pub bounds: Rect,
    /// Around the fills of the letters, on their arch.
    pub ink_bounds: Rect,
    pub shown: String,
    pub is_cut: bool,
    pub missing: Vec<char>,
    pub borrowed: Vec<char>,
}

/// What moves as one: a grapheme, or a word in a script that joins. It lies on a straight line.
#[derive(Default)]
pub struct Letter {
    /// Its place in reading order, not counting spaces.
    pub order: usize,
    pub body: BezPath,
    pub extrusion: BezPath,
    pub outline: BezPath,
    /// Glyphs that bring their own colours.
    pub pictures: Vec<(Arc<Texture>, Rect)>,
    /// Around all of the above.
    pub reach: Rect,
    /// Half way along its advance, and half way up a capital.
    pub center: Point,
    /// Its line, from cap height to baseline.
    pub line: Rect,
    /// Moves it from the straight line onto the arch.
    pub arch: Affine,
}

pub struct Typesetter {
    fonts: Fonts,
    glyphs: Glyphs,
    fitted: Cache<Arc<Fitted>>,
}

impl Typesetter {
    pub fn new(pack: &PackData) -> Self {
        let mut typesetter = Self {
            fonts: Fonts::new(pack),
            glyphs: Glyphs::default(),
            fitted: Cache::new(LETTERS_KEPT, |fitted| fitted.letters.len() + 1),
        };
        for font in pack.fonts.keys() {
            typesetter.prepare(&TextStyle::plain(font.as_str().into(), EM, 100.0 * EM));
        }
        typesetter
    }

    /// Makes a font's shaping tables and its digits, which would otherwise slow a first frame.
    fn prepare(&mut self, style: &TextStyle) {
        // Digits alone are shaped by another plan than digits among letters.
        for sample in ["0123456789", "A"] {
            if self.fonts.has_all(sample) {
                self.set(sample, style);
            }
        }
    }

    pub fn set(&mut self, text: &str, style: &TextStyle) -> Arc<Fitted> {
        let reach = |part: Option<(_, f64)>| part.map_or(0.0, |(_, reach)| reach);
        let numbers = [
            style.size,
            style.min_size,
            style.width.min(f64::MAX),
            style.lines.into(),
            style.align[0],
            style.align[1],
            style.tracking,
            style.line_height,
            style.arch,
            reach(style.outline),
            reach(style.extrusion),
        ];
        if !(style.size > 0.0 && style.width > 0.0 && numbers.iter().all(|n| n.is_finite())) {
            return Arc::default();
        }
        let key = Hash::default().text(text).text(&style.font);
        let key = numbers
            .iter()
            .fold(key, |key, number| key.word(number.to_bits()));
        self.fitted.get(key.0, || {
            let lines = fit::fit(&mut self.fonts, text, style);
            Arc::new(letters::arrange(
                &lines,
                style,
                &self.fonts,
                &mut self.glyphs,
            ))
        })
    }
}
