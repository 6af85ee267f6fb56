//! Images, and the raw files that a pack carries.

use std::sync::Arc;

use kurbo::{Affine, Size};
use serde::{Deserialize, Serialize};

use crate::display::{Paint, Path, Style};

/// An index into the pack's `blobs`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Blob(pub usize);

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Image {
    /// A PNG, JPEG or WebP file. The size is as shown, after any EXIF rotation.
    Raster {
        file: Blob,
        size: Size,
    },
    Vector(Arc<Vector>),
}

/// An SVG, lowered to paths between (0, 0) and `size`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Vector {
    pub size: Size,
    pub ops: Vec<VectorOp>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum VectorOp {
    Shape {
        transform: Affine,
        path: Arc<Path>,
        style: Style,
        paint: Paint,
        opacity: f32,
    },
    /// Clips all up to the matching `End`.
    Clip {
        transform: Affine,
        path: Arc<Path>,
    },
    End,
}

impl Image {
    /// The most that all of a pack's images may take once decoded, at four bytes a pixel.
    pub const MOST_BYTES_IN_A_PACK: usize = 1 << 30;

    /// Refuses a bitmap that is empty, or too large to decode.
    pub fn check_size(width: u32, height: u32) -> Result<(), String> {
        const LONGEST_SIDE: u32 = 16_384;
        const MOST_MEGAPIXELS: u64 = 64;
        let pixels = u64::from(width) * u64::from(height);
        if (1..=MOST_MEGAPIXELS << 20).contains(&pixels) && width.max(height) <= LONGEST_SIDE {
            return Ok(());
        }
        Err(format!(
            "an image cannot be {width} by {height} pixels: keep each side between 1 and \
             {LONGEST_SIDE}, and the whole within {MOST_MEGAPIXELS} megapixels"
        ))
    }

    pub fn size(&self) -> Size {
        match self {
            Self::Raster { size, .. } => *size,
            Self::Vector(vector) => vector.size,
        }
    }
}
