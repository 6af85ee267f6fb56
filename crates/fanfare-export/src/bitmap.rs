//! Finished pictures in memory, and PNG.

use std::fmt;
use std::str::FromStr;

use anyhow::Result;
use fanfare::Pixels;

/// A picture's size in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PixelSize {
    pub width: u32,
    pub height: u32,
}

/// sRGB with straight alpha, row by row.
#[derive(Clone)]
pub struct Bitmap {
    pub size: PixelSize,
    pub pixels: Vec<[u8; 4]>,
}

/// A rectangle of pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    pub x: u32,
    pub y: u32,
    pub size: PixelSize,
}

impl PixelSize {
    pub const LONGEST_SIDE: u32 = 8192;

    pub const fn new(width: u32, height: u32) -> Self {
        Self { width, height }
    }

    pub fn area(self) -> usize {
        self.width as usize * self.height as usize
    }
}

impl FromStr for PixelSize {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let side = |side: &str| side.trim().parse::<u64>().ok();
        let (width, height) = text
            .split_once(['x', 'X', '×'])
            .and_then(|(width, height)| side(width).zip(side(height)))
            .ok_or("write a size as WIDTHxHEIGHT, such as 1280x720")?;
        let allowed = 1..=u64::from(Self::LONGEST_SIDE);
        if allowed.contains(&width) && allowed.contains(&height) {
            Ok(Self::new(width as u32, height as u32))
        } else {
            Err(format!("a side is from 1 to {} pixels", allowed.end()))
        }
    }
}

impl fmt::Display for PixelSize {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}x{}", self.width, self.height)
    }
}

impl Area {
    /// One pixel, for formats that cannot hold an empty frame.
    pub const CORNER: Self = Self {
        x: 0,
        y: 0,
        size: PixelSize::new(1, 1),
    };

    /// The least area that holds every cell for which `holds` is true, given the cell's index.
    pub fn around(size: PixelSize, holds: impl Fn(usize) -> bool) -> Option<Self> {
        let width = size.width as usize;
        let mut edges: Option<[usize; 4]> = None;
        for y in 0..size.height as usize {
            let in_row = |x: &usize| holds(y * width + x);
            let Some(left) = (0..width).find(in_row) else {
                continue;
            };
            let right = (left..width).rfind(in_row).unwrap_or(left);
            let [x0, y0, x1, _] = edges.unwrap_or([left, y, right, y]);
            edges = Some([x0.min(left), y0, x1.max(right), y]);
        }
        edges.map(|edges| {
            let [x0, y0, x1, y1] = edges.map(|edge| edge as u32);
            Self {
                x: x0,
                y: y0,
                size: PixelSize::new(x1 - x0 + 1, y1 - y0 + 1),
            }
        })
    }

    /// The indices of each of its rows, in a picture of that width.
    pub fn rows(self, width: u32) -> impl Iterator<Item = std::ops::Range<usize>> {
        (self.y..self.y + self.size.height).map(move |y| {
            let start = y as usize * width as usize + self.x as usize;
            start..start + self.size.width as usize
        })
    }
}

impl From<&Pixels> for Bitmap {
    fn from(painted: &Pixels) -> Self {
        let size = PixelSize::new(painted.width(), painted.height());
        let pixels = bytemuck::cast_vec(painted.to_straight());
        Self { size, pixels }
    }
}

impl Bitmap {
    pub fn from_rgba(size: PixelSize, rgba: &[u8]) -> Self {
        let pixels = rgba.as_chunks().0.to_vec();
        Self { size, pixels }
    }

    pub fn clear(size: PixelSize) -> Self {
        Self {
            size,
            pixels: vec![[0; 4]; size.area()],
        }
    }

    pub fn bytes(&self) -> &[u8] {
        self.pixels.as_flattened()
    }

    pub fn cropped(&self, area: Area) -> Self {
        let rows = area.rows(self.size.width);
        Self {
            size: area.size,
            pixels: rows.flat_map(|row| &self.pixels[row]).copied().collect(),
        }
    }

    /// Copies in a picture that fits, with its top left at (x, y).
    pub fn paste(&mut self, other: &Self, x: u32, y: u32) {
        let size = other.size;
        let sources = other.pixels.chunks_exact(size.width as usize);
        for (row, source) in (Area { x, y, size }).rows(self.size.width).zip(sources) {
            self.pixels[row].copy_from_slice(source);
        }
    }

    /// Gives each clear pixel near a visible one its colour. Whatever filters colour apart from
    /// alpha (a texture sampler, chroma subsampling) would otherwise mix black into the edges.
    pub fn bleed(&mut self) {
        const REACH: u8 = 8;
        let width = self.size.width as usize;
        let far = |pixel: &[u8; 4]| if pixel[3] == 0 { REACH + 1 } else { 0 };
        let mut distances: Vec<u8> = self.pixels.iter().map(far).collect();
        let mut spread = |from: usize, to: usize| {
            if distances[from] + 1 < distances[to] {
                distances[to] = distances[from] + 1;
                let [red, green, blue, _] = self.pixels[from];
                self.pixels[to] = [red, green, blue, 0];
            }
        };
        let count = self.size.area();
        for start in (0..count).step_by(width) {
            let row = start + 1..start + width;
            row.clone().for_each(|at| spread(at - 1, at));
            row.rev().for_each(|at| spread(at, at - 1));
        }
        (width..count).for_each(|at| spread(at - width, at));
        (width..count).rev().for_each(|at| spread(at, at - width));
    }

    /// A PNG file, without an alpha channel if it needs none.
    pub fn to_png(&self) -> Result<Vec<u8>> {
        let is_opaque = self.pixels.iter().all(|pixel| pixel[3] == u8::MAX);
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.size.width, self.size.height);
        encoder.set_compression(png::Compression::Fast);
        encoder.set_source_srgb(png::SrgbRenderingIntent::Perceptual);
        if is_opaque {
            let opaque = |&[red, green, blue, _]: &[u8; 4]| [red, green, blue];
            let pixels: Vec<[u8; 3]> = self.pixels.iter().map(opaque).collect();
            encoder.set_color(png::ColorType::Rgb);
            (encoder.write_header()?).write_image_data(pixels.as_flattened())?;
        } else {
            encoder.set_color(png::ColorType::Rgba);
            encoder.write_header()?.write_image_data(self.bytes())?;
        }
        Ok(file)
    }
}
