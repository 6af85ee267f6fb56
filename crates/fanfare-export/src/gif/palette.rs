//! One palette for a whole animation, so that what stands still keeps its pixels.
//!
//! `color_quant` is as good on average, but a third further off on small bright details.

use std::collections::BTreeMap;

pub type Rgb = [f32; 3];

/// How much the eye minds an error in red, green and blue.
const SENSITIVITY: Rgb = [0.7, 1.0, 0.5];
/// Above 0, large areas get more shades. Below 1, a small gem still gets its own.
const AREA_EXPONENT: f32 = 0.6;
const GREEN: usize = 1;
const REFINEMENTS: usize = 3;

/// The colours seen, gathered into cells of four levels a side.
#[derive(Default)]
pub struct Histogram {
    cells: BTreeMap<[u8; 3], Bin>,
}

#[derive(Default)]
struct Bin {
    count: u64,
    sum: [u64; 3],
}

#[derive(Clone, Copy)]
struct Sample {
    color: Rgb,
    weight: f32,
}

/// Samples that will share a colour.
struct Cluster {
    samples: Vec<Sample>,
    mean: Rgb,
    errors: Rgb,
}

impl Histogram {
    pub fn add(&mut self, pixels: &[[u8; 4]]) {
        for run in pixels.chunk_by(|one, other| one == other) {
            let [red, green, blue, _] = run[0];
            let color = [red, green, blue];
            let cell = self.cells.entry(color.map(|level| level / 4)).or_default();
            cell.count += run.len() as u64;
            for (sum, level) in cell.sum.iter_mut().zip(color) {
                *sum += u64::from(level) * run.len() as u64;
            }
        }
    }

    /// Splits the group with the most error until there are enough, then refines by k-means.
    /// The colours are in order of green.
    pub fn palette(&self, most: usize) -> Vec<[u8; 3]> {
        let sample = |cell: &Bin| Sample {
            color: cell.sum.map(|sum| (sum as f64 / cell.count as f64) as f32),
            weight: (cell.count as f32).powf(AREA_EXPONENT),
        };
        let samples: Vec<Sample> = self.cells.values().map(sample).collect();
        let mut groups = vec![Cluster::new(samples.clone())];
        while groups.len() < most.min(samples.len()) {
            let worst = largest(groups.iter().map(Cluster::error));
            let halves = groups.swap_remove(worst).split();
            groups.extend(halves);
        }
        let mut colors: Vec<Rgb> = groups.iter().map(|group| group.mean).collect();
        for _ in 0..REFINEMENTS {
            sort_by_green(&mut colors);
            let mut members = vec![Vec::new(); colors.len()];
            for sample in &samples {
                members[nearest(&colors, sample.color)].push(*sample);
            }
            for (color, members) in colors.iter_mut().zip(members) {
                if !members.is_empty() {
                    *color = Cluster::new(members).mean;
                }
            }
        }
        sort_by_green(&mut colors);
        let whole = |color: &Rgb| color.map(|level| level.round() as u8);
        colors.iter().map(whole).collect()
    }
}

impl Cluster {
    fn new(samples: Vec<Sample>) -> Self {
        let total = |value: &dyn Fn(Rgb) -> f32| -> f32 {
            let terms = samples.iter();
            let sum: f64 = terms.map(|s| f64::from(s.weight * value(s.color))).sum();
            sum as f32
        };
        let weight = total(&|_| 1.0).max(f32::MIN_POSITIVE);
        let mean: Rgb = std::array::from_fn(|axis| total(&|color| color[axis]) / weight);
        let errors = std::array::from_fn(|axis| {
            total(&|color| (color[axis] - mean[axis]).powi(2)) * SENSITIVITY[axis]
        });
        Self {
            samples,
            mean,
            errors,
        }
    }

    fn error(&self) -> f32 {
        if self.samples.len() > 1 {
            self.errors.iter().sum()
        } else {
            -1.0
        }
    }

    /// Cuts at the mean of the channel that varies most. It needs two samples.
    fn split(mut self) -> [Self; 2] {
        let axis = largest(self.errors.into_iter());
        let samples = &mut self.samples;
        samples.sort_by(|one, other| one.color[axis].total_cmp(&other.color[axis]));
        let cut = samples.partition_point(|sample| sample.color[axis] < self.mean[axis]);
        let upper = samples.split_off(cut.clamp(1, samples.len() - 1));
        [Self::new(self.samples), Self::new(upper)]
    }
}

/// The index of the colour that looks most like `wanted`, among colours in order of green.
pub fn nearest(colors: &[Rgb], wanted: Rgb) -> usize {
    let mut best = (0, f32::INFINITY);
    // False once green alone is too far off, as it then is for all further that way.
    let mut try_color = |index: usize| {
        let term = |axis: usize| {
            let difference = colors[index][axis] - wanted[axis];
            difference * difference * SENSITIVITY[axis]
        };
        let distance = term(0) + term(1) + term(2);
        if distance < best.1 {
            best = (index, distance);
        }
        term(GREEN) <= best.1
    };
    let middle = colors.partition_point(|color| color[GREEN] < wanted[GREEN]);
    let (mut up, mut down) = (middle..colors.len(), (0..middle).rev());
    let (mut is_up_open, mut is_down_open) = (true, true);
    while is_up_open || is_down_open {
        is_up_open = is_up_open && up.next().is_some_and(&mut try_color);
        is_down_open = is_down_open && down.next().is_some_and(&mut try_color);
    }
    best.0
}

fn sort_by_green(colors: &mut [Rgb]) {
    colors.sort_by(|one, other| one[GREEN].total_cmp(&other[GREEN]));
}

fn largest(values: impl Iterator<Item = f32>) -> usize {
    let found = values.enumerate().max_by(|a, b| a.1.total_cmp(&b.1));
    found.map_or(0, |(index, _)| index)
}
