//! Which of a backend's surfaces are free, in use, or kept from the last frame.

use kurbo::Affine;

use super::Surface;
use crate::hash::Hash;

/// Finished groups are kept up to so many pixels in all: 64 MB.
const MOST_PIXELS_KEPT: u64 = 16 << 20;

#[derive(Default)]
pub struct Surfaces {
    slots: Vec<Slot>,
    kept: Vec<Kept>,
}

struct Slot {
    /// The largest size that it has had, which a backend may still have room for.
    room: [u32; 2],
    is_free: bool,
}

/// A surface, and the transform from its pixels to the grid that its group was drawn on.
pub type Placed = (Surface, Affine);

struct Kept {
    key: Hash,
    picture: Placed,
    is_used: bool,
}

impl Surfaces {
    /// Prefers the free surface that must grow least, and then the smallest.
    pub fn take(&mut self, [width, height]: [u32; 2]) -> Surface {
        let grown = |slot: &Slot| [slot.room[0].max(width), slot.room[1].max(height)];
        let free = self
            .slots
            .iter()
            .enumerate()
            .filter(|(_, slot)| slot.is_free);
        let best =
            free.min_by_key(|(_, slot)| (area(grown(slot)) - area(slot.room), area(slot.room)));
        let id = best.map_or(self.slots.len(), |(id, _)| id);
        if id == self.slots.len() {
            let (room, is_free) = ([0; 2], true);
            self.slots.push(Slot { room, is_free });
        }
        let slot = &mut self.slots[id];
        (slot.room, slot.is_free) = (grown(slot), false);
        Surface { id, width, height }
    }

    pub fn free(&mut self, surface: Surface) {
        self.slots[surface.id].is_free = true;
    }

    /// Keeps a finished group for as long as each frame finds it, if there is room. Else frees it.
    pub fn keep(&mut self, key: Hash, picture: Placed) {
        let surfaces = self
            .kept
            .iter()
            .map(|kept| kept.picture.0)
            .chain([picture.0]);
        let pixels: u64 = surfaces.map(|one| area([one.width, one.height])).sum();
        if pixels > MOST_PIXELS_KEPT {
            return self.free(picture.0);
        }
        self.kept.push(Kept {
            key,
            picture,
            is_used: true,
        });
    }

    pub fn find(&mut self, key: Hash) -> Option<Placed> {
        let kept = self.kept.iter_mut().find(|kept| kept.key == key)?;
        kept.is_used = true;
        Some(kept.picture)
    }

    /// An empty stage lets the backend have all its memory back.
    pub fn end_frame(&mut self, is_empty: bool) {
        self.kept.retain_mut(|kept| {
            self.slots[kept.picture.0.id].is_free = !kept.is_used;
            std::mem::take(&mut kept.is_used)
        });
        if is_empty {
            self.slots.clear();
        }
    }

    pub fn count(&self) -> usize {
        self.slots.len()
    }
}

fn area([width, height]: [u32; 2]) -> u64 {
    u64::from(width) * u64::from(height)
}
