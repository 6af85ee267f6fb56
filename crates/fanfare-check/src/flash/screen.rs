//! What a viewer sees over one ground: the state of every pixel, for luminance and for red.

use fearless_simd::Simd;

use super::area::Grid;
use super::color::Colors;
use super::ledger::Ledger;
use super::prefetch::{AHEAD, prefetch};
use super::swing::{Extremes, Headings, SRGB_THRESHOLDS, Thresholds, TransitionTimes};
use super::{Clock, FaultKind, Options, Transfer, hdr};

#[derive(Clone)]
pub struct Screen {
    luminance: Vec<Extremes<i16>>,
    redness: Vec<Extremes<i16>>,
    /// At the extremes of redness.
    chroma: Vec<Extremes<u32>>,
    /// Luminance, then red.
    headings: Vec<[Headings; 2]>,
    histories: [Vec<TransitionTimes>; 2],
    pub ledgers: [Ledger; 2],
    thresholds: Thresholds,
    second: u8,
}

impl Screen {
    pub fn new(options: &Options, grid: Grid, clock: Clock) -> Self {
        let kinds = [FaultKind::Luminance, FaultKind::Red];
        Self {
            luminance: vec![Extremes::<i16>::UNSEEN; grid.runs()],
            redness: vec![Extremes::<i16>::UNSEEN; grid.runs()],
            chroma: vec![Extremes::<u32>::UNSEEN; grid.runs()],
            headings: vec![Default::default(); grid.runs()],
            histories: kinds.map(|_| vec![TransitionTimes::EMPTY; grid.runs()]),
            ledgers: kinds.map(|kind| Ledger::new(kind, options, grid, clock)),
            thresholds: match options.transfer {
                Transfer::Srgb => SRGB_THRESHOLDS,
                Transfer::Pq | Transfer::Hlg => hdr::THRESHOLDS,
            },
            second: clock.second,
        }
    }

    #[inline(always)]
    pub fn show<S: Simd>(&mut self, simd: S, run: usize, colors: &Colors, tick: u64) {
        prefetch(simd, self.luminance.get(run + AHEAD));
        prefetch(simd, self.redness.get(run + AHEAD));
        let [of_luminance, of_red] = &mut self.headings[run];
        let (luminance, redness) = (&mut self.luminance[run], &mut self.redness[run]);
        let moves = [
            luminance.follow_luminance(simd, &colors.luminance, self.thresholds, of_luminance),
            redness.follow_redness(simd, colors, &mut self.chroma[run..], of_red),
        ];
        for (kind, moves) in moves.into_iter().enumerate() {
            if moves.went_on | moves.turned != 0 {
                prefetch(simd, self.histories[kind].get(run + AHEAD));
                let history = &mut self.histories[kind][run];
                let (flashing, ages) = history.record(simd, moves, tick as u16, self.second);
                let Headings { rising, falling } = self.headings[run][kind];
                let flashes = [flashing & rising, flashing & falling];
                self.ledgers[kind].mark(run, moves, flashes, ages);
            }
        }
    }

    pub fn end_tick(&mut self, tick: u64) {
        for ledger in &mut self.ledgers {
            ledger.end_tick(tick);
        }
        if tick as u16 % 0x8000 == 0x7fff {
            for history in self.histories.iter_mut().flatten() {
                history.age(tick as u16);
            }
        }
    }
}
