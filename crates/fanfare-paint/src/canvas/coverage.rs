//! Which pixels a path covers. All use of vello's rasteriser is here.

use fanfare_core::display::Style;
use fearless_simd::Level;
use kurbo::{Affine, PathEl};
use vello_common::clip::ClipContext;
use vello_common::geometry::RectU16;
pub use vello_common::peniko::Fill;
use vello_common::strip::{StripFillSegment, visit_strip_fill_segments};
use vello_common::strip_generator::{StripGenerator, StripStorage};
use vello_common::tile::Tile;

use super::Figure;
use super::strokes::Strokes;
use super::traces::{self, Kept, Traces};

/// Pixels are worked on in squares of this side.
pub const TILE: usize = 4;
const _: () = assert!(Tile::WIDTH as usize == TILE && Tile::HEIGHT as usize == TILE);

/// A row of tiles, in pixels.
#[derive(Clone)]
pub struct Run {
    pub left: usize,
    pub right: usize,
    pub top: usize,
    /// Where its coverage starts in the alphas, column by column. `None` is wholly covered.
    pub alphas: Option<usize>,
}

pub struct Coverage {
    generator: StripGenerator,
    strips: StripStorage,
    clips: ClipContext,
    clip_keys: Vec<u64>,
    runs: Vec<Run>,
    strokes: Strokes,
    pub traces: Option<Traces>,
    /// In place of `runs` and the strips' alphas.
    recalled: Option<Kept>,
}

impl Coverage {
    pub fn new(simd: Level) -> Self {
        Self {
            generator: StripGenerator::new(0, 0, simd),
            strips: StripStorage::default(),
            clips: ClipContext::new(),
            clip_keys: Vec::new(),
            runs: Vec::new(),
            strokes: Strokes::default(),
            traces: None,
            recalled: None,
        }
    }

    pub fn reset(&mut self, width: usize, height: usize) {
        self.generator.reset(width as u16, height as u16);
        self.clips.reset();
        self.clip_keys.clear();
    }

    pub fn push_clip(&mut self, figure: &impl Figure, transform: Affine) {
        (self.clip_keys).push(self.key(figure, Style::Fill, transform, [0; 2]));
        let path = figure.path();
        let path = path.as_ref().iter().copied();
        self.clips
            .push_clip_path(path, &mut self.generator, Fill::NonZero, transform, None);
    }

    pub fn pop_clip(&mut self) {
        self.clips.pop_clip();
        self.clip_keys.pop();
    }

    pub fn is_clipped(&self) -> bool {
        self.clips.get().is_some()
    }

    fn key(&self, figure: &impl Figure, style: Style, transform: Affine, size: [usize; 2]) -> u64 {
        let clip = self.clip_keys.last().copied().unwrap_or_default();
        traces::key(figure.key().0, style, transform, size, clip)
    }

    /// As `trace`, for a path that may come again.
    pub fn recall(
        &mut self,
        figure: &impl Figure,
        style: Style,
        transform: Affine,
        within: [usize; 2],
    ) {
        let key = self.key(figure, style, transform, within);
        self.recalled = self.traces.as_mut().and_then(|traces| traces.find(key));
        if self.recalled.is_none() {
            match style {
                Style::Fill => self.trace(figure.path().as_ref(), Fill::NonZero, transform, within),
                Style::FillEvenOdd => {
                    self.trace(figure.path().as_ref(), Fill::EvenOdd, transform, within)
                }
                Style::Stroke(stroke) => {
                    let outline = self.strokes.outline(figure, stroke, transform);
                    self.trace(outline.elements(), Fill::NonZero, transform, within);
                }
            }
            if let Some(traces) = &mut self.traces {
                traces.add(key, &self.runs, &self.strips.alphas);
            }
        }
    }

    /// Finds the runs of a path, inside the clip and a bitmap of whole tiles.
    pub fn trace(&mut self, path: &[PathEl], fill: Fill, transform: Affine, within: [usize; 2]) {
        let (generator, strips) = (&mut self.generator, &mut self.strips);
        let clip = self.clips.get().map(|clip| clip.path);
        let path = path.iter().copied();
        strips.clear();
        generator.generate_filled_path(path, fill, transform, None, strips, clip);

        let run = |tiles: StripFillSegment, alphas| Run {
            left: tiles.x0().into(),
            right: tiles.x1().into(),
            top: tiles.y().into(),
            alphas,
        };
        let [columns, rows] = within.map(|side| (side / TILE) as u16);
        self.runs.clear();
        self.recalled = None;
        visit_strip_fill_segments(
            &strips.strips,
            RectU16::new(0, 0, columns, rows),
            &mut self.runs,
            |runs, edge| runs.push(run(edge.fill, Some(edge.alpha_idx as usize))),
            |runs, inside| runs.push(run(inside, None)),
        );
    }

    pub fn runs(&self) -> &[Run] {
        self.runs_and_alphas().0
    }

    pub fn runs_and_alphas(&self) -> (&[Run], &[u8]) {
        match (&self.traces, &self.recalled) {
            (Some(traces), Some(kept)) => traces.get(kept),
            _ => (&self.runs, &self.strips.alphas),
        }
    }
}
