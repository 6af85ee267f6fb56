//! Text, with its letters' arrival and its counter.

mod counter;
mod words;

use std::sync::Arc;

use kurbo::Vec2;
use words::Words;

use super::shine::Shine;
use crate::display::{self, Blend, Letters, Op, Plate, TextStyle};
use crate::pack::Key;
use crate::style::{Color, Ink};
use crate::timeline::clock::Span;
use crate::timeline::fit::{self, UNIT_SQUARE};
use crate::timeline::node::{Canvas, Inherited};
use crate::timeline::stage::Reader;
use crate::timeline::track::{InkTrack, Track};
use crate::value::Value;

#[derive(Clone, Debug)]
pub struct Text {
    words: Words,
    style: Arc<TextStyle>,
    fill: InkTrack,
    slide: Track,
    shines: Vec<Shine>,
    arrival: Option<(Span, Letters)>,
    place: usize,
}

impl Text {
    pub fn read(layer: &Reader<'_>) -> Option<Self> {
        if layer.flag(Key::Private) && !layer.audience().is_owner {
            return None;
        }
        let words = Words::read(layer)?;
        let share = |key, [first, last]: [&str; 2]| match layer.text(key).as_deref() {
            Some(side) if side == first => 0.0,
            Some(side) if side == last => 1.0,
            _ => 0.5,
        };
        let plain = plain_style(layer, 48.0);
        let style = TextStyle {
            min_size: layer
                .number(Key::MinSize, plain.min_size)
                .clamp(1.0, plain.size),
            width: layer.number(Key::Width, plain.width).clamp(1.0, 1e5),
            lines: layer.number(Key::Lines, 2.0).clamp(1.0, 100.0) as u32,
            align: [
                share(Key::Align, ["left", "right"]),
                share(Key::Valign, ["top", "bottom"]),
            ],
            line_height: layer
                .number(Key::LineHeight, plain.line_height)
                .clamp(0.5, 5.0),
            arch: layer.number(Key::Arch, 0.0),
            outline: layer
                .color(Key::Stroke)
                .map(|color| (color, layer.number(Key::StrokeWidth, 4.0).clamp(0.0, 200.0))),
            extrusion: layer.extrusion(),
            plate: plate(layer, plain.size),
            ..plain
        };
        Some(Self {
            slide: layer.track(Key::Slide, 0.0),
            shines: Shine::read_all(layer),
            arrival: layer
                .tables(Key::Letters)
                .next()
                .and_then(|letters| arrival(&letters, &words)),
            ..Self::plain(words, style, layer.ink_track(Key::Fill), layer)
        })
    }

    /// A button's label, fitted to it.
    pub fn read_label(label: &Value, [width, height]: [f64; 2], layer: &Reader<'_>) -> Self {
        let style = TextStyle {
            width: (width - height * 0.6).max(1.0),
            ..plain_style(layer, height * 0.42)
        };
        let fill = layer
            .ink_track(Key::Color)
            .or_else(|| layer.named_ink("button-text"));
        Self::plain(Words::fixed(label, layer), style, fill, layer)
    }

    fn plain(words: Words, style: TextStyle, fill: Option<InkTrack>, layer: &Reader<'_>) -> Self {
        let fill = fill.or_else(|| layer.named_ink("text"));
        Self {
            words,
            style: Arc::new(style),
            fill: fill.unwrap_or(InkTrack::Fixed(Ink::Solid(Color::WHITE))),
            slide: Track::fixed(0.0),
            shines: Vec::new(),
            arrival: None,
            place: layer.place(),
        }
    }

    pub fn most_bytes(&self) -> usize {
        self.words.most_bytes()
    }

    pub fn draw(&self, own: &Inherited, canvas: &mut Canvas<'_>) {
        let clock = &canvas.clock;
        let letters = match self.arrival {
            Some((span, _)) if !clock.reached(span.start) => return,
            Some((span, letters)) if !clock.reached(span.end) => Some(Letters {
                elapsed: clock.since(span.start),
                ..letters
            }),
            _ => None,
        };
        let [range, marked] = self.words.write(&mut canvas.frame.list.chars, clock);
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
        canvas.frame.list.ops.push(Op::Text(text));
    }
}

fn plain_style(layer: &Reader<'_>, usual_size: f64) -> TextStyle {
    const MARGINS: f64 = 120.0;
    let size = layer.number(Key::Size, usual_size).clamp(1.0, 2000.0);
    let role = layer.text(Key::Font).unwrap_or_else(|| "body".into());
    let font = layer
        .pack()
        .theme
        .fonts
        .get(&*role)
        .map_or(role.clone(), |file| file.as_str().into());
    if !layer.pack().fonts.contains_key(&*font) {
        layer.warn(format!("there is no font `{font}`"));
    }
    let width = layer.audience().stage().width - MARGINS;
    TextStyle {
        language: layer.language().of_glyphs(),
        tracking: layer.number(Key::Tracking, 0.0).clamp(-0.5, 5.0),
        ..TextStyle::plain(font, size, width)
    }
}

fn plate(layer: &Reader<'_>, size: f64) -> Option<Plate> {
    let [x, y] = layer.pair(Key::Padding, [size * 0.7, size * 0.5]);
    Some(Plate {
        fill: fit::paint(layer.ink(Key::Plate)?, UNIT_SQUARE, 0.0),
        stroke: layer
            .color(Key::PlateStroke)
            .map(|color| (color, (size / 14.0).max(2.0))),
        padding: Vec2::new(x, y),
        corner: layer.number(Key::Corner, size).max(0.0),
    })
}

fn arrival(letters: &Reader<'_>, words: &Words) -> Option<(Span, Letters)> {
    let first = letters.span(None, 260.0)?;
    let each = letters.number(Key::Each, 22.0).max(0.0);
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
        from_y: letters.number(Key::Y, 24.0),
        from_scale: letters.number(Key::Scale, 0.5),
    };
    Some((span, arrival))
}
