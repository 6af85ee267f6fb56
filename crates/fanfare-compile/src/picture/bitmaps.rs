//! The bitmaps that the compiler makes for one image.

use std::collections::HashMap;
use std::sync::Arc;

use fanfare_core::diagnosis::Diagnosis;
use fanfare_core::hash::Hash;
use fanfare_core::pack::{Bitmap, Blob, Image};
use image::RgbaImage;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};

use super::Picture;

const MOST_FILE_BYTES: usize = 128 << 20;

pub struct Bitmaps<'a> {
    image: &'a str,
    files: Vec<Arc<[u8]>>,
    /// By a hash of their pixels, so that equal frames are kept once.
    made: HashMap<u64, Bitmap>,
    decoded_bytes: usize,
}

impl<'a> Bitmaps<'a> {
    pub fn of(image: &'a str) -> Self {
        Self {
            image,
            files: Vec::new(),
            made: HashMap::new(),
            decoded_bytes: 0,
        }
    }

    pub fn add(&mut self, pixels: &RgbaImage) -> Result<Bitmap, Diagnosis> {
        let key = Hash(pixels.width().into()).bytes(pixels).0;
        if let Some(bitmap) = self.made.get(&key) {
            return Ok(bitmap.clone());
        }
        let bitmap = Bitmap {
            name: format!("/{}/{}", self.image, self.files.len()).into(),
            file: Blob(self.files.len()),
        };
        self.files.push(png(pixels)?.into());
        if self.files.iter().map(|file| file.len()).sum::<usize>() > MOST_FILE_BYTES {
            return Err(Diagnosis::new(
                format!(
                    "as PNG files, its frames pass the limit of {} MB",
                    MOST_FILE_BYTES >> 20
                ),
                "make it smaller or shorter",
            ));
        }
        self.decoded_bytes += pixels.len();
        self.made.insert(key, bitmap.clone());
        Ok(bitmap)
    }

    pub fn into_picture(self, image: Image) -> Picture {
        Picture {
            image,
            files: self.files,
            decoded_bytes: self.decoded_bytes,
        }
    }
}

/// A file for a bundle.
pub fn png(pixels: &RgbaImage) -> Result<Vec<u8>, Diagnosis> {
    encode(pixels, CompressionType::Default)
}

/// A file that is read at once, and thrown away.
pub fn quick_png(pixels: &RgbaImage) -> Result<Vec<u8>, Diagnosis> {
    encode(pixels, CompressionType::Fast)
}

fn encode(pixels: &RgbaImage, effort: CompressionType) -> Result<Vec<u8>, Diagnosis> {
    let mut file = Vec::new();
    let encoder = PngEncoder::new_with_quality(&mut file, effort, FilterType::Adaptive);
    let written = pixels.write_with_encoder(encoder);
    written.map_err(|fault| {
        Diagnosis::new(
            format!("its pixels cannot be stored ({fault})"),
            "export it again",
        )
    })?;
    Ok(file)
}
