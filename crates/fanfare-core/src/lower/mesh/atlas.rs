//! Which pictures the atlas holds, and where.

use kurbo::{Affine, Rect};

use super::space::Space;
use crate::hash::Hash;
use crate::mesh::ATLAS_SIZE;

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
    /// The latest frame that wants it.
    pub used: u64,
    /// How many times it has been stretched further than suits it.
    pub strains: u32,
    key: u64,
}

#[derive(Default)]
pub struct Atlas {
    pub frame: u64,
    /// The frame that is being meshed: a later one while looking ahead.
    pub due: u64,
    space: Space,
    /// In the order of their keys.
    entries: Vec<Entry>,
}

impl Atlas {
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
            &[600, 60, 8, 2, 1]
        } else {
            &[600, 60, 8]
        };
        let area = self.space.take(size).or_else(|| {
            ages.iter().find_map(|age| {
                self.evict(*age);
                self.space.take(size)
            })
        })?;
        let from_atlas = view.then_translate(area.origin().to_vec2()).inverse();
        let tile = Tile { area, from_atlas };
        let entry = Entry {
            tile,
            used: self.due,
            strains: 0,
            key: key.0,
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
                self.space.give_back(entry.tile.area);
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
