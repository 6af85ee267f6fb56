//! Premultiplied pixels in memory.

use std::sync::OnceLock;

/// Red is the lowest byte and alpha the highest.
pub type Pixel = u32;

#[derive(Clone, Debug, Default)]
pub struct Bitmap {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<Pixel>,
}

/// A bitmap, and the smaller copies that keep it from shimmering when it is drawn small.
#[derive(Debug)]
pub struct Texture {
    pub bitmap: Bitmap,
    smaller: OnceLock<Box<Texture>>,
}

impl Bitmap {
    pub fn from_premultiplied(width: usize, height: usize, rgba: &[u8]) -> Self {
        let pixels = rgba.as_chunks().0.iter().copied();
        Self {
            width,
            height,
            pixels: pixels.map(Pixel::from_le_bytes).collect(),
        }
    }

    pub fn from_straight(width: usize, height: usize, rgba: &[u8]) -> Self {
        let premultiply = |&[r, g, b, a]: &[u8; 4]| {
            let faded = |level| ((u32::from(level) * u32::from(a) + 127) / 255) as u8;
            Pixel::from_le_bytes([faded(r), faded(g), faded(b), a])
        };
        Self {
            width,
            height,
            pixels: rgba.as_chunks().0.iter().map(premultiply).collect(),
        }
    }

    /// Half the size, rounded up. Each pixel is the mean of the area that it covers.
    pub fn halved(&self) -> Self {
        let (width, height) = (self.width.div_ceil(2), self.height.div_ceil(2));
        let columns: Vec<_> = (0..width).map(|x| shares(x, self.width)).collect();
        let mut pixels = Vec::with_capacity(width * height);
        let mut row = vec![[0_u16; 4]; self.width];
        for y in 0..height {
            row.fill([0; 4]);
            for (source, share) in shares(y, self.height) {
                for (sum, pixel) in row.iter_mut().zip(&self.pixels[source * self.width..]) {
                    let levels = pixel.to_le_bytes();
                    *sum = std::array::from_fn(|i| sum[i] + u16::from(levels[i]) * share);
                }
            }
            pixels.extend(columns.iter().map(|column| {
                Pixel::from_le_bytes(std::array::from_fn(|i| {
                    let parts = column.map(|(x, share)| u32::from(row[x][i]) * u32::from(share));
                    ((parts.iter().sum::<u32>() + (1 << 15)) >> 16) as u8
                }))
            }));
        }
        Self {
            width,
            height,
            pixels,
        }
    }
}

/// The pixels of a line of `length` that lie under one of its half, and their shares of 256.
fn shares(index: usize, length: usize) -> [(usize, u16); 3] {
    let half = length.div_ceil(2);
    let start = index * length;
    let first = start / half;
    let reach = |pixel: usize| ((pixel * half).clamp(start, start + length) - start) * 256 / length;
    [first, first + 1, first + 2].map(|pixel| {
        let share = reach(pixel + 1) - reach(pixel);
        (pixel.min(length - 1), share as u16)
    })
}

impl From<Bitmap> for Texture {
    fn from(bitmap: Bitmap) -> Self {
        Self {
            bitmap,
            smaller: OnceLock::new(),
        }
    }
}

impl Texture {
    /// Makes every smaller copy now, so that no frame has to.
    pub fn prepare(&self) {
        self.at_scale(0.0);
    }

    /// The copy to sample when a pixel of this one covers `scale` pixels of the target.
    pub fn at_scale(&self, scale: f64) -> &Bitmap {
        if scale > 0.6 || self.bitmap.width.max(self.bitmap.height) <= 2 {
            return &self.bitmap;
        }
        self.smaller
            .get_or_init(|| Box::new(self.bitmap.halved().into()))
            .at_scale(scale * 2.0)
    }
}
