//! A drawing, and the numbers that carry it from a phone.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use ts_rs::TS;

use crate::refusal::{Refusal, Verdict, require};

/// A drawing is square. Its coordinates run from 0 to this.
pub const SIDE: u16 = 600;
pub const INKS: [&str; 8] = [
    "#1c0b3f", "#f0353f", "#ff8a1e", "#ffcf26", "#27b35a", "#2a7bf5", "#ff6fb5", "#8a5a2b",
];
pub const NIBS: [u16; 3] = [7, 16, 44];
pub const MOST_STROKES: usize = 150;
pub const MOST_POINTS: usize = 2400;
/// The most that one stroke may have, so that it fits a list in a fact.
pub const LONGEST_STROKE: usize = 400;
/// So many numbers always fit in one message.
pub const PIECE: usize = 450;

#[derive(Clone, Serialize, Deserialize, TS)]
pub struct Stroke {
    /// Its place in `INKS`.
    ink: u16,
    /// Its place in `NIBS`.
    nib: u16,
    /// x, y, x, y, …
    points: Vec<u16>,
}

impl Stroke {
    /// As the pack's facts take it.
    pub fn for_fact(&self) -> Value {
        let (color, width) = (INKS[usize::from(self.ink)], NIBS[usize::from(self.nib)]);
        json!({ "color": color, "width": width, "points": self.points })
    }
}

/// A drawing on its way: for each stroke its ink, its nib, its count of points, and those points.
#[derive(Default)]
pub struct Pieces(Vec<u16>);

impl Pieces {
    /// `from` counts the numbers that came before, so 0 starts again.
    pub fn add(&mut self, from: usize, numbers: &[u16]) -> Verdict {
        require(from == 0 || from == self.0.len(), Refusal::BrokenDrawing)?;
        let fits = from + numbers.len() <= 3 * MOST_STROKES + 2 * MOST_POINTS;
        require(fits, Refusal::TooMuchInk(MOST_STROKES, MOST_POINTS))?;
        self.0.truncate(from);
        self.0.extend(numbers);
        Ok(())
    }

    /// `length` is how many numbers the phone sent.
    pub fn strokes(&self, length: usize) -> Verdict<Vec<Stroke>> {
        require(length > 0 && length == self.0.len(), Refusal::BrokenDrawing)?;
        let (mut strokes, mut rest) = (Vec::new(), self.0.as_slice());
        while let [ink, nib, count, after @ ..] = rest {
            let (count, ink, nib) = (usize::from(*count), *ink, *nib);
            let (points, after) =
                (after.split_at_checked(2 * count)).ok_or(Refusal::BrokenDrawing)?;
            let is_sound = usize::from(ink) < INKS.len()
                && usize::from(nib) < NIBS.len()
                && (1..=LONGEST_STROKE).contains(&count)
                && points.iter().all(|number| *number <= SIDE);
            require(is_sound, Refusal::BrokenDrawing)?;
            let points = points.to_vec();
            strokes.push(Stroke { ink, nib, points });
            rest = after;
        }
        require(rest.is_empty(), Refusal::BrokenDrawing)?;
        let points = (length - 3 * strokes.len()) / 2;
        let fits = strokes.len() <= MOST_STROKES && points <= MOST_POINTS;
        require(fits, Refusal::TooMuchInk(MOST_STROKES, MOST_POINTS))?;
        Ok(strokes)
    }
}
