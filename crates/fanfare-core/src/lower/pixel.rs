//! Pixel mode: the frame on a small surface, enlarged with hard edges.
//!
//! A canvas cannot turn its antialiasing off. So the frame is drawn a few times finer than its
//! cells, and each cell takes the colour at its middle.

use std::ops::Range;

use kurbo::{Affine, Vec2};

use super::{Command, Composite, DEEPEST, Pass, Surface, stretch};
use crate::display::{DisplayList, Geometry, Group, Op, Placement, Style};

/// The most pixels, along a side of a cell, that the frame is first drawn on. Odd, so that one lies
/// in the middle.
const FINEST: u32 = 5;
/// An image or a text of up to so many cells a side keeps its size in cells.
const LARGEST_SPRITE: f64 = 128.0;

/// The cells of a target. They start at the stage's top left.
#[derive(Clone, Copy)]
pub struct Grid {
    /// The side of one, in pixels: a whole number.
    side: f64,
    /// The same in stage units.
    units: f64,
    /// The pack's `pixel`, from which `units` differs where the screen is no multiple of it.
    wanted: f64,
}

impl Grid {
    /// `None` unless the list asks for cells, and they are larger than the target's pixels.
    pub fn of(list: &DisplayList, view: Affine) -> Option<Self> {
        let (wanted, scale) = (list.pixel, stretch(view)[0]);
        let side = libm::round(wanted * scale);
        (side >= 2.0 && !list.ops.is_empty()).then_some(Self {
            side,
            units: side / scale,
            wanted,
        })
    }

    /// Stands each op on a corner of a cell, so that it moves without changing its look.
    pub fn snap(&self, list: &mut DisplayList, range: Range<usize>, depth: usize) {
        let next = |list: &DisplayList, rest| Some(list.children(rest).next()?.inside);
        let mut rest = range;
        while let Some(inside) = next(list, rest.clone()) {
            let index = std::mem::replace(&mut rest.start, inside.end);
            if self.snap_op(&mut list.ops[index]) && depth < DEEPEST {
                self.snap(list, inside, depth + 1);
            }
        }
    }

    /// Returns whether what the op holds lies on the same cells.
    fn snap_op(&self, op: &mut Op) -> bool {
        // No straight edge may cross the middle of a cell, and those of centred things lie on whole
        // or half cells. A circle must stay symmetrical.
        let nudge = match op {
            Op::Ground(..) => return false,
            Op::Shape(shape) if matches!(shape.geometry, Geometry::Circle(_)) => {
                match shape.style {
                    Style::Stroke(stroke) => libm::round(stroke.width / self.units) % 2.0 / 2.0,
                    Style::Fill | Style::FillEvenOdd => 0.0,
                }
            }
            Op::Shape(_) | Op::Raster(_) | Op::Text(_) | Op::Group(Group::Clip(..), _) => 0.25,
            _ => 0.0,
        };
        let is_sprite = match op {
            Op::Raster(raster) => raster.size.max_side() <= LARGEST_SPRITE * self.wanted,
            _ => matches!(op, Op::Text(_)),
        };
        let transform = match &mut *op {
            Op::Group(Group::Clip(transform, _), _) => transform,
            _ => match op.place_mut() {
                Some(place) => &mut place.transform,
                None => return true,
            },
        };
        let growth = self.units / self.wanted;
        if is_sprite && (0.85..1.15).contains(&growth) {
            *transform = transform.pre_scale(growth);
        }
        let nearest = (transform.translation() / self.units + Vec2::splat(0.5)).floor();
        let cells = nearest - Vec2::splat(nudge);
        *transform = transform.with_translation(cells * self.units);
        let is_upright = transform.with_translation(Vec2::ZERO) == Affine::IDENTITY;
        is_upright || op.place().is_none()
    }
}

impl Pass<'_> {
    pub(super) fn in_cells(&mut self, grid: Grid, draw: &dyn Fn(&mut Self)) {
        let view = self.target.view;
        let to_pixels = Affine::scale(grid.side).then_translate(view.translation().round());
        let cells = (to_pixels.inverse().transform_rect_bbox(self.target.bounds))
            .inset(-1e-6)
            .expand();
        let corner = cells.origin().to_vec2();
        let to_cells = Affine::scale(1.0 / grid.units).then_translate(-corner);
        let size = [cells.width() as u32, cells.height() as u32];
        let small = if self.host.has_hard_edges() {
            self.on_surface(size, to_cells, draw)
        } else {
            let fineness = FINEST.min(grid.side as u32 | 1);
            let finer = f64::from(fineness);
            let view = to_cells.then_scale(finer);
            let fine = self.on_surface(size.map(|side| side * fineness), view, draw);
            let small = self.on_surface(size, Affine::IDENTITY, &|pass| {
                pass.unsmoothed(fine, Affine::scale(1.0 / finer));
            });
            self.surfaces.free(fine);
            small
        };
        self.unsmoothed(small, to_pixels.pre_translate(corner));
        self.surfaces.free(small);
    }

    fn unsmoothed(&mut self, surface: Surface, transform: Affine) {
        self.emit(Command::Composite(Composite {
            surface,
            part: surface.bounds(),
            place: Placement::at(transform),
            is_smooth: false,
        }));
    }
}
