//! Images, and the raw files that a pack carries.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::diagnosis::Diagnosis;
use kurbo::Size;
use serde::{Deserialize, Serialize};

use super::PackData;
use crate::display::{Bitmap, Blob, Vector, VectorOp};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Image {
    /// A PNG, JPEG, GIF or WebP file. The size is as shown, after any EXIF rotation.
    Raster {
        file: Blob,
        size: Size,
    },
    Vector(Arc<Vector>),
    Flipbook(Arc<Flipbook>),
}

/// An animated PNG, GIF or WebP.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Flipbook {
    pub size: Size,
    /// Each frame, and how many milliseconds from the start it ends.
    pub frames: Vec<(Bitmap, f64)>,
    /// How often it plays before it rests on its last frame. `None` is for ever.
    pub plays: Option<u32>,
}

impl Image {
    /// The most that all of a pack's images may take once decoded, at four bytes a pixel.
    pub const MOST_BYTES_IN_A_PACK: usize = 1 << 30;

    /// Refuses a bitmap that is empty, or too large to decode.
    pub fn check_size(width: u32, height: u32) -> Result<(), Diagnosis> {
        const LONGEST_SIDE: u32 = 16_384;
        const MOST_MEGAPIXELS: u64 = 64;
        let pixels = u64::from(width) * u64::from(height);
        if (1..=MOST_MEGAPIXELS << 20).contains(&pixels) && width.max(height) <= LONGEST_SIDE {
            return Ok(());
        }
        Err(Diagnosis::new(
            format!("an image cannot be {width} by {height} pixels"),
            format!(
                "keep each side between 1 and {LONGEST_SIDE}, and the whole within \
                {MOST_MEGAPIXELS} megapixels"
            ),
        ))
    }

    pub fn size(&self) -> Size {
        match self {
            Self::Raster { size, .. } => *size,
            Self::Vector(vector) => vector.size,
            Self::Flipbook(flipbook) => flipbook.size,
        }
    }
}

impl Flipbook {
    /// The milliseconds of all its plays, which may be infinite.
    pub fn length(&self) -> f64 {
        self.plays
            .map_or(f64::INFINITY, |plays| f64::from(plays) * self.lap())
    }

    /// The index of the frame that shows so many milliseconds after its start.
    pub fn frame_at(&self, elapsed: f64) -> usize {
        if elapsed >= self.length() {
            return self.frames.len().saturating_sub(1);
        }
        let within = elapsed.max(0.0) % self.lap();
        self.frames.partition_point(|(_, ends)| *ends <= within)
    }

    fn lap(&self) -> f64 {
        self.frames.last().map_or(0.0, |(_, ends)| *ends)
    }
}

/// Splits the name of a variable font at a weight, such as `inter@700`.
pub fn with_weight(font: &str) -> Option<(&str, f32)> {
    let (file, weight) = font.rsplit_once('@')?;
    Some((file, weight.parse::<u16>().ok()?.into()))
}

impl PackData {
    /// Every file that a painter decodes, by the name under which it is drawn.
    pub fn bitmaps(&self) -> BTreeMap<&str, Blob> {
        let mut bitmaps = BTreeMap::new();
        for (name, image) in &self.images {
            match image {
                Image::Raster { file, .. } => {
                    bitmaps.insert(name.as_str(), *file);
                }
                Image::Flipbook(flipbook) => {
                    for (frame, _) in &flipbook.frames {
                        bitmaps.insert(&*frame.name, frame.file);
                    }
                }
                Image::Vector(vector) => {
                    for op in &vector.ops {
                        if let VectorOp::Pixels(sizes) = op {
                            let files = sizes.iter().map(|size| &size.bitmap);
                            bitmaps.extend(files.map(|bitmap| (&*bitmap.name, bitmap.file)));
                        }
                    }
                }
            }
        }
        bitmaps
    }
}
