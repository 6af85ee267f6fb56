//! The coverage of paths that were drawn lately. Finding it is most of the work of a small frame,
//! and much of a picture stands still while the rest moves.

use std::collections::HashMap;
use std::hash::{BuildHasher, Hasher};
use std::ops::Range;

use fanfare_core::display::Style;
use foldhash::quality::FixedState;
use kurbo::Affine;

use super::coverage::Run;

const BUDGET_BYTES: usize = 4 << 20;

/// Two generations. When the young one fills, it takes the old one's place.
#[derive(Default)]
pub struct Traces {
    young: Generation,
    old: Generation,
}

/// All in two vectors, as most traces are never used again and would not repay memory of their own.
#[derive(Default)]
struct Generation {
    kept: HashMap<u64, Kept, FixedState>,
    runs: Vec<Run>,
    alphas: Vec<u8>,
}

/// Where a trace lies in its generation.
#[derive(Clone)]
pub struct Kept {
    runs: Range<usize>,
    alphas: Range<usize>,
}

impl Traces {
    /// What it returns is good until the next call.
    pub fn find(&mut self, key: u64) -> Option<Kept> {
        if let Some(kept) = self.young.kept.get(&key) {
            return Some(kept.clone());
        }
        if self.young.bytes() >= BUDGET_BYTES {
            std::mem::swap(&mut self.young, &mut self.old);
            self.young.kept.clear();
            self.young.runs.clear();
            self.young.alphas.clear();
        }
        let (runs, alphas) = self.old.get(self.old.kept.get(&key)?);
        Some(self.young.add(key, runs, alphas))
    }

    pub fn get(&self, kept: &Kept) -> (&[Run], &[u8]) {
        self.young.get(kept)
    }

    /// For a key that was not found.
    pub fn add(&mut self, key: u64, runs: &[Run], alphas: &[u8]) {
        self.young.add(key, runs, alphas);
    }
}

impl Generation {
    fn bytes(&self) -> usize {
        self.kept.len() * size_of::<(u64, Kept)>() + size_of_val(&*self.runs) + self.alphas.len()
    }

    fn get(&self, Kept { runs, alphas }: &Kept) -> (&[Run], &[u8]) {
        (&self.runs[runs.clone()], &self.alphas[alphas.clone()])
    }

    fn add(&mut self, key: u64, runs: &[Run], alphas: &[u8]) -> Kept {
        let kept = Kept {
            runs: self.runs.len()..self.runs.len() + runs.len(),
            alphas: self.alphas.len()..self.alphas.len() + alphas.len(),
        };
        self.runs.extend_from_slice(runs);
        self.alphas.extend_from_slice(alphas);
        self.kept.insert(key, kept.clone());
        kept
    }
}

/// Stands for all that a coverage depends on. `path` is the path's key, and `clip` the innermost clip's.
pub fn key(path: u64, style: Style, transform: Affine, size: [usize; 2], clip: u64) -> u64 {
    let [a, b, c, d, e, f] = transform.as_coeffs();
    let (manner, pen, [on, off, offset]) = match style {
        Style::Fill => (0, 0.0, [0.0; 3]),
        Style::FillEvenOdd => (1, 0.0, [0.0; 3]),
        Style::Stroke(pen) => {
            let traits = [pen.round_caps, pen.round_joins, pen.dash.is_some()];
            let manner = traits.iter().fold(1, |all, it| 2 * all + u64::from(*it));
            (manner, pen.width, pen.dash.unwrap_or_default())
        }
    };
    let mut hasher = FixedState::with_seed(clip).build_hasher();
    let numbers = [a, b, c, d, e, f, pen, on, off, offset].map(f64::to_bits);
    for word in [path, manner, size[0] as u64, size[1] as u64] {
        hasher.write_u64(word);
    }
    numbers.into_iter().for_each(|word| hasher.write_u64(word));
    hasher.finish()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stream_of_new_traces_stays_within_the_budget_and_spares_what_is_in_use() {
        let mut traces = Traces::default();
        traces.add(0, &[], &[7; 16]);
        for key in 1..300 {
            assert!(traces.find(key).is_none());
            traces.add(key, &[], &vec![0; BUDGET_BYTES / 50]);
            let kept = traces.find(0).unwrap();
            assert_eq!(traces.get(&kept).1, [7; 16]);
            assert!(traces.young.bytes() + traces.old.bytes() < 3 * BUDGET_BYTES);
        }
    }
}
