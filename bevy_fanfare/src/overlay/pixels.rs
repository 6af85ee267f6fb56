//! The pixels between the painter and the GPU, and which of them the GPU lacks.

use bevy::prelude::*;

/// Rows are compared this many pixels at a time.
const RUN: usize = 32;

#[derive(Default)]
pub struct SharedPixels {
    pub size: UVec2,
    /// Premultiplied sRGB.
    pub pixels: Vec<u8>,
    /// What has changed since the last upload.
    pub changed: Option<URect>,
    pub is_visible: bool,
}

impl SharedPixels {
    pub fn show(&mut self, size: UVec2, pixels: &[u8]) {
        self.is_visible = true;
        if size != self.size {
            (self.size, self.pixels) = (size, pixels.to_vec());
            self.changed = Some(URect::from_corners(UVec2::ZERO, size));
            return;
        }
        let stride = size.x as usize * 4;
        let rows = self.pixels.chunks_mut(stride).zip(pixels.chunks(stride));
        for (y, (old, new)) in (0..).zip(rows).filter(|(_, (old, new))| old != new) {
            let runs = || old.chunks(RUN * 4).zip(new.chunks(RUN * 4));
            let first = runs().position(|(old, new)| old != new).unwrap_or(0);
            let last = runs().rposition(|(old, new)| old != new).unwrap_or(0);
            let [left, right] = [first, last + 1].map(|run| size.x.min((run * RUN) as u32));
            let row = URect::new(left, y, right, y + 1);
            self.changed = Some(self.changed.map_or(row, |changed| changed.union(row)));
            old.copy_from_slice(new);
        }
    }
}
