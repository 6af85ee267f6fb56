//! Asks for memory early. The state of a large frame outgrows every cache, and is read in more
//! streams, with more gaps, than a processor foresees.

use fearless_simd::Simd;

/// How many runs ahead to ask.
pub const AHEAD: usize = 6;

#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub fn prefetch<S: Simd, T>(simd: S, value: Option<&T>) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
    const CACHE_LINE: usize = 64;
    fearless_simd::kernel!(
        #[inline(always)]
        fn line(_sse2: Sse2, address: *const i8) {
            _mm_prefetch::<_MM_HINT_T0>(address);
        }
    );
    if let (Some(value), Some(sse2)) = (value, simd.level().as_sse2()) {
        let start = std::ptr::from_ref(value).cast::<i8>();
        for index in 0..size_of::<T>().div_ceil(CACHE_LINE) {
            line(sse2, start.wrapping_add(index * CACHE_LINE));
        }
    }
}

#[cfg(not(target_arch = "x86_64"))]
#[inline(always)]
pub fn prefetch<S: Simd, T>(_simd: S, _value: Option<&T>) {}
