//! Filters that work on each pixel's channels.

use crate::bitmap::{Bitmap, Pixel};

#[inline(always)]
fn channels(pixel: Pixel) -> [u32; 4] {
    [
        pixel & 255,
        pixel >> 8 & 255,
        pixel >> 16 & 255,
        pixel >> 24,
    ]
}

#[inline(always)]
fn pixel([r, g, b, a]: [u32; 4]) -> Pixel {
    r | g << 8 | b << 16 | a << 24
}

/// Multiplies as fractions of 255, to the nearest.
#[inline(always)]
fn times(one: u32, other: u32) -> u32 {
    let product = one * other + 128;
    (product + (product >> 8)) >> 8
}

/// `times` on all four channels, two at a time.
#[inline(always)]
pub fn faded(pixel: Pixel, alpha: u32) -> Pixel {
    const PAIR: u32 = 0x00ff_00ff;
    let low = (pixel & PAIR) * alpha + 0x0080_0080;
    let high = (pixel >> 8 & PAIR) * alpha + 0x0080_0080;
    (low + (low >> 8 & PAIR)) >> 8 & PAIR | (high + (high >> 8 & PAIR)) & !PAIR
}

/// Lays `front` over `back`, within the alpha of `back`.
#[inline(always)]
fn atop(front: Pixel, back: Pixel) -> Pixel {
    let alpha = back >> 24;
    let [r, g, b, _] = channels(faded(front, alpha));
    let [under_r, under_g, under_b, _] = channels(faded(back, !front >> 24));
    let [r, g, b] = [r + under_r, g + under_g, b + under_b];
    pixel([r.min(alpha), g.min(alpha), b.min(alpha), alpha])
}

#[inline(always)]
pub fn multiply(pixels: &mut [Pixel], color: Pixel) {
    let [red, green, blue, _] = channels(color);
    for own in pixels {
        let [r, g, b, a] = channels(*own);
        *own = pixel([times(r, red), times(g, green), times(b, blue), a]);
    }
}

#[inline(always)]
pub fn mix(pixels: &mut [Pixel], color: Pixel) {
    for own in pixels {
        *own = atop(color, *own);
    }
}

#[inline(always)]
pub fn cover(pixels: &mut [Pixel], fronts: &[Pixel]) {
    for (own, front) in pixels.iter_mut().zip(fronts) {
        *own = atop(*front, *own);
    }
}

/// An `inversion` of 255 inverts the mask.
#[inline(always)]
pub fn mask(pixels: &mut [Pixel], masks: &[Pixel], inversion: u32) {
    for (own, mask) in pixels.iter_mut().zip(masks) {
        *own = faded(*own, mask >> 24 ^ inversion);
    }
}

#[inline(always)]
pub fn saturate(pixels: &mut [Pixel], amount: f32) {
    let amount = (amount * 256.0) as i32;
    for own in pixels {
        let [r, g, b, a] = channels(*own);
        let grey = (77 * r + 151 * g + 28 * b) as i32;
        let moved = |level: u32| {
            let level = (grey << 8) + (((level as i32) << 8) - grey) * amount;
            (((level + (1 << 15)) >> 16).max(0) as u32).min(a)
        };
        *own = pixel([moved(r), moved(g), moved(b), a]);
    }
}

#[inline(always)]
pub fn highlights(pixels: &mut [Pixel], threshold: f32) {
    let slope = 255.0 / (1.0 - threshold).max(0.01);
    for own in pixels {
        let [r, g, b, a] = channels(*own);
        let brightest = r.max(g).max(b);
        let share = (brightest as f32 / a.max(1) as f32 - threshold) * slope;
        *own = faded(pixel([r, g, b, brightest]), (share + 0.5) as u8 as u32);
    }
}

#[inline(always)]
pub fn split(bitmap: &mut Bitmap, [right, down]: [isize; 2], before: &mut Vec<Pixel>) {
    const ALPHA: Pixel = 0xff00_0000;
    before.clone_from(&bitmap.pixels);
    for own in &mut bitmap.pixels {
        *own &= ALPHA | 0xff00;
    }
    let width = bitmap.width;
    for (channel, right, down) in [(0xff, right, down), (0xff_0000, -right, -down)] {
        let rows = bitmap.pixels.chunks_mut(width).skip(down.max(0) as usize);
        for (row, source) in rows.zip(before.chunks(width).skip((-down).max(0) as usize)) {
            let row = row.get_mut(right.max(0) as usize..).unwrap_or_default();
            let source = source.get((-right).max(0) as usize..).unwrap_or_default();
            for (own, source) in row.iter_mut().zip(source) {
                *own = (*own & ALPHA).max(source & ALPHA) | *own & !ALPHA | source & channel;
            }
        }
    }
}
