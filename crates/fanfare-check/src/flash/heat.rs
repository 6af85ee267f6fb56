//! A picture of where the flashes are.

use super::Fault;
use super::area::Grid;
use super::color::{Lanes, RUN};
use crate::HeatMap;

/// Paints counts, from violet for few to yellow for the most, over a dim grey copy of a frame,
/// and outlines each fault in white.
pub fn paint(grid: Grid, frame: &[Lanes<u32>], counts: &[&[u16]], faults: &[Fault]) -> HeatMap {
    const OUTLINE: u32 = 2;
    let heat = |index: usize| counts.iter().map(|each| each[index]).max().unwrap_or(0);
    let frame = frame.as_flattened();
    let hottest = f32::from((0..frame.len()).map(heat).max().unwrap_or(0));
    let mut picture = Vec::with_capacity(grid.width * grid.height);
    for y in 0..grid.height {
        let row = y * grid.runs_in_row() * RUN;
        picture.extend((row..row + grid.width).map(|index| match heat(index) {
            0 => dimmed(frame[index]),
            count => glow(f32::from(count) / hottest),
        }));
    }
    for [left, top, width, height] in faults.iter().map(|fault| fault.region) {
        for y in 0..height {
            let is_edge = y < OUTLINE || y + OUTLINE >= height;
            for x in (0..width).filter(|x| is_edge || *x < OUTLINE || x + OUTLINE >= width) {
                picture[(top + y) as usize * grid.width + (left + x) as usize] = [255; 4];
            }
        }
    }
    HeatMap {
        width: grid.width as u32,
        height: grid.height as u32,
        rgba: picture.into_flattened(),
    }
}

fn dimmed(pixel: u32) -> [u8; 4] {
    let [red, green, blue, alpha] = pixel.to_le_bytes().map(u32::from);
    let grey = ((2 * red + 5 * green + blue) * alpha / 255 / 24) as u8;
    [grey, grey, grey, 255]
}

fn glow(heat: f32) -> [u8; 4] {
    let red = 110.0 + 290.0 * heat;
    let green = 30.0 + 200.0 * heat * heat;
    let blue = 190.0 - 150.0 * heat;
    [red as u8, green as u8, blue as u8, 255]
}
