//! Which parts of the atlas are taken, as a bit for each cell of a grid.
//!
//! Guillotine and shelf packers cannot join all that is freed, and so refuse a wide tile in an atlas
//! that is half empty. Here any free rectangle can be used.

use std::ops::Range;

use kurbo::Rect;

use crate::mesh::ATLAS_SIZE;

const COLUMNS: u32 = u128::BITS;
const ROWS: u32 = 128;
const CELL: [u32; 2] = [ATLAS_SIZE[0] / COLUMNS, ATLAS_SIZE[1] / ROWS];
/// Tiles of fewer cells gather at the bottom, out of the way of large ones.
const SMALL: u32 = 32;

pub struct Space {
    rows: Vec<u128>,
}

impl Default for Space {
    fn default() -> Self {
        Self {
            rows: vec![0; ROWS as usize],
        }
    }
}

impl Space {
    /// The first free area of so many pixels.
    pub fn take(&mut self, [width, height]: [u32; 2]) -> Option<Rect> {
        let (across, down) = (width.div_ceil(CELL[0]), height.div_ceil(CELL[1]));
        let last = ROWS
            .checked_sub(down)
            .filter(|_| (1..=COLUMNS).contains(&across))?;
        let (column, row) = (0..=last).find_map(|step| {
            let row = if across * down < SMALL {
                last - step
            } else {
                step
            };
            let rows = &self.rows[row as usize..(row + down) as usize];
            let free = !rows.iter().fold(0, |all, row| all | row);
            let starts = (1..across).fold(free, |starts, _| starts & starts >> 1);
            (starts != 0).then(|| (starts.trailing_zeros(), row))
        })?;
        let corner = (f64::from(column * CELL[0]), f64::from(row * CELL[1]));
        let area = Rect::from_origin_size(corner, (width.into(), height.into()));
        self.toggle(area);
        Some(area)
    }

    /// An area that [`Self::take`] gave.
    pub fn give_back(&mut self, area: Rect) {
        self.toggle(area);
    }

    fn toggle(&mut self, area: Rect) {
        let cells = |from: f64, to: f64, side: u32| -> Range<usize> {
            (from as u32 / side) as usize..(to as u32).div_ceil(side) as usize
        };
        let columns = cells(area.x0, area.x1, CELL[0]);
        let bits = u128::MAX >> (COLUMNS as usize - columns.len()) << columns.start;
        for row in &mut self.rows[cells(area.y0, area.y1, CELL[1])] {
            *row ^= bits;
        }
    }
}
