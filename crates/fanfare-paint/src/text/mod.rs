//! Turns runs of text into shapes. The engine's `text` lays them out.

mod fonts;
mod glyph;
mod graphemes;
mod outline;
mod swell;

use std::sync::Arc;

use fanfare_core::cache::Cache;
use fanfare_core::hash::Hash;
use fanfare_core::pack::PackData;
use fanfare_core::text::{EM, Run};
use kurbo::BezPath;

use fonts::Fonts;
use glyph::Glyphs;
pub use graphemes::graphemes;
pub use outline::Outline;
use swell::Loops;

/// Of the elements of paths, in each cache.
const MOST_KEPT: usize = 1 << 18;

pub struct Typesetter {
    pub fonts: Fonts,
    glyphs: Glyphs,
    outlines: Cache<Arc<Outline>>,
    swollen: Cache<Arc<BezPath>>,
}

impl Typesetter {
    pub fn new(pack: &PackData) -> Self {
        let mut typesetter = Self {
            fonts: Fonts::new(pack),
            glyphs: Glyphs::default(),
            outlines: Cache::new(MOST_KEPT, |run| {
                run.body.elements().len() + 1024 * run.pictures.len() + 16
            }),
            swollen: Cache::new(MOST_KEPT, |path| path.elements().len() + 16),
        };
        let language = pack.locales.first().map_or("en", |locale| &locale.tag);
        for font in pack.fonts.keys() {
            typesetter.prepare(font, language);
        }
        typesetter
    }

    /// Makes a font's shaping tables and its digits, which would otherwise slow a first frame.
    fn prepare(&mut self, font: &str, language: &str) {
        // Digits alone are shaped by another plan than digits among letters.
        for sample in ["0123456789", "A"] {
            if self.fonts.has_all(sample) {
                self.outline(&Run::new(sample, font.into(), language.into(), false));
            }
        }
    }

    pub fn outline(&mut self, run: &Run) -> Arc<Outline> {
        let make = || Arc::new(Outline::new(run, &mut self.fonts, &mut self.glyphs));
        self.outlines.get(run.key, make)
    }

    /// All within `reach` of a run's letters, as they move down by `depth`.
    pub fn swollen(&mut self, run: &Run, reach: f64, depth: f64) -> Arc<BezPath> {
        let outline = self.outline(run);
        let key = Hash(run.key).exact(reach).exact(depth);
        self.swollen.get(key.0, || {
            let mut loops = Loops::new(&outline.body, EM / 1500.0);
            if reach > 0.0 {
                loops = loops.widened(reach);
            }
            Arc::new(loops.dragged(depth).to_path())
        })
    }
}
