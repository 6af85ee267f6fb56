//! High dynamic range, as the light of a reference display.

use std::sync::LazyLock;

use super::color::{Colors, Lanes, RUN};
use super::swing::Thresholds;

/// How a frame's four bytes a pixel stand for light.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Transfer {
    /// A byte each of sRGB red, green, blue and alpha.
    #[default]
    Srgb,
    /// HDR10: a little-endian `u32` with ten bits each of BT.2020 red, green and blue, red lowest.
    Pq,
    /// Hybrid log-gamma, packed as `Pq` is, on a display of 1,000 nits.
    Hlg,
}

/// The nits that stand for the white of an ordinary picture.
const WHITE: f32 = 203.0;
const HLG_PEAK: f32 = 1000.0;
/// From this luminance up, a change counts by its ratio.
const BRIGHT: f32 = 0.8;
/// A Michelson contrast of 1/17, which at `BRIGHT` is the usual change of 0.1.
const LEAST_RATIO: f32 = 18.0 / 16.0;
/// Half of sRGB's first step. It keeps noise that is too dark to see from having a hue.
const VEIL: f32 = 1.5e-4;

/// Levels are spaced so that each least change is this many, up to 10,000 nits.
pub const THRESHOLDS: Thresholds = Thresholds {
    least_change: 640,
    dark_below: i16::MAX,
};

const LUMINANCE: [f32; 3] = [0.2627, 0.6780, 0.0593];
const TO_SRGB_PRIMARIES: [[f32; 3]; 3] = [
    [1.6605, -0.5876, -0.0728],
    [-0.1246, 1.1329, -0.0083],
    [-0.0182, -0.1006, 1.1187],
];

static PQ: LazyLock<[f32; 1024]> = LazyLock::new(|| {
    table(|signal| {
        let root = signal.powf(1.0 / 78.843_75);
        let ratio = (root - 0.835_937_5).max(0.0) / (18.851_562_5 - 18.6875 * root);
        ratio.powf(16_384.0 / 2610.0) * 10_000.0 / f64::from(WHITE)
    })
});

/// The light of the scene, from 0 to 1.
static HLG: LazyLock<[f32; 1024]> = LazyLock::new(|| {
    table(|signal| match signal {
        ..=0.5 => signal * signal / 3.0,
        _ => (((signal - 0.559_910_73) / 0.178_832_77).exp() + 0.284_668_92) / 12.0,
    })
});

fn table(decode: impl Fn(f64) -> f64) -> [f32; 1024] {
    std::array::from_fn(|code| decode(code as f64 / 1023.0) as f32)
}

fn dot(weights: [f32; 3], light: [f32; 3]) -> f32 {
    weights[0] * light[0] + weights[1] * light[1] + weights[2] * light[2]
}

fn codes(pixel: u32) -> [usize; 3] {
    [0, 10, 20].map(|shift| (pixel >> shift & 1023) as usize)
}

/// Linear BT.2020, in which `WHITE` is 1.
fn light(pixel: u32, transfer: Transfer) -> [f32; 3] {
    if transfer == Transfer::Pq {
        return codes(pixel).map(|code| PQ[code]);
    }
    let scene = codes(pixel).map(|code| HLG[code]);
    let gain = dot(LUMINANCE, scene).powf(0.2) * HLG_PEAK / WHITE;
    scene.map(|part| part * gain)
}

fn level(luminance: f32) -> i16 {
    let steps = if luminance <= BRIGHT {
        luminance * 10.0
    } else {
        BRIGHT * 10.0 + (luminance / BRIGHT).log(LEAST_RATIO)
    };
    (steps * f32::from(THRESHOLDS.least_change)).round() as i16
}

#[inline(always)]
pub fn measure(pixels: &Lanes<u32>, transfer: Transfer, colors: &mut Colors) {
    let mut levels = [0; RUN];
    for (lane, pixel) in pixels.iter().enumerate() {
        let light = light(*pixel, transfer);
        levels[lane] = level(dot(LUMINANCE, light));
        for (channel, weights) in colors.channels.iter_mut().zip(TO_SRGB_PRIMARIES) {
            channel[lane] = dot(weights, light).max(0.0) + VEIL;
        }
    }
    colors.luminance = levels;
}

/// Opaque RGBA that is near enough for the ground of a heat map.
pub fn rough_rgba(pixel: u32) -> u32 {
    let [red, green, blue] = codes(pixel).map(|code| (code >> 2) as u8);
    u32::from_le_bytes([red, green, blue, u8::MAX])
}
