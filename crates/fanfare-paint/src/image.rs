//! Pictures that a game hands to a painter.

use std::fmt;
use std::io::Cursor;
use std::sync::Arc;

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageReader};

use crate::PaintError;
use crate::bitmap::{Bitmap, Texture};

/// Larger pictures are kept at a half or a quarter of their size.
const MOST_PIXELS_KEPT: usize = 4096 * 4096;

/// A picture for a slot or a backdrop. Cloning is cheap.
#[derive(Clone)]
pub struct Image(pub(crate) Arc<Texture>);

impl Image {
    /// Reads a PNG, JPEG or WebP file, turned upright as its EXIF data asks.
    ///
    /// # Errors
    ///
    /// The file is broken, longer than 16,384 pixels on a side, or over 64 megapixels.
    pub fn decode(file: &[u8]) -> Result<Self, PaintError> {
        let broken = |fault: ImageError| {
            PaintError(format!(
                "this is not a whole PNG, JPEG or WebP image ({fault}): export it again"
            ))
        };
        let mut decoder = ImageReader::new(Cursor::new(file))
            .with_guessed_format()
            .map_err(ImageError::from)
            .and_then(ImageReader::into_decoder)
            .map_err(broken)?;
        let (width, height) = decoder.dimensions();
        check_size(width, height)?;
        let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
        let mut picture = DynamicImage::from_decoder(decoder).map_err(broken)?;
        picture.apply_orientation(orientation);
        let rgba = picture.into_rgba8();
        Self::from_rgba(rgba.width(), rgba.height(), &rgba)
    }

    /// Copies rows of sRGB pixels, top first: red, green, blue and straight alpha, a byte each.
    ///
    /// # Errors
    ///
    /// `rgba` is not `width * height * 4` bytes, or the size is beyond that of [`Image::decode`].
    pub fn from_rgba(width: u32, height: u32, rgba: &[u8]) -> Result<Self, PaintError> {
        check_size(width, height)?;
        let (width, height) = (width as usize, height as usize);
        if rgba.len() != width * height * 4 {
            return Err(PaintError(format!(
                "{width} by {height} pixels of RGBA take {} bytes, not {}: \
                 give four bytes a pixel, with no padding between rows",
                width * height * 4,
                rgba.len()
            )));
        }
        let mut bitmap = Bitmap::from_straight(width, height, rgba);
        while bitmap.pixels.len() > MOST_PIXELS_KEPT {
            bitmap = bitmap.halved();
        }
        Ok(Self(Arc::new(bitmap.into())))
    }

    /// Its width and height in pixels, upright. One of over 16 megapixels is kept smaller.
    pub fn size(&self) -> [u32; 2] {
        [self.0.bitmap.width as u32, self.0.bitmap.height as u32]
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Bitmap { width, height, .. } = self.0.bitmap;
        write!(out, "Image({width} by {height})")
    }
}

pub(crate) fn check_size(width: u32, height: u32) -> Result<(), PaintError> {
    fanfare_core::pack::Image::check_size(width, height).map_err(PaintError)
}
