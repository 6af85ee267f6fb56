//! Effects that move pixels: pixelate and ripple.

use std::f64::consts::TAU;

use kurbo::{Affine, Rect, Vec2};

use super::sheet::Sheet;
use crate::display::{Blend, Placement};
use crate::lower::{Command, Composite, Pass, Surface, stretch};

/// A wave is drawn as so many straight pieces.
const STRIPS_IN_A_WAVE: f64 = 20.0;
/// Swaps x and y.
const MIRROR: Affine = Affine::new([0.0, 1.0, 1.0, 0.0, 0.0, 0.0]);

impl Pass<'_> {
    pub(super) fn pixelate(&mut self, sheet: Sheet, side: f64, area: Rect, grid: Affine) -> Sheet {
        let cells_to_grid = grid.pre_scale(side);
        let cell = stretch(cells_to_grid)[0];
        if cell <= 1.0 {
            return sheet;
        }
        // With two pixels or so to a cell, one smooth sample is the cell's mean.
        let level = libm::log2(cell / 1.4) as u32;
        let coarse = self.fitted(sheet, sheet.area(), level.max(sheet.level));
        let to_cells = cells_to_grid.inverse();
        let cells = self.sheet(to_cells.transform_rect_bbox(area), 0, to_cells, &|pass| {
            pass.lay(coarse, Vec2::ZERO, 1.0, Blend::Normal);
        });
        self.merged([coarse, cells], area, &|pass| {
            let transform = cells_to_grid * cells.to_grid();
            pass.part(cells.surface, cells.surface.bounds(), transform, false);
        })
    }

    /// Sways the rows and then the columns. `height` and `length` are on the grid.
    pub(super) fn ripple(
        &mut self,
        mut sheet: Sheet,
        [height, length]: [f64; 2],
        phase: f64,
        area: Rect,
        grid: Affine,
    ) -> Sheet {
        // Each pass is written for rows, and sees the columns in a mirror.
        for (axes, height) in [(Affine::IDENTITY, height), (MIRROR, height / 2.0)] {
            let source = sheet;
            let origin = (axes * grid).translation().y;
            let sway = |y: f64| height * libm::sin(TAU * ((y - origin) / length - phase));
            let step = source.pixel() * libm::ceil(length / STRIPS_IN_A_WAVE / source.pixel());
            let whole = axes.transform_rect_bbox(source.area());
            sheet = self.sheet(area, source.level, Affine::IDENTITY, &|pass| {
                let mut top = step * libm::floor(whole.y0 / step);
                while top < whole.y1 {
                    let slope = (sway(top + step) - sway(top)) / step;
                    let shear = Affine::new([1.0, 0.0, slope, 1.0, sway(top) - slope * top, 0.0]);
                    let strip = Rect::new(whole.x0, top, whole.x1, top + step).intersect(whole);
                    let part = (source.to_grid().inverse() * axes).transform_rect_bbox(strip);
                    pass.part(
                        source.surface,
                        part,
                        axes * shear * axes * source.to_grid(),
                        true,
                    );
                    top += step;
                }
            });
            self.surfaces.free(source.surface);
        }
        sheet
    }

    fn part(&mut self, surface: Surface, part: Rect, to_grid: Affine, is_smooth: bool) {
        self.commands.push(Command::Composite(Composite {
            surface,
            part,
            place: Placement::at(self.target.view * to_grid),
            is_smooth,
        }));
    }
}
