//! Checks that a bitmap decodes, so that no painter meets a broken one.

use std::io::Cursor;

use fanfare_core::pack::Image;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageReader};
use kurbo::Size;

pub fn measure(bytes: &[u8]) -> Result<Size, String> {
    let broken = |fault: ImageError| {
        format!("this is not a whole PNG, JPEG or WebP image ({fault}): export it again")
    };
    let mut decoder = ImageReader::new(Cursor::new(bytes))
        .with_guessed_format()
        .map_err(ImageError::from)
        .and_then(ImageReader::into_decoder)
        .map_err(broken)?;
    let (width, height) = decoder.dimensions();
    Image::check_size(width, height)?;
    let is_on_its_side = matches!(
        decoder.orientation(),
        Ok(Orientation::Rotate90
            | Orientation::Rotate270
            | Orientation::Rotate90FlipH
            | Orientation::Rotate270FlipH)
    );
    DynamicImage::from_decoder(decoder).map_err(broken)?;
    let (width, height) = (f64::from(width), f64::from(height));
    Ok(if is_on_its_side {
        Size::new(height, width)
    } else {
        Size::new(width, height)
    })
}
