//! Pictures that a game hands to a painter.

use std::fmt;
use std::sync::Arc;

use fanfare_image::PictureFile;

use crate::PaintError;
use crate::bitmap::{Bitmap, Texture};

/// Larger pictures are kept at a half or a quarter of their size.
const MOST_PIXELS_KEPT: usize = 4096 * 4096;

/// A picture for a slot or a backdrop. Cloning is cheap.
///
/// ```
/// # use fanfare_paint::Image;
/// let red_and_blue = Image::from_rgba(2, 1, &[255, 0, 0, 255, 0, 0, 255, 255])?;
/// assert_eq!(red_and_blue.size(), [2, 1]);
/// assert!(Image::decode(b"not a picture").is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Image(pub(crate) Arc<Texture>);

impl Image {
    /// Reads a PNG, JPEG, GIF or WebP file as a browser shows it: upright, and converted from its
    /// colour profile. An animated file gives its first frame.
    ///
    /// # Errors
    ///
    /// The file is broken, longer than 16,384 pixels on a side, or over 64 megapixels.
    pub fn decode(file: &[u8]) -> Result<Self, PaintError> {
        let pixels = PictureFile::open(file).and_then(|file| file.pixels());
        let rgba = pixels.map_err(|fault| PaintError(fault.to_string()))?;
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
    fanfare_core::pack::Image::check_size(width, height)
        .map_err(|fault| PaintError(fault.to_string()))
}
