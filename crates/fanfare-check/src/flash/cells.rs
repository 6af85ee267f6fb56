//! Counts pixels in cells of 8 by 8, which is quick and says where a full window could be.

use super::area::{Edges, Grid};

const SIDE: usize = 8;

/// Of all blocks of cells that are sure to hold any window which starts in their first cell, the one
/// with most pixels, and how many. No window has more.
pub fn fullest_block(bits: &[u64], grid: Grid, window: Grid) -> (Edges, u32) {
    let cells = |length: usize, most: usize| (length + SIDE - 1).div_ceil(SIDE).min(most);
    let words = grid.runs_in_row();
    let (across, down) = (words * SIDE, grid.height.div_ceil(SIDE));
    let (wide, tall) = (cells(window.width, across), cells(window.height, down));

    // Each is the sum of all cells above it and to its left.
    let mut sums = vec![0_u32; (across + 1) * (down + 1)];
    let mut counts = vec![0_u64; words];
    for (y, rows) in bits.chunks(words * SIDE).enumerate() {
        counts.fill(0);
        for row in rows.chunks(words) {
            for (counts, word) in counts.iter_mut().zip(row) {
                *counts += ones_in_each_byte(*word);
            }
        }
        let (above, below) = sums[y * (across + 1)..].split_at_mut(across + 1);
        let mut in_row = 0;
        let corners = below[1..].chunks_mut(SIDE).zip(above[1..].chunks(SIDE));
        for (counts, (below, above)) in counts.iter().zip(corners) {
            for ((count, below), above) in counts.to_le_bytes().iter().zip(below).zip(above) {
                in_row += u32::from(*count);
                *below = above + in_row;
            }
        }
    }

    let row = |y: usize| &sums[y * (across + 1)..][..across + 1];
    let blocks = |top: usize| {
        let columns = |left: usize| row(top + tall)[left..].iter().zip(&row(top)[left..]);
        let sides = columns(0).zip(columns(wide));
        sides.map(|(left, right)| (right.0 - right.1) - (left.0 - left.1))
    };
    let most_in_row = |top| (blocks(top).max().unwrap_or(0), top);
    let rows = (0..=down - tall).rev().map(most_in_row);
    let (pixels, top) = rows.max_by_key(|(pixels, _)| *pixels).unwrap_or_default();
    let left = blocks(top).position(|it| it == pixels).unwrap_or(0);
    let edges = [left, top, left + wide, top + tall].map(|edge| edge * SIDE);
    (Edges(edges), pixels)
}

fn ones_in_each_byte(word: u64) -> u64 {
    let pairs = word - (word >> 1 & 0x5555_5555_5555_5555);
    let fours = (pairs & 0x3333_3333_3333_3333) + (pairs >> 2 & 0x3333_3333_3333_3333);
    (fours + (fours >> 4)) & 0x0f0f_0f0f_0f0f_0f0f
}
