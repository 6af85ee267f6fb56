//! Text, with its tags, its letters' motion and its counter.

mod counter;
mod letters;
mod markup;
mod pace;
mod words;

use std::sync::Arc;

pub use counter::CounterKeys;
pub use letters::{Life, Lively};
pub use markup::{MOTIONS, Markup};
pub use words::Words;

use super::shine::Shine;
use super::{Draw, Role};
use crate::display::{self, Blend, Extent, Op, TextStyle};
use crate::timeline::Room;
use crate::timeline::declare::{FontName, Table, table};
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

#[derive(Clone, Debug)]
pub struct Text {
    pub words: Words,
    pub style: Arc<TextStyle>,
    pub fill: InkTrack,
    pub slide: Track,
    pub shines: Vec<Shine>,
    pub life: Life,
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
            life: Life::default(),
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

    fn extent(&self) -> Option<Extent> {
        Some(Extent::Text(self.words.at_widest(), self.style.clone()))
    }

    fn draw(&self, own: &Inherited, cx: &mut DrawContext<'_>) {
        let clock = &cx.clock;
        let stride = |letters: usize| pace::stride(&self.style, letters, own, cx.pose.speed);
        let scrambled = (self.style.typing.scramble.as_ref()).map(|_| self.words.clean().len());
        let Some(mut letters) = self.life.at(clock, stride(scrambled.unwrap_or(0))) else {
            return;
        };
        let counter = self.words.counter();
        let reading = counter.and_then(|it| it.at(clock, stride(it.most_digits)));
        letters.roll = reading.as_ref().and_then(|reading| reading.roll);
        let written = self.words.write(&mut cx.frame.list.chars, reading.as_ref());
        let Some([range, marked]) = written else {
            return;
        };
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
    /// The key in the pack's `fonts` of a role or a file.
    fn file(layer: Table<'_, Self>, name: Arc<str>) -> Arc<str> {
        let of_role = layer.pack().theme.fonts.get(&*name);
        let font = of_role.map_or(name, |file| file.as_str().into());
        if !layer.pack().fonts.contains_key(&*font) {
            layer.warn(format!("there is no font `{font}`"));
        }
        font
    }

    /// One centred line with no ornament, as wide as the stage.
    pub fn style(layer: Table<'_, Self>, size: f64) -> TextStyle {
        let font = Self::file(layer, layer.font());
        let width = layer.audience().stage().width;
        TextStyle {
            language: layer.language().of_glyphs(),
            digits: layer.language().numbers().digits(),
            tracking: layer.tracking(),
            ..TextStyle::plain(font, size.clamp(1.0, 2000.0), width)
        }
    }
}
