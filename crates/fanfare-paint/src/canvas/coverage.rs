//! Which pixels a path covers. All use of vello's rasteriser is here.

use std::sync::Arc;

use fanfare_core::display::{Stroke, Style};
use fearless_simd::Level;
use kurbo::{Affine, Cap, Join, PathEl};
use vello_common::clip::ClipContext;
use vello_common::geometry::RectU16;
use vello_common::peniko::Fill;
use vello_common::strip::{StripFillSegment, visit_strip_fill_segments};
use vello_common::strip_generator::{StripGenerator, StripStorage};
use vello_common::tile::Tile;

use super::traces::{self, Traces};

/// Pixels are worked on in squares of this side.
pub const TILE: usize = 4;
const _: () = assert!(Tile::WIDTH as usize == TILE && Tile::HEIGHT as usize == TILE);

/// A row of tiles, in pixels.
#[derive(Clone)]
pub struct Run {
    pub left: usize,
    pub right: usize,
    pub top: usize,
    /// Where its coverage starts in `Coverage::alphas`, column by column. `None` is wholly covered.
    pub alphas: Option<usize>,
}

pub struct Trace {
    pub runs: Vec<Run>,
    pub alphas: Vec<u8>,
}

pub struct Coverage {
    generator: StripGenerator,
    strips: StripStorage,
    clips: ClipContext,
    clip_keys: Vec<u64>,
    runs: Vec<Run>,
    pub traces: Option<Traces>,
    /// In place of `runs` and the strips' alphas.
    recalled: Option<Arc<Trace>>,
}

impl Coverage {
    pub fn new(simd: Level) -> Self {
        Self {
            generator: StripGenerator::new(0, 0, simd),
            strips: StripStorage::default(),
            clips: ClipContext::new(),
            clip_keys: Vec::new(),
            runs: Vec::new(),
            traces: None,
            recalled: None,
        }
    }

    pub fn reset(&mut self, width: usize, height: usize) {
        self.generator.reset(width as u16, height as u16);
        self.clips.reset();
        self.clip_keys.clear();
    }

    pub fn push_clip(&mut self, path: &[PathEl], transform: Affine) {
        (self.clip_keys).push(self.key(path, Style::Fill, transform, [0; 2]));
        let path = path.iter().copied();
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

    fn key(&self, path: &[PathEl], style: Style, transform: Affine, size: [usize; 2]) -> u64 {
        let clip = self.clip_keys.last().copied().unwrap_or_default();
        traces::key(path, style, transform, size, clip)
    }

    /// As `trace`, for a path that may come again.
    pub fn recall(&mut self, path: &[PathEl], style: Style, transform: Affine, within: [usize; 2]) {
        let Some(mut traces) = self.traces.take() else {
            return self.trace(path, style, transform, within);
        };
        self.recalled = Some(traces.get(self.key(path, style, transform, within), || {
            self.trace(path, style, transform, within);
            let (runs, alphas) = (self.runs.clone(), self.strips.alphas.clone());
            Arc::new(Trace { runs, alphas })
        }));
        self.traces = Some(traces);
    }

    /// Finds the runs of a path, inside the clip and a bitmap of whole tiles.
    pub fn trace(&mut self, path: &[PathEl], style: Style, transform: Affine, within: [usize; 2]) {
        let (generator, strips) = (&mut self.generator, &mut self.strips);
        let clip = self.clips.get().map(|clip| clip.path);
        let path = path.iter().copied();
        strips.clear();
        match style {
            Style::Fill => {
                generator.generate_filled_path(path, Fill::NonZero, transform, None, strips, clip);
            }
            Style::FillEvenOdd => {
                generator.generate_filled_path(path, Fill::EvenOdd, transform, None, strips, clip);
            }
            Style::Stroke(stroke) => {
                generator.generate_stroked_path(path, &pen(stroke), transform, None, strips, clip);
            }
        }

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
        (self.recalled.as_ref()).map_or(&self.runs, |trace| &trace.runs)
    }

    pub fn alphas(&self) -> &[u8] {
        (self.recalled.as_ref()).map_or(&self.strips.alphas, |trace| &trace.alphas)
    }
}

fn pen(stroke: Stroke) -> kurbo::Stroke {
    let caps = if stroke.round_caps {
        Cap::Round
    } else {
        Cap::Butt
    };
    let join = if stroke.round_joins {
        Join::Round
    } else {
        Join::Miter
    };
    let pen = kurbo::Stroke::new(stroke.width)
        .with_caps(caps)
        .with_join(join)
        .with_miter_limit(4.0);
    match stroke.dash {
        Some([on, off, offset]) => pen.with_dashes(offset.rem_euclid(on + off), [on, off]),
        None => pen,
    }
}
