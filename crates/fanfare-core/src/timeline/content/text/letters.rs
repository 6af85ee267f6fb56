//! What a text's letters do: they arrive, are typed, and move.

use std::sync::Arc;

use super::Words;
use super::pace::CALM_TICK;
use crate::display::{Arrival, Letters, Motion, TextStyle, Typing};
use crate::pack::PlayTime;
use crate::style::Ease;
use crate::timeline::clock::{Clock, Span};
use crate::timeline::declare::{Conditional, Table, Template, Time, Timed, table};
use crate::timeline::track::Track;

table! {
    pub struct Lively {
        /// Brings it in letter by letter.
        letters: Timed<LettersKeys>,
        /// Types it out.
        typewriter: Timed<TypewriterKeys>,
        /// Shows it as changing letters, which come right one by one.
        scramble: Timed<ScrambleKeys>,
        /// How strongly its letters ride a wave. 1 is the usual, here and in the four below.
        wave: Track = 0.0,
        /// How strongly they tremble.
        tremble: Track = 0.0,
        /// How strongly they rock from side to side.
        swing: Track = 0.0,
        /// How strongly they swell and shrink.
        pulse: Track = 0.0,
        /// How far their colour is that of a moving rainbow, up to 1.
        rainbow: Track = 0.0,
        /// A factor on the speed of those five, and of its tags.
        #[within(0.0, 2.0)]
        tempo: f64 = 1.0,
    }
}

table! {
    /// Letters pop in one after another (words, in scripts that join), each over this span's
    /// length. They hurry, if need be, to be there when the moment settles.
    pub struct LettersKeys as "letters" lasting 260.0 {
        /// Between letters. The last starts within 500 ms.
        each: Time = 22.0,
        /// The offset that each starts from, rightward.
        x: f64 = 0.0,
        /// The same, downward.
        y: f64 = 24.0,
        /// The size that each starts from.
        scale: f64 = 0.5,
        /// The angle that each starts from.
        rotate: f64 = 0.0,
        /// How each speeds up and slows down.
        ease: Ease = "out-back",
        ..Conditional,
    }
}

table! {
    /// Letters appear in their final places (words, in scripts that join). Without `for` or
    /// `until` it lasts as long as its text needs. It hurries to be done when the moment settles.
    pub struct TypewriterKeys as "a typewriter" lasting (f64::INFINITY) {
        /// Between letters.
        each: Time = 35.0,
        /// Added after punctuation.
        pause: Time = 180.0,
        ..Conditional,
    }
}

table! {
    /// Letters come right in reading order, and by the time the moment settles.
    pub struct ScrambleKeys as "a scramble" lasting 800.0 {
        /// The characters that stand in. Default: the text's own.
        glyphs: Option<Template>,
        ..Conditional,
    }
}

/// When a text's letters do what.
#[derive(Clone, Debug, Default)]
pub struct Life {
    arrival: Option<Span>,
    typing: Option<Span>,
    /// Absent when nothing moves them.
    motion: Option<Box<Moving>>,
}

#[derive(Clone, Debug)]
struct Moving {
    strengths: [Track; 5],
    since: f64,
    tempo: f64,
}

impl Life {
    /// Puts what never changes in the style.
    pub fn read(layer: Table<'_, Lively>, words: &Words, style: &mut TextStyle) -> Self {
        let arrival = layer.letters().next().and_then(|it| arrival(it, words));
        let typewriter = layer
            .typewriter()
            .next()
            .and_then(|it| typewriter(it, words));
        let typing = typewriter.or_else(|| scramble(layer.scramble().next()?));
        let (arrival, how) = arrival.unzip();
        style.arrival = how.unwrap_or_default();
        let (typing, how) = typing.unzip();
        style.typing = how.unwrap_or_default();
        Self {
            arrival,
            typing,
            motion: moving(layer, style),
        }
    }

    /// `None` before the first letter comes. With a `stride`, they change too seldom to flash.
    pub fn at(&self, clock: &Clock<'_>, stride: Option<usize>) -> Option<Letters> {
        let mut spans = self.arrival.iter().chain(&self.typing);
        if spans.any(|span| !clock.reached(span.start)) {
            return None;
        }
        let arrival = self.arrival.filter(|span| !clock.reached(span.end));
        let mut letters = Letters {
            arriving: arrival.map(|span| clock.since(span.start) as f32),
            ..Letters::default()
        };
        if let Some(span) = self.typing.filter(|span| !clock.is_final(span.end)) {
            letters.typed = Some(clock.progress(span) as f32);
            let tick = stride.map_or(60.0, |stride| CALM_TICK * stride as f64);
            letters.shuffle = (clock.since(span.start) / tick) as u32;
        }
        if let Some(moving) = &self.motion {
            let strength = |track: &Track| track.at(clock).clamp(0.0, 10.0) as f32;
            letters.motion = moving.strengths.each_ref().map(strength);
            let seconds = clock.since(moving.since) / 1000.0;
            letters.time = (!clock.is_still).then_some(seconds * moving.tempo);
        }
        Some(letters)
    }
}

fn moving(layer: Table<'_, Lively>, style: &TextStyle) -> Option<Box<Moving>> {
    let strengths = [
        layer.wave(),
        layer.tremble(),
        layer.swing(),
        layer.pulse(),
        layer.rainbow(),
    ];
    let has_tags = style.spans.iter().any(|it| it.motion != Motion::default());
    let at_last = Clock::at(PlayTime::LATEST_FROM_START);
    let never_ends = has_tags || strengths.iter().any(|it| it.at(&at_last) > 0.0);
    let (since, tempo) = (layer.appears(), layer.tempo());
    if never_ends {
        layer.moves(Span {
            start: since,
            end: f64::INFINITY,
        });
    }
    let moves = never_ends || strengths.iter().any(|it| !it.drivers.is_empty());
    moves.then(|| {
        Box::new(Moving {
            strengths,
            since,
            tempo,
        })
    })
}

fn arrival(letters: Table<'_, LettersKeys>, words: &Words) -> Option<(Span, Arrival)> {
    let first = letters.span(None)?;
    let each = letters.each().max(0.0);
    let most_letters = words.most_letters().max(1) as f64;
    let stagger = (each * most_letters).min(Arrival::LONGEST_STAGGER);
    let unhurried = Span {
        end: first.end + stagger,
        ..first
    };
    let span = letters.by_settling(unhurried);
    letters.moves(span);
    let haste = span.length() / unhurried.length().max(1.0);
    let arrival = Arrival {
        each: stagger / most_letters * haste,
        duration: first.length() * haste,
        offset: (letters.x(), letters.y()).into(),
        scale: letters.scale(),
        degrees: letters.rotate(),
        ease: letters.ease(),
    };
    Some((span, arrival))
}

fn typewriter(keys: Table<'_, TypewriterKeys>, words: &Words) -> Option<(Span, Typing)> {
    let (mut span, each) = (keys.span(None)?, keys.each().max(1.0));
    let pause = keys.pause().max(0.0) / each;
    if span.end.is_infinite() {
        span.end = span.start + each * typing_steps(words.clean(), pause);
    }
    let span = keys.by_settling(span);
    keys.moves(span);
    Some((
        span,
        Typing {
            pause,
            scramble: None,
        },
    ))
}

/// Counted in characters, which every host counts alike.
fn typing_steps(text: &str, pause: f64) -> f64 {
    let (mut steps, mut before) = (0.0, ' ');
    for character in text.trim_end().chars() {
        let is_space = character.is_whitespace();
        steps += f64::from(!is_space) + pause * f64::from(Typing::pauses_after(before, is_space));
        before = character;
    }
    steps
}

fn scramble(keys: Table<'_, ScrambleKeys>) -> Option<(Span, Typing)> {
    let span = keys.by_settling(keys.span(None)?);
    keys.moves(span);
    let scramble = Some(keys.glyphs().unwrap_or_else(|| Arc::from("")));
    Some((
        span,
        Typing {
            pause: 0.0,
            scramble,
        },
    ))
}
