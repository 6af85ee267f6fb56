//! Follows each pixel of a run from valley to peak and back, and counts its transitions.
//!
//! A `u64` here is a set of the run's pixels, the first in its lowest bit.

use fearless_simd::prelude::*;
use fearless_simd::{i16x32, mask8x64, mask16x32, mask32x16, u8x64, u16x32, u32x16};

use super::color::{Hues, Lanes, ONE, RUN};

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

/// The latest valley and peak of luminance.
#[derive(Clone)]
#[repr(align(64))]
pub struct Brightness {
    valley: Lanes<i16>,
    peak: Lanes<i16>,
}

/// The latest valley and peak of redness.
#[derive(Clone)]
pub struct Redness {
    valley: Hues,
    peak: Hues,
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

impl Brightness {
    pub const UNSEEN: Self = Self {
        valley: [i16::MAX; RUN],
        peak: [0; RUN],
    };

    #[inline(always)]
    pub fn follow<S: Simd>(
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
}

impl Redness {
    pub const UNSEEN: Self = Self {
        valley: Hues::all(i16::MAX),
        peak: Hues::all(0),
    };

    #[inline(always)]
    pub fn follow<S: Simd>(&mut self, simd: S, hue: &Hues, headings: &mut Headings) -> Moves {
        let mut change = Comparison::default();
        for at in [0, 32] {
            let now = half(simd, &hue.redness, at);
            let valley = half(simd, &self.valley.redness, at);
            let peak = half(simd, &self.peak.redness, at);
            change.below |= now.simd_lt(valley).to_bitmask() << at;
            change.above |= now.simd_gt(peak).to_bitmask() << at;
            change.could_rise |= (now.simd_gt(valley) & now.simd_ge(RED_FROM)).to_bitmask() << at;
            change.could_fall |= (now.simd_lt(peak) & peak.simd_ge(RED_FROM)).to_bitmask() << at;
        }
        if change.could_rise & !headings.rising != 0 {
            change.could_rise &= apart(simd, hue, &self.valley);
        }
        if change.could_fall & !headings.falling != 0 {
            change.could_fall &= apart(simd, hue, &self.peak);
        }
        let (moves, valleys, peaks) = headings.steer(&change);
        copy_hues(simd, valleys, hue, &mut self.valley);
        copy_hues(simd, peaks, hue, &mut self.peak);
        moves
    }
}

impl TransitionTimes {
    /// As if the latest extreme came long before tick 0.
    pub const EMPTY: Self = Self {
        latest: [0_u16.wrapping_sub(u8::MAX as u16); RUN],
        gaps: [[u8::MAX; RUN]; 6],
    };

    /// Returns the pixels whose new extreme ends seven transitions in less than a second.
    #[inline(always)]
    pub fn record<S: Simd>(&mut self, simd: S, moves: Moves, now: u16, second: u8) -> u64 {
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
        span.simd_lt(second).to_bitmask() & moved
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
fn quarter<S: Simd>(simd: S, hues: &Hues, at: usize) -> u32x16<S> {
    u32x16::from_slice(simd, &hues.chroma[at..at + 16])
}

/// The pixels whose two colours differ by enough for a red transition.
#[inline(always)]
fn apart<S: Simd>(simd: S, one: &Hues, other: &Hues) -> u64 {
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
    for at in [0, 32] {
        let chosen = mask16x32::from_bitmask(simd, pixels >> at);
        let levels = chosen.select(half(simd, from, at), half(simd, to, at));
        levels.store_slice(&mut to[at..at + 32]);
    }
}

#[inline(always)]
fn copy_hues<S: Simd>(simd: S, pixels: u64, from: &Hues, to: &mut Hues) {
    if pixels == 0 {
        return;
    }
    copy_levels(simd, pixels, &from.redness, &mut to.redness);
    for at in [0, 16, 32, 48] {
        let chosen = mask32x16::from_bitmask(simd, pixels >> at);
        let chroma = chosen.select(quarter(simd, from, at), quarter(simd, to, at));
        chroma.store_slice(&mut to.chroma[at..at + 16]);
    }
}
