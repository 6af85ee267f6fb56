//! The frame as triangles, for the game's own GPU.

use std::ptr::null;

use fanfare::Plane;
use fanfare::mesh::{Blend, Mesh};

use crate::Fanfare;
use crate::boundary::{guard, handle};
use crate::list::{List, start_of};

/// A corner of a triangle. It will always be these 20 bytes.
#[repr(C)]
pub struct FanfareVertex {
    /// In pixels, from the left.
    pub x: f32,
    /// In pixels, from the top.
    pub y: f32,
    /// Across the atlas, from 0 to 1.
    pub u: f32,
    /// Down the atlas, from 0 to 1.
    pub v: f32,
    /// Red, premultiplied. The colour multiplies the texel.
    pub red: u8,
    /// Green, premultiplied.
    pub green: u8,
    /// Blue, premultiplied.
    pub blue: u8,
    /// Alpha. At 0, the colour is light that adds to the game.
    pub alpha: u8,
}

/// How a batch is laid on what is there. Blend the stored sRGB numbers, and not linear light.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FanfareBlend {
    /// One, and one minus source alpha.
    Over = 0,
    /// One, and one minus source colour.
    Screen = 1,
}

/// Where a batch belongs in the game's picture.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FanfarePlane {
    /// Over the game's world, and behind its HUD.
    Behind = 0,
    /// Over everything.
    Front = 1,
}

/// One draw call.
#[repr(C)]
pub struct FanfareBatch {
    /// Where its triangles start among the indices.
    pub first_index: u32,
    /// Three for each triangle.
    pub index_count: u32,
    /// How it is laid on.
    pub blend: FanfareBlend,
    /// Which side of the game's HUD it is on.
    pub plane: FanfarePlane,
    /// Filter the atlas linearly. If false, take the nearest texel.
    pub is_smooth: bool,
}

/// New pixels for a rectangle of the atlas.
#[repr(C)]
pub struct FanfareUpdate {
    /// Its left edge.
    pub x: u32,
    /// Its top edge.
    pub y: u32,
    /// Its width.
    pub width: u32,
    /// Its height.
    pub height: u32,
    /// Premultiplied RGBA, top row first, with no gap between rows.
    pub pixels: *const u8,
}

/// A frame as textured triangles. Apply every update, then draw each batch, both in order.
#[repr(C)]
pub struct FanfareMesh {
    /// The width of the one texture, which never changes. It is RGBA8, and not an sRGB format.
    pub atlas_width: u32,
    /// The height of that texture.
    pub atlas_height: u32,
    /// What has changed in the atlas since the last mesh. Later meshes rely on these too.
    pub updates: *const *const FanfareUpdate,
    /// The length of `updates`.
    pub update_count: usize,
    /// The corners of every batch.
    pub vertices: *const FanfareVertex,
    /// The length of `vertices`.
    pub vertex_count: usize,
    /// Three for each triangle, which may wind either way.
    pub indices: *const u32,
    /// The length of `indices`.
    pub index_count: usize,
    /// The draw calls, back to front.
    pub batches: *const *const FanfareBatch,
    /// The length of `batches`.
    pub batch_count: usize,
}

/// A copy of the painter's mesh, which must outlast calls that paint or change a slot.
#[derive(Default)]
pub(crate) struct HeldMesh {
    mesh: Option<FanfareMesh>,
    vertices: Vec<FanfareVertex>,
    indices: Vec<u32>,
    pixels: Vec<u8>,
    updates: List<FanfareUpdate>,
    batches: List<FanfareBatch>,
}

impl HeldMesh {
    fn hold(&mut self, mesh: &Mesh<'_>) -> &FanfareMesh {
        self.vertices.clear();
        self.vertices.extend(mesh.vertices().iter().map(|vertex| {
            let ([x, y], [u, v]) = (vertex.position, vertex.uv);
            let [red, green, blue, alpha] = vertex.color;
            FanfareVertex {
                x,
                y,
                u,
                v,
                red,
                green,
                blue,
                alpha,
            }
        }));
        mesh.indices().clone_into(&mut self.indices);

        self.pixels.clear();
        for update in mesh.updates() {
            self.pixels.extend_from_slice(update.pixels);
        }
        let mut rest = &self.pixels[..];
        self.updates.refill(mesh.updates().map(|update| {
            let pixels;
            (pixels, rest) = rest.split_at(update.pixels.len());
            FanfareUpdate {
                x: update.x,
                y: update.y,
                width: update.width,
                height: update.height,
                pixels: start_of(pixels),
            }
        }));
        self.batches
            .refill(mesh.batches().iter().map(|batch| FanfareBatch {
                first_index: batch.indices.start,
                index_count: batch.indices.end - batch.indices.start,
                blend: match batch.blend {
                    Blend::Over => FanfareBlend::Over,
                    Blend::Screen => FanfareBlend::Screen,
                },
                plane: match batch.plane {
                    Plane::Behind => FanfarePlane::Behind,
                    Plane::Front => FanfarePlane::Front,
                },
                is_smooth: batch.is_smooth,
            }));

        let [atlas_width, atlas_height] = mesh.atlas_size();
        self.mesh.insert(FanfareMesh {
            atlas_width,
            atlas_height,
            updates: self.updates.start(),
            update_count: self.updates.count(),
            vertices: start_of(&self.vertices),
            vertex_count: self.vertices.len(),
            indices: start_of(&self.indices),
            index_count: self.indices.len(),
            batches: self.batches.start(),
            batch_count: self.batches.count(),
        })
    }
}

/// The stage as it is now, as triangles for a target of `width` by `height` pixels. The viewport is
/// scaled to fit. Apply the updates of every mesh that you ask for, also one that you do not draw.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fanfare_mesh(
    fanfare: *mut Fanfare,
    width: u32,
    height: u32,
) -> *const FanfareMesh {
    guard(null(), || {
        let fanfare = unsafe { handle(fanfare) }?;
        fanfare.painter.set_plane(None);
        let mesh = fanfare.painter.mesh(&mut fanfare.engine, width, height)?;
        Ok(std::ptr::from_ref(fanfare.mesh.hold(&mesh)))
    })
}

/// Makes the next mesh send all of the atlas that it needs again, as after a lost device.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fanfare_forget_atlas(fanfare: *mut Fanfare) -> bool {
    guard(false, || {
        unsafe { handle(fanfare) }?.painter.forget_atlas();
        Ok(true)
    })
}
