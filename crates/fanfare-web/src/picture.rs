//! A screen's last frame, on its way to one canvas.

use fanfare_core::lower::{Frames, Lowering};

use crate::browser::Browser;
use crate::codec::{Encoder, Mesh};

/// It remembers what the player's painter holds, so a new painter needs a new one.
#[derive(Default)]
pub struct Picture {
    pub lowering: Lowering,
    pub encoder: Encoder,
}

impl Picture {
    pub fn encode(
        &mut self,
        frames: Frames<'_>,
        size: [u32; 2],
        is_mesh: bool,
        mut browser: Browser<'_>,
    ) {
        let lowering = &mut self.lowering;
        if is_mesh {
            lowering.mesh(frames, size, &mut browser);
        } else {
            lowering.lower(frames.now, size, &mut browser);
        }
        let mesh = is_mesh.then(|| Mesh::of(lowering));
        (self.encoder).write(lowering.commands(), mesh.as_ref(), frames.now);
    }
}
