//! Looks up the colours of many points at once, one step of the work after another.
//!
//! A lookup waits on its index, and the blend on the lookup. Done point by point, those chains are
//! too long for the processor to overlap as well as it does these short loops.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, u32x16};

use super::coverage::TILE;
use super::lanes::Wide;
use super::sampler::{Between, Pairs, Sampler};
use super::shader::{Ramp, Turned};
use crate::bitmap::Pixel;

/// The most vectors in a batch. It has a tile's height of rows, one after another.
pub const BATCH: usize = 16;

/// Sixteen points in a shader's space.
pub type Points<S> = (f32x16<S>, f32x16<S>);

/// What passes between the steps of sampling a bitmap.
pub struct Sampling<S: Simd> {
    starts: [[u32; 16]; BATCH],
    places: [Between<S>; BATCH],
    squares: [[Pairs; 2]; BATCH],
    /// Long enough for a pair at any index that is a byte.
    line: [[Pixel; 16]; 17],
}

impl<S: Simd> Sampling<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Self {
            starts: [[0; 16]; BATCH],
            places: [Between::corner(simd); BATCH],
            squares: [[[[0; 2]; 16]; 2]; BATCH],
            line: [[0; 16]; 17],
        }
    }

    #[inline(always)]
    pub fn bitmap(&mut self, bitmap: Sampler, points: &[Points<S>], colors: &mut [u32x16<S>]) {
        self.read(
            bitmap,
            points,
            #[inline(always)]
            |point| point,
        );
        for (index, color) in colors.iter_mut().enumerate() {
            *color = self.blend(index).pixels();
        }
    }

    /// As `bitmap`, and quicker, if it is only moved and scaled: the rows of a batch then share their
    /// columns, and each lies between two of the bitmap's. `None` if it cannot be read in that way.
    #[inline(always)]
    pub fn upright(
        &mut self,
        bitmap: Sampler,
        points: &[Points<S>],
        colors: &mut [u32x16<S>],
    ) -> Option<()> {
        let count = points.len() / TILE;
        let (mut first, mut last) = (u32::MAX, 0);
        for (index, (x, y)) in points[..count].iter().enumerate() {
            let (columns, _, place) = bitmap.locate(*x, *y);
            (self.starts[index], self.places[index]) = (columns.to_array(), place);
            (first, last) = (
                first.min(columns.reduce_min()),
                last.max(columns.reduce_max()),
            );
        }
        let length = usize::from(u8::try_from(last - first).ok()?) + 2;
        for starts in &mut self.starts[..count] {
            starts.iter_mut().for_each(|start| *start -= first);
        }
        for (row, squares) in points.chunks(count).zip(self.squares.chunks_mut(count)) {
            let (_, rows, place) = bitmap.locate(row[0].0, row[0].1);
            bitmap.between_rows(
                [first, rows[0]],
                place,
                &mut self.line[..length.div_ceil(16)],
            )?;
            let line = self.line.as_flattened();
            for ([pairs, _], starts) in squares.iter_mut().zip(&self.starts) {
                for (pair, start) in pairs.iter_mut().zip(starts) {
                    pair.copy_from_slice(&line[usize::from(*start as u8)..][..2]);
                }
            }
        }
        for (colors, squares) in colors.chunks_mut(count).zip(self.squares.chunks(count)) {
            for ((color, [pairs, _]), place) in colors.iter_mut().zip(squares).zip(&self.places) {
                *color = place.blend_across(pairs).pixels();
            }
        }
        Some(())
    }

    #[inline(always)]
    pub fn turned(&mut self, turned: Turned, points: &[Points<S>], colors: &mut [u32x16<S>]) {
        let mut sums = [Wide::new(u32x16::splat(points[0].0.simd, 0)); BATCH];
        for view in 0..turned.views.len() {
            self.read(
                turned.face,
                points,
                #[inline(always)]
                |point| turned.on_face(view, point),
            );
            let share = turned.share(view);
            for (index, sum) in sums[..points.len()].iter_mut().enumerate() {
                *sum = sum.plus_share(self.blend(index), share);
            }
        }
        for (color, sum) in colors.iter_mut().zip(&sums) {
            *color = sum.pixels();
        }
    }

    #[inline(always)]
    fn read(
        &mut self,
        bitmap: Sampler,
        points: &[Points<S>],
        moved: impl Fn(Points<S>) -> Points<S>,
    ) {
        for (index, point) in points.iter().enumerate() {
            let (x, y) = moved(*point);
            let (column, row, place) = bitmap.locate(x, y);
            (self.starts[index], self.places[index]) = (bitmap.starts(column, row), place);
        }
        for (starts, squares) in self.starts[..points.len()].iter().zip(&mut self.squares) {
            bitmap.read_squares(starts, squares);
        }
    }

    #[inline(always)]
    fn blend(&self, index: usize) -> Wide<S> {
        self.places[index].blend_pairs(&self.squares[index])
    }
}

/// `offset` is how far along the ramp a point lies.
#[inline(always)]
pub fn gradient<S: Simd>(
    ramp: &Ramp,
    offset: impl Fn(Points<S>) -> f32x16<S>,
    points: &[Points<S>],
    colors: &mut [u32x16<S>],
) {
    for (point, steps) in points.iter().zip(&mut *colors) {
        *steps = Ramp::steps(offset(*point));
    }
    for steps in colors {
        for step in steps.as_mut_slice() {
            *step = ramp.color(*step);
        }
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};
    use kurbo::Rect;

    use super::*;
    use crate::bitmap::Bitmap;

    #[test]
    fn batches_have_the_pixels_of_tiles() {
        let mut random = fastrand::Rng::with_seed(4);
        let mut uprights = 0;
        for _ in 0..300 {
            let (width, height) = (random.usize(1..300), random.usize(1..12));
            let pixels = Vec::from_iter((0..width * height).map(|_| random.u32(..)));
            let bitmap = Bitmap {
                width,
                height,
                pixels,
            };
            let sampler = Sampler::cropped(&bitmap, Rect::new(1.0, 0.0, 280.0, 6.0));
            let xs = [[(); 16]; 3].map(|row| row.map(|()| random.f32() * 330.0 - 10.0));
            let ys = [(); TILE].map(|()| random.f32() * 12.0 - 2.0);
            dispatch!(Level::new(), simd => {
                let row = |y| xs.map(|x| (f32x16::load_array(simd, x), f32x16::splat(simd, y)));
                let points = ys.map(row).concat();
                let expected = Vec::from_iter(points.iter().map(|(x, y)| sampler.at(*x, *y).to_array()));
                let (mut sampling, mut colors) = (Sampling::new(simd), [u32x16::splat(simd, 0); 12]);
                if sampling.upright(sampler, &points, &mut colors).is_some() {
                    assert_eq!(colors.map(|it| it.to_array())[..], expected);
                    uprights += 1;
                }
                sampling.bitmap(sampler, &points, &mut colors);
                assert_eq!(colors.map(|it| it.to_array())[..], expected);
            });
        }
        assert!(uprights > 100);
    }
}
