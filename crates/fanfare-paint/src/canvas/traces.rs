//! The coverage of paths that were drawn lately. Finding it is most of the work of a small frame,
//! and much of a picture stands still while the rest moves.

use std::hash::{BuildHasher, Hasher};
use std::sync::Arc;

use fanfare_core::cache::Cache;
use fanfare_core::display::Style;
use foldhash::quality::FixedState;
use kurbo::{Affine, PathEl, Point};

use super::coverage::Trace;

const BUDGET_BYTES: usize = 4 << 20;
/// Each counts as at least this, so that they are never too many to search.
const LEAST_BYTES: usize = 2 << 10;

pub type Traces = Cache<Arc<Trace>>;

pub fn empty() -> Traces {
    Cache::new(BUDGET_BYTES, |trace| {
        (size_of_val(&*trace.runs) + trace.alphas.len()).max(LEAST_BYTES)
    })
}

/// Stands for all that a coverage depends on. `clip` is the key of the innermost clip.
pub fn key(path: &[PathEl], style: Style, transform: Affine, size: [usize; 2], clip: u64) -> u64 {
    let mut hasher = FixedState::with_seed(clip).build_hasher();
    let mut add = |first: f64, second: f64| {
        hasher.write_u128(u128::from(first.to_bits()) << 64 | u128::from(second.to_bits()));
    };
    let [a, b, c, d, e, f] = transform.as_coeffs();
    let (manner, pen, [on, off, offset]) = match style {
        Style::Fill => (0, 0.0, [0.0; 3]),
        Style::FillEvenOdd => (1, 0.0, [0.0; 3]),
        Style::Stroke(pen) => {
            let traits = [pen.round_caps, pen.round_joins, pen.dash.is_some()];
            let manner = traits.iter().fold(1, |all, it| 2 * all + u8::from(*it));
            (manner, pen.width, pen.dash.unwrap_or_default())
        }
    };
    let [width, height] = size.map(|side| side as f64);
    let pairs = [[a, b], [c, d], [e, f], [width, height], [on, off]];
    (pairs.into_iter().chain([[pen, offset]])).for_each(|[first, second]| add(first, second));
    let mut verbs = Vec::with_capacity(path.len() + 1);
    for element in path {
        let (verb, points): (u8, &[Point]) = match *element {
            PathEl::ClosePath => (0, &[]),
            PathEl::LineTo(end) => (1, &[end]),
            PathEl::QuadTo(handle, end) => (2, &[handle, end]),
            PathEl::CurveTo(first, second, end) => (3, &[first, second, end]),
            PathEl::MoveTo(start) => (4, &[start]),
        };
        verbs.push(verb);
        points.iter().for_each(|point| add(point.x, point.y));
    }
    verbs.push(manner);
    hasher.write(&verbs);
    hasher.finish()
}
