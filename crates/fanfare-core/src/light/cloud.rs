//! Nebulae: fractal noise, stirred by more of itself.

use std::f32::consts::TAU;

use super::{Ramp, SOFT_SIZE, Sprite, smooth_step};
use crate::hash::Hash;

/// The noise repeats after this many cells.
const CELLS: usize = 32;

pub fn render(ramp: &Ramp, detail: f32, variant: u32) -> Sprite {
    let noise = Noise::new(variant);
    let cells = detail.clamp(0.5, 32.0) * 0.6;
    Sprite::by_quarters(SOFT_SIZE, |x, y| {
        let rim = smooth_step(1.0, 0.45, libm::sqrtf(x * x + y * y));
        if rim == 0.0 {
            return [[0.0; 4]; 4];
        }
        let (x, y) = (x * cells, y * cells);
        [(x, y), (-x, y), (-x, -y), (x, -y)].map(|(x, y)| ramp.at(1.0 - noise.density(x, y) * rim))
    })
}

/// The slope at each corner of a grid.
struct Noise(Vec<[f32; 2]>);

impl Noise {
    fn new(variant: u32) -> Self {
        let slope = |corner: usize| {
            let angle = Hash(variant.into()).unit(corner as u64) as f32 * TAU;
            [libm::cosf(angle), libm::sinf(angle)]
        };
        Self((0..CELLS * CELLS).map(slope).collect())
    }

    /// From 0 to 1.
    fn density(&self, x: f32, y: f32) -> f32 {
        let (mut x, mut y) = (
            x + 0.35 * self.at(x + 11.3, y + 5.7),
            y + 0.35 * self.at(x + 23.6, y + 17.2),
        );
        let mut sum = 0.0;
        for weight in [1.0, 0.5, 0.26, 0.13] {
            sum += weight * self.at(x + 0.4, y + 0.3);
            // Each octave is turned, which hides the grid.
            (x, y) = (1.6 * x + 1.2 * y + 3.1, 1.6 * y - 1.2 * x + 7.4);
        }
        smooth_step(-0.8, 0.75, sum)
    }

    /// Gradient noise, from about -0.7 to 0.7.
    #[inline]
    fn at(&self, x: f32, y: f32) -> f32 {
        let (x, y) = (x + 512.0, y + 512.0);
        let (column, row) = (x as u32, y as u32);
        let (x, y) = (x - column as f32, y - row as f32);
        let corner = |right: u32, down: u32| {
            let (column, row) = ((column + right) as usize, (row + down) as usize);
            let [across, along] = self.0[row % CELLS * CELLS + column % CELLS];
            across * (x - right as f32) + along * (y - down as f32)
        };
        let mix = |from: f32, to: f32, t: f32| from + (to - from) * t * t * (3.0 - 2.0 * t);
        mix(
            mix(corner(0, 0), corner(1, 0), x),
            mix(corner(0, 1), corner(1, 1), x),
            y,
        )
    }
}
