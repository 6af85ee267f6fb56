//! Which pixels flashed at each recent tick, and the faults that they add up to.
//!
//! A transition's time is that of its extreme, which is known only in hindsight. So a pixel is
//! marked at each new extreme, the mark is taken back if it goes further, and a tick is judged
//! once it is a second old. A pixel that has rested for that long has ended its transition.

use std::collections::VecDeque;

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::area::{Excess, Grid, Limit, tally};
use super::color::RUN;
use super::prefetch::{AHEAD, prefetch};
use super::swing::Moves;
use super::{Clock, Fault, FaultKind, Options};

/// A pattern that travels has few pixels in step, however many flash. So pixels of any phase count
/// too, against this many times the limit.
const ANY_PHASE_FACTOR: u32 = 3;

/// The pixels that flashed at one tick: rising, then falling.
#[derive(Clone, Default)]
struct Marks {
    /// Empty until something flashes.
    bits: [Vec<u64>; 2],
    counts: [u32; 2],
}

#[derive(Clone)]
pub struct Ledger {
    kind: FaultKind,
    grid: Grid,
    limit: Limit,
    clock: Clock,
    finds_reach: bool,
    /// Newest first: a second that may yet change, the tick to judge, and one cycle before it.
    recent: VecDeque<Marks>,
    /// The pixels whose present transition is marked.
    marked: Vec<u64>,
    /// The pixels that are being judged together.
    gathered: Vec<u64>,
    /// Cleared marks of past ticks, as most ticks of a variable rate have no frame and need none.
    spare: Vec<Vec<u64>>,
    pub faults: Vec<Fault>,
    /// How often each pixel has flashed, when that is wanted.
    pub heat: Option<Vec<u16>>,
}

impl Ledger {
    pub fn new(kind: FaultKind, options: &Options, grid: Grid, clock: Clock) -> Self {
        let ticks = usize::from(clock.second) + 1 + clock.in_cycle;
        Self {
            kind,
            grid,
            limit: options.limit(grid),
            clock,
            finds_reach: options.share < 1.0,
            recent: vec![Marks::default(); ticks].into(),
            marked: vec![0; grid.runs()],
            gathered: Vec::new(),
            spare: Vec::new(),
            faults: Vec::new(),
            heat: options.heat_map.then(|| vec![0; grid.runs() * RUN]),
        }
    }

    /// Takes the pixels of a run that now flash: rising, then falling. `ages` are those of their
    /// previous extremes, which is where any mark of theirs is.
    #[inline(always)]
    pub fn mark<S: Simd>(&mut self, run: usize, moves: Moves, flashes: [u64; 2], ages: u8x64<S>) {
        let marked = self.marked[run];
        let flashing = flashes[0] | flashes[1];
        if marked | flashing == 0 {
            return;
        }
        self.marked[run] = marked & !(moves.went_on | moves.turned) | flashing;
        let mut early = marked & moves.went_on;
        if early != 0 {
            early &= ages.simd_lt(self.clock.second).to_bitmask();
        }
        while early != 0 {
            let age = ages[early.trailing_zeros() as usize];
            let of_that_age = ages.simd_eq(age).to_bitmask() & early;
            self.recent[age.into()].take(ages.simd, run, of_that_age);
            early ^= of_that_age;
        }
        let now = &mut self.recent[0];
        for (heading, flashing) in flashes.into_iter().enumerate() {
            if flashing != 0 {
                if now.bits[heading].is_empty() {
                    let spare = self.spare.pop();
                    now.bits[heading] = spare.unwrap_or_else(|| vec![0; self.grid.runs()]);
                }
                let word = &mut now.bits[heading][run];
                now.counts[heading] += (flashing & !*word).count_ones();
                *word |= flashing;
            }
        }
    }

    /// How many pixels have flashed at the present tick.
    pub fn flashing_now(&self) -> u32 {
        self.recent[0].counts.iter().sum()
    }

    /// Ends the present tick, and judges the one that came a second before it.
    pub fn end_tick(&mut self, tick: u64) {
        if let Some(judged) = tick.checked_sub(self.clock.second.into()) {
            self.judge(judged, 0);
            self.judge(judged, 1);
        }
        self.recent.rotate_right(1);
        let oldest = &mut self.recent[0];
        for (bits, count) in oldest.bits.iter_mut().zip(&mut oldest.counts) {
            if std::mem::take(count) > 0 {
                bits.fill(0);
            }
            if !bits.is_empty() {
                self.spare.push(std::mem::take(bits));
            }
        }
    }

    fn judge(&mut self, tick: u64, heading: usize) {
        let judged = &self.recent[self.clock.second.into()];
        if judged.counts[heading] == 0 {
            return;
        }
        if let Some(heat) = &mut self.heat {
            tally(heat, &judged.bits[heading], u16::saturating_add);
        }
        let any_phase = Limit {
            pixels: self.limit.pixels.saturating_mul(ANY_PHASE_FACTOR),
            ..self.limit
        };
        let rules = [
            (self.clock.in_step, self.limit),
            (self.clock.in_cycle, any_phase),
        ];
        for (ticks, limit) in rules {
            if let Some(excess) = self.excess(heading, ticks, limit) {
                self.note(tick, excess, limit);
                if !self.finds_reach {
                    return;
                }
            }
        }
    }

    /// Adds to the present fault, or begins one.
    fn note(&mut self, tick: u64, excess: Excess, limit: Limit) {
        let at = self.clock.milliseconds(tick);
        if self.faults.last().is_none_or(|last| at > last.until + 1000) {
            self.faults.push(Fault {
                kind: self.kind,
                at,
                until: at,
                region: [0; 4],
                pixels: 0,
                limit: limit.pixels,
                over: None,
                reach: None,
            });
        }
        if let Some(fault) = self.faults.last_mut() {
            fault.until = at;
            let share = |pixels: u32, limit: u32| f64::from(pixels) / f64::from(limit.max(1));
            if share(excess.pixels, limit.pixels) > share(fault.pixels, fault.limit) {
                (fault.pixels, fault.limit) = (excess.pixels, limit.pixels);
                fault.region = limit.region(excess, &self.gathered, self.grid);
            }
            if self.finds_reach {
                fault.reach = limit.reach(&self.gathered, self.grid, fault.reach);
            }
        }
    }

    /// Gathers what flashed at the tick to judge, and at so many before it.
    fn excess(&mut self, heading: usize, ticks_before: usize, limit: Limit) -> Option<Excess> {
        let judged = usize::from(self.clock.second);
        let group = self.recent.range(judged..=judged + ticks_before);
        let at_most: u64 = (group.clone().map(|marks| u64::from(marks.counts[heading]))).sum();
        if at_most <= limit.pixels.into() {
            return None;
        }
        self.gathered.clone_from(&self.recent[judged].bits[heading]);
        for marks in group.skip(1).filter(|marks| marks.counts[heading] > 0) {
            for (all, word) in self.gathered.iter_mut().zip(&marks.bits[heading]) {
                *all |= word;
            }
        }
        limit.excess(&self.gathered, self.grid)
    }
}

impl Marks {
    /// Unmarks some pixels of a run.
    #[inline(always)]
    fn take<S: Simd>(&mut self, simd: S, run: usize, pixels: u64) {
        for (bits, count) in self.bits.iter_mut().zip(&mut self.counts) {
            if *count > 0 {
                // The runs that follow tend to have marks of the same ages.
                prefetch(simd, bits.get(run + 4 * AHEAD));
                let found = bits[run] & pixels;
                bits[run] ^= found;
                *count -= found.count_ones();
            }
        }
    }
}
