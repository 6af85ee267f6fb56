//! How much of a window the flashing pixels cover, wherever it is put.

use super::color::RUN;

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

/// A window that holds too many.
#[derive(Clone, Copy, Debug)]
pub struct Excess {
    pub pixels: u32,
    left: usize,
    top: usize,
}

/// Each bit of a byte as a number, lowest first.
static SPREAD: [[u16; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut index = 0;
    while index < 256 * 8 {
        table[index / 8][index % 8] = ((index / 8) >> (index % 8) & 1) as u16;
        index += 1;
    }
    table
};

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
    pub fn excess(&self, bits: &[u64], grid: Grid) -> Option<Excess> {
        /// Once the verdict is known, the search for a fuller window need not be exact.
        const STRIDE_AFTER_FAULT: usize = 16;
        let total: u32 = bits.iter().map(|word| word.count_ones()).sum();
        if total <= self.pixels {
            return None;
        }
        let width = self.window.width.min(grid.width);
        let height = self.window.height.min(grid.height);
        let most = total.min((width * height) as u32);
        let mut fullest = Excess {
            pixels: total,
            left: 0,
            top: 0,
        };
        if (width, height) == (grid.width, grid.height) {
            return Some(fullest);
        }
        fullest.pixels = 0;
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
                next_top = if fullest.pixels > self.pixels {
                    top + STRIDE_AFTER_FAULT
                } else {
                    top + (self.pixels - pixels) as usize / width + 1
                };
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
            tally(&mut columns, row, u16::wrapping_add);
        }
        for top in 0..=grid.height - height {
            tally(&mut columns, rows[top + height - 1], u16::wrapping_add);
            if !visit(top, &columns[..grid.width]) {
                return;
            }
            tally(&mut columns, rows[top], u16::wrapping_sub);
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

/// Combines each bit with the count of its pixel.
pub fn tally(counts: &mut [u16], bits: &[u64], combine: impl Fn(u16, u16) -> u16) {
    for (run, word) in counts.as_chunks_mut::<RUN>().0.iter_mut().zip(bits) {
        if *word == 0 {
            continue;
        }
        let eights = run.as_chunks_mut::<8>().0;
        for (eight, byte) in eights.iter_mut().zip(word.to_le_bytes()) {
            let spread = SPREAD[usize::from(byte)];
            *eight = std::array::from_fn(|bit| combine(eight[bit], spread[bit]));
        }
    }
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
            let excess = |pixels| Limit { window, pixels }.excess(&bits, grid);
            assert!(excess(most).is_none());
            assert_eq!(excess(most - 1).unwrap().pixels, most);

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
