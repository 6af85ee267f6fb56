//! Follows each pixel of a run from valley to peak and back, and counts its transitions.
//!
//! A `u64` here is a set of the run's pixels, the first in its lowest bit.

use fearless_simd::prelude::*;
use fearless_simd::{i16x32, mask8x64, mask16x32, mask32x16, u8x64, u16x32, u32x16};

use super::color::{Colors, Lanes, ONE, RUN};
use super::prefetch::{AHEAD, prefetch};

const RED_FROM: i16 = ONE / 5 * 4;
const LEAST_HUE_CHANGE: i32 = ONE as i32 / 5;

/// What makes a change of luminance a transition.
#[derive(Clone, Copy)]
pub struct Thresholds {
    pub least_change: i16,
    /// Its darker end must be under this.
    pub dark_below: i16,
}

pub const SRGB_THRESHOLDS: Thresholds = Thresholds {
    least_change: ONE / 10,
    dark_below: ONE / 5 * 4,
};

/// The way of each pixel's latest transition. Before its first, it has none.
#[derive(Clone, Copy, Default)]
pub struct Headings {
    pub rising: u64,
    pub falling: u64,
}

/// What one frame did.
#[derive(Clone, Copy)]
pub struct Moves {
    /// The pixels whose transition went on to a new extreme.
    pub went_on: u64,
    /// The pixels that began a transition.
    pub turned: u64,
}

/// How each pixel stands to its latest valley and peak.
#[derive(Default)]
struct Comparison {
    below: u64,
    above: u64,
    could_rise: u64,
    could_fall: u64,
}

/// A quantity at each pixel's latest valley and peak.
#[derive(Clone)]
#[repr(align(64))]
pub struct Extremes<T> {
    valley: Lanes<T>,
    peak: Lanes<T>,
}

/// When the latest seven transitions came, in ticks.
#[derive(Clone)]
#[repr(align(64))]
pub struct TransitionTimes {
    /// The wrapping time of the latest extreme.
    latest: Lanes<u16>,
    /// From each transition back to the one before, newest first. They saturate.
    gaps: [Lanes<u8>; 6],
}

impl Headings {
    /// Returns the moves, then the pixels that are at a new valley, and at a new peak.
    #[inline(always)]
    fn steer(&mut self, change: &Comparison) -> (Moves, u64, u64) {
        let rises = change.could_rise & !self.rising;
        let falls = change.could_fall & !self.falling & !rises;
        let moves = Moves {
            went_on: self.rising & change.above | self.falling & change.below,
            turned: rises | falls,
        };
        self.rising = self.rising & !falls | rises;
        self.falling = self.falling & !rises | falls;
        (moves, falls | change.below, rises | change.above)
    }
}

impl Extremes<u32> {
    pub const UNSEEN: Self = Self {
        valley: [0; RUN],
        peak: [0; RUN],
    };
}

impl Extremes<i16> {
    pub const UNSEEN: Self = Self {
        valley: [i16::MAX; RUN],
        peak: [0; RUN],
    };

    #[inline(always)]
    pub fn follow_luminance<S: Simd>(
        &mut self,
        simd: S,
        luminance: &Lanes<i16>,
        thresholds: Thresholds,
        headings: &mut Headings,
    ) -> Moves {
        let Thresholds {
            least_change,
            dark_below,
        } = thresholds;
        let mut change = Comparison::default();
        for at in [0, 32] {
            let now = half(simd, luminance, at);
            let (valley, peak) = (half(simd, &self.valley, at), half(simd, &self.peak, at));
            let could_rise = (now - valley).simd_ge(least_change) & valley.simd_lt(dark_below);
            let could_fall = (peak - now).simd_ge(least_change) & now.simd_lt(dark_below);
            change.below |= now.simd_lt(valley).to_bitmask() << at;
            change.above |= now.simd_gt(peak).to_bitmask() << at;
            change.could_rise |= could_rise.to_bitmask() << at;
            change.could_fall |= could_fall.to_bitmask() << at;
        }
        let (moves, valleys, peaks) = headings.steer(&change);
        copy_levels(simd, valleys, luminance, &mut self.valley);
        copy_levels(simd, peaks, luminance, &mut self.peak);
        moves
    }

    /// Chroma is measured only where it could decide a transition, which is seldom. `chromas` starts
    /// with this run's.
    #[inline(always)]
    pub fn follow_redness<S: Simd>(
        &mut self,
        simd: S,
        colors: &Colors,
        chromas: &mut [Extremes<u32>],
        headings: &mut Headings,
    ) -> Moves {
        let mut change = Comparison::default();
        for at in [0, 32] {
            let now = half(simd, &colors.redness, at);
            let (valley, peak) = (half(simd, &self.valley, at), half(simd, &self.peak, at));
            change.below |= now.simd_lt(valley).to_bitmask() << at;
            change.above |= now.simd_gt(peak).to_bitmask() << at;
            change.could_rise |= (now.simd_gt(valley) & now.simd_ge(RED_FROM)).to_bitmask() << at;
            change.could_fall |= (now.simd_lt(peak) & peak.simd_ge(RED_FROM)).to_bitmask() << at;
        }
        let may_turn = change.could_rise & !headings.rising | change.could_fall & !headings.falling;
        // The chroma of a peak that is not red is never read.
        let needs_chroma = may_turn | change.below | change.above & change.could_rise != 0;
        let (moves, valleys, peaks);
        if needs_chroma {
            prefetch(simd, chromas.get(AHEAD));
            let (chroma, known) = (colors.chroma(simd), &mut chromas[0]);
            if may_turn != 0 {
                change.could_rise &= apart(simd, &chroma, &known.valley);
                change.could_fall &= apart(simd, &chroma, &known.peak);
            }
            (moves, valleys, peaks) = headings.steer(&change);
            copy_chromas(simd, valleys, &chroma, &mut known.valley);
            copy_chromas(simd, peaks, &chroma, &mut known.peak);
        } else {
            (moves, valleys, peaks) = headings.steer(&change);
        }
        copy_levels(simd, valleys, &colors.redness, &mut self.valley);
        copy_levels(simd, peaks, &colors.redness, &mut self.peak);
        moves
    }
}

impl TransitionTimes {
    /// As if the latest extreme came long before tick 0.
    pub const EMPTY: Self = Self {
        latest: [0_u16.wrapping_sub(u8::MAX as u16); RUN],
        gaps: [[u8::MAX; RUN]; 6],
    };

    /// Returns the pixels whose new extreme ends seven transitions in less than a second, and how
    /// many ticks ago each pixel was at the extreme before.
    #[inline(always)]
    pub fn record<S: Simd>(
        &mut self,
        simd: S,
        moves: Moves,
        now: u16,
        second: u8,
    ) -> (u64, u8x64<S>) {
        let moved = moves.went_on | moves.turned;
        let now = u16x32::splat(simd, now);
        let mut ages = [now; 2];
        for (at, age) in [0, 32].into_iter().zip(&mut ages) {
            let latest = u16x32::from_slice(simd, &self.latest[at..at + 32]);
            *age = now - latest;
            let latest = mask16x32::from_bitmask(simd, moved >> at).select(now, latest);
            latest.store_slice(&mut self.latest[at..at + 32]);
        }
        let age = ages[0].saturating_narrow(ages[1]);
        let turned = mask8x64::from_bitmask(simd, moves.turned);
        let newest = u8x64::from_slice(simd, &self.gaps[0]);
        let went_on = mask8x64::from_bitmask(simd, moves.went_on);
        let mut span = turned.select(age, went_on.select(newest.saturating_add(age), newest));
        span.store_slice(&mut self.gaps[0]);
        let mut newer = newest;
        for gaps in &mut self.gaps[1..] {
            let old = u8x64::from_slice(simd, gaps);
            let gap = turned.select(newer, old);
            gap.store_slice(gaps);
            span = span.saturating_add(gap);
            newer = old;
        }
        (span.simd_lt(second).to_bitmask() & moved, age)
    }

    /// Draws old times along, so that the clock never wraps round to meet them.
    pub fn age(&mut self, now: u16) {
        for latest in &mut self.latest {
            *latest = now.wrapping_sub(now.wrapping_sub(*latest).min(u8::MAX.into()));
        }
    }
}

#[inline(always)]
fn half<S: Simd>(simd: S, levels: &Lanes<i16>, at: usize) -> i16x32<S> {
    i16x32::from_slice(simd, &levels[at..at + 32])
}

#[inline(always)]
fn quarter<S: Simd>(simd: S, chroma: &Lanes<u32>, at: usize) -> u32x16<S> {
    u32x16::from_slice(simd, &chroma[at..at + 16])
}

/// The pixels whose two colours differ by enough for a red transition.
#[inline(always)]
fn apart<S: Simd>(simd: S, one: &Lanes<u32>, other: &Lanes<u32>) -> u64 {
    let mut pixels = 0;
    for at in [0, 16, 32, 48] {
        let one: i16x32<S> = quarter(simd, one, at).bitcast();
        let other: i16x32<S> = quarter(simd, other, at).bitcast();
        let squared = (one - other).pairwise_dot_product(one - other);
        pixels |= squared.simd_gt(LEAST_HUE_CHANGE.pow(2)).to_bitmask() << at;
    }
    pixels
}

#[inline(always)]
fn copy_levels<S: Simd>(simd: S, pixels: u64, from: &Lanes<i16>, to: &mut Lanes<i16>) {
    if pixels == 0 {
        return;
    }
    for at in [0, 32] {
        let chosen = mask16x32::from_bitmask(simd, pixels >> at);
        let levels = chosen.select(half(simd, from, at), half(simd, to, at));
        levels.store_slice(&mut to[at..at + 32]);
    }
}

#[inline(always)]
fn copy_chromas<S: Simd>(simd: S, pixels: u64, from: &Lanes<u32>, to: &mut Lanes<u32>) {
    if pixels == 0 {
        return;
    }
    for at in [0, 16, 32, 48] {
        let chosen = mask32x16::from_bitmask(simd, pixels >> at);
        let chroma = chosen.select(quarter(simd, from, at), quarter(simd, to, at));
        chroma.store_slice(&mut to[at..at + 16]);
    }
}
