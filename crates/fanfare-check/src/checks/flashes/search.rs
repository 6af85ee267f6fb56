//! Paints a playback's frames and finds their flashes: small at first, and whole where in doubt.

use std::ops::Range;

use fanfare_core::hash::Hash;

use super::{Context, FPS, FrameSummary, Viewing, time_of};
use crate::HeatMap;
use crate::flash::{Analyzer, Fault, Options};

/// A small frame blurs thin lines, which moves their flashing area either way. Between these
/// shares of the limit, it settles nothing.
const DOUBT: Range<f64> = 0.6..2.0;
const SHRINK: u32 = 4;
/// The frames before a doubt that hold its seven transitions, and those after that end the last.
const MARGINS: [usize; 2] = [100, 15];

pub struct FlashSearch<'a> {
    pub cx: &'a Context<'a>,
    pub viewing: &'a Viewing,
    pub summaries: &'a [FrameSummary],
    pub size: [u32; 2],
}

/// A fault in the stage's units and the playback's time, and the frame at which it starts.
pub struct FoundFlash {
    pub fault: Fault,
    pub frame: usize,
    pub heat_map: Option<HeatMap>,
}

fn frame_at(millis: u64) -> usize {
    ((millis * FPS + 500) / 1000) as usize
}

impl FlashSearch<'_> {
    /// Stands for all that the search would see.
    pub fn subject(&self) -> Hash {
        let how = (self.cx.assets.seen.text("flashes")).word(self.size[0].into());
        let digests = self.summaries.iter().map(|it| it.digest.unwrap_or(1));
        digests.fold(how.word(self.cx.checker.is_full_size.into()), Hash::word)
    }

    pub fn flashes(&self) -> Vec<FoundFlash> {
        let all = 0..self.summaries.len();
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
        let mut stretches: Vec<Range<usize>> = Vec::new();
        for doubt in doubts {
            let start = doubt.frame.saturating_sub(MARGINS[0]);
            let end = (frame_at(doubt.fault.until) + MARGINS[1]).min(self.summaries.len());
            match stretches.last_mut() {
                Some(last) if start <= last.end => last.end = last.end.max(end),
                _ => stretches.push(start..end),
            }
        }
        let whole = |stretch| self.analyse(stretch, 1, 1.0);
        stretches.into_iter().flat_map(whole).collect()
    }

    /// Finds what passes a share of the limit, in frames whose sides are divided by `shrink`.
    fn analyse(&self, frames: Range<usize>, shrink: u32, share: f64) -> Vec<FoundFlash> {
        const IN_RANGE: &str = "the stage's size suits the painter and the analyzer";
        let [width, height] = self.size.map(|side| side / shrink);
        let mut options = Options::new(width, height, FPS as f64);
        (options.shown_at, options.share) = (Some(self.size), share);
        options.premultiplied = true;
        options.heat_map = self.cx.checker.keeps_heat_maps;
        let mut analyzer = Analyzer::new(options).expect(IN_RANGE);
        let (mut viewing, mut painter) = (self.viewing.clone(), self.cx.painter());
        let mut painted = None;
        for frame in frames.clone() {
            let digest = self.summaries[frame].digest;
            if frame > frames.start && (digest.is_none() || digest == painted) {
                analyzer.repeat();
                continue;
            }
            painted = digest;
            let pixels = painter.paint(viewing.seek(time_of(frame as u64)), width, height);
            (analyzer.push(pixels.expect(IN_RANGE).premultiplied())).expect(IN_RANGE);
        }
        let report = analyzer.finish();
        let heat_map = report.heat_map;
        let on_clock = |millis| time_of((frames.start + frame_at(millis)) as u64).as_millis();
        let locate = |fault: Fault| {
            let frame = frames.start + frame_at(fault.at);
            // Where watching stops, a transition that is under way only seems to end.
            self.summaries[..frames.end].get(frame + 1)?.digest?;
            let scaled_limit = f64::from(Options::WCAG_PIXELS / (shrink * shrink)) * share;
            let factor = (f64::from(fault.limit) / scaled_limit).round() as u32;
            let fault = Fault {
                at: on_clock(fault.at),
                until: on_clock(fault.until),
                region: fault.region.map(|length| length * shrink),
                pixels: fault.pixels * shrink * shrink,
                limit: Options::WCAG_PIXELS * factor,
                ..fault
            };
            let heat_map = heat_map.clone();
            Some(FoundFlash {
                fault,
                frame,
                heat_map,
            })
        };
        report.faults.into_iter().filter_map(locate).collect()
    }
}
