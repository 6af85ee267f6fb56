//! Text in the display list.

use std::ops::Range;
use std::sync::Arc;

use kurbo::Vec2;

use super::{Paint, Placement};
use crate::language::NumberFormat;
use crate::style::Color;

/// Text travels unshaped, and is laid out as it is lowered, so that metrics never reach a digest.
#[derive(Clone, Debug)]
pub struct Text {
    pub place: Placement,
    /// The words as a game or a screen reader gets them.
    pub range: Range<usize>,
    /// The same as they are laid out: with isolates around inserted values, and a counter's number
    /// between two [`COUNTER`](crate::expr::COUNTER)s.
    pub marked: Range<usize>,
    pub style: Arc<TextStyle>,
    /// Gradients of text lie in a unit square that is stretched over each line: from its left to
    /// its right, and from its cap height down to its baseline.
    pub fill: Paint,
    /// Painted over the fill.
    pub shine: Option<Paint>,
    /// Present while letters are still arriving.
    pub letters: Option<Letters>,
    /// Index into the pack's `places`: the layer that drew this.
    pub source: usize,
}

/// Text wraps to `lines`, then shrinks to `min_size`, then ends in an ellipsis. A number is never
/// cut: it shrinks further.
///
/// Wrapped lines are balanced. A word is split only at `min_size`. A text of up to 40 graphemes
/// that holds a number is never cut; a longer one keeps, after its ellipsis, all from the first
/// number among its last 24. Outline and extrusion shrink with the type.
#[derive(Clone, Debug)]
pub struct TextStyle {
    /// A key of the pack's `fonts`.
    pub font: Arc<str>,
    /// The tag of the language whose forms of letters to draw.
    pub language: Arc<str>,
    /// Those that its counter is written with.
    pub digits: [char; 10],
    pub size: f64,
    pub min_size: f64,
    pub width: f64,
    pub lines: u32,
    /// Which point of the fitted text lies on the origin, and how its lines align: (0, 0) is the
    /// left at the first cap height, (1, 1) the right at the last baseline.
    pub align: [f64; 2],
    /// Extra space after each letter, in ems. Scripts that join ignore it.
    pub tracking: f64,
    /// From baseline to baseline, in ems.
    pub line_height: f64,
    /// How far the middle of a line stands above its ends, along a parabola: the middle rises by
    /// half of this and the ends drop by half. Letters turn with it, and their gradient with them.
    pub arch: f64,
    /// A colour, and how far it reaches outside the letters and their extrusion. Round joins.
    pub outline: Option<(Color, f64)>,
    /// A colour, and how far it is drawn down from under the letters.
    pub extrusion: Option<(Color, f64)>,
    pub plate: Option<Plate>,
}

impl TextStyle {
    /// One centred line with no ornament, which may shrink to fit `width`.
    pub fn plain(font: Arc<str>, size: f64, width: f64) -> Self {
        Self {
            font,
            language: "en".into(),
            digits: NumberFormat::ENGLISH.digits(),
            size,
            min_size: size * 0.6,
            width,
            lines: 1,
            align: [0.5; 2],
            tracking: 0.0,
            line_height: 1.15,
            arch: 0.0,
            outline: None,
            extrusion: None,
            plate: None,
        }
    }
}

/// A rounded rectangle behind text, sized to it. Its gradient lies in a unit square.
#[derive(Clone, Debug)]
pub struct Plate {
    pub fill: Paint,
    pub stroke: Option<(Color, f64)>,
    /// Beyond the text's width, and beyond its first cap height and last baseline.
    pub padding: Vec2,
    /// Limited to half the height.
    pub corner: f64,
}

/// Graphemes arriving one after another; words, in scripts that join. They come in reading order,
/// spaces do not count, and each scales about the middle of its advance and cap height.
#[derive(Clone, Copy, Debug)]
pub struct Letters {
    /// Milliseconds since the first began.
    pub elapsed: f64,
    pub each: f64,
    pub duration: f64,
    /// Where each starts, from its place.
    pub from_y: f64,
    pub from_scale: f64,
}

impl Letters {
    /// However long the text, its last letter starts within this many milliseconds.
    pub const LONGEST_STAGGER: f64 = 500.0;

    /// The opacity, downward offset and scale of letter `index` of `count`.
    pub fn pose(&self, index: usize, count: usize) -> (f64, f64, f64) {
        let each = self.each.min(Self::LONGEST_STAGGER / count.max(1) as f64);
        let progress = (self.elapsed - each * index as f64) / self.duration.max(1.0);
        let left = 1.0 - progress.clamp(0.0, 1.0);
        // What remains of an out-back easing.
        let away = left * left * (2.70158 * left - 1.70158);
        let opacity = (progress * 3.0).clamp(0.0, 1.0);
        (
            opacity,
            self.from_y * away,
            1.0 + (self.from_scale - 1.0) * away,
        )
    }
}
