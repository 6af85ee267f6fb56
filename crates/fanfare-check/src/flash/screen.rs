//! What a viewer sees over one ground: the state of every pixel, for luminance and for red.

use super::area::{Grid, Limit};
use super::color::Colors;
use super::ledger::Ledger;
use super::swing::{Brightness, History, Moves, Redness};
use super::{Clock, Kind};

#[derive(Clone)]
pub struct Screen {
    brightness: Vec<Brightness>,
    redness: Vec<Redness>,
    /// Luminance, then red.
    histories: [Vec<History>; 2],
    pub ledgers: [Ledger; 2],
    second: u8,
}

impl Screen {
    pub fn new(grid: Grid, limit: Limit, clock: Clock, keeps_heat: bool) -> Self {
        let kinds = [Kind::Luminance, Kind::Red];
        Self {
            brightness: vec![Brightness::UNSEEN; grid.runs()],
            redness: vec![Redness::UNSEEN; grid.runs()],
            histories: kinds.map(|_| vec![History::EMPTY; grid.runs()]),
            ledgers: kinds.map(|kind| Ledger::new(kind, grid, limit, clock, keeps_heat)),
            second: clock.second,
        }
    }

    #[inline(always)]
    pub fn show(&mut self, run: usize, colors: &Colors, tick: u64) {
        let now = tick as u16;
        let mut moves = Moves::NONE;
        let heading = self.brightness[run].follow(&colors.luminance, &mut moves);
        if moves.any() {
            let flashes = self.histories[0][run].record(&moves, heading, now, self.second);
            self.ledgers[0].mark(run, &flashes);
        }
        let heading = self.redness[run].follow(&colors.hue, &mut moves);
        if moves.any() {
            let flashes = self.histories[1][run].record(&moves, heading, now, self.second);
            self.ledgers[1].mark(run, &flashes);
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
