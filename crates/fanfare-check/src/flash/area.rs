//! How much of a window the flashing pixels cover, wherever it is put.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, mask16x32, u16x32};

use super::cells::fullest_block;
use super::color::RUN;
use super::marks::count;

/// The shape of a picture that is held as one bit a pixel, each row starting a new word.
#[derive(Clone, Copy, Debug)]
pub struct Grid {
    pub width: usize,
    pub height: usize,
}

/// The most pixels that may flash in step within any one window.
#[derive(Clone, Copy, Debug)]
pub struct Limit {
    pub window: Grid,
    pub pixels: u32,
}

/// The left, top, right and bottom of some pixels. The last two lie past them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edges(pub [usize; 4]);

pub enum Verdict {
    /// No window has more than so many.
    Within(u32),
    Over(Excess),
}

/// A window that holds too many.
#[derive(Clone, Copy, Debug)]
pub struct Excess {
    pub pixels: u32,
    left: usize,
    top: usize,
}

impl Grid {
    pub fn runs_in_row(self) -> usize {
        self.width.div_ceil(RUN)
    }

    pub fn runs(self) -> usize {
        self.runs_in_row() * self.height
    }
}

impl Edges {
    #[must_use]
    pub fn with(self, other: Option<Self>) -> Self {
        let ([a, b, c, d], [left, top, right, bottom]) = (self.0, other.unwrap_or(self).0);
        Self([a.min(left), b.min(top), c.max(right), d.max(bottom)])
    }
}

impl Limit {
    /// Finds a window over the limit, if there is any, and one close to the fullest.
    pub fn judge(&self, bits: &[u64], grid: Grid) -> Verdict {
        if self.window.width >= grid.width && self.window.height >= grid.height {
            let (pixels, left, top) = (count(bits), 0, 0);
            return match pixels > self.pixels {
                true => Verdict::Over(Excess { pixels, left, top }),
                false => Verdict::Within(pixels),
            };
        }
        let (Edges([left, top, right, bottom]), at_most) = fullest_block(bits, grid, self.window);
        if at_most <= self.pixels {
            return Verdict::Within(at_most);
        }
        // A block at the right may lie partly past the picture.
        let first = left.min(grid.width.saturating_sub(self.window.width)) / RUN;
        let top = top.min(grid.height.saturating_sub(self.window.height));
        let near = Grid {
            width: right.min(grid.width) - first * RUN,
            height: bottom.min(grid.height) - top,
        };
        let rows = bits.chunks(grid.runs_in_row()).skip(top).take(near.height);
        let words = rows.flat_map(|row| &row[first..][..near.runs_in_row()]);
        let found = self.search(&Vec::from_iter(words.copied()), near);
        let placed = found.map(|excess| Excess {
            left: excess.left + first * RUN,
            top: excess.top + top,
            ..excess
        });
        let excess = placed.or_else(|| self.search(bits, grid));
        excess.map_or(Verdict::Within(self.pixels), Verdict::Over)
    }

    /// The fullest window, if it is over the limit.
    fn search(&self, bits: &[u64], grid: Grid) -> Option<Excess> {
        let total = count(bits);
        if total <= self.pixels {
            return None;
        }
        let width = self.window.width.min(grid.width);
        let height = self.window.height.min(grid.height);
        let most = total.min((width * height) as u32);
        let mut fullest = Excess {
            pixels: 0,
            left: 0,
            top: 0,
        };
        let mut next_top = 0;
        self.slide(bits, grid, |top, columns| {
            if top >= next_top {
                let (pixels, left) = spans(columns, width).fold((0, 0), |fullest, span| {
                    if span.0 > fullest.0 { span } else { fullest }
                });
                if pixels > fullest.pixels {
                    fullest = Excess { pixels, left, top };
                }
                // Moving down a row gains a window's width at most.
                next_top = top + (self.pixels.max(fullest.pixels) - pixels) as usize / width + 1;
            }
            fullest.pixels < most
        });
        (fullest.pixels > self.pixels).then_some(fullest)
    }

    /// Widens `known` to hold every window that is over the limit.
    pub fn reach(&self, bits: &[u64], grid: Grid, mut known: Option<Edges>) -> Option<Edges> {
        let width = self.window.width.min(grid.width);
        let height = self.window.height.min(grid.height);
        self.slide(bits, grid, |top, columns| {
            let mut over = spans(columns, width).filter(|(pixels, _)| *pixels > self.pixels);
            if let Some((_, first)) = over.next() {
                let last = over.last().map_or(first, |(_, left)| left);
                known = Some(Edges([first, top, last + width, top + height]).with(known));
            }
            true
        });
        known
    }

    /// Tells `visit` each top that a window can have, and how many pixels each column has from
    /// there, for as long as it returns true.
    fn slide(&self, bits: &[u64], grid: Grid, mut visit: impl FnMut(usize, &[u16]) -> bool) {
        let height = self.window.height.min(grid.height);
        let rows: Vec<&[u64]> = bits.chunks(grid.runs_in_row()).collect();
        let mut columns = vec![0; grid.runs_in_row() * RUN];
        for row in &rows[..height - 1] {
            tally(&mut columns, row);
        }
        let mut leaving = &vec![0; grid.runs_in_row()][..];
        for top in 0..=grid.height - height {
            exchange(&mut columns, rows[top + height - 1], leaving);
            if !visit(top, &columns[..grid.width]) {
                return;
            }
            leaving = rows[top];
        }
    }

    /// The left, top, width and height of the flashing pixels in the window of an excess.
    pub fn region(&self, excess: Excess, bits: &[u64], grid: Grid) -> [u32; 4] {
        let right = (excess.left + self.window.width).min(grid.width);
        let mut inside = vec![0_u64; grid.runs_in_row()];
        for x in excess.left..right {
            inside[x / RUN] |= 1 << (x % RUN);
        }
        let mut columns = vec![0_u64; inside.len()];
        let (mut top, mut bottom) = (usize::MAX, 0);
        let rows = bits.chunks(inside.len()).enumerate();
        for (y, row) in rows.skip(excess.top).take(self.window.height) {
            for ((column, word), inside) in columns.iter_mut().zip(row).zip(&inside) {
                if word & inside != 0 {
                    *column |= word & inside;
                    (top, bottom) = (top.min(y), y);
                }
            }
        }
        let mut used = (0..grid.width).filter(|x| columns[x / RUN] >> (x % RUN) & 1 == 1);
        let left = used.next().unwrap_or(0);
        let right = used.next_back().unwrap_or(left);
        [left, top, right + 1 - left, bottom + 1 - top].map(|edge| edge as u32)
    }
}

/// Adds each bit to the count of its pixel, which saturates.
pub fn tally(counts: &mut [u16], bits: &[u64]) {
    dispatch!(Level::new(), simd => {
        for (run, word) in counts.as_chunks_mut::<RUN>().0.iter_mut().zip(bits) {
            for (half, shift) in run.chunks_exact_mut(32).zip([0, 32]) {
                let counts = u16x32::from_slice(simd, half);
                (counts.saturating_add(spread(simd, word >> shift))).store_slice(half);
            }
        }
    });
}

/// Counts one row's bits in place of another's.
fn exchange(counts: &mut [u16], entering: &[u64], leaving: &[u64]) {
    dispatch!(Level::new(), simd => {
        let runs = counts.as_chunks_mut::<RUN>().0.iter_mut();
        for (run, (entering, leaving)) in runs.zip(entering.iter().zip(leaving)) {
            if entering == leaving {
                continue;
            }
            for (half, shift) in run.chunks_exact_mut(32).zip([0, 32]) {
                let change = spread(simd, entering >> shift) - spread(simd, leaving >> shift);
                (u16x32::from_slice(simd, half) + change).store_slice(half);
            }
        }
    });
}

/// Each of the low 32 bits as a number.
#[inline(always)]
fn spread<S: Simd>(simd: S, bits: u64) -> u16x32<S> {
    let [one, zero] = [u16x32::splat(simd, 1), u16x32::splat(simd, 0)];
    mask16x32::from_bitmask(simd, bits).select(one, zero)
}

/// Each sum of `width` neighbours, and where they start.
fn spans(columns: &[u16], width: usize) -> impl Iterator<Item = (u32, usize)> {
    let mut sum: u32 = columns[..width - 1].iter().copied().map(u32::from).sum();
    let ends = columns.iter().zip(&columns[width - 1..]).enumerate();
    ends.map(move |(left, (first, last))| {
        let whole = sum + u32::from(*last);
        sum = whole - u32::from(*first);
        (whole, left)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_search_agrees_with_trying_every_window() {
        let mut random = fastrand::Rng::with_seed(7);
        for _ in 0..60 {
            let grid = Grid {
                width: random.usize(20..150),
                height: random.usize(12..50),
            };
            let window = Grid {
                width: 17,
                height: 11,
            };
            let mut bits = vec![0_u64; grid.runs()];
            let word = |x: usize, y: usize| y * grid.runs_in_row() + x / RUN;
            for _ in 0..random.usize(1..grid.width * grid.height) {
                let (x, y) = (random.usize(..grid.width), random.usize(..grid.height));
                bits[word(x, y)] |= 1 << (x % RUN);
            }
            let count = |left: usize, top: usize| -> u32 {
                let cells = (0..17 * 11).map(|cell| (left + cell % 17, top + cell / 17));
                cells
                    .map(|(x, y)| (bits[word(x, y)] >> (x % RUN) & 1) as u32)
                    .sum()
            };
            let most = (0..=grid.height - 11)
                .flat_map(|top| (0..=grid.width - 17).map(move |left| count(left, top)))
                .max()
                .unwrap();
            let excess = |pixels| match (Limit { window, pixels }).judge(&bits, grid) {
                Verdict::Over(excess) => Some(excess),
                Verdict::Within(at_most) => {
                    assert!(at_most >= most);
                    None
                }
            };
            assert!(excess(most * 3).is_none());
            assert!(excess(most).is_none());
            assert_eq!(excess(most - 1).unwrap().pixels, most);
            let found = excess(most / 2).unwrap();
            assert_eq!(found.pixels, count(found.left, found.top));

            let pixels = most * 3 / 4;
            let reach = (0..=grid.height - 11)
                .flat_map(|top| (0..=grid.width - 17).map(move |left| (left, top)))
                .filter(|(left, top)| count(*left, *top) > pixels)
                .map(|(left, top)| Edges([left, top, left + 17, top + 11]))
                .reduce(|all, one| one.with(Some(all)));
            assert_eq!(Limit { window, pixels }.reach(&bits, grid, None), reach);
        }
    }
}
