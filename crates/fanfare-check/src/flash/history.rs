//! When each pixel of a run made its latest seven transitions.

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x64};

use super::color::{Lanes, RUN};
use super::swing::Moves;

/// Its times are in ticks, and saturate.
#[derive(Clone)]
#[repr(align(64))]
pub struct History {
    /// From the latest extreme to when the run last moved.
    ages: Lanes<u8>,
    /// From each transition back to the one before, newest first.
    gaps: [Lanes<u8>; 6],
}

impl History {
    pub const EMPTY: Self = Self {
        ages: [u8::MAX; RUN],
        gaps: [[u8::MAX; RUN]; 6],
    };

    /// Takes moves that come so many ticks after the last. Returns the pixels whose new extreme ends
    /// seven transitions in less than a second, and how long ago each was at the extreme before.
    #[inline(always)]
    pub fn record<S: Simd>(
        &mut self,
        simd: S,
        moves: Moves,
        elapsed: u8,
        second: u8,
    ) -> (u64, u8x64<S>) {
        let turned = mask8x64::from_bitmask(simd, moves.turned);
        let went_on = mask8x64::from_bitmask(simd, moves.went_on);
        let age = u8x64::from_slice(simd, &self.ages).saturating_add(elapsed);
        let reset = (turned | went_on).select(u8x64::splat(simd, 0), age);
        reset.store_slice(&mut self.ages);
        let newest = u8x64::from_slice(simd, &self.gaps[0]);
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
        let is_quick = span.simd_lt(second).to_bitmask();
        (is_quick & (moves.went_on | moves.turned), age)
    }
}
