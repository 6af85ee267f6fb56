//! From a run of pixels to the quantities that the rules speak of.
//!
//! Every loop here and in `swing` runs over a whole run with no branch, so that it vectorises.

/// Pixels are handled in runs, one to each bit of a `u64`.
pub const RUN: usize = 64;

pub type Lanes<T> = [T; RUN];

/// The fixed-point form of 1.
pub const ONE: i16 = 32_000;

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

pub struct Colors {
    pub luminance: Lanes<i16>,
    pub hue: Hues,
}

#[derive(Clone)]
pub struct Hues {
    /// Linear R / (R + G + B).
    pub redness: Lanes<i16>,
    /// CIE 1976 u′ and v′.
    pub u: Lanes<i16>,
    pub v: Lanes<i16>,
}

impl Colors {
    pub const BLANK: Self = Self {
        luminance: [0; RUN],
        hue: Hues::all(0),
    };

    /// Measures pixels whose lowest byte is red. Alpha is ignored.
    #[inline(always)]
    pub fn measure(&mut self, pixels: &Lanes<u32>) {
        // Far too little to move any other colour, it puts black on the white point.
        const TRACE: f32 = 1e-12;
        for (lane, pixel) in pixels.iter().enumerate() {
            let red = linear(*pixel as u8) + TRACE;
            let green = linear((pixel >> 8) as u8) + TRACE;
            let blue = linear((pixel >> 16) as u8) + TRACE;
            let x = 0.4124 * red + 0.3576 * green + 0.1805 * blue;
            let y = 0.2126 * red + 0.7152 * green + 0.0722 * blue;
            let z = 0.0193 * red + 0.1192 * green + 0.9505 * blue;
            let scale = 1.0 / (x + 15.0 * y + 3.0 * z);
            self.luminance[lane] = fixed(y);
            self.hue.redness[lane] = fixed(red / (red + green + blue));
            self.hue.u[lane] = fixed(4.0 * x * scale);
            self.hue.v[lane] = fixed(9.0 * y * scale);
        }
    }
}

impl Hues {
    pub const fn all(redness: i16) -> Self {
        Self {
            redness: [redness; RUN],
            u: [0; RUN],
            v: [0; RUN],
        }
    }
}

/// Decodes sRGB. A table would be exact, but looking one up does not vectorise.
#[inline(always)]
pub fn linear(code: u8) -> f32 {
    /// A least-squares fit of s^0.8, highest power first.
    const FIT: [f32; 5] = [-0.0870975, 0.3199708, -0.5364043, 1.2591175, 0.04435791];
    let code = f32::from(code);
    let base = code * (1.0 / 255.0 / 1.055) + 0.055 / 1.055;
    let root = base.sqrt();
    let fit = (((FIT[0] * root + FIT[1]) * root + FIT[2]) * root + FIT[3]) * root + FIT[4];
    let toe = code * (1.0 / 255.0 / 12.92);
    if code < 11.0 { toe } else { base * base * fit }
}

/// Rounds by adding 2²³, as a saturating cast does not vectorise.
#[inline(always)]
fn fixed(value: f32) -> i16 {
    (value * f32::from(ONE) + 8_388_608.0).to_bits() as i16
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
            let error = (f64::from(linear(code)) - exact).abs();
            assert!(error <= exact * 2e-4, "{code} is off by {error}");
        }
    }
}
