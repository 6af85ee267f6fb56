//! The shapes of one run.

use std::sync::Arc;

use fanfare_core::text::{EM, Metrics, Run};
use kurbo::{Affine, BezPath, Rect, Shape};

use super::fonts::{Fonts, missing};
use super::glyph::{Glyph, Glyphs};
use crate::bitmap::Texture;

#[derive(Default)]
pub struct Outline {
    pub metrics: Metrics,
    pub body: BezPath,
    /// Glyphs that bring their own colours.
    pub pictures: Vec<(Arc<Texture>, Rect)>,
    /// Characters that no font has.
    pub missing: Vec<char>,
    /// Characters that only this machine's fonts have.
    pub borrowed: Vec<char>,
}

impl Outline {
    pub fn new(run: &Run, fonts: &mut Fonts, glyphs: &mut Glyphs) -> Self {
        let layout = fonts.shape(run);
        let mut outline = Self {
            missing: missing(&layout, &run.text),
            ..Self::default()
        };
        for part in layout.lines().flat_map(|line| line.runs()) {
            let axes = part.normalized_coords().iter();
            let variation: Vec<i16> = axes.map(|axis| axis.to_bits()).collect();
            for cluster in part.visual_clusters() {
                let mut pen = outline.metrics.advance;
                outline.metrics.advance += f64::from(cluster.advance());
                let characters = run.text[cluster.text_range()].trim();
                // A font that lacks some kind of space would draw a box for it.
                for glyph in cluster.glyphs().filter(|_| !characters.is_empty()) {
                    let place = Affine::translate((pen + f64::from(glyph.x), glyph.y.into()));
                    outline.add(&glyphs.get(part.font(), &variation, glyph.id), place);
                    pen += f64::from(glyph.advance);
                }
                if !fonts.is_own(part.font()) {
                    let found = characters.chars().filter(|c| !outline.missing.contains(c));
                    outline.borrowed.extend(found);
                }
            }
        }
        let body = (!outline.body.is_empty()).then(|| outline.body.bounding_box());
        let boxes = outline.pictures.iter().map(|(_, frame)| *frame).chain(body);
        outline.metrics.ink = boxes.reduce(|all, one| all.union(one)).unwrap_or_default();
        outline
    }

    fn add(&mut self, glyph: &Glyph, place: Affine) {
        match glyph {
            Glyph::Outline(path) => self.body.extend(path.iter().map(|part| place * part)),
            Glyph::Picture(texture, frame) => {
                let frame = place.pre_scale(EM).transform_rect_bbox(*frame);
                self.pictures.push((texture.clone(), frame));
            }
        }
    }
}
