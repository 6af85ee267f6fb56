//! Text, with its letters' arrival and its counter.

mod counter;

use std::sync::Arc;

use counter::Counter;
use kurbo::Vec2;

use super::shine::Shine;
use crate::display::{self, Blend, Letters, Op, Plate, TextStyle};
use crate::expr::COUNTER;
use crate::host;
use crate::pack::Key;
use crate::style::{Color, Ink};
use crate::timeline::clock::Span;
use crate::timeline::fit::{self, UNIT_SQUARE};
use crate::timeline::node::{Canvas, Inherited};
use crate::timeline::stage::Reader;
use crate::timeline::track::{InkTrack, Track};

#[derive(Clone, Debug)]
pub struct Text {
    words: Arc<str>,
    style: Arc<TextStyle>,
    fill: InkTrack,
    slide: Track,
    shines: Vec<Shine>,
    arrival: Option<(Span, Letters)>,
    counter: Option<Counter>,
    place: usize,
}

impl Text {
    pub fn read(layer: &Reader<'_>) -> Option<Self> {
        if layer.flag(Key::Private) && !layer.audience().is_owner {
            return None;
        }
        let words = layer
            .text(Key::Value)
            .filter(|words| !words.trim().is_empty())?;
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
            counter: layer
                .tables(Key::Counter)
                .next()
                .map(|counter| Counter::read(&counter)),
            ..Self::plain(words, style, layer.ink_track(Key::Fill), layer)
        })
    }

    /// A button's label, fitted to it.
    pub fn read_label(words: Arc<str>, [width, height]: [f64; 2], layer: &Reader<'_>) -> Self {
        let style = TextStyle {
            width: (width - height * 0.6).max(1.0),
            ..plain_style(layer, height * 0.42)
        };
        let fill = layer
            .ink_track(Key::Color)
            .or_else(|| layer.named_ink("button-text"));
        Self::plain(words, style, fill, layer)
    }

    fn plain(
        words: Arc<str>,
        style: TextStyle,
        fill: Option<InkTrack>,
        layer: &Reader<'_>,
    ) -> Self {
        let fill = fill.or_else(|| layer.named_ink("text"));
        Self {
            words: if layer.flag(Key::Upper) {
                host::upper(&words).into()
            } else {
                words
            },
            style: Arc::new(style),
            fill: fill.unwrap_or(InkTrack::Fixed(Ink::Solid(Color::WHITE))),
            slide: Track::fixed(0.0),
            shines: Vec::new(),
            arrival: None,
            counter: None,
            place: layer.place(),
        }
    }

    pub fn most_bytes(&self) -> usize {
        const OF_A_COUNTER: usize = 64;
        self.words.len() + self.counter.as_ref().map_or(0, |_| OF_A_COUNTER)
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
        let chars = &mut canvas.frame.list.chars;
        let start = chars.len();
        for (index, piece) in self.words.split(COUNTER).enumerate() {
            if let Some(counter) = self.counter.as_ref().filter(|_| index > 0) {
                counter.write(chars, clock);
            }
            chars.push_str(piece);
        }
        let text = display::Text {
            place: own.placement(Blend::Normal),
            range: start..chars.len(),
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

fn arrival(letters: &Reader<'_>, words: &str) -> Option<(Span, Letters)> {
    let first = letters.span(None, 260.0)?;
    let each = letters.number(Key::Each, 22.0).max(0.0);
    // Known without shaping, as no text has more letters than characters. A counter may be long.
    let most_letters =
        if words.contains(COUNTER) { 32.0 } else { 0.0 } + words.chars().count() as f64;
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
