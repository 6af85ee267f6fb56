//! Packs trimmed frames into one picture.

use super::LONGEST_SIDE;
use crate::bitmap::{Area, Bitmap, PixelSize};

/// Clear pixels between sprites, so that a sampler never reaches a neighbour.
const GAP: u32 = 2;

/// The visible part of one frame, or of several alike in a row.
pub struct Sprite {
    picture: Bitmap,
    /// Where it lies in the whole frame.
    source: Area,
    frames: usize,
}

#[derive(Default)]
pub struct Page {
    sprites: Vec<Sprite>,
}

pub struct PageLayout {
    pub size: PixelSize,
    /// For each frame, where it is on the page, and where that lies in the whole frame.
    pub frames: Vec<(Area, Area)>,
}

impl Sprite {
    pub fn trimmed(frame: &Bitmap) -> Self {
        let visible = Area::around(frame.size, |at| frame.pixels[at][3] > 0);
        let source = visible.unwrap_or(Area::CORNER);
        Self {
            picture: frame.cropped(source),
            source,
            frames: 1,
        }
    }
}

impl Page {
    pub fn starting_with(sprite: Sprite) -> Self {
        Self {
            sprites: vec![sprite],
        }
    }

    /// Gives the sprite back if there is no room for it.
    pub fn add(&mut self, sprite: Sprite) -> Option<Sprite> {
        let is_alike = |last: &&mut Sprite| {
            last.source == sprite.source && last.picture.pixels == sprite.picture.pixels
        };
        if let Some(last) = self.sprites.last_mut().filter(is_alike) {
            last.frames += 1;
            return None;
        }
        self.sprites.push(sprite);
        let (size, _) = self.rows(LONGEST_SIDE);
        self.sprites.pop_if(|_| size.height > LONGEST_SIDE)
    }

    /// Lays the page out as near a square as it can be.
    pub fn draw(self) -> (Bitmap, PageLayout) {
        let narrower = (6..LONGEST_SIDE.ilog2()).map(|power| self.rows(1 << power));
        let longer_side = |size: PixelSize| size.width.max(size.height);
        let (size, areas) = narrower.fold(self.rows(LONGEST_SIDE), |best, other| {
            std::cmp::min_by_key(best, other, |(size, _)| longer_side(*size))
        });
        let mut picture = Bitmap::clear(size);
        let mut frames = Vec::new();
        for (sprite, area) in self.sprites.iter().zip(areas) {
            picture.paste(&sprite.picture, area.x, area.y);
            frames.extend(std::iter::repeat_n((area, sprite.source), sprite.frames));
        }
        picture.bleed();
        (picture, PageLayout { size, frames })
    }

    /// The size of the page and the place of each sprite, in rows of at most that width.
    fn rows(&self, widest: u32) -> (PixelSize, Vec<Area>) {
        let mut page = PixelSize::new(0, 0);
        let mut areas = Vec::new();
        let (mut x, mut y) = (0, 0);
        for sprite in &self.sprites {
            let size = sprite.source.size;
            if x > 0 && x + size.width > widest {
                (x, y) = (0, page.height + GAP);
            }
            areas.push(Area { x, y, size });
            page.width = page.width.max(x + size.width);
            page.height = page.height.max(y + size.height);
            x += size.width + GAP;
        }
        (page, areas)
    }
}
