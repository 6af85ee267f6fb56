//! Which pixels flashed at each recent tick.
//!
//! A transition's time is that of its extreme, which is known only in hindsight. So a pixel is
//! marked at each new extreme, and the mark is taken back if it goes further within a second.
//!
//! Finding each such mark at once would miss the cache for every one. They are noted, and then taken
//! back together, in one band of the picture at each tick.

use std::collections::VecDeque;
use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::Clock;
use super::prefetch::prefetch;
use super::swing::Moves;

/// A bit for each pixel. It is empty until one is set.
type Plane = Vec<u64>;

#[derive(Clone, Default)]
pub struct Tick {
    /// The pixels that flashed: rising, then falling.
    pub flashed: [Plane; 2],
    /// How many those are, once the tick is final.
    pub counts: [u32; 2],
    /// The pixels whose latest mark before this tick has yet to be taken back.
    undone: Plane,
}

#[derive(Clone)]
pub struct Marks {
    second: u8,
    bands: usize,
    /// Newest first: those that may yet change, and then a cycle and one that are final.
    recent: VecDeque<Tick>,
    /// The pixels whose present transition is marked.
    marked: Plane,
    /// How many more ticks must end before all that is undone has been taken back.
    sweeps_due: usize,
    /// Cleared planes of past ticks, as most ticks of a variable rate have no frame and need none.
    spare: Vec<Plane>,
}

impl Marks {
    pub fn new(runs: usize, clock: Clock) -> Self {
        let bands = usize::from(clock.second).div_ceil(4);
        let ticks = usize::from(clock.second) + bands + 1 + clock.in_cycle;
        Self {
            second: clock.second,
            bands,
            recent: vec![Tick::default(); ticks].into(),
            marked: vec![0; runs],
            sweeps_due: 0,
            spare: Vec::new(),
        }
    }

    /// How many ticks after its own a tick is final.
    pub fn delay(&self) -> usize {
        usize::from(self.second) + self.bands
    }

    /// The newest tick that is final, and then so many before it.
    pub fn settled(&self, ticks_before: usize) -> impl Iterator<Item = &Tick> + Clone {
        self.recent
            .range(self.delay()..=self.delay() + ticks_before)
    }

    /// How many pixels have flashed at the present tick.
    pub fn flashing_now(&self) -> u32 {
        self.recent[0].flashed.iter().map(|it| count(it)).sum()
    }

    /// Takes the pixels of a run that now flash: rising, then falling. `ages` are those of their
    /// previous extremes, which is where any mark of theirs is.
    #[inline(always)]
    pub fn mark<S: Simd>(&mut self, run: usize, moves: Moves, flashes: [u64; 2], ages: u8x64<S>) {
        let (marked, runs) = (self.marked[run], self.marked.len());
        let flashing = flashes[0] | flashes[1];
        if marked | flashing == 0 {
            return;
        }
        self.marked[run] = marked & !(moves.went_on | moves.turned) | flashing;
        let early = marked & moves.went_on & ages.simd_lt(self.second).to_bitmask();
        let of_this_tick = early & ages.simd_eq(0).to_bitmask();
        let now = &mut self.recent[0];
        if now.undone.is_empty() {
            let [rising, falling] = &mut now.flashed;
            for plane in [rising, falling, &mut now.undone] {
                *plane = self.spare.pop().unwrap_or_else(|| vec![0; runs]);
            }
            self.sweeps_due = self.bands;
        }
        if run.is_multiple_of(8) {
            for plane in [&now.flashed[0], &now.flashed[1], &now.undone, &self.marked] {
                prefetch(ages.simd, plane.get(run + 16));
            }
        }
        now.undone[run] |= early ^ of_this_tick;
        for (plane, flashing) in now.flashed.iter_mut().zip(flashes) {
            plane[run] = plane[run] & !of_this_tick | flashing;
        }
    }

    /// Takes back the marks, at so many of the latest ticks, of transitions that could yet go on.
    pub fn drop_unfinished(&mut self, ticks: usize) {
        for tick in self.recent.range_mut(..ticks) {
            for plane in &mut tick.flashed {
                for (marked, flashed) in self.marked.iter_mut().zip(plane) {
                    let found = *marked & *flashed;
                    (*marked, *flashed) = (*marked ^ found, *flashed ^ found);
                }
            }
        }
    }

    /// Makes one more tick final.
    pub fn end_tick(&mut self, tick: u64) {
        if self.sweeps_due > 0 {
            self.sweeps_due -= 1;
            let band = (tick % self.bands as u64) as usize;
            let edge = |band: usize| band * self.marked.len() / self.bands;
            self.take_back(edge(band)..edge(band + 1));
        }
        let (swept, last) = (self.bands - 1, self.delay());
        let undone = std::mem::take(&mut self.recent[swept].undone);
        self.spare.extend((!undone.is_empty()).then_some(undone));
        let last = &mut self.recent[last];
        last.counts = last.flashed.each_ref().map(|plane| count(plane));
    }

    pub fn begin_tick(&mut self) {
        self.recent.rotate_right(1);
        let oldest = std::mem::take(&mut self.recent[0]);
        for (mut plane, count) in oldest.flashed.into_iter().zip(oldest.counts) {
            if count > 0 {
                plane.fill(0);
            }
            self.spare.extend((!plane.is_empty()).then_some(plane));
        }
    }

    /// Going back in time, a pixel that is undone loses the first mark that it meets.
    fn take_back(&mut self, band: Range<usize>) {
        let mut sought = vec![0_u64; band.len()];
        for (age, tick) in self.recent.iter_mut().enumerate() {
            if sought.iter().any(|pixels| *pixels != 0) {
                let planes = tick.flashed.each_mut().map(|it| it.get_mut(band.clone()));
                if let [Some(rising), Some(falling)] = planes {
                    for ((sought, rising), falling) in sought.iter_mut().zip(rising).zip(falling) {
                        let found = *sought & (*rising | *falling);
                        *sought ^= found;
                        *rising &= !found;
                        *falling &= !found;
                    }
                }
            } else if age >= self.bands {
                return;
            }
            let undone = tick.undone.get_mut(band.clone()).unwrap_or_default();
            for (sought, undone) in sought.iter_mut().zip(undone) {
                *sought |= std::mem::take(undone);
            }
        }
    }
}

/// How many bits are set.
pub fn count(bits: &[u64]) -> u32 {
    // Only the dispatch gives it the processor's own instruction.
    fearless_simd::dispatch!(fearless_simd::Level::new(), _simd => {
        let mut count = 0;
        for word in bits {
            count += word.count_ones();
        }
        count
    })
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::super::Options;
    use super::*;

    #[test]
    fn marks_end_as_if_each_were_taken_back_at_once() {
        const RUNS: usize = 5;
        const TICKS: usize = 150;
        let clock = Options::new(1, 1, 12.0).clock().unwrap();
        let mut random = fastrand::Rng::with_seed(5);
        let mut marks = Marks::new(RUNS, clock);
        let mut expected = vec![[0_u64; RUNS]; TICKS];
        // When each pixel last moved, and whether it flashed.
        let mut latest = [[(0, false); 64]; RUNS];
        let mut compared = 0;
        for tick in 0..TICKS {
            for run in (0..random.usize(..3)).flat_map(|_| 0..RUNS) {
                let moved = (0..=run).fold(u64::MAX, |all, _| all & random.u64(..));
                let (turned, flashing) = (moved & random.u64(..), moved & random.u64(..));
                let went_on = moved ^ turned;
                let ages = latest[run].map(|(then, _)| (tick - then) as u8);
                dispatch!(Level::new(), simd => {
                    let ages = u8x64::from_slice(simd, &ages);
                    marks.mark(run, Moves { went_on, turned }, [flashing, 0], ages);
                });
                for (lane, (then, flashed)) in latest[run].iter_mut().enumerate() {
                    let bit = 1 << lane;
                    if *flashed && went_on & bit != 0 && ages[lane] < clock.second {
                        expected[*then][run] &= !bit;
                    }
                    if moved & bit != 0 {
                        (*then, *flashed) = (tick, flashing & bit != 0);
                    }
                }
                expected[tick][run] |= flashing;
            }
            marks.end_tick(tick as u64);
            if let Some(settled) = tick.checked_sub(marks.delay()) {
                let mut found = marks.settled(0).next().unwrap().flashed[0].clone();
                found.resize(RUNS, 0);
                assert_eq!(found, expected[settled], "tick {settled}");
                compared += count(&found);
            }
            marks.begin_tick();
        }
        assert!(compared > 1000);
    }
}
