//! A painted frame.

use std::fmt;

use crate::bitmap::Bitmap;

/// A painted frame: rows of sRGB pixels, top first, each of red, green, blue and alpha bytes.
#[derive(Clone)]
pub struct Pixels(pub(crate) Bitmap);

impl Pixels {
    /// The number of pixels in a row.
    pub fn width(&self) -> u32 {
        self.0.width as u32
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.0.height as u32
    }

    /// The bytes as painted, with colour multiplied by alpha: what a GPU blends best.
    ///
    /// Over a backdrop every pixel is opaque, and these are the straight bytes too.
    pub fn premultiplied(&self) -> &[u8] {
        bytemuck::cast_slice(&self.0.pixels[..self.0.width * self.0.height])
    }

    /// A copy with straight alpha, as PNG and video store it.
    pub fn to_straight(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.write_straight(&mut bytes);
        bytes
    }

    /// Replaces `bytes` with what [`Pixels::to_straight`] gives, and keeps its memory.
    pub fn write_straight(&self, bytes: &mut Vec<u8>) {
        bytes.clear();
        bytes.extend_from_slice(self.premultiplied());
        vello_common::pixmap::unpremultiply_rgba8(bytes);
    }
}

impl fmt::Debug for Pixels {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Pixels({} by {})", self.width(), self.height())
    }
}
