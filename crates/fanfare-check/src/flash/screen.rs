//! What a viewer sees over one ground: the state of every pixel, for luminance and for red.

use fearless_simd::Simd;

use super::area::Grid;
use super::color::Colors;
use super::ledger::Ledger;
use super::prefetch::{AHEAD, prefetch};
use super::swing::{Brightness, Headings, Redness, SRGB_THRESHOLDS, Thresholds, TransitionTimes};
use super::{Clock, FaultKind, Options, Transfer, hdr};

#[derive(Clone)]
pub struct Screen {
    brightness: Vec<Brightness>,
    redness: Vec<Redness>,
    /// Luminance, then red.
    headings: Vec<[Headings; 2]>,
    histories: [Vec<TransitionTimes>; 2],
    pub ledgers: [Ledger; 2],
    thresholds: Thresholds,
    second: u8,
}

impl Screen {
    pub fn new(options: &Options, grid: Grid, clock: Clock) -> Self {
        let (limit, keeps_heat) = (options.limit(grid), options.heat_map);
        let kinds = [FaultKind::Luminance, FaultKind::Red];
        Self {
            brightness: vec![Brightness::UNSEEN; grid.runs()],
            redness: vec![Redness::UNSEEN; grid.runs()],
            headings: vec![Default::default(); grid.runs()],
            histories: kinds.map(|_| vec![TransitionTimes::EMPTY; grid.runs()]),
            ledgers: kinds.map(|kind| Ledger::new(kind, grid, limit, clock, keeps_heat)),
            thresholds: match options.transfer {
                Transfer::Srgb => SRGB_THRESHOLDS,
                Transfer::Pq | Transfer::Hlg => hdr::THRESHOLDS,
            },
            second: clock.second,
        }
    }

    #[inline(always)]
    pub fn show<S: Simd>(&mut self, simd: S, run: usize, colors: &Colors, tick: u64) {
        prefetch(simd, self.brightness.get(run + AHEAD));
        prefetch(simd, self.redness.get(run + AHEAD));
        let [of_luminance, of_red] = &mut self.headings[run];
        let moves = [
            self.brightness[run].follow(simd, &colors.luminance, self.thresholds, of_luminance),
            self.redness[run].follow(simd, &colors.hue, of_red),
        ];
        for (kind, moves) in moves.into_iter().enumerate() {
            if moves.went_on | moves.turned != 0 {
                prefetch(simd, self.histories[kind].get(run + AHEAD));
                let history = &mut self.histories[kind][run];
                let flashing = history.record(simd, moves, tick as u16, self.second);
                let Headings { rising, falling } = self.headings[run][kind];
                self.ledgers[kind].mark(run, moves, [flashing & rising, flashing & falling]);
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
