//! A frame as textured triangles, for a game's own renderer.

use std::ops::Range;

use crate::display::Plane;

/// The width and height of the one texture that all triangles sample: 32 MB.
pub const ATLAS_SIZE: [u32; 2] = [4096, 2048];

/// The sides of every picture in it are multiples of this.
pub const TILE_STEP: u32 = 4;

/// A corner of a triangle. A pixel is the atlas's colour times the vertices', both as stored.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Vertex {
    /// In pixels, from the target's top left.
    pub position: [f32; 2],
    /// From 0 to 1, from the atlas's top left.
    pub uv: [f32; 2],
    /// Premultiplied red, green, blue and alpha. Light that adds to the picture has no alpha.
    pub color: [u8; 4],
}

/// How a batch's premultiplied colours meet the target's. Both blend sRGB numbers, and not light.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blend {
    /// `ONE, ONE_MINUS_SRC_ALPHA`.
    Over,
    /// `ONE, ONE_MINUS_SRC_COLOR`.
    Screen,
}

/// Triangles that one draw call can take. They need no depth test, culling, scissor or multisampling.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Batch {
    /// Which of the mesh's indices it draws: three for each triangle.
    pub indices: Range<u32>,
    /// How it meets what is there.
    pub blend: Blend,
    /// Whether the atlas is filtered linearly. Otherwise the nearest texel is taken.
    pub is_smooth: bool,
    /// Which side of the game's HUD it belongs on. All that are behind come first.
    pub plane: Plane,
}

/// Not public API.
#[derive(Clone, Debug, Default)]
pub struct Triangles {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
    pub batches: Vec<Batch>,
}

impl Triangles {
    /// Keeps its memory.
    pub fn clear(&mut self) {
        self.vertices.clear();
        self.indices.clear();
        self.batches.clear();
    }
}
