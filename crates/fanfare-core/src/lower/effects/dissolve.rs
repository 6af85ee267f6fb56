//! Holes that grow through seeded noise. Their edges are paths, so they are sharp at any size.

use std::sync::Arc;

use kurbo::{Affine, Rect};

use super::contour::Field;
use super::sheet::Sheet;
use crate::display::{Dissolve, Geometry, Paint, Path, Placement, Shape, Style};
use crate::hash::Hash;
use crate::lower::{Filter, Pass};
use crate::style::Color;

/// Heights sampled from one hole to the next, unless that would make over `MOST_HEIGHTS`.
const SAMPLES: f64 = 8.0;
const MOST_HEIGHTS: f64 = 60_000.0;
/// Each octave's frequency and weight.
const OCTAVES: [(f64, f64); 3] = [(1.0, 1.0), (2.1, 0.5), (3.7, 0.25)];
/// The scale of the logistic distribution that the heights follow most nearly.
const SPREAD: f64 = 0.118;
const FIELDS_KEPT: usize = 8;

/// The fields that were used lately.
#[derive(Default)]
pub struct Noise(Vec<(Hash, Arc<Field>)>);

impl Noise {
    /// `samples` counts from the picture's origin, in steps that are `step` holes long.
    fn field(&mut self, seed: Hash, samples: Rect, step: f64) -> (Hash, Arc<Field>) {
        let numbers = [samples.x0, samples.y0, samples.x1, samples.y1, step];
        let key = numbers.into_iter().fold(seed, Hash::exact);
        let found = self.0.iter().position(|(kept, _)| *kept == key);
        let entry = match found {
            Some(index) => self.0.remove(index),
            None => (key, Arc::new(field(seed, samples, step))),
        };
        self.0.truncate(FIELDS_KEPT - 1);
        self.0.insert(0, entry.clone());
        entry
    }
}

impl Pass<'_> {
    pub(super) fn dissolve(&mut self, sheet: Sheet, dissolve: &Dissolve, grid: Affine) -> Sheet {
        let sheet = self.fitted(sheet, sheet.area(), 0);
        let holes = (grid.pre_scale(dissolve.size).inverse()).transform_rect_bbox(sheet.area());
        let wanted = holes.inflate(1.0, 1.0).area() * SAMPLES * SAMPLES;
        let doublings = libm::ceil(libm::log2(wanted / MOST_HEIGHTS) / 2.0).max(0.0);
        let step = libm::exp2(doublings) / SAMPLES;
        // In whole blocks, so that a picture whose bounds change a little keeps its field.
        let blocks = holes
            .scale_from_origin(1.0 / step / SAMPLES)
            .inflate(0.3, 0.3);
        let samples = blocks.expand().scale_from_origin(SAMPLES);
        if !samples.is_finite() || samples.area() > 8.0 * MOST_HEIGHTS {
            return sheet;
        }
        let (key, field) = self.noise.field(dissolve.seed, samples, step);
        let corner = Affine::translate(samples.origin().to_vec2());
        let gone = |share: f64, color: Color| {
            let share = share.clamp(1e-6, 1.0 - 1e-6);
            let level = SPREAD * libm::log(share / (1.0 - share));
            let path = Path {
                curve: field.below(level as f32),
                bounds: samples.with_origin((0.0, 0.0)),
                length: 0.0,
                key: key.exact(level).0,
            };
            Shape {
                place: Placement::at(corner.then_scale(step * dissolve.size)),
                geometry: Geometry::Path(Arc::new(path)),
                style: Style::FillEvenOdd,
                paint: Paint::Solid(color),
            }
        };

        // The fire takes hold as the first holes open.
        let edge = dissolve.edge * (dissolve.share * 20.0).min(1.0);
        if edge > 0.0 && dissolve.color.a > 0.0 {
            self.combine(sheet, Filter::Cover, grid, &|pass| {
                pass.shape(&gone(dissolve.share + edge, dissolve.color.faded(0.5)));
                pass.shape(&gone(dissolve.share + edge * 0.6, dissolve.color));
            });
        }
        self.combine(sheet, Filter::Erase, grid, &|pass| {
            pass.shape(&gone(dissolve.share, Color::WHITE));
        });
        sheet
    }
}

fn field(seed: Hash, samples: Rect, step: f64) -> Field {
    const ABOVE_ALL: f32 = 10.0;
    let [columns, rows] = [samples.width(), samples.height()].map(|side| side as usize + 1);
    let height = |index: usize| {
        let (column, row) = (index % columns, index / columns);
        if column % (columns - 1) == 0 || row % (rows - 1) == 0 {
            return ABOVE_ALL;
        }
        let x = (samples.x0 + column as f64) * step;
        let y = (samples.y0 + row as f64) * step;
        // Turned, so that the holes do not line up with the picture's edges.
        let (x, y) = (0.8 * x + 0.6 * y + 0.37, 0.8 * y - 0.6 * x + 0.61);
        let octave =
            |(rate, weight): (f64, f64)| weight * slopes(seed.exact(rate), x * rate, y * rate);
        OCTAVES.into_iter().map(octave).sum::<f64>() as f32
    };
    Field {
        columns,
        heights: (0..columns * rows).map(height).collect(),
    }
}

/// Gradient noise. Every square of it has both high and low ground, so even a small picture loses
/// about the share that was asked for.
fn slopes(seed: Hash, x: f64, y: f64) -> f64 {
    let (left, top) = (libm::floor(x), libm::floor(y));
    let from = |column: f64, row: f64| {
        let bits = seed
            .word(((column as i64) << 32 ^ (row as i64 & 0xffff_ffff)) as u64)
            .0;
        let [across, down] = [bits as i8, (bits >> 8) as i8].map(|slope| f64::from(slope) / 128.0);
        across * (x - column) + down * (y - row)
    };
    let mix = |from: f64, to: f64, t: f64| from + (to - from) * t * t * (3.0 - 2.0 * t);
    let row = |row: f64| mix(from(left, row), from(left + 1.0, row), x - left);
    mix(row(top), row(top + 1.0), y - top)
}
