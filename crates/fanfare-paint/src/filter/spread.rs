//! Widens a picture's alpha by a disc.

use super::color::faded;
use crate::bitmap::{Bitmap, Pixel};

#[inline(always)]
pub fn spread(bitmap: &mut Bitmap, color: Pixel, radius: f64, alphas: &mut Vec<u8>) {
    let width = bitmap.width;
    alphas.clear();
    alphas.resize(bitmap.pixels.len(), 0);
    for (alpha, pixel) in alphas.iter_mut().zip(&bitmap.pixels) {
        *alpha = (pixel >> 24) as u8;
    }
    // Between two discs of whole pixels, the edge moves smoothly as the radius does.
    let (smaller, share) = (radius as usize, (radius.fract() * 256.0) as u32);
    let discs = [disc(smaller), disc(smaller + 1)];
    let [mut inner, mut outer, mut spare] = std::array::from_fn(|_| vec![0; width + 2]);
    for (y, row) in bitmap.pixels.chunks_mut(width).enumerate() {
        greatest(alphas, y, &discs[0], &mut inner, &mut spare);
        if share > 0 {
            greatest(alphas, y, &discs[1], &mut outer, &mut spare);
        }
        for ((own, inner), outer) in row.iter_mut().zip(&inner[1..]).zip(&outer[1..]) {
            let alpha = u32::from(*inner) * (256 - share) + u32::from(*outer) * share;
            *own = faded(color, alpha >> 8);
        }
    }
}

/// How far a disc reaches to each side, on each row from its middle outward.
fn disc(radius: usize) -> Vec<usize> {
    let squared = radius * radius + radius / 2;
    (0..=radius).map(|y| (squared - y * y).isqrt()).collect()
}

/// The greatest alpha under the disc, along row `y`. `out` has a clear pixel at each end.
///
/// The disc's longest rows go in first, and each later widening by one pixel widens them too.
#[inline(always)]
fn greatest(alphas: &[u8], y: usize, disc: &[usize], out: &mut Vec<u8>, spare: &mut Vec<u8>) {
    let width = out.len() - 2;
    out.fill(0);
    for (step, reach) in disc.iter().enumerate() {
        for row in [y.checked_sub(step), Some(y + step)].into_iter().flatten() {
            let row = alphas.get(row * width..(row + 1) * width);
            for (own, alpha) in out[1..].iter_mut().zip(row.unwrap_or_default()) {
                *own = (*own).max(*alpha);
            }
        }
        for _ in disc.get(step + 1).copied().unwrap_or(0)..*reach {
            let around = out.iter().zip(&out[1..]).zip(&out[2..]);
            for (wider, ((left, own), right)) in spare[1..].iter_mut().zip(around) {
                *wider = (*left).max(*own).max(*right);
            }
            std::mem::swap(out, spare);
        }
    }
}
