//! From a run of pixels to the quantities that the rules speak of.
//!
//! All that is done to a run is inlined, so that it is compiled for each set of SIMD instructions.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i16x32, u32x16};

/// Pixels are handled in runs, one to each bit of a `u64`.
pub const RUN: usize = 64;

pub type Lanes<T> = [T; RUN];

/// The fixed-point form of 1.
pub const ONE: i16 = 32_000;

/// Adding 2²³ leaves the nearest whole number in a float's low bits.
const ROUNDER: f32 = 8_388_608.0;

const LUMINANCE: [f32; 3] = [0.2126, 0.7152, 0.0722];

/// What lies behind transparent pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Ground {
    /// The darkest game.
    Black,
    /// The brightest game.
    White,
}

impl Ground {
    pub(crate) fn words(self) -> &'static str {
        match self {
            Self::Black => "over black",
            Self::White => "over white",
        }
    }
}

#[repr(align(64))]
pub struct Colors {
    /// Linear red, green and blue, which are all above 0.
    pub channels: [Lanes<f32>; 3],
    pub luminance: Lanes<i16>,
}

impl Colors {
    pub const BLANK: Self = Self {
        channels: [[0.0; RUN]; 3],
        luminance: [0; RUN],
    };

    /// Measures pixels whose lowest byte is red. Alpha is ignored.
    #[inline(always)]
    pub fn measure<S: Simd>(&mut self, simd: S, pixels: &Lanes<u32>) {
        // Short loops, as the processor overlaps their turns better than those of one long one.
        for at in (0..RUN).step_by(16) {
            let pixels = u32x16::from_slice(simd, &pixels[at..at + 16]);
            for (shift, channel) in [0, 8, 16].into_iter().zip(&mut self.channels) {
                linear(simd, (pixels >> shift) & 255).store_slice(&mut channel[at..at + 16]);
            }
        }
        for at in [0, 32] {
            let first = weighed(self.light(simd, at), const { scaled(LUMINANCE, 1.0) });
            let second = weighed(self.light(simd, at + 16), const { scaled(LUMINANCE, 1.0) });
            narrowed(first + ROUNDER, second + ROUNDER)
                .store_slice(&mut self.luminance[at..at + 32]);
        }
    }

    /// Linear R / (R + G + B).
    #[inline(always)]
    pub fn redness<S: Simd>(&self, simd: S) -> Lanes<i16> {
        let mut redness = [0; RUN];
        for at in [0, 32] {
            let (first, second) = (self.red_share(simd, at), self.red_share(simd, at + 16));
            narrowed(first, second).store_slice(&mut redness[at..at + 32]);
        }
        redness
    }

    /// CIE 1976 u′ in the low half, and v′ in the high.
    #[inline(always)]
    pub fn chroma<S: Simd>(&self, simd: S) -> Lanes<u32> {
        const X: [f32; 3] = [0.4124, 0.3576, 0.1805];
        /// X + 15 Y + 3 Z.
        const DIVISOR: [f32; 3] = [3.6593, 11.4432, 4.115];
        let mut chroma = [0; RUN];
        for at in (0..RUN).step_by(16) {
            let light = self.light(simd, at);
            let scale = weighed(light, DIVISOR).recip();
            let x = weighed(light, const { scaled(X, 4.0) });
            let y = weighed(light, const { scaled(LUMINANCE, 9.0) });
            let u: u32x16<S> = x.mul_add(scale, ROUNDER).bitcast();
            let v: u32x16<S> = y.mul_add(scale, ROUNDER).bitcast();
            ((u & 0xffff) | (v << 16)).store_slice(&mut chroma[at..at + 16]);
        }
        chroma
    }

    #[inline(always)]
    fn red_share<S: Simd>(&self, simd: S, at: usize) -> f32x16<S> {
        let [red, green, blue] = self.light(simd, at);
        (red / (red + green + blue)).mul_add(f32::from(ONE), ROUNDER)
    }

    #[inline(always)]
    fn light<S: Simd>(&self, simd: S, at: usize) -> [f32x16<S>; 3] {
        let [red, green, blue] = &self.channels;
        [
            f32x16::from_slice(simd, &red[at..at + 16]),
            f32x16::from_slice(simd, &green[at..at + 16]),
            f32x16::from_slice(simd, &blue[at..at + 16]),
        ]
    }
}

#[inline(always)]
fn weighed<S: Simd>([red, green, blue]: [f32x16<S>; 3], weights: [f32; 3]) -> f32x16<S> {
    red.mul_add(weights[0], green.mul_add(weights[1], blue * weights[2]))
}

/// The whole numbers of floats that have `ROUNDER` added.
#[inline(always)]
fn narrowed<S: Simd>(first: f32x16<S>, second: f32x16<S>) -> i16x32<S> {
    let (first, second): (u32x16<S>, u32x16<S>) = (first.bitcast(), second.bitcast());
    first.narrow(second).bitcast()
}

/// Decodes sRGB. A table would be exact, but several times as slow to look up.
#[inline(always)]
fn linear<S: Simd>(simd: S, codes: u32x16<S>) -> f32x16<S> {
    /// A least-squares fit of the curve above its toe, highest power first.
    const FIT: [f32; 8] = [
        1.424412e-18,
        -1.4690458e-15,
        6.594404e-13,
        -1.8288526e-10,
        5.0822244e-08,
        7.4985355e-06,
        0.00013795638,
        0.00085725484,
    ];
    /// Far too little to move any other colour, it puts black on the white point.
    const TRACE: f32 = 1e-12;
    let codes: f32x16<S> = codes.cast_signed().to_float();
    let mut curve = f32x16::splat(simd, FIT[0]);
    for coefficient in &FIT[1..] {
        curve = curve.mul_add(codes, *coefficient);
    }
    let toe = codes.mul_add(1.0 / 255.0 / 12.92, TRACE);
    codes.simd_lt(11.0).select(toe, curve)
}

/// Weights that give so many times a quantity, in fixed point.
const fn scaled([red, green, blue]: [f32; 3], factor: f32) -> [f32; 3] {
    let factor = factor * ONE as f32;
    [red * factor, green * factor, blue * factor]
}

#[inline(always)]
pub fn is_opaque(pixels: &Lanes<u32>) -> bool {
    pixels.iter().fold(u32::MAX, |all, pixel| all & pixel) >> 24 == 255
}

#[inline(always)]
pub fn premultiply(pixels: &mut Lanes<u32>) {
    for pixel in pixels {
        let alpha = *pixel >> 24;
        let scaled = |shift: u32| (((*pixel >> shift & 255) * alpha + 127) / 255) << shift;
        *pixel = scaled(0) | scaled(8) | scaled(16) | alpha << 24;
    }
}

/// Lays premultiplied pixels over white. Over black, they are right as they are.
#[inline(always)]
pub fn lay_over_white(pixels: &mut Lanes<u32>) {
    for pixel in pixels {
        let clear = !*pixel >> 24;
        let lifted = |shift: u32| ((*pixel >> shift & 255) + clear).min(255) << shift;
        *pixel = lifted(0) | lifted(8) | lifted(16);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_code_decodes_within_two_parts_in_ten_thousand() {
        for code in 0..=255_u8 {
            let encoded = f64::from(code) / 255.0;
            let exact = if encoded <= 0.04045 {
                encoded / 12.92
            } else {
                ((encoded + 0.055) / 1.055).powf(2.4)
            };
            let decoded = fearless_simd::dispatch!(fearless_simd::Level::new(), simd => {
                linear(simd, u32x16::splat(simd, code.into()))[0]
            });
            let error = (f64::from(decoded) - exact).abs();
            assert!(error <= exact * 2e-4 + 1e-9, "{code} is off by {error}");
        }
    }
}
