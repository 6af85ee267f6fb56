//! Paints a playback's frames and finds their flashes: small at first, and at full size where in doubt.

use std::ops::Range;

use fanfare_core::frame::display_list;
use fanfare_core::hash::Hash;
use fanfare_paint::inspect::{self, Fidelity};
use kurbo::Rect;

use super::{Context, FPS, FrameSummary, Viewing, time_of};
use crate::HeatMap;
use crate::flash::{Analyzer, Edges, Fault, FaultKind, Ground, Options};

/// A small frame blurs thin lines, which moves their flashing area either way. Between these
/// shares of the limit, it settles nothing.
const DOUBT: Range<f64> = 0.6..2.0;
const SHRINK: u32 = 4;
const GROUNDS: [Ground; 2] = [Ground::Black, Ground::White];
/// The frames before a doubt that hold its seven transitions, and those after that end the last.
const MARGINS: [usize; 2] = [80, 15];
/// The frames of the slowest loop that could flash.
const SLOWEST_CYCLE: usize = FPS as usize / 3;

pub struct FlashSearch<'a> {
    pub cx: &'a Context<'a>,
    pub viewing: &'a Viewing,
    pub summaries: &'a [FrameSummary],
    pub size: [u32; 2],
    /// Whether a moment is fired again and again, to the last frame.
    pub is_repeating: bool,
}

/// A fault in the stage's units and the playback's time, and the frame at which it starts.
pub struct FoundFlash {
    pub fault: Fault,
    pub frame: usize,
    pub heat_map: Option<HeatMap>,
}

/// What to look at.
struct Part {
    frames: Range<usize>,
    area: Edges,
    /// Whether to judge over each of `GROUNDS`.
    grounds: [bool; 2],
    /// The one kind of flash to look for, in place of both.
    kind: Option<FaultKind>,
}

impl Part {
    fn joined(&self, other: &Self) -> Self {
        Self {
            frames: self.frames.start.min(other.frames.start)
                ..self.frames.end.max(other.frames.end),
            area: self.area.with(Some(other.area)),
            grounds: [0, 1].map(|it| self.grounds[it] || other.grounds[it]),
            kind: self.kind.filter(|_| self.kind == other.kind),
        }
    }

    /// How many pixels it takes to look.
    fn work(&self) -> u64 {
        let [left, top, right, bottom] = self.area.0;
        ((right - left) * (bottom - top)) as u64 * self.frames.len() as u64
    }
}

/// Joins the parts that are less work together than apart.
fn stretches(mut parts: Vec<Part>) -> Vec<Part> {
    parts.sort_by_key(|part| part.frames.start);
    let mut stretches: Vec<Part> = Vec::new();
    for part in parts {
        match stretches.last_mut() {
            Some(last) if last.joined(&part).work() <= last.work() + part.work() => {
                *last = last.joined(&part);
            }
            _ => stretches.push(part),
        }
    }
    stretches
}

fn frame_at(millis: u64) -> usize {
    ((millis * FPS + 500) / 1000) as usize
}

/// The part of the stage that holds every window which the small one's stand for. It starts on the
/// painter's coarsest tiles, so that it has the pixels of the whole.
fn enlarged(small: Edges, stage: Edges) -> Edges {
    const STEP: usize = 16;
    let [left, top, right, bottom] = small.0.map(|edge| edge * SHRINK as usize);
    let before = |edge: usize| edge.saturating_sub(1) / STEP * STEP;
    let after = |edge: usize, last: usize| (edge + 1).next_multiple_of(STEP).min(last);
    let [.., width, height] = stage.0;
    Edges([
        before(left),
        before(top),
        after(right, width),
        after(bottom, height),
    ])
}

impl FlashSearch<'_> {
    /// Stands for all that the search would see.
    pub fn subject(&self) -> Hash {
        let how = (self.cx.assets.seen.text("flashes")).word(self.size[0].into());
        let digests = self.summaries.iter().map(|it| it.digest.unwrap_or(1));
        digests.fold(how.word(self.cx.checker.is_full_size.into()), Hash::word)
    }

    pub fn flashes(&self) -> Vec<FoundFlash> {
        let stage = Edges([0, 0, self.size[0] as usize, self.size[1] as usize]);
        let all = Part {
            frames: 0..self.summaries.len(),
            area: stage,
            grounds: [true; 2],
            kind: None,
        };
        if self.cx.checker.is_full_size {
            return self.analyse(all, 1, 1.0);
        }
        let is_plain = |FoundFlash { fault, .. }: &FoundFlash| {
            f64::from(fault.pixels) > f64::from(fault.limit) * DOUBT.end
        };
        let suspects = self.analyse(all, SHRINK, DOUBT.start).into_iter();
        let (plain, doubts): (Vec<_>, Vec<_>) = suspects.partition(is_plain);
        if !plain.is_empty() {
            return plain;
        }
        let parts = doubts.iter().flat_map(|doubt| self.parts_of(doubt, stage));
        let whole = |stretch| self.analyse(stretch, 1, 1.0);
        stretches(parts.collect())
            .into_iter()
            .flat_map(whole)
            .collect()
    }

    /// What must be seen at full size to settle a doubt of the first pass.
    fn parts_of(&self, doubt: &FoundFlash, stage: Edges) -> impl Iterator<Item = Part> {
        doubt.fault.spells.iter().map(move |spell| {
            let [first, last] = spell.ticks.map(|tick| tick as usize);
            let end = (last + MARGINS[1]).min(self.summaries.len());
            // A heat map shows the whole stage.
            let reach = spell.reach.filter(|_| doubt.heat_map.is_none());
            Part {
                frames: first.saturating_sub(MARGINS[0])..end,
                area: reach.map_or(stage, |reach| enlarged(reach, stage)),
                grounds: GROUNDS.map(|it| doubt.fault.over.is_none_or(|over| over == it)),
                kind: Some(doubt.fault.kind),
            }
        })
    }

    /// Whether watching stops after this frame while the picture goes on repeating itself. Any flash
    /// in its last cycle has then shown in an earlier one.
    fn stops_in_a_loop(&self, frame: usize) -> bool {
        let next = self.summaries.get(frame + 1);
        let stops = next.map_or(self.is_repeating, |next| next.digest.is_none());
        stops && self.summaries[frame].digest.is_some()
    }

    /// Finds what passes a share of the limit, in frames whose sides are divided by `shrink`.
    fn analyse(&self, part: Part, shrink: u32, share: f64) -> Vec<FoundFlash> {
        const IN_RANGE: &str = "the stage's size suits the painter and the analyzer";
        let (frames, [left, top, right, bottom]) =
            (part.frames, part.area.0.map(|edge| edge as u32));
        let area = Rect::new(left.into(), top.into(), right.into(), bottom.into());
        let size = [right - left, bottom - top];
        let [width, height] = size.map(|side| side / shrink);
        let mut options = Options::new(width, height, FPS as f64);
        (options.shown_at, options.share) = (Some(size), share);
        options.premultiplied = true;
        let ground = match part.grounds {
            [true, true] => None,
            [_, is_white] => Some(GROUNDS[usize::from(is_white)]),
        };
        (options.ground, options.kind) = (ground, part.kind);
        options.heat_map = self.cx.checker.keeps_heat_maps;
        let mut analyzer = Analyzer::new(options).expect(IN_RANGE);
        let (mut viewing, mut painter) = (self.viewing.clone(), self.cx.painter());
        let fidelity = match shrink {
            1 => Fidelity::Exact,
            _ => Fidelity::Draft,
        };
        let mut painted = None;
        for frame in frames.clone() {
            let digest = self.summaries[frame].digest;
            if frame > frames.start && (digest.is_none() || digest == painted) {
                analyzer.repeat();
            } else {
                painted = digest;
                let kept = self.summaries[frame].list.as_ref();
                let list =
                    kept.unwrap_or_else(|| display_list(viewing.seek(time_of(frame as u64))));
                let pixels =
                    inspect::paint_part(&mut painter, list, area, [width, height], fidelity);
                (analyzer.push(pixels.expect(IN_RANGE).premultiplied())).expect(IN_RANGE);
            }
            if self.stops_in_a_loop(frame) {
                analyzer.cut_off(SLOWEST_CYCLE);
            }
        }
        // The first pass saw past the end of a stretch, and doubted nothing in its margin.
        let is_early = frames.end < self.summaries.len();
        analyzer.cut_off(if is_early { MARGINS[1] * 2 / 3 } else { 1 });
        let report = analyzer.finish();
        let heat_map = report.heat_map;
        let on_clock = |millis| time_of((frames.start + frame_at(millis)) as u64).as_millis();
        let locate = |fault: Fault| {
            let frame = frames.start + frame_at(fault.at);
            let scaled_limit = f64::from(Options::WCAG_PIXELS / (shrink * shrink)) * share;
            let factor = (f64::from(fault.limit) / scaled_limit).round() as u32;
            let [x, y, wide, tall] = fault.region.map(|length| length * shrink);
            let fault = Fault {
                at: on_clock(fault.at),
                until: on_clock(fault.until),
                region: [left + x, top + y, wide, tall],
                pixels: fault.pixels * shrink * shrink,
                limit: Options::WCAG_PIXELS * factor,
                over: fault.over.or(ground),
                ..fault
            };
            let heat_map = heat_map.clone();
            FoundFlash {
                fault,
                frame,
                heat_map,
            }
        };
        report.faults.into_iter().map(locate).collect()
    }
}
