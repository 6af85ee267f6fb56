//! An SVG as the compiler leaves it. A bundle stores these types.

use std::sync::Arc;

use kurbo::{Affine, Rect, Size};
use serde::{Deserialize, Serialize};

use super::{Paint, Path, Style};

/// An SVG, lowered to paths and bitmaps between (0, 0) and `size`.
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
    /// Draws all up to the matching `End` as one picture, with this opacity.
    Fade {
        opacity: f32,
    },
    /// What paths cannot draw, at one size or more, the finest first.
    Pixels(Vec<Rendering>),
    End,
}

/// A part of an SVG as a bitmap, stretched over an area.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Rendering {
    pub bitmap: Bitmap,
    pub area: Rect,
    /// Its pixels to a unit.
    pub scale: f64,
}

/// A PNG file that the compiler made: a frame of a flipbook, or a part of an SVG.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Bitmap {
    /// What painters know it by. It starts with a slash, as no image's name does.
    pub name: Arc<str>,
    pub file: Blob,
}

/// An index into the pack's `blobs`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Blob(pub usize);
