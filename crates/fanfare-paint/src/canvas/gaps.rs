//! The clear parts of a bitmap, which need not be sampled. Most of a burst of rays is clear.

use super::coverage::{Run, TILE};
use crate::bitmap::Bitmap;

/// For each pixel, how many steps across, down or diagonally lead to one that is not clear.
pub struct Gaps {
    width: usize,
    steps: Vec<u8>,
}

impl Gaps {
    pub fn of(bitmap: &Bitmap) -> Self {
        let width = bitmap.width;
        let is_clear = bitmap.pixels.iter().map(|pixel| *pixel == 0);
        let mut steps = Vec::from_iter(is_clear.map(|is_clear| u8::from(is_clear) * u8::MAX));
        // From the top left, and then from the bottom right.
        for _ in 0..2 {
            let mut above = vec![u8::MAX; width + 2];
            for row in steps.chunks_exact_mut(width) {
                let mut left = u8::MAX;
                for (own, above) in row.iter_mut().zip(above.windows(3)) {
                    let nearest = above[0].min(above[1]).min(above[2]).min(left);
                    left = nearest.saturating_add(1).min(*own);
                    *own = left;
                }
                above[1..=width].copy_from_slice(row);
            }
            steps.reverse();
        }
        Self { width, steps }
    }

    /// The parts of `runs` whose tiles may read more than clear pixels. `inverse` leads from the
    /// target's pixels to the bitmap's space.
    pub fn skipped(&self, runs: &[Run], [a, b, c, d, e, f]: [f32; 6]) -> Vec<Run> {
        const MIDDLE: f32 = (TILE - 1) as f32 / 2.0;
        // A point reads the pixel on either side of it.
        let reach = (MIDDLE * (a.abs() + c.abs()).max(b.abs() + d.abs()) + 1.8) as u8;
        // In 65,536ths of a pixel, as whole numbers are far quicker to turn into an index.
        let fixed = |number: f32| (number * 65536.0) as i64;
        let last = [self.width, self.steps.len() / self.width].map(|side| side as i64 - 1);
        let step = [a, b].map(|it| fixed(it.clamp(-1e6, 1e6)));
        let mut parts: Vec<Run> = Vec::with_capacity(2 * runs.len());
        for run in runs {
            let (left, top) = (run.left as f32 + MIDDLE, run.top as f32 + MIDDLE);
            let start = [left * a + top * c + e, left * b + top * d + f]
                .map(|it| fixed(it.clamp(-1e9, 1e9)));
            let is_lit = |left: &usize| {
                let index = |axis: usize| {
                    let place = start[axis] + step[axis] * (left - run.left) as i64;
                    (place >> 16).max(0).min(last[axis]) as usize
                };
                self.steps[index(1) * self.width + index(0)] <= reach
            };
            let mut tiles = (run.left..run.right).step_by(TILE);
            while let Some(left) = tiles.find(is_lit) {
                parts.push(Run {
                    left,
                    right: tiles.find(|left| !is_lit(left)).unwrap_or(run.right),
                    top: run.top,
                    alphas: run.alphas.map(|start| start + (left - run.left) * TILE),
                });
            }
        }
        parts
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::prelude::*;
    use fearless_simd::{Level, dispatch, f32x16};

    use super::super::Sampler;
    use super::*;

    #[test]
    fn only_tiles_that_read_nothing_are_skipped() {
        let mut random = fastrand::Rng::with_seed(6);
        let mut skipped = 0;
        for _ in 0..300 {
            let (width, height) = (random.usize(1..60), random.usize(1..60));
            let pixels = (0..width * height).map(|_| u32::from(random.u8(..) == 0) * u32::MAX);
            let bitmap = Bitmap {
                width,
                height,
                pixels: pixels.collect(),
            };
            let [a, b, c, d] = [(); 4].map(|()| random.f32() * 4.0 - 2.0);
            let [e, f] = [(); 2].map(|()| random.f32() * 60.0);
            let run = Run {
                left: 8,
                right: 48,
                top: 4,
                alphas: Some(32),
            };
            let parts = Gaps::of(&bitmap).skipped(&[run], [a, b, c, d, e, f]);
            assert!(
                parts
                    .iter()
                    .all(|part| part.alphas == Some(part.left * TILE))
            );
            let is_kept = |left: &usize| parts.iter().any(|it| (it.left..it.right).contains(left));
            for left in (8..48).step_by(TILE).filter(|left| !is_kept(left)) {
                let points: [_; 16] =
                    std::array::from_fn(|lane| [(left + lane % 4) as f32, (4 + lane / 4) as f32]);
                let pixels = dispatch!(Level::new(), simd => {
                    let x = f32x16::load_array(simd, points.map(|[x, y]| x * a + y * c + e));
                    let y = f32x16::load_array(simd, points.map(|[x, y]| x * b + y * d + f));
                    Sampler::new(&bitmap).at(x, y).to_array()
                });
                assert_eq!(pixels, [0; 16]);
                skipped += 1;
            }
        }
        assert!(skipped > 1000);
    }
}
