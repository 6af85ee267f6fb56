//! Text in the display list.

use std::ops::Range;
use std::sync::Arc;

use kurbo::Vec2;

use super::{Paint, Placement, Vector};
use crate::hash::Hash;
use crate::language::NumberFormat;
use crate::style::{Color, Ease};

/// Text travels unshaped, and is laid out as it is lowered, so that metrics never reach a digest.
#[derive(Clone, Debug)]
pub struct Text {
    pub place: Placement,
    /// The words as a game or a screen reader gets them.
    pub range: Range<usize>,
    /// The same as they are laid out: with isolates around inserted values, a counter's number
    /// between two [`COUNTER`](crate::expr::COUNTER)s, and the number of each span where it starts.
    pub marked: Range<usize>,
    pub style: Arc<TextStyle>,
    /// Gradients of text lie in a unit square that is stretched over each line: from its left to
    /// its right, and from its cap height down to its baseline.
    pub fill: Paint,
    /// Painted over the fill.
    pub shine: Option<Paint>,
    pub letters: Letters,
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
    /// Each line counts as the size of its type, and the room between lines too.
    pub height: f64,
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
    /// The looks that tags give to parts of it, numbered from 1.
    pub spans: Vec<TextSpan>,
    pub arrival: Arrival,
    pub typing: Typing,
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
            height: f64::MAX,
            lines: 1,
            align: [0.5; 2],
            tracking: 0.0,
            line_height: 1.15,
            arch: 0.0,
            outline: None,
            extrusion: None,
            plate: None,
            spans: Vec::new(),
            arrival: Arrival::default(),
            typing: Typing::default(),
        }
    }

    /// `None` for 0, which is the text outside all tags.
    pub fn span(&self, number: u8) -> Option<&TextSpan> {
        self.spans.get(usize::from(number).checked_sub(1)?)
    }

    pub fn icon(&self, span: u8) -> Option<&Icon> {
        self.span(span)?.icon.as_ref()
    }

    /// A span's factor on the size.
    pub fn scale(&self, span: u8) -> f64 {
        self.span(span).map_or(1.0, |span| span.scale)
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

/// The look of a part of a rich text, with all that the tags around it say.
#[derive(Clone, Debug)]
pub struct TextSpan {
    /// Equal for spans inside the same tags.
    pub key: Hash,
    pub font: Arc<str>,
    pub scale: f64,
    /// In place of the text's.
    pub fill: Option<Paint>,
    /// Added to the text's.
    pub motion: Motion,
    /// Drawn in place of its one character.
    pub icon: Option<Icon>,
}

/// One of the pack's images, in a line of text.
#[derive(Clone, Debug)]
pub struct Icon {
    pub name: Arc<str>,
    /// Absent for a bitmap.
    pub vector: Option<Arc<Vector>>,
    /// Its width over its height.
    pub aspect: f64,
    /// Otherwise it only takes its room.
    pub is_shown: bool,
}

/// How strongly letters wave, tremble, swing, pulse and run through the rainbow. 1 is the usual.
pub type Motion = [f32; 5];

/// What letters are doing now. They are graphemes, or words in scripts that join. They count in
/// reading order, without the spaces, and each turns about the middle of its advance and cap height.
#[derive(Clone, Copy, Debug, Default)]
pub struct Letters {
    /// While they arrive: the milliseconds since the first began.
    pub arriving: Option<f32>,
    /// While they are typed: the share that is.
    pub typed: Option<f32>,
    /// The seconds that their motion has run. `None` holds them still.
    pub time: Option<f64>,
    pub motion: Motion,
    /// Changes each time that scrambled letters do.
    pub shuffle: u32,
    pub roll: Option<Roll>,
}

/// Where a counter's digits stand between numbers, in units of its last digit.
#[derive(Clone, Copy, Debug)]
pub struct Roll {
    pub value: f64,
    /// A digit starts to turn when it is this far from changing.
    pub lead: f32,
    /// How many digits the number has.
    pub digits: u16,
}

/// How letters come in, one after another.
#[derive(Clone, Debug, Default)]
pub struct Arrival {
    pub each: f64,
    pub duration: f64,
    /// The pose that each starts from.
    pub offset: Vec2,
    pub scale: f64,
    pub degrees: f64,
    pub ease: Ease,
}

/// How letters are typed.
#[derive(Clone, Debug, Default)]
pub struct Typing {
    /// After punctuation, as a number of letters.
    pub pause: f64,
    /// What stands in for letters that are yet to come. Empty for the text's own other letters.
    pub scramble: Option<Arc<str>>,
}

impl Text {
    /// Leaves only its letters, all in one colour. They stay where they are.
    pub fn paint_flat(&mut self, color: Color) {
        let without_rainbow = |[.., rainbow]: &mut Motion| *rainbow = 0.0;
        (self.fill, self.shine) = (Paint::Solid(color), None);
        without_rainbow(&mut self.letters.motion);
        for span in &mut Arc::make_mut(&mut self.style).spans {
            span.fill = None;
            without_rainbow(&mut span.motion);
            span.icon.iter_mut().for_each(|icon| icon.is_shown = false);
        }
    }
}

impl Icon {
    /// In ems.
    pub const HEIGHT: f64 = 1.1;
}

impl Letters {
    /// Whether they are all there, and are the right ones.
    pub fn are_whole(&self) -> bool {
        self.arriving.is_none() && self.typed.is_none() && self.roll.is_none()
    }

    /// Whether no motion has any strength, of their own or from a tag.
    pub fn are_still(&self, style: &TextStyle) -> bool {
        let of_tags = style.spans.iter().map(|span| span.motion);
        of_tags
            .chain([self.motion])
            .all(|it| it == Motion::default())
    }
}

impl Arrival {
    /// However long the text, its last letter starts within this many milliseconds.
    pub const LONGEST_STAGGER: f64 = 500.0;
}

impl Typing {
    /// Whether it pauses after a character. `is_last` is for the last of a word.
    pub fn pauses_after(character: char, is_last: bool) -> bool {
        "。、！？，".contains(character) || is_last && ".,!?:;…—،؟".contains(character)
    }
}
