//! A frame as textured triangles, for a game's own renderer to draw.
//!
//! There is one texture, the atlas. It is premultiplied RGBA, a byte a channel, with no mipmaps, and
//! must not be declared sRGB: packs are designed for blending the stored numbers. In each frame:
//!
//! 1. copy every [`Update`] into the atlas, in order, even if nothing is then drawn;
//! 2. draw each [`Batch`], in order.
//!
//! ```
//! use fanfare::{Engine, Fact, Painter, Time};
//!
//! let pack = fanfare::load("craft")?;
//! let (mut engine, mut painter) = (Engine::new(&pack), Painter::new(&pack));
//! let cup = serde_json::json!({ "item": "Cup", "band": "fine" });
//! engine.send(Time::ZERO, Fact::new("craft", &cup))?;
//! engine.tick(Time::from_millis(2000));
//!
//! let mesh = painter.mesh(&mut engine, 1280, 720)?;
//! for update in mesh.updates() {
//!     // Write `update.pixels` at `update.x`, `update.y`.
//!     assert_eq!(update.pixels.len() as u32, 4 * update.width * update.height);
//! }
//! // Upload `mesh.vertices()` and `mesh.indices()`, then make one draw call for each batch.
//! assert_eq!(mesh.batches().len(), 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod screen;

use std::fmt;

use fanfare_core::lower::{Lowering, Upload};
use fanfare_core::mesh::ATLAS_SIZE;
pub use fanfare_core::mesh::{Batch, Blend, Vertex};
#[doc(hidden)]
pub use screen::Screen;

use crate::bitmap::Bitmap;

// So a tile's surface has no gap between its rows.
const _: () = assert!((fanfare_core::mesh::TILE_STEP as usize).is_multiple_of(crate::canvas::TILE));

/// One frame's triangles, and what the atlas needs before they are drawn.
#[derive(Clone, Copy)]
pub struct Mesh<'a> {
    pub(crate) lowering: &'a Lowering,
    pub(crate) surfaces: &'a [Bitmap],
}

/// New pixels for a part of the atlas.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Update<'a> {
    /// Its first column in the atlas.
    pub x: u32,
    /// Its first row, from the top.
    pub y: u32,
    /// The number of pixels in a row.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
    /// Premultiplied red, green, blue and alpha, top row first, with no gap between rows.
    pub pixels: &'a [u8],
}

impl<'a> Mesh<'a> {
    /// The corners of all the batches' triangles.
    pub fn vertices(&self) -> &'a [Vertex] {
        &self.lowering.triangles().vertices
    }

    /// Three places in [`Self::vertices`] for each triangle.
    pub fn indices(&self) -> &'a [u32] {
        &self.lowering.triangles().indices
    }

    /// Back to front.
    pub fn batches(&self) -> &'a [Batch] {
        &self.lowering.triangles().batches
    }

    /// The atlas's width and height, which never change. What it holds at first does not matter.
    pub fn atlas_size(&self) -> [u32; 2] {
        ATLAS_SIZE
    }

    /// Later frames rely on these too, so none may be left out.
    pub fn updates(&self) -> impl ExactSizeIterator<Item = Update<'a>> + use<'a> {
        let surfaces = self.surfaces;
        (self.lowering.uploads().iter()).map(move |&Upload { surface, x, y }| {
            let (width, height) = (surface.width, surface.height);
            let pixels = &surfaces[surface.id].pixels[..(width * height) as usize];
            Update {
                x,
                y,
                width,
                height,
                pixels: bytemuck::cast_slice(pixels),
            }
        })
    }
}

impl fmt::Debug for Mesh<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Mesh")
            .field("batches", &self.batches())
            .field("updates", &self.updates().collect::<Vec<_>>())
            .finish_non_exhaustive()
    }
}

impl fmt::Debug for Update<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { x, y, .. } = self;
        write!(out, "Update({} by {} at {x}, {y})", self.width, self.height)
    }
}
