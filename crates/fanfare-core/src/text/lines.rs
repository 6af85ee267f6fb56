//! Breaks clusters into lines.

use std::ops::Range;

use super::clusters::{Cluster, Kind, Number};

pub struct Lines<'a> {
    pub clusters: Vec<Cluster<'a>>,
    /// Ranges of `clusters`, from the last call of `wrap`.
    pub rows: Vec<Range<usize>>,
    /// Whether a word that is too long for a line may be split, anywhere but in a number.
    pub splits_words: bool,
    tracking: f64,
}

impl<'a> Lines<'a> {
    /// Line feeds beyond the last of `most` lines become spaces.
    pub fn new(mut clusters: Vec<Cluster<'a>>, most: usize, tracking: f64) -> Self {
        let feeds = clusters.iter_mut().filter(|one| one.kind == Kind::LineFeed);
        for feed in feeds.skip(most - 1) {
            (feed.kind, feed.text) = (Kind::Space, " ");
        }
        Self {
            clusters,
            rows: Vec::new(),
            splits_words: false,
            tracking,
        }
    }

    /// Fills each line in turn, and tells whether `most` lines of `room` hold all. The last line
    /// takes whatever is left.
    pub fn wrap(&mut self, room: f64, most: usize) -> bool {
        const ROUNDING: f64 = 0.01;
        self.rows.clear();
        let (mut start, mut fits) = (0, true);
        while start < self.clusters.len() {
            let (end, is_within) = self.line_from(start, room + ROUNDING);
            fits &= is_within;
            if self.rows.len() + 1 >= most && end < self.clusters.len() {
                self.rows.push(start..self.clusters.len());
                return false;
            }
            self.rows.push(start..end);
            start = end;
        }
        fits
    }

    /// Where the line that begins at `start` ends, and whether it is within `room`.
    fn line_from(&self, start: usize, room: f64) -> (usize, bool) {
        let (mut between_words, mut within_word) = (None, None);
        // The pen, and the width if the line ended here: spaces at its end take no room.
        let (mut pen, mut width) = (0.0, 0.0);
        let mut has_overflowed = false;
        for (index, cluster) in self.clusters.iter().enumerate().skip(start) {
            if cluster.kind == Kind::LineFeed {
                return (index + 1, !has_overflowed);
            }
            if index > start && !cluster.is_blank() {
                let may_split = self.splits_words && cluster.number != Number::Continues;
                if has_overflowed && (cluster.may_start_line || may_split) {
                    return (index, false);
                } else if cluster.may_start_line && width <= room {
                    between_words = Some(index);
                } else if may_split && width <= room {
                    within_word = Some(index);
                }
            }
            let kerning = if index > start { cluster.kerning } else { 0.0 };
            let gap = if cluster.kind == Kind::Joining {
                0.0
            } else {
                self.tracking
            };
            let after = pen + kerning + cluster.advance + gap;
            match cluster.kind {
                Kind::Space => pen = after,
                Kind::SoftHyphen => width = after,
                _ => (pen, width) = (after, after),
            }
            if width > room && !matches!(cluster.kind, Kind::Space | Kind::SoftHyphen) {
                match between_words.or(within_word) {
                    Some(end) => return (end, true),
                    None => has_overflowed = true,
                }
            }
        }
        (self.clusters.len(), !has_overflowed)
    }
}
