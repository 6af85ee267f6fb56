//! What the player is told of a mesh. It hands the triangles to WebGL from where they lie.

use fanfare_core::display::Plane;
use fanfare_core::lower::{Lowering, Surface, Upload};
use fanfare_core::mesh::{ATLAS_SIZE, Batch, Blend};

use super::primitives::List;
use super::{Codec, Writer, records};
#[cfg(test)]
use super::{Module, Type};

pub struct Mesh {
    atlas_size: [u32; 2],
    uploads: Vec<Upload>,
    calls: Vec<DrawCall>,
    /// Each is an address, and a length in bytes.
    vertices: [usize; 2],
    indices: [usize; 2],
}

struct DrawCall {
    first: u32,
    count: u32,
    is_screen: bool,
    is_smooth: bool,
    is_behind: bool,
}

records! {
    Mesh {
        atlas_size: [u32; 2],
        uploads: List<Upload>,
        calls: List<DrawCall>,
        vertices: [usize; 2],
        indices: [usize; 2],
    }
    Upload { surface: Surface, x: u32, y: u32 }
    DrawCall { first: u32, count: u32, is_screen: bool, is_smooth: bool, is_behind: bool }
}

impl Mesh {
    pub fn of(lowering: &Lowering) -> Self {
        let call = |batch: &Batch| DrawCall {
            first: batch.indices.start,
            count: batch.indices.end - batch.indices.start,
            is_screen: batch.blend == Blend::Screen,
            is_smooth: batch.is_smooth,
            is_behind: batch.plane == Plane::Behind,
        };
        let triangles = lowering.triangles();
        Self {
            atlas_size: ATLAS_SIZE,
            uploads: lowering.uploads().to_vec(),
            calls: triangles.batches.iter().map(call).collect(),
            vertices: in_memory(&triangles.vertices),
            indices: in_memory(&triangles.indices),
        }
    }
}

fn in_memory<T>(items: &[T]) -> [usize; 2] {
    [items.as_ptr().addr(), size_of_val(items)]
}
