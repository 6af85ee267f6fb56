//! Text, with its letters' arrival and its counter.

mod counter;
mod words;

use std::sync::Arc;

pub use counter::CounterKeys;
pub use words::Words;

use super::shine::Shine;
use super::{Draw, Role};
use crate::display::{self, Blend, Letters, Op, TextStyle};
use crate::timeline::Room;
use crate::timeline::clock::Span;
use crate::timeline::declare::{Conditional, FontName, Table, Time, table};
use crate::timeline::fit::{self, UNIT_SQUARE};
use crate::timeline::node::{DrawContext, Inherited};
use crate::timeline::track::{InkTrack, Track};

table! {
    pub struct Typeface {
        /// One of the theme's roles, or a file in `fonts/`.
        font: FontName = "body",
        /// Prints it in capitals.
        upper: bool,
        /// Extra space between letters, in ems.
        #[within(-0.5, 5.0)]
        tracking: f64 = 0.0,
    }
}

table! {
    /// Letters pop in one after another (words, in scripts that join), each over this span's
    /// length. They hurry, if need be, to be there when the moment settles.
    pub struct LettersKeys as "letters" lasting 260.0 {
        /// Between letters. The last starts within 500 ms.
        each: Time = 22.0,
        /// The offset that each starts from.
        y: f64 = 24.0,
        /// The size that each starts from.
        scale: f64 = 0.5,
        ..Conditional,
    }
}

#[derive(Clone, Debug)]
pub struct Text {
    pub words: Words,
    pub style: Arc<TextStyle>,
    pub fill: InkTrack,
    pub slide: Track,
    pub shines: Vec<Shine>,
    pub arrival: Option<(Span, Letters)>,
    pub place: usize,
}

impl Text {
    pub fn plain(words: Words, style: TextStyle, fill: InkTrack, place: usize) -> Self {
        Self {
            words,
            style: Arc::new(style),
            fill,
            slide: Track::fixed(0.0),
            shines: Vec::new(),
            arrival: None,
            place,
        }
    }
}

impl Draw for Text {
    fn ask_for(&self, room: &mut Room) {
        room.ops += 1;
        room.chars += self.words.most_bytes();
    }

    fn role(&self) -> Role {
        Role::Text
    }

    fn draw(&self, own: &Inherited, cx: &mut DrawContext<'_>) {
        let clock = &cx.clock;
        let letters = match self.arrival {
            Some((span, _)) if !clock.reached(span.start) => return,
            Some((span, letters)) if !clock.reached(span.end) => Some(Letters {
                elapsed: clock.since(span.start),
                ..letters
            }),
            _ => None,
        };
        let [range, marked] = self.words.write(&mut cx.frame.list.chars, clock);
        if range.is_empty() {
            return;
        }
        let text = display::Text {
            place: own.placement(Blend::Normal),
            range,
            marked,
            style: self.style.clone(),
            fill: fit::paint(self.fill.at(clock), UNIT_SQUARE, self.slide.at(clock)),
            shine: self
                .shines
                .iter()
                .find_map(|shine| shine.paint(UNIT_SQUARE, clock)),
            letters,
            source: self.place,
        };
        cx.frame.list.ops.push(Op::Text(text));
    }
}

impl Typeface {
    /// One centred line with no ornament, as wide as the stage.
    pub fn style(layer: Table<'_, Self>, size: f64) -> TextStyle {
        let role = layer.font();
        let font = layer
            .pack()
            .theme
            .fonts
            .get(&*role)
            .map_or(role.clone(), |file| file.as_str().into());
        if !layer.pack().fonts.contains_key(&*font) {
            layer.warn(format!("there is no font `{font}`"));
        }
        let width = layer.audience().stage().width;
        TextStyle {
            language: layer.language().of_glyphs(),
            digits: layer.language().numbers().digits(),
            tracking: layer.tracking(),
            ..TextStyle::plain(font, size.clamp(1.0, 2000.0), width)
        }
    }
}

pub fn arrival(letters: Table<'_, LettersKeys>, words: &Words) -> Option<(Span, Letters)> {
    let first = letters.span(None)?;
    let each = letters.each().max(0.0);
    let most_letters = words.most_letters().max(1) as f64;
    let stagger = (each * most_letters).min(Letters::LONGEST_STAGGER);
    let unhurried = Span {
        end: first.end + stagger,
        ..first
    };
    let span = letters.by_settling(unhurried);
    letters.moves(span);
    let haste = span.length() / unhurried.length().max(1.0);
    let arrival = Letters {
        elapsed: 0.0,
        each: stagger / most_letters * haste,
        duration: first.length() * haste,
        from_y: letters.y(),
        from_scale: letters.scale(),
    };
    Some((span, arrival))
}
