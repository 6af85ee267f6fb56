//! Makes text fit its box: it wraps, then shrinks, then ends in an ellipsis.

use fanfare_core::display::TextStyle;
use unicode_segmentation::UnicodeSegmentation;

use super::fonts::{Fonts, Layout};
use super::{EM, script};

/// A text with a number in it shrinks rather than lose anything, up to this many graphemes.
const SHORT: usize = 40;
/// In a longer one, numbers this near the end are kept after the ellipsis.
const TAIL: usize = 24;
/// No box shows more graphemes than this.
const LONGEST: usize = 2000;

/// Shaped text, broken into lines.
pub struct Lines {
    pub text: String,
    pub layout: Layout,
    pub size: f64,
    pub is_cut: bool,
}

pub fn fit(fonts: &mut Fonts, text: &str, style: &TextStyle) -> Lines {
    let text = cleaned(text);
    let least = style.min_size.clamp(style.size / 100.0, style.size);
    let mut ends: Vec<usize> = text.grapheme_indices(true).map(|(at, _)| at).collect();
    ends.push(text.len());
    let count = ends.len() - 1;
    let numbers = script::numbers(&text);
    let is_kept_whole = !numbers.is_empty() && count <= SHORT;

    if count <= LONGEST {
        let mut whole = Lines::new(fonts, text.clone(), style, false);
        let floor = if is_kept_whole { 0.0 } else { least };
        if whole.shrink(style, floor) || is_kept_whole {
            return whole.balanced(style);
        }
        // A word may be too long for any line.
        let mut split = Lines::new(fonts, text.clone(), style, true);
        if split.fits(style, least) {
            return split;
        }
    }

    let near_end = ends[count.saturating_sub(TAIL)];
    let last_numbers = numbers.iter().find(|number| number.end > near_end);
    let tail = last_numbers
        .filter(|_| count <= LONGEST)
        .map_or(text.len(), |number| number.start);
    let is_in_number = |at: usize| {
        numbers
            .iter()
            .any(|number| number.start < at && at < number.end)
    };
    ends.truncate(LONGEST);
    ends.retain(|&at| at == 0 || (at < tail && !is_in_number(at)));
    let mut cut_at = |at: usize| {
        let gap = if tail < text.len() { " " } else { "" };
        let shown = match tail {
            0 => text.clone(),
            _ => format!("{}…{gap}{}", text[..at].trim_end(), &text[tail..]),
        };
        Lines {
            is_cut: tail > 0,
            ..Lines::new(fonts, shown, style, true)
        }
    };
    let fitting = ends.partition_point(|&at| cut_at(at).fits(style, least));
    // At least one letter or number stays, however small that makes it.
    let mut lines = cut_at(ends[fitting.saturating_sub(1).max(1).min(ends.len() - 1)]);
    if !lines.fits(style, least) {
        lines.shrink(style, 0.0);
    }
    lines
}

/// Without the control characters that no font draws, or space at the ends.
fn cleaned(text: &str) -> String {
    let spaced = text.trim().chars().map(|c| if c == '\t' { ' ' } else { c });
    spaced.filter(|c| *c == '\n' || !c.is_control()).collect()
}

impl Lines {
    fn new(fonts: &mut Fonts, text: String, style: &TextStyle, splits_words: bool) -> Self {
        // Breaks beyond the last line become spaces.
        let mut lines = text
            .splitn(style.lines.max(1) as usize, '\n')
            .map(|line| line.replace('\n', " "));
        let first = lines.next().unwrap_or_default();
        let text = lines.fold(first, |all, line| all + "\n" + &line);
        Self {
            layout: fonts.shape(&text, style, splits_words),
            text,
            size: style.size,
            is_cut: false,
        }
    }

    /// Sets the text at `size`, and tells whether it then fits.
    fn fits(&mut self, style: &TextStyle, size: f64) -> bool {
        self.size = size;
        self.wraps_within(room(style, size), style.lines.max(1) as usize)
    }

    fn wraps_within(&mut self, width: f64, lines: usize) -> bool {
        self.layout.break_all_lines(Some(width as f32));
        self.layout.len() <= lines && self.layout.width() <= width as f32 + 0.01
    }

    /// Sets the largest size above `floor` that fits, if there is one.
    fn shrink(&mut self, style: &TextStyle, floor: f64) -> bool {
        if self.fits(style, style.size) {
            return true;
        }
        let floor = floor.max(style.size / 10_000.0);
        let size = last_that_holds(floor, style.size, |size| self.fits(style, size));
        self.fits(style, size)
    }

    /// Narrows the box as far as adds no line, which evens the lines out.
    fn balanced(mut self, style: &TextStyle) -> Self {
        let count = self.layout.len();
        if count > 1 {
            let widest = room(style, self.size);
            let width = last_that_holds(widest, 0.0, |width| self.wraps_within(width, count));
            self.wraps_within(width, count);
        }
        self
    }
}

/// The width of the box at the size `EM`.
fn room(style: &TextStyle, size: f64) -> f64 {
    (style.width / size * EM).min(1e7)
}

/// Bisects from a value where `holds` is true toward one where it is not.
fn last_that_holds(mut good: f64, mut bad: f64, mut holds: impl FnMut(f64) -> bool) -> f64 {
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
