//! Follows each pixel of a run from valley to peak and back, and counts its transitions.

use super::color::{Hues, Lanes, ONE, RUN};

const LEAST_CHANGE: i16 = ONE / 10;
const DARK_BELOW: i16 = ONE / 5 * 4;
const RED_FROM: i16 = ONE / 5 * 4;
const LEAST_HUE_CHANGE: i32 = ONE as i32 / 5;

// A heading is 0 until a pixel's first transition.
const RISING: u8 = 1;
const FALLING: u8 = 2;

/// What one frame did to each pixel. Each lane is 0 or 1.
pub struct Moves {
    /// Its transition went on to a new extreme.
    went_on: Lanes<u8>,
    /// It began a transition.
    turned: Lanes<u8>,
}

/// The latest valley and peak of luminance.
#[derive(Clone)]
#[repr(align(64))]
pub struct Brightness {
    valley: Lanes<i16>,
    peak: Lanes<i16>,
    heading: Lanes<u8>,
}

/// The latest valley and peak of redness.
#[derive(Clone)]
#[repr(align(64))]
pub struct Redness {
    valley: Hues,
    peak: Hues,
    heading: Lanes<u8>,
}

/// When the latest seven transitions came, in ticks.
#[derive(Clone)]
#[repr(align(64))]
pub struct History {
    /// The wrapping time of the latest extreme.
    latest: Lanes<u16>,
    /// From each transition back to the one before, newest first. They saturate.
    gaps: [Lanes<u8>; 6],
}

/// One bit for each pixel of a run.
pub struct Flashes {
    pub went_on: u64,
    pub turned: u64,
    /// Those whose new extreme ends seven transitions within a second: rising, then falling.
    pub flashing: [u64; 2],
}

impl Moves {
    pub const NONE: Self = Self {
        went_on: [0; RUN],
        turned: [0; RUN],
    };

    #[inline(always)]
    pub fn any(&self) -> bool {
        (0..RUN).fold(0, |any, lane| any | self.went_on[lane] | self.turned[lane]) != 0
    }

    /// Notes what a pixel did, and returns whether it has a new valley and a new peak.
    #[inline(always)]
    fn note(&mut self, lane: usize, heading: &mut u8, change: Change) -> (bool, bool) {
        let (is_rising, is_falling) = (*heading == RISING, *heading == FALLING);
        let rises = change.could_rise & !is_rising;
        let falls = change.could_fall & !is_falling & !rises;
        self.turned[lane] = u8::from(rises | falls);
        self.went_on[lane] = u8::from(is_rising & change.is_above | is_falling & change.is_below);
        *heading = pick(rises, RISING, pick(falls, FALLING, *heading));
        (falls | change.is_below, rises | change.is_above)
    }
}

/// How a pixel stands to its valley and its peak.
struct Change {
    is_below: bool,
    is_above: bool,
    could_rise: bool,
    could_fall: bool,
}

impl Brightness {
    pub const UNSEEN: Self = Self {
        valley: [i16::MAX; RUN],
        peak: [0; RUN],
        heading: [0; RUN],
    };

    #[inline(always)]
    pub fn follow(&mut self, luminance: &Lanes<i16>, moves: &mut Moves) -> &Lanes<u8> {
        for (lane, &now) in luminance.iter().enumerate() {
            let (valley, peak) = (self.valley[lane], self.peak[lane]);
            let change = Change {
                is_below: now < valley,
                is_above: now > peak,
                could_rise: (now.wrapping_sub(valley) >= LEAST_CHANGE) & (valley < DARK_BELOW),
                could_fall: (peak.wrapping_sub(now) >= LEAST_CHANGE) & (now < DARK_BELOW),
            };
            let (is_valley, is_peak) = moves.note(lane, &mut self.heading[lane], change);
            self.valley[lane] = pick(is_valley, now, valley);
            self.peak[lane] = pick(is_peak, now, peak);
        }
        &self.heading
    }
}

impl Redness {
    pub const UNSEEN: Self = Self {
        valley: Hues::all(i16::MAX),
        peak: Hues::all(0),
        heading: [0; RUN],
    };

    #[inline(always)]
    pub fn follow(&mut self, hue: &Hues, moves: &mut Moves) -> &Lanes<u8> {
        for lane in 0..RUN {
            let now = hue.redness[lane];
            let (valley, peak) = (self.valley.redness[lane], self.peak.redness[lane]);
            let change = Change {
                is_below: now < valley,
                is_above: now > peak,
                could_rise: (now > valley) & (now >= RED_FROM) & are_apart(hue, &self.valley, lane),
                could_fall: (now < peak) & (peak >= RED_FROM) & are_apart(hue, &self.peak, lane),
            };
            let (is_valley, is_peak) = moves.note(lane, &mut self.heading[lane], change);
            copy_if(is_valley, hue, &mut self.valley, lane);
            copy_if(is_peak, hue, &mut self.peak, lane);
        }
        &self.heading
    }
}

impl History {
    /// As if the latest extreme came long before tick 0.
    pub const EMPTY: Self = Self {
        latest: [0_u16.wrapping_sub(u8::MAX as u16); RUN],
        gaps: [[u8::MAX; RUN]; 6],
    };

    #[inline(always)]
    pub fn record(&mut self, moves: &Moves, heading: &Lanes<u8>, now: u16, second: u8) -> Flashes {
        let mut flashing = [[0; RUN]; 2];
        for lane in 0..RUN {
            let (went_on, turned) = (moves.went_on[lane] != 0, moves.turned[lane] != 0);
            let age = now.wrapping_sub(self.latest[lane]).min(u8::MAX.into()) as u8;
            let mut span = 0_u8;
            for index in (1..6).rev() {
                let gap = pick(turned, self.gaps[index - 1][lane], self.gaps[index][lane]);
                self.gaps[index][lane] = gap;
                span = span.saturating_add(gap);
            }
            let newest = self.gaps[0][lane].saturating_add(pick(went_on, age, 0));
            let newest = pick(turned, age, newest);
            self.gaps[0][lane] = newest;
            self.latest[lane] = pick(went_on | turned, now, self.latest[lane]);
            let flashes = (went_on | turned) & (span.saturating_add(newest) < second);
            flashing[0][lane] = u8::from(flashes & (heading[lane] == RISING));
            flashing[1][lane] = u8::from(flashes & (heading[lane] == FALLING));
        }
        Flashes {
            went_on: bits(&moves.went_on),
            turned: bits(&moves.turned),
            flashing: [bits(&flashing[0]), bits(&flashing[1])],
        }
    }

    /// Draws old times along, so that the clock never wraps round to meet them.
    pub fn age(&mut self, now: u16) {
        for latest in &mut self.latest {
            *latest = now.wrapping_sub(now.wrapping_sub(*latest).min(u8::MAX.into()));
        }
    }
}

#[inline(always)]
fn pick<T>(condition: bool, yes: T, no: T) -> T {
    std::hint::select_unpredictable(condition, yes, no)
}

#[inline(always)]
fn are_apart(one: &Hues, other: &Hues, lane: usize) -> bool {
    let u = i32::from(one.u[lane].wrapping_sub(other.u[lane]));
    let v = i32::from(one.v[lane].wrapping_sub(other.v[lane]));
    u.wrapping_mul(u).wrapping_add(v.wrapping_mul(v)) > LEAST_HUE_CHANGE * LEAST_HUE_CHANGE
}

#[inline(always)]
fn copy_if(condition: bool, from: &Hues, to: &mut Hues, lane: usize) {
    to.redness[lane] = pick(condition, from.redness[lane], to.redness[lane]);
    to.u[lane] = pick(condition, from.u[lane], to.u[lane]);
    to.v[lane] = pick(condition, from.v[lane], to.v[lane]);
}

/// Packs lanes of 0 or 1 into bits, the first lane lowest.
#[inline(always)]
fn bits(lanes: &Lanes<u8>) -> u64 {
    // Multiplying by this gathers the low bits of eight bytes in the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let mut bytes = [0; 8];
    for (byte, eight) in bytes.iter_mut().zip(lanes.as_chunks().0) {
        *byte = (u64::from_le_bytes(*eight).wrapping_mul(GATHER) >> 56) as u8;
    }
    u64::from_le_bytes(bytes)
}
