//! What a viewer sees over one ground: the state of every pixel, for luminance and for red.

use fearless_simd::Simd;

use super::area::Grid;
use super::color::Colors;
use super::history::History;
use super::ledger::Ledger;
use super::prefetch::{AHEAD, prefetch};
use super::swing::{self, Headings, Moves, Reds, Row, SRGB_THRESHOLDS, Thresholds};
use super::{Clock, FaultKind, Options, Transfer, hdr};

#[derive(Clone)]
pub struct Screen {
    luminance: Watch,
    redness: Watch,
    /// At the extremes of redness, and at its first peaks.
    chromas: [Vec<Row<u32>>; 2],
    thresholds: Thresholds,
}

/// One quantity, for each run. It has no runs if it is not looked at.
#[derive(Clone)]
struct Watch {
    /// With the tick at which the run last moved.
    headings: Vec<(Headings, u64)>,
    extremes: Vec<Row<i16>>,
    first_peaks: Vec<Row<i16>>,
    histories: Vec<History>,
    ledger: Ledger,
    second: u8,
}

impl Screen {
    pub fn new(options: &Options, grid: Grid, clock: Clock) -> Self {
        let runs = |kind| grid.runs() * usize::from(options.kind.is_none_or(|only| only == kind));
        let watch = |kind| Watch {
            headings: vec![(Headings::WAITING, 0); runs(kind)],
            extremes: vec![swing::NO_EXTREMES; runs(kind)],
            first_peaks: vec![swing::NO_PEAKS; runs(kind)],
            histories: vec![History::EMPTY; runs(kind)],
            ledger: Ledger::new(kind, options, grid, clock),
            second: clock.second,
        };
        Self {
            luminance: watch(FaultKind::Luminance),
            redness: watch(FaultKind::Red),
            chromas: [(); 2].map(|()| vec![swing::NO_CHROMAS; runs(FaultKind::Red)]),
            thresholds: match options.transfer {
                Transfer::Srgb => SRGB_THRESHOLDS,
                Transfer::Pq | Transfer::Hlg => hdr::THRESHOLDS,
            },
        }
    }

    pub fn ledgers(&self) -> [&Ledger; 2] {
        [&self.luminance.ledger, &self.redness.ledger]
    }

    #[inline(always)]
    pub fn show<S: Simd>(&mut self, simd: S, run: usize, colors: &Colors, tick: u64) {
        if !self.luminance.headings.is_empty() {
            self.follow_luminance(simd, run, colors, tick);
        }
        if !self.redness.headings.is_empty() {
            self.follow_redness(simd, run, colors, tick);
        }
    }

    #[inline(always)]
    fn follow_luminance<S: Simd>(&mut self, simd: S, run: usize, colors: &Colors, tick: u64) {
        let watch = &mut self.luminance;
        if watch.foresee(simd, run).is_some_and(|it| it.waiting != 0) {
            prefetch(simd, watch.first_peaks.get(run + AHEAD));
        }
        let levels = [&mut watch.extremes[run], &mut watch.first_peaks[run]];
        let headings = &mut watch.headings[run].0;
        let moves = headings.follow_luminance(simd, &colors.luminance, self.thresholds, levels);
        watch.record(simd, run, moves, tick);
    }

    #[inline(always)]
    fn follow_redness<S: Simd>(&mut self, simd: S, run: usize, colors: &Colors, tick: u64) {
        let (watch, [at_extremes, at_first_peaks]) = (&mut self.redness, &mut self.chromas);
        if watch.foresee(simd, run).is_some_and(|it| it.reddened != 0) {
            prefetch(simd, watch.first_peaks.get(run + AHEAD));
            prefetch(simd, at_first_peaks.get(run + AHEAD));
        }
        let extremes = Reds {
            levels: &mut watch.extremes[run],
            chromas: &mut at_extremes[run],
        };
        let first_peaks = Reds {
            levels: &mut watch.first_peaks[run],
            chromas: &mut at_first_peaks[run],
        };
        let headings = &mut watch.headings[run].0;
        if let Some(moves) = headings.follow_redness(simd, colors, [extremes, first_peaks]) {
            prefetch(simd, at_extremes.get(run + AHEAD));
            watch.record(simd, run, moves, tick);
        }
    }

    pub fn drop_unfinished(&mut self, ticks: usize) {
        self.luminance.ledger.marks.drop_unfinished(ticks);
        self.redness.ledger.marks.drop_unfinished(ticks);
    }

    pub fn end_tick(&mut self, tick: u64) {
        self.luminance.ledger.end_tick(tick);
        self.redness.ledger.end_tick(tick);
    }
}

impl Watch {
    /// Asks for what a later run is sure to need, and returns its headings.
    #[inline(always)]
    fn foresee<S: Simd>(&self, simd: S, run: usize) -> Option<&Headings> {
        prefetch(simd, self.headings.get(run + 2 * AHEAD));
        prefetch(simd, self.extremes.get(run + AHEAD));
        self.headings.get(run + AHEAD).map(|(headings, _)| headings)
    }

    #[inline(always)]
    fn record<S: Simd>(&mut self, simd: S, run: usize, moves: Moves, tick: u64) {
        if moves.went_on | moves.turned == 0 {
            return;
        }
        prefetch(simd, self.histories.get(run + AHEAD));
        let (Headings { rising, .. }, last_moved) = &mut self.headings[run];
        let elapsed = (tick - std::mem::replace(last_moved, tick)).min(u8::MAX.into()) as u8;
        let (flashing, ages) = self.histories[run].record(simd, moves, elapsed, self.second);
        let flashes = [flashing & *rising, flashing & !*rising];
        self.ledger.marks.mark(run, moves, flashes, ages);
    }
}
