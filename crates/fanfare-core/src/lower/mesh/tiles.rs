//! Chooses the tile that shows a picture, and has one rasterised when none will do.
//!
//! A picture at rest has a tile on the target's own pixels, which is as sharp as painting it there.
//! One that moves is stretched from any tile of about its size.

use kurbo::{Affine, Point, Rect, Vec2};

use super::Upload;
use super::atlas::{Entry, Tile, uv};
use super::pen::{Brush, Corner, FULL};
use crate::hash::Hash;
use crate::lower::{Contents, Pass, bounds, stretch};
use crate::mesh::{ATLAS_SIZE, TILE_STEP};

/// How far a tile can shrink before it shimmers, and grow before it blurs.
const SMALLEST: f64 = 0.45;
pub const LARGEST: f64 = 1.16;
/// A picture that has outgrown its tile gets one this much larger than it needs.
const HEADROOM: f64 = 1.3;
/// Stretched by more than this, a tile is softer than the painter's picture. So one of fewer pixels,
/// such as a word or an icon, gets a finer tile while it moves.
const SOFT: f64 = 0.85;
const SMALL_PICTURE: f64 = 40_000.0;
const FINER: f64 = 1.7;
/// A tile that is only passable is replaced after so many uses.
const MOST_STRAINS: u32 = 12;
/// The clear pixels around a picture, at the least.
const MARGIN: f64 = 1.5;
/// Work that can wait is done only until a frame has rasterised so many pixels.
const SPARE_PIXELS: f64 = 100_000.0;
/// A command costs about as much as so many pixels.
const PIXELS_A_COMMAND: f64 = 3000.0;

/// A picture that may become a tile.
pub struct Content<'c, 'a> {
    /// Equal for equal pictures. `None` if it may change unseen.
    pub key: Option<Hash>,
    pub bounds: Rect,
    /// Draws it in its own units, opaque.
    pub draw: Contents<'c, 'a>,
}

/// How well a tile shows its picture at another size.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Fitness {
    Good,
    /// For the few frames of a pop or a squash.
    Passable,
}

impl Fitness {
    /// From the least and the most that it is stretched.
    fn of(least: f64, most: f64) -> Option<Self> {
        if least >= SMALLEST && most <= LARGEST {
            return Some(Self::Good);
        }
        (least >= 0.15 && most <= 1.5).then_some(Self::Passable)
    }
}

/// When a tile is to be drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Need {
    Now,
    IfThereIsRoom,
    IfThereIsTime,
}

/// Which hashes came up in the last frame. Two can share a place, and then one is a frame late.
#[derive(Default)]
pub struct Recent {
    now: Vec<u32>,
    last: Vec<u32>,
}

impl Recent {
    const PLACES: usize = 2048;

    pub fn next_frame(&mut self) {
        std::mem::swap(&mut self.now, &mut self.last);
        self.now.clear();
        self.now.resize(Self::PLACES, 0);
    }

    pub fn recurs(&mut self, hash: Hash) -> bool {
        let (place, mark) = (hash.0 as usize % Self::PLACES, (hash.0 >> 32) as u32);
        self.now[place] = mark;
        self.last.get(place) == Some(&mark)
    }
}

impl<'a> Pass<'a> {
    /// Draws a picture as one quad. `to_target` leads from its units to the target's pixels.
    pub(in crate::lower) fn stamp(
        &mut self,
        content: &Content<'_, 'a>,
        to_target: Affine,
        brush: &Brush<'_>,
    ) {
        let area = to_target.transform_rect_bbox(content.bounds);
        if let Some(seen) = bounds::overlap(area, self.target.bounds)
            && let Some(tile) = self.tile(content, to_target, seen)
        {
            self.lay_tile(tile.inner(), to_target * tile.from_atlas, brush);
        }
    }

    /// Draws an area of the atlas.
    pub(super) fn lay_tile(&mut self, area: Rect, to_target: Affine, brush: &Brush<'_>) {
        let [left, top, right, bottom] = uv(area);
        let corner = |x, y, uv| Corner::new(to_target * Point::new(x, y), uv, FULL);
        let quad = [
            corner(area.x0, area.y0, [left, top]),
            corner(area.x1, area.y0, [right, top]),
            corner(area.x1, area.y1, [right, bottom]),
            corner(area.x0, area.y1, [left, bottom]),
        ];
        self.mesher.pen.polygon(&quad, brush);
    }

    /// The one tile of a picture whose units are its pixels, whatever size it is drawn at.
    pub(super) fn sprite(&mut self, content: &Content<'_, 'a>) -> Option<Tile> {
        let atlas = &mut self.mesher.atlas;
        let due = atlas.due;
        if let Some(entry) = content.key.and_then(|key| atlas.sizes(key).first_mut()) {
            entry.used = entry.used.max(due);
            return Some(entry.tile);
        }
        let need = self.need();
        let key = content.key.or((need == Need::Now).then(Hash::default))?;
        self.rasterise(content, key, Affine::IDENTITY, content.bounds, need)
    }

    fn tile(&mut self, content: &Content<'_, 'a>, to_target: Affine, seen: Rect) -> Option<Tile> {
        let need = self.need();
        let pose = |key: Hash| to_target.as_coeffs().into_iter().fold(key, Hash::number);
        let [across, down] = stretch(to_target);
        let upright = Affine::scale_non_uniform(across, down);
        let whole = |grid: Affine| grid.transform_rect_bbox(content.bounds);
        let fits = self.share_that_fits(whole(to_target)) >= 1.0;

        // Of a picture that is far too large, or that never keeps, only what shows is drawn.
        let is_cropped =
            content.key.is_none() || !fits && whole(upright).area() > 4.0 * seen.area();
        let (key, ideal, area) = if is_cropped {
            let shrunk = Affine::scale(self.share_that_fits(seen));
            let edges = [seen.x0, seen.y0, seen.x1, seen.y1];
            let key = (content.key).map(|key| edges.into_iter().fold(pose(key), Hash::number));
            (key, shrunk * to_target, shrunk.transform_rect_bbox(seen))
        } else {
            let shrunk = upright.then_scale(self.share_that_fits(whole(upright)));
            let ideal = if fits { to_target } else { shrunk };
            (content.key, ideal, whole(ideal))
        };
        let Some(key) = key else {
            let draw = || self.rasterise(content, Hash::default(), ideal, area, need);
            return (need == Need::Now).then(draw).flatten();
        };

        let mesher = &mut *self.mesher;
        let due = mesher.atlas.due;
        let sizes = mesher.atlas.sizes(key);
        let is_new = sizes.is_empty();
        let mut best: Option<(Fitness, f64, &mut Entry)> = None;
        for entry in sizes {
            let resampling = ideal * entry.tile.from_atlas;
            if is_whole_shift(resampling, entry.tile.area) {
                entry.used = entry.used.max(due);
                return Some(entry.tile);
            }
            let [across, down] = stretch(resampling);
            let (least, most) = (across.min(down), across.max(down));
            if let Some(fitness) = Fitness::of(least, most)
                && (best.as_ref()).is_none_or(|best| (fitness, most) < (best.0, best.1))
            {
                best = Some((fitness, most, entry));
            }
        }

        let is_small = fits && whole(upright).area() < SMALL_PICTURE.min(mesher.largest_tile / 4.0);
        let best = best.map(|(fitness, most, entry)| {
            entry.used = entry.used.max(due);
            entry.strains += u32::from(fitness == Fitness::Passable);
            let is_worn = fitness == Fitness::Passable && entry.strains > MOST_STRAINS;
            (entry.tile, is_worn || is_small && most > SOFT)
        });
        let must_be_sharp = mesher.is_still && need == Need::Now;
        let is_at_rest = mesher.recent.recurs(pose(key)) || must_be_sharp;
        let moving = |pass: &mut Self, need| {
            // What is squashed is likely to spring back.
            let longer = across.max(down) * if is_small { FINER } else { HEADROOM };
            let fine = Affine::scale_non_uniform(longer.min(2.0 * across), longer.min(2.0 * down));
            let fine = fine.then_scale(pass.share_that_fits(whole(fine)));
            pass.rasterise(content, key, fine, whole(fine), need)
        };
        if let Some((tile, wants_better)) = best {
            let better = match (must_be_sharp, is_at_rest) {
                (true, _) => self.rasterise(content, key, ideal, area, Need::IfThereIsRoom),
                (_, true) => self.rasterise(content, key, ideal, area, Need::IfThereIsTime),
                _ if wants_better && !is_cropped => moving(self, Need::IfThereIsTime),
                _ => None,
            };
            return better.or(Some(tile));
        }
        // What lies ahead is worth drawing only if it lasts.
        if need != Need::Now && !mesher.recent.recurs(key) {
            return None;
        }
        if is_new || is_at_rest || is_cropped {
            return self.rasterise(content, key, ideal, area, need);
        }
        moving(self, need)
    }

    fn need(&self) -> Need {
        if self.mesher.pen.is_lifted {
            Need::IfThereIsTime
        } else {
            Need::Now
        }
    }

    /// The scale, up to 1, at which so many pixels make one tile.
    fn share_that_fits(&self, area: Rect) -> f64 {
        let [width, height] = ATLAS_SIZE.map(|side| f64::from(side) - 8.0 * MARGIN);
        let by_sides = (width / area.width()).min(height / area.height());
        (self.mesher.largest_tile / area.area())
            .sqrt()
            .min(by_sides)
            .min(1.0)
    }

    /// `grid` leads from the picture's units to pixels, of which the tile has those in `area`.
    fn rasterise(
        &mut self,
        content: &Content<'_, 'a>,
        key: Hash,
        grid: Affine,
        area: Rect,
        need: Need,
    ) -> Option<Tile> {
        let mesher = &mut *self.mesher;
        let spent = mesher.pixels_drawn + self.commands.len() as f64 * PIXELS_A_COMMAND;
        let must_wait = need == Need::IfThereIsTime && spent > SPARE_PIXELS;
        if !area.is_finite() || mesher.has_overflowed || must_wait {
            return None;
        }
        let area = area.inflate(MARGIN, MARGIN).expand();
        let size =
            [area.width(), area.height()].map(|side| (side as u32).next_multiple_of(TILE_STEP));
        let view = grid.then_translate(-area.origin().to_vec2());
        let tile = mesher.atlas.add(key, size, view, need == Need::Now);
        mesher.has_overflowed = need == Need::Now && tile.is_none();
        let tile = tile?;
        mesher.pixels_drawn += area.area();
        let surface = self.on_surface(size, view, content.draw);
        let [x, y] = [tile.area.x0 as u32, tile.area.y0 as u32];
        self.mesher.uploads.push(Upload { surface, x, y });
        Some(tile)
    }
}

/// Whether a transform lays each pixel of an area on a whole pixel, unturned.
fn is_whole_shift(transform: Affine, area: Rect) -> bool {
    const UNSEEN: f64 = 0.02;
    let shift = |x, y| transform * Point::new(x, y) - Point::new(x, y);
    let whole = shift(area.x0, area.y0).round();
    let is_near = |shift: Vec2| (shift - whole).hypot2() < UNSEEN * UNSEEN;
    let corners = [(area.x0, area.y0), (area.x1, area.y0), (area.x0, area.y1)];
    corners.into_iter().all(|(x, y)| is_near(shift(x, y)))
}
