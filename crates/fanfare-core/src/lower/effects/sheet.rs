//! Surfaces that lie on a picture's grid, on its own pixels or on larger ones.

use kurbo::{Affine, Rect, Vec2};

use crate::display::{Blend, Placement};
use crate::lower::{Command, Composite, Contents, Filter, Pass, Surface};

#[derive(Clone, Copy)]
pub struct Sheet {
    pub surface: Surface,
    /// Its top left, in its own pixels from the grid's origin. Both are even.
    pub corner: Vec2,
    /// How many times its pixels are doubled.
    pub level: u32,
}

impl Sheet {
    /// The side of its pixels, on the grid.
    pub fn pixel(self) -> f64 {
        pixel(self.level)
    }

    pub fn to_grid(self) -> Affine {
        Affine::translate(self.corner).then_scale(self.pixel())
    }

    pub fn area(self) -> Rect {
        self.to_grid().transform_rect_bbox(self.surface.bounds())
    }

    fn size(self) -> [u32; 2] {
        [self.surface.width, self.surface.height]
    }
}

pub fn pixel(level: u32) -> f64 {
    f64::from(1_u32 << level.min(24))
}

impl<'a> Pass<'a> {
    /// A new sheet over an area of the grid. `to_grid` leads from the units of its contents.
    pub(super) fn sheet(
        &mut self,
        area: Rect,
        level: u32,
        to_grid: Affine,
        contents: Contents<'_, 'a>,
    ) -> Sheet {
        // A clear border gives it a smooth edge, and even edges let it be halved exactly.
        let pairs = area.scale_from_origin(0.5 / pixel(level)).inflate(0.5, 0.5);
        let pixels = pairs.expand().scale_from_origin(2.0);
        let corner = pixels.origin().to_vec2();
        let size = [pixels.width(), pixels.height()].map(|side| side as u32);
        let view = to_grid
            .then_scale(1.0 / pixel(level))
            .then_translate(-corner);
        Sheet {
            surface: self.on_surface(size, view, contents),
            corner,
            level,
        }
    }

    /// Draws a sheet on the one that has begun, whose contents are in the grid's units.
    pub(super) fn lay(&mut self, sheet: Sheet, offset: Vec2, opacity: f32, blend: Blend) {
        let transform = self.target.view * sheet.to_grid().then_translate(offset);
        self.commands.push(Command::Composite(Composite {
            surface: sheet.surface,
            part: sheet.surface.bounds(),
            place: Placement {
                transform,
                opacity,
                blend,
            },
            is_smooth: true,
        }));
    }

    /// The same picture on a new sheet. It is halved in steps, so that every pixel counts.
    pub(super) fn copy(&mut self, sheet: Sheet, area: Rect, level: u32) -> Sheet {
        let first = match level > sheet.level + 1 {
            true => self.resampled(sheet, sheet.area(), sheet.level + 1),
            false => self.resampled(sheet, area, level),
        };
        self.fitted(first, area, level)
    }

    /// The sheet itself if it is of that level and covers the area, or else a copy in its place.
    pub(super) fn fitted(&mut self, mut sheet: Sheet, area: Rect, level: u32) -> Sheet {
        if sheet.level == level && sheet.area().contains_rect(area) {
            return sheet;
        }
        loop {
            let (old, next) = (sheet, level.min(sheet.level + 1));
            sheet = self.resampled(old, if next == level { area } else { old.area() }, next);
            self.surfaces.free(old.surface);
            if next == level {
                return sheet;
            }
        }
    }

    fn resampled(&mut self, sheet: Sheet, area: Rect, level: u32) -> Sheet {
        self.sheet(area, level, Affine::IDENTITY, &|pass| {
            pass.lay(sheet, Vec2::ZERO, 1.0, Blend::Normal);
        })
    }

    /// One sheet in the place of two, as fine as the finer.
    pub(super) fn merged(
        &mut self,
        [one, other]: [Sheet; 2],
        area: Rect,
        contents: Contents<'_, 'a>,
    ) -> Sheet {
        let merged = self.sheet(area, one.level.min(other.level), Affine::IDENTITY, contents);
        self.surfaces.free(one.surface);
        self.surfaces.free(other.surface);
        merged
    }

    pub(super) fn filtered(&mut self, sheet: Sheet, filter: Filter) -> Sheet {
        self.commands.push(Command::Filter(sheet.surface, filter));
        sheet
    }

    /// Filters a sheet by a second one of the same size, on which `contents` are drawn.
    pub(super) fn combine(
        &mut self,
        sheet: Sheet,
        filter: fn(Surface) -> Filter,
        to_grid: Affine,
        contents: Contents<'_, 'a>,
    ) {
        let other = self.on_surface(sheet.size(), sheet.to_grid().inverse() * to_grid, contents);
        self.filtered(sheet, filter(other));
        self.surfaces.free(other);
    }
}
