//! Sprite particles and ribbons.

use kurbo::{Affine, Point, Rect, Size};

use super::command::{DrawnSprite, SpriteBatch};
use super::{Command, Pass, bounds, stretch};
use crate::display::{Fit, Placement, Raster, Ribbon, RibbonPoint, Sprite, Sprites, Vector};
use crate::hash::Hash;

/// Of the surface that a sprite's SVG is drawn on, in pixels.
const LONGEST_SIDE: f64 = 2048.0;

impl Pass<'_> {
    pub(super) fn sprites(&mut self, sprites: &Sprites) {
        let Some(place) = self.placed_anywhere(&sprites.place) else {
            return;
        };
        if self.target.is_mesh {
            return self.mesh_sprites(sprites, &place);
        }
        let sprite = &*sprites.sprite;
        let drawing = sprite.drawing.as_ref();
        let drawn = drawing.map(|vector| self.drawn(sprite, vector, place.transform));
        self.commands.push(Command::Sprites(SpriteBatch {
            place,
            cells: sprite.cells.clone(),
            drawn,
            is_smooth: sprite.is_smooth || drawn.is_some(),
            range: sprites.range.clone(),
        }));
    }

    /// Each side of a cell is a power of two, so that the surface outlasts a change of scale.
    fn drawn(&mut self, sprite: &Sprite, vector: &Vector, to_pixels: Affine) -> DrawnSprite {
        let [across, down] = stretch(to_pixels);
        let side = |units: f64, share: f64| {
            let cell = (units * across.max(down)).min(LONGEST_SIDE * share / 2.0) as u32;
            libm::round(f64::from(cell.max(1).next_power_of_two()) / share) as u32
        };
        let cell = sprite.cells[0].crop;
        let width = side(sprite.largest.width, cell.width());
        let height = side(sprite.largest.height, cell.height());
        let key = Hash(u64::from(width) << 32 | u64::from(height)).text(&sprite.name);
        let surface = match self.surfaces.find(key) {
            Some((surface, _)) => surface,
            None => {
                let size = Size::new(width.into(), height.into());
                let whole = Raster {
                    place: Placement::at(Affine::translate(size.to_vec2() / 2.0)),
                    name: sprite.name.clone(),
                    crop: Rect::new(0.0, 0.0, 1.0, 1.0),
                    size,
                    fit: Fit::Stretch,
                    is_smooth: true,
                };
                let draw = |pass: &mut Self| pass.drawing(vector, &whole);
                let surface = self.on_surface([width, height], Affine::IDENTITY, &draw);
                self.surfaces.keep(key, (surface, Affine::IDENTITY));
                surface
            }
        };
        let key = key.0;
        DrawnSprite { surface, key }
    }

    pub(super) fn ribbon(&mut self, ribbon: &Ribbon) {
        if let Some(bounds) = self.ribbon_bounds(ribbon)
            && let Some(place) = self.placed(&ribbon.place, bounds)
        {
            let range = ribbon.range.clone();
            self.emit(Command::Ribbon(Ribbon { place, range }));
        }
    }

    pub(super) fn ribbon_bounds(&self, ribbon: &Ribbon) -> Option<Rect> {
        let points = self.list.points.get(ribbon.range.clone())?;
        let between = |[one, other]: [Point; 2]| Rect::from_points(one, other);
        bounds::union(points.iter().map(RibbonPoint::edges).map(between))
    }
}
