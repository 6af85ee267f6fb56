//! Arithmetic on sixteen pixels at once.
//!
//! Everything is inlined, so that it compiles to the instructions of the dispatch around it.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16, u8x64, u16x32, u32x16};

use super::Mix;

/// Pixels spread out so that each channel has room to be multiplied.
#[derive(Clone, Copy)]
pub struct Wide<S: Simd> {
    red_blue: u16x32<S>,
    green_alpha: u16x32<S>,
}

impl<S: Simd> Wide<S> {
    #[inline(always)]
    pub fn new(pixels: u32x16<S>) -> Self {
        let pairs: u16x32<S> = pixels.bitcast();
        Self {
            red_blue: pairs & 0xff,
            green_alpha: pairs >> 8,
        }
    }

    #[inline(always)]
    pub fn simd(self) -> S {
        self.red_blue.simd
    }

    #[inline(always)]
    pub fn times(self, factor: u16x32<S>) -> Self {
        Self {
            red_blue: self.red_blue * factor,
            green_alpha: self.green_alpha * factor,
        }
    }

    #[inline(always)]
    pub fn plus(self, other: Self) -> Self {
        Self {
            red_blue: self.red_blue + other.red_blue,
            green_alpha: self.green_alpha + other.green_alpha,
        }
    }

    /// Adds so many 256ths of the other, which is itself in 256ths.
    #[inline(always)]
    pub fn plus_share(self, other: Self, share: u16) -> Self {
        self.plus(other.reduced().times(u16x32::splat(self.simd(), share)))
    }

    /// Divides by 256, to the nearest.
    #[inline(always)]
    pub fn reduced(self) -> Self {
        Self {
            red_blue: (self.red_blue + 128) >> 8,
            green_alpha: (self.green_alpha + 128) >> 8,
        }
    }

    /// The pixels of `reduced`.
    #[inline(always)]
    pub fn pixels(self) -> u32x16<S> {
        (((self.red_blue + 128) >> 8) | ((self.green_alpha + 128) & 0xff00)).bitcast()
    }

    /// `share` of `other` and the rest of this, in 256ths and not yet reduced.
    #[inline(always)]
    pub fn toward(self, other: Self, share: u16x32<S>) -> Self {
        let whole = u16x32::splat(share.simd, 256);
        self.times(whole - share).plus(other.times(share))
    }

    /// Multiplies each channel by the other's, as a fraction of 255.
    #[inline(always)]
    pub fn filtered(self, other: Self) -> u32x16<S> {
        let red_blue = self.red_blue * other.red_blue;
        let green_alpha = self.green_alpha * other.green_alpha;
        let exact = Self {
            red_blue: red_blue + ((red_blue + 128) >> 8),
            green_alpha: green_alpha + ((green_alpha + 128) >> 8),
        };
        exact.pixels()
    }
}

/// One factor for each pixel, for all its channels.
#[inline(always)]
pub fn factor<S: Simd>(each: u32x16<S>) -> u16x32<S> {
    (each | (each << 16)).bitcast()
}

/// Multiplies by `share` 256ths.
#[inline(always)]
pub fn faded<S: Simd>(pixels: u32x16<S>, share: u32x16<S>) -> u32x16<S> {
    Wide::new(pixels).times(factor(share)).pixels()
}

#[inline(always)]
pub fn mixed<S: Simd>(mix: Mix, source: u32x16<S>, target: u32x16<S>) -> u32x16<S> {
    match mix {
        Mix::Replace => source,
        Mix::Over => over(source, target),
        Mix::Add => sum(source, target),
        Mix::Screen => sum(source, Wide::new(target).filtered(Wide::new(!source))),
    }
}

#[inline(always)]
fn over<S: Simd>(front: u32x16<S>, back: u32x16<S>) -> u32x16<S> {
    let clear = factor(!front >> 24);
    let clear = Wide {
        red_blue: clear,
        green_alpha: clear,
    };
    sum(front, Wide::new(back).filtered(clear))
}

#[inline(always)]
fn sum<S: Simd>(a: u32x16<S>, b: u32x16<S>) -> u32x16<S> {
    let (a, b): (u8x64<S>, u8x64<S>) = (a.bitcast(), b.bitcast());
    a.saturating_add(b).bitcast()
}

/// Whether the processor can pick from 32 pixels in one step, far quicker than it loads sixteen.
#[inline(always)]
pub fn can_pick<S: Simd>() -> bool {
    size_of::<S::u8s>() >= 64
}

/// Each lane's choice of 32 pixels.
#[inline(always)]
pub fn pick<S: Simd>(from: [u8x64<S>; 2], index: u32x16<S>) -> u32x16<S> {
    let first_byte: u32x16<S> = (factor(index & 31) * 0x0404).bitcast();
    let bytes: u8x64<S> = (first_byte + 0x0302_0100).bitcast();
    from[0].concat_swizzle_dyn(from[1], bytes).bitcast()
}

/// Rounds down.
#[inline(always)]
pub fn whole<S: Simd>(positive: f32x16<S>) -> u32x16<S> {
    positive.to_int::<i32x16<S>>().bitcast()
}
