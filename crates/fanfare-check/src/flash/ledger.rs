//! The faults that marks add up to. A tick is judged once it is final.

use super::area::{Excess, Grid, Limit, Verdict, tally};
use super::color::RUN;
use super::marks::Marks;
use super::report::Spell;
use super::{Clock, Fault, FaultKind, Options};

/// A pattern that travels has few pixels in step, however many flash. So pixels of any phase count
/// too, against this many times the limit.
const ANY_PHASE_FACTOR: u32 = 3;

#[derive(Clone)]
pub struct Ledger {
    kind: FaultKind,
    grid: Grid,
    limit: Limit,
    clock: Clock,
    finds_reach: bool,
    pub marks: Marks,
    /// For each heading and each rule, the most pixels that a window can now have.
    ceilings: [[u32; 2]; 2],
    /// The pixels that are being judged together.
    gathered: Vec<u64>,
    pub faults: Vec<Fault>,
    /// How often each pixel has flashed, when that is wanted.
    pub heat: Option<Vec<u16>>,
}

impl Ledger {
    pub fn new(kind: FaultKind, options: &Options, grid: Grid, clock: Clock) -> Self {
        Self {
            kind,
            grid,
            limit: options.limit(grid),
            clock,
            finds_reach: options.share < 1.0,
            marks: Marks::new(grid.runs(), clock),
            ceilings: [[0; 2]; 2],
            gathered: Vec::new(),
            faults: Vec::new(),
            heat: options.heat_map.then(|| vec![0; grid.runs() * RUN]),
        }
    }

    /// Ends the present tick, and judges the one that is now final.
    pub fn end_tick(&mut self, tick: u64) {
        self.marks.end_tick(tick);
        if let Some(judged) = tick.checked_sub(self.marks.delay() as u64) {
            self.judge(judged, 0);
            self.judge(judged, 1);
        }
        self.marks.begin_tick();
    }

    fn judge(&mut self, tick: u64, heading: usize) {
        let Some(judged) = self.marks.settled(0).find(|it| it.counts[heading] > 0) else {
            return;
        };
        for ceiling in &mut self.ceilings[heading] {
            *ceiling = ceiling.saturating_add(judged.counts[heading]);
        }
        if let Some(heat) = &mut self.heat {
            tally(heat, &judged.flashed[heading]);
        }
        let any_phase = Limit {
            pixels: self.limit.pixels.saturating_mul(ANY_PHASE_FACTOR),
            ..self.limit
        };
        let rules = [
            (self.clock.in_step, self.limit),
            (self.clock.in_cycle, any_phase),
        ];
        for (rule, (ticks, limit)) in rules.into_iter().enumerate() {
            if self.ceilings[heading][rule] <= limit.pixels {
                continue;
            }
            match self.verdict(heading, ticks, limit) {
                Verdict::Within(at_most) => self.ceilings[heading][rule] = at_most,
                Verdict::Over(excess) => {
                    self.note(tick, excess, limit, ticks);
                    if !self.finds_reach {
                        return;
                    }
                }
            }
        }
    }

    /// Adds to the present fault, or begins one.
    fn note(&mut self, tick: u64, excess: Excess, limit: Limit, spread: usize) {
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
                spells: Vec::new(),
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
                let (first, in_cycle) = (
                    tick.saturating_sub(spread as u64),
                    self.clock.in_cycle as u64,
                );
                let mut spell = (fault.spells.pop_if(|last| tick <= last.ticks[1] + in_cycle))
                    .unwrap_or(Spell {
                        ticks: [first, tick],
                        reach: None,
                    });
                spell.ticks = [spell.ticks[0].min(first), tick];
                spell.reach = limit.reach(&self.gathered, self.grid, spell.reach);
                fault.spells.push(spell);
            }
        }
    }

    /// Gathers what flashed at the tick to judge, and at so many before it.
    fn verdict(&mut self, heading: usize, ticks_before: usize, limit: Limit) -> Verdict {
        let group = self.marks.settled(ticks_before);
        let at_most: u64 = (group.clone().map(|tick| u64::from(tick.counts[heading]))).sum();
        if at_most <= limit.pixels.into() {
            return Verdict::Within(at_most as u32);
        }
        self.gathered.clear();
        self.gathered.resize(self.grid.runs(), 0);
        for tick in group.filter(|tick| tick.counts[heading] > 0) {
            for (all, word) in self.gathered.iter_mut().zip(&tick.flashed[heading]) {
                *all |= word;
            }
        }
        limit.judge(&self.gathered, self.grid)
    }
}
