//! Makes text fit its box: it wraps, then shrinks, then ends in an ellipsis.

use super::EM;
use super::clusters::{Cluster, Kind, Number, Paragraph};
use super::lines::Lines;
use super::runs::Ruler;
use crate::display::TextStyle;

/// A text with a number in it shrinks rather than lose anything, up to this many graphemes.
pub const SHORT: usize = 40;
/// In a longer one, numbers this near the end are kept after the ellipsis.
const TAIL: usize = 24;

pub struct Fitted<'a> {
    pub lines: Lines<'a>,
    pub size: f64,
    pub is_cut: bool,
}

pub fn fit<'a>(paragraph: &'a Paragraph, style: &TextStyle, ruler: &mut Ruler<'_>) -> Fitted<'a> {
    let clusters: Vec<_> = paragraph.clusters().collect();
    let least = least_size(style);
    let has_number = clusters.iter().any(|one| one.number != Number::Outside);
    let is_kept_whole = has_number && clusters.len() <= SHORT;

    if !paragraph.is_too_long {
        let mut whole = Fitted::new(clusters.clone(), style);
        if whole.shrink(style, if is_kept_whole { 0.0 } else { least }) || is_kept_whole {
            return whole.balanced(style);
        }
        // A word may be too long for any line.
        whole.lines.splits_words = true;
        if whole.fits(style, least) {
            return whole;
        }
    }

    let tail = match paragraph.is_too_long {
        true => clusters.len(),
        false => start_of_last_numbers(&clusters),
    };
    let ellipsis = Cluster::new("…", Kind::Letter, paragraph.base, ruler);
    let space = Cluster::new(" ", Kind::Space, paragraph.base, ruler);
    let cut_at = |end: usize| {
        let is_ink = |one: &Cluster<'_>| !one.is_blank() && one.kind != Kind::SoftHyphen;
        let end = clusters[..end]
            .iter()
            .rposition(is_ink)
            .map_or(0, |at| at + 1);
        let mut shown = clusters[..end].to_vec();
        shown.extend((tail > 0).then_some(ellipsis));
        if let Some((first, rest)) = clusters[tail..].split_first() {
            shown.extend((tail > 0).then_some(space));
            shown.push(Cluster {
                kerning: 0.0,
                may_start_line: true,
                ..*first
            });
            shown.extend_from_slice(rest);
        }
        let mut fitted = Fitted::new(shown, style);
        (fitted.is_cut, fitted.lines.splits_words) = (tail > 0, true);
        fitted
    };
    // At least one letter or number stays, however small that makes it.
    let ends = Vec::from_iter((1..tail).filter(|end| clusters[*end].number != Number::Continues));
    let fitting = ends.partition_point(|end| cut_at(*end).fits(style, least));
    let mut fitted = cut_at(ends.get(fitting.saturating_sub(1)).copied().unwrap_or(0));
    if !fitted.fits(style, least) {
        fitted.shrink(style, 0.0);
    }
    fitted
}

/// Where the first number that reaches into the tail starts, or else the end.
fn start_of_last_numbers(clusters: &[Cluster<'_>]) -> usize {
    let mut tail = clusters.len().saturating_sub(TAIL)..clusters.len();
    let found = tail.find(|index| clusters[*index].number != Number::Outside);
    let is_start = |one: &Cluster<'_>| one.number == Number::Starts;
    let start = found.and_then(|inside| clusters[..=inside].iter().rposition(is_start));
    start.unwrap_or(clusters.len())
}

/// That of the largest type in a line.
pub fn scale_of(line: &[Cluster<'_>], style: &TextStyle) -> f64 {
    let seen = line.iter().filter(|one| !one.is_blank());
    let scales = seen.map(|one| style.scale(one.span));
    scales.reduce(f64::max).unwrap_or(1.0)
}

/// The ems between the baselines of two lines of these scales. Most of a line is above its own.
pub fn leading(above: f64, below: f64, style: &TextStyle) -> f64 {
    style.line_height * (0.25 * above + 0.75 * below)
}

fn least_size(style: &TextStyle) -> f64 {
    style.min_size.clamp(style.size / 100.0, style.size)
}

fn most_lines(style: &TextStyle) -> usize {
    style.lines.max(1) as usize
}

/// The width of the box at the size `EM`.
fn room(style: &TextStyle, size: f64) -> f64 {
    (style.width / size * EM).min(1e7)
}

/// More than all lines together can hold of a text that may be cut, whatever its kerning.
pub fn most_room(style: &TextStyle) -> f64 {
    2.0 * room(style, least_size(style)) * most_lines(style) as f64
}

impl<'a> Fitted<'a> {
    fn new(clusters: Vec<Cluster<'a>>, style: &TextStyle) -> Self {
        Self {
            lines: Lines::new(clusters, most_lines(style), style.tracking * EM),
            size: style.size,
            is_cut: false,
        }
    }

    /// Sets the text at `size`, and tells whether it then fits.
    fn fits(&mut self, style: &TextStyle, size: f64) -> bool {
        self.size = size;
        self.lines.wrap(room(style, size), most_lines(style))
            && self.height(style) * size <= style.height
    }

    /// In ems.
    fn height(&self, style: &TextStyle) -> f64 {
        let (mut height, mut above) = (0.0, None);
        for row in &self.lines.rows {
            let scale = scale_of(&self.lines.clusters[row.clone()], style);
            height += above.map_or(scale, |above| leading(above, scale, style));
            above = Some(scale);
        }
        height
    }

    /// Sets the largest size above `floor` that fits, if there is one.
    fn shrink(&mut self, style: &TextStyle, floor: f64) -> bool {
        if self.fits(style, style.size) {
            return true;
        }
        let floor = floor.max(style.size / 10_000.0);
        let size = last_that_holds(floor, style.size, &mut |size| self.fits(style, size));
        self.fits(style, size)
    }

    /// Narrows the box as far as adds no line, which evens the lines out.
    fn balanced(mut self, style: &TextStyle) -> Self {
        let count = self.lines.rows.len();
        if count > 1 {
            let widest = room(style, self.size);
            let width = last_that_holds(widest, 0.0, &mut |width| self.lines.wrap(width, count));
            self.lines.wrap(width, count);
        }
        self
    }
}

/// Bisects from a value where `holds` is true toward one where it is not.
fn last_that_holds(mut good: f64, mut bad: f64, holds: &mut dyn FnMut(f64) -> bool) -> f64 {
    for _ in 0..14 {
        let middle = f64::midpoint(good, bad);
        if holds(middle) {
            good = middle;
        } else {
            bad = middle;
        }
    }
    good
}
