//! Follows each pixel of a run from valley to peak and back.
//!
//! A `u64` here is a set of the run's pixels, the first in its lowest bit.
//!
//! A pixel is known by its latest extreme: a peak as it is, and a valley with its bits flipped. With
//! a new level flipped likewise, going on is going up either way. Before its first transition a
//! pixel counts as falling, and its peak is kept apart, where most frames never read it.

use fearless_simd::prelude::*;
use fearless_simd::{i16x32, mask16x32, mask32x16, u32x16};

use super::color::{Colors, Lanes, ONE, RUN};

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

#[derive(Clone, Copy)]
pub struct Headings {
    pub rising: u64,
    /// The pixels that have had no transition.
    pub waiting: u64,
    /// The pixels that have been red while they waited.
    pub reddened: u64,
}

/// What one frame did.
#[derive(Clone, Copy)]
pub struct Moves {
    /// The pixels whose transition went on to a new extreme.
    pub went_on: u64,
    /// The pixels that began a transition.
    pub turned: u64,
}

/// One value for each pixel of a run, on whole lines of the cache.
#[derive(Clone)]
#[repr(align(64))]
pub struct Row<T>(pub Lanes<T>);

/// A redness for each pixel of a run, and the chroma that came with it.
pub struct Reds<'a> {
    pub levels: &'a mut Row<i16>,
    pub chromas: &'a mut Row<u32>,
}

/// A valley that any level is below.
pub const NO_EXTREMES: Row<i16> = Row([!i16::MAX; RUN]);
pub const NO_PEAKS: Row<i16> = Row([0; RUN]);
pub const NO_CHROMAS: Row<u32> = Row([0; RUN]);

impl Headings {
    pub const WAITING: Self = Self {
        rising: 0,
        waiting: u64::MAX,
        reddened: 0,
    };

    #[inline(always)]
    pub fn follow_luminance<S: Simd>(
        &mut self,
        simd: S,
        luminance: &Lanes<i16>,
        thresholds: Thresholds,
        [extremes, first_peaks]: [&mut Row<i16>; 2],
    ) -> Moves {
        let Thresholds {
            least_change,
            dark_below,
        } = thresholds;
        let none = mask16x32::splat(simd, false);
        let (mut went_on, mut turned) = ([none; 2], [none; 2]);
        for half in 0..2 {
            let (now, extreme) = (levels(simd, luminance, half), extremes.half(simd, half));
            let flip = extreme >> 15;
            let ahead = now ^ flip;
            let is_dark = now.min(extreme ^ flip).simd_lt(dark_below);
            went_on[half] = ahead.simd_gt(extreme);
            turned[half] = (extreme - ahead).simd_gt(least_change - 1) & is_dark;
            extremes.set_half(half, turned[half].select(!ahead, extreme.max(ahead)));
        }
        let mut fell = [none; 2];
        if self.waiting != 0 {
            for (half, fell) in fell.iter_mut().enumerate() {
                let (now, peak) = (levels(simd, luminance, half), first_peaks.half(simd, half));
                *fell = (peak - now).simd_gt(least_change - 1) & now.simd_lt(dark_below);
                first_peaks.set_half(half, peak.max(now));
            }
        }
        self.steer(set_of(went_on), set_of(turned), set_of(fell))
    }

    /// Chroma is measured only where it could decide a transition, which is seldom. `None` elsewhere.
    #[inline(always)]
    pub fn follow_redness<S: Simd>(
        &mut self,
        simd: S,
        colors: &Colors,
        [mut extremes, first_peaks]: [Reds<'_>; 2],
    ) -> Option<Moves> {
        let none = mask16x32::splat(simd, false);
        let redness = colors.redness(simd);
        let (mut went_on, mut turned, mut red) = ([none; 2], [none; 2], [none; 2]);
        for half in 0..2 {
            let now = levels(simd, &redness, half);
            let extreme = extremes.levels.half(simd, half);
            let ahead = now ^ (extreme >> 15);
            went_on[half] = ahead.simd_gt(extreme);
            turned[half] = ahead.simd_lt(extreme) & now.max(extreme).simd_gt(RED_FROM - 1);
            red[half] = now.simd_gt(RED_FROM - 1);
        }
        self.reddened = (self.reddened | set_of(red)) & self.waiting;
        if self.reddened == 0 && (went_on[0] | went_on[1] | turned[0] | turned[1]).all_false() {
            return None;
        }
        let chroma = colors.chroma(simd);
        for half in 0..2 {
            turned[half] &= apart(simd, &chroma, &extremes.chromas.0, half);
            let extreme = extremes.levels.half(simd, half);
            let ahead = levels(simd, &redness, half) ^ (extreme >> 15);
            let furthest = turned[half].select(!ahead, extreme.max(ahead));
            extremes.levels.set_half(half, furthest);
            (extremes.chromas).take(went_on[half] | turned[half], &chroma, half);
        }
        let turned = set_of(turned);
        let fell = match self.reddened & !turned {
            0 => 0,
            pixels => extremes.fall_from(simd, first_peaks, pixels, (&redness, &chroma)),
        };
        Some(self.steer(set_of(went_on), turned, fell))
    }

    /// `fell` matters only for the pixels that wait.
    #[inline(always)]
    fn steer(&mut self, went_on: u64, turned: u64, fell: u64) -> Moves {
        let moves = Moves {
            went_on: went_on & !self.waiting,
            turned: turned | fell & self.waiting,
        };
        self.rising ^= turned;
        self.waiting &= !moves.turned;
        moves
    }
}

impl Reds<'_> {
    /// Follows the first peaks of some pixels, and returns those that fall from them.
    #[inline(always)]
    fn fall_from<S: Simd>(
        &mut self,
        simd: S,
        peaks: Reds<'_>,
        pixels: u64,
        (redness, chroma): (&Lanes<i16>, &Lanes<u32>),
    ) -> u64 {
        let mut fell = [pixels, pixels >> 32].map(|bits| mask16x32::from_bitmask(simd, bits));
        for (half, fell) in fell.iter_mut().enumerate() {
            let (now, peak) = (levels(simd, redness, half), peaks.levels.half(simd, half));
            let above = *fell & now.simd_gt(peak);
            *fell &= now.simd_lt(peak) & apart(simd, chroma, &peaks.chromas.0, half);
            peaks.levels.set_half(half, above.select(now, peak));
            peaks.chromas.take(above, chroma, half);
            let extreme = self.levels.half(simd, half);
            self.levels.set_half(half, fell.select(!now, extreme));
            self.chromas.take(*fell, chroma, half);
        }
        set_of(fell)
    }
}

impl Row<i16> {
    #[inline(always)]
    fn half<S: Simd>(&self, simd: S, half: usize) -> i16x32<S> {
        levels(simd, &self.0, half)
    }

    #[inline(always)]
    fn set_half<S: Simd>(&mut self, half: usize, levels: i16x32<S>) {
        levels.store_slice(&mut self.0[32 * half..][..32]);
    }
}

impl Row<u32> {
    #[inline(always)]
    fn take<S: Simd>(&mut self, pixels: mask16x32<S>, from: &Lanes<u32>, half: usize) {
        let simd = pixels.token();
        let (first, second) = pixels.widen();
        for (quarter, pixels) in [(2 * half, first), (2 * half + 1, second)] {
            let [new, old] = [
                chromas(simd, from, quarter),
                chromas(simd, &self.0, quarter),
            ];
            (pixels.select(new, old)).store_slice(&mut self.0[16 * quarter..][..16]);
        }
    }
}

#[inline(always)]
fn levels<S: Simd>(simd: S, levels: &Lanes<i16>, half: usize) -> i16x32<S> {
    i16x32::from_slice(simd, &levels[32 * half..][..32])
}

#[inline(always)]
fn chromas<S: Simd>(simd: S, chromas: &Lanes<u32>, quarter: usize) -> u32x16<S> {
    u32x16::from_slice(simd, &chromas[16 * quarter..][..16])
}

#[inline(always)]
fn set_of<S: Simd>([first, second]: [mask16x32<S>; 2]) -> u64 {
    first.narrow(second).to_bitmask()
}

/// The pixels whose two colours differ by enough for a red transition.
#[inline(always)]
fn apart<S: Simd>(simd: S, one: &Lanes<u32>, other: &Lanes<u32>, half: usize) -> mask16x32<S> {
    let mut pixels = [mask32x16::splat(simd, false); 2];
    for (quarter, pixels) in (2 * half..).zip(&mut pixels) {
        let one: i16x32<S> = chromas(simd, one, quarter).bitcast();
        let other: i16x32<S> = chromas(simd, other, quarter).bitcast();
        let squared = (one - other).pairwise_dot_product(one - other);
        *pixels = squared.simd_gt(LEAST_HUE_CHANGE.pow(2));
    }
    pixels[0].narrow(pixels[1])
}
