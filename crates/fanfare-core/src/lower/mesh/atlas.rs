//! Which pictures the atlas holds, and where.

use guillotiere::{AllocId, AtlasAllocator, size2};
use kurbo::{Affine, Rect};

use crate::hash::Hash;
use crate::mesh::ATLAS_SIZE;

/// Past this many tiles, those that have rested go even while there is room.
const MOST_TILES: usize = 4096;

/// One picture, at one size.
#[derive(Clone, Copy)]
pub struct Tile {
    /// Its pixels in the atlas.
    pub area: Rect,
    /// From the atlas's pixels to the picture's own units.
    pub from_atlas: Affine,
}

pub struct Entry {
    pub tile: Tile,
    /// The frame that last wanted it.
    pub used: u64,
    key: u64,
    id: AllocId,
}

pub struct Atlas {
    pub frame: u64,
    space: AtlasAllocator,
    /// In the order of their keys.
    entries: Vec<Entry>,
}

impl Default for Atlas {
    fn default() -> Self {
        let [width, height] = ATLAS_SIZE.map(|side| side as i32);
        Self {
            frame: 0,
            space: AtlasAllocator::new(size2(width, height)),
            entries: Vec::new(),
        }
    }
}

impl Atlas {
    pub fn next_frame(&mut self) {
        self.frame += 1;
        if self.entries.len() > MOST_TILES {
            self.evict(2);
        }
    }

    /// Every size of one picture.
    pub fn sizes(&mut self, key: Hash) -> &mut [Entry] {
        let first = self.entries.partition_point(|entry| entry.key < key.0);
        let rest = &mut self.entries[first..];
        let count = rest.iter().take_while(|entry| entry.key == key.0).count();
        &mut rest[..count]
    }

    /// Finds room for a picture that `view` leads onto so many pixels. What has rested longest makes
    /// way, but only a tile that is needed displaces any that was drawn lately.
    pub fn add(
        &mut self,
        key: Hash,
        size: [u32; 2],
        view: Affine,
        is_needed: bool,
    ) -> Option<Tile> {
        let ages: &[u64] = if is_needed {
            &[600, 60, 2, 1]
        } else {
            &[600, 60]
        };
        let wanted = size2(size[0] as i32, size[1] as i32);
        let found = self.space.allocate(wanted).or_else(|| {
            ages.iter().find_map(|age| {
                self.evict(*age);
                self.space.allocate(wanted)
            })
        })?;
        let corner = found.rectangle.min;
        let corner = kurbo::Vec2::new(corner.x.into(), corner.y.into());
        let tile = Tile {
            area: Rect::new(0.0, 0.0, size[0].into(), size[1].into()) + corner,
            from_atlas: view.then_translate(corner).inverse(),
        };
        let entry = Entry {
            tile,
            used: self.frame,
            key: key.0,
            id: found.id,
        };
        let place = self.entries.partition_point(|entry| entry.key < key.0);
        self.entries.insert(place, entry);
        Some(tile)
    }

    /// Frees the tiles that were last used at least so many frames ago.
    fn evict(&mut self, age: u64) {
        self.entries.retain(|entry| {
            let stays = entry.used + age > self.frame;
            if !stays {
                self.space.deallocate(entry.id);
            }
            stays
        });
    }
}

impl Tile {
    /// The part that filtering can read without its neighbours.
    pub fn inner(&self) -> Rect {
        self.area.inset(-0.5)
    }
}

/// An area of the atlas, in fractions of it.
pub fn uv(area: Rect) -> [f32; 4] {
    let [width, height] = ATLAS_SIZE.map(f64::from);
    [
        area.x0 / width,
        area.y0 / height,
        area.x1 / width,
        area.y1 / height,
    ]
    .map(|edge| edge as f32)
}
