//! Where each letter is now, and in which colour. Their runs stay the same from frame to frame.

use std::f64::consts::TAU;
use std::sync::Arc;

use kurbo::{Affine, Vec2};

use crate::display::{Arrival, Paint, Roll, Text, Typing};
use crate::hash::Hash;
use crate::lower::Pass;
use crate::style::Color;
use crate::text::{EM, Layout, Piece, Run};

/// A piece where it is now.
#[derive(Clone)]
pub struct Posed<'a> {
    pub piece: &'a Piece,
    /// The piece's own, or one that stands in for it.
    pub run: Arc<Run>,
    /// From the run's space to the layer's.
    pub transform: Affine,
    pub opacity: f32,
    pub fill: Paint,
}

/// A move about the middle of a letter.
#[derive(Clone, Copy)]
struct Move {
    offset: Vec2,
    scale: f64,
    degrees: f64,
}

pub fn are_at_rest(text: &Text) -> bool {
    text.letters.are_whole() && text.letters.are_still(&text.style)
}

impl Pass<'_> {
    /// In reading order.
    pub(super) fn posed<'a>(&mut self, text: &Text, layout: &'a Layout) -> Vec<Posed<'a>> {
        let at_rest = |piece: &'a Piece| {
            let own = text.style.span(piece.span).and_then(|it| it.fill.as_ref());
            Posed {
                piece,
                run: piece.run.clone(),
                transform: piece.to_arch * piece.to_line,
                opacity: 1.0,
                fill: own.unwrap_or(&text.fill).clone(),
            }
        };
        if are_at_rest(text) {
            return layout.pieces.iter().map(at_rest).collect();
        }
        let typed = typed_count(text, layout);
        let mut digits_left = layout.letters.iter().filter(|it| it.is_counted).count();
        let mut posed = Vec::new();
        for (index, piece) in layout.letters.iter().enumerate() {
            let mut one = at_rest(piece);
            one.enliven(text, layout, index);
            digits_left -= usize::from(piece.is_counted);
            match (&text.style.typing.scramble, text.letters.roll) {
                _ if one.opacity <= 0.0 => {}
                (None, _) if index >= typed => {}
                (Some(glyphs), _) if index >= typed => {
                    let chance = Hash(text.letters.shuffle.into()).unit(index as u64);
                    posed.extend(self.scrambled(one, text, layout, glyphs, chance));
                }
                (_, Some(roll)) if piece.is_counted => {
                    let turn = roll.turn(digits_left % usize::from(roll.digits.max(1)));
                    self.roll(one, text, turn, &mut posed);
                }
                _ => posed.push(one),
            }
        }
        posed
    }

    fn scrambled<'a>(
        &mut self,
        one: Posed<'a>,
        text: &Text,
        layout: &Layout,
        glyphs: &str,
        chance: f64,
    ) -> Option<Posed<'a>> {
        let (style, span) = (&*text.style, one.piece.span);
        let pick = |count: usize| (chance * count as f64) as usize;
        let run = match glyphs.chars().nth(pick(glyphs.chars().count())) {
            _ if style.icon(span).is_some() => return None,
            Some(glyph) => self.layouts.letter(glyph, (style, span), self.host),
            None => {
                let letters = layout.letters.iter().cycle();
                let mut others = letters.skip(pick(layout.letters.len()));
                let other = others.find(|other| style.icon(other.span).is_none())?;
                other.run.clone()
            }
        };
        // A wide letter in the place of a narrow one would run into its neighbours.
        let squeeze = (one.run.advance / run.advance).clamp(0.5, 1.0);
        Some(one.replaced(run, squeeze))
    }

    /// As on a drum: the digit narrows toward the top, while the next one grows from the bottom.
    fn roll<'a>(&mut self, one: Posed<'a>, text: &Text, turn: f64, posed: &mut Vec<Posed<'a>>) {
        const SLIVER: f64 = 0.04;
        /// Half the drum's height, over that of a capital.
        const REACH: f64 = 0.62;
        let (style, piece) = (&*text.style, one.piece);
        let mut digits = style.digits.iter().cycle().take(11);
        let next = (digits.find(|digit| one.run.text.starts_with(**digit))).and(digits.next());
        let next = next.filter(|_| turn > SLIVER).map(|digit| {
            let run = self.layouts.letter(*digit, (style, piece.span), self.host);
            one.clone().replaced(run, 1.0)
        });
        let height = piece.line.height() / piece.to_line.as_coeffs()[3];
        for (face, share, side) in [(Some(one), 1.0 - turn, -1.0), (next, turn, 1.0)] {
            if let Some(mut face) = face.filter(|_| share > SLIVER) {
                let shift = (1.0 - share) * height * (side * REACH - 0.5);
                face.transform *= Affine::new([1.0, 0.0, 0.0, share, 0.0, shift]);
                posed.push(face);
            }
        }
    }
}

impl Posed<'_> {
    /// With another run in the middle of its place.
    fn replaced(self, run: Arc<Run>, squeeze: f64) -> Self {
        let left = (self.run.advance - run.advance * squeeze) / 2.0;
        Self {
            transform: self.transform * Affine::new([squeeze, 0.0, 0.0, 1.0, left, 0.0]),
            run,
            ..self
        }
    }

    /// Adds its arrival and its motion.
    fn enliven(&mut self, text: &Text, layout: &Layout, index: usize) {
        let (piece, letters) = (self.piece, &text.letters);
        let own = text.style.span(piece.span).map(|span| span.motion);
        let own = own.unwrap_or_default();
        let [wave, tremble, swing, pulse, rainbow] =
            std::array::from_fn(|kind| f64::from(letters.motion[kind] + own[kind]));
        let mut now = Move {
            offset: Vec2::ZERO,
            scale: 1.0,
            degrees: 0.0,
        };
        if let Some(elapsed) = letters.arriving {
            let arrival = &text.style.arrival;
            (self.opacity, now) = arrival.pose(elapsed.into(), index, layout.letters.len());
        }
        if let Some(time) = letters.time {
            let em = piece.to_line.as_coeffs()[0] * EM;
            let sway = |hz: f64, lag: f64| libm::sin(TAU * (time * hz - lag * index as f64));
            let jolt = Hash((time * 20.0) as u64).word(index as u64);
            let jolt = |axis: u64| tremble * (2.0 * jolt.unit(axis) - 1.0);
            now.offset += Vec2::new(jolt(0), jolt(1)) * (0.03 * em);
            now.offset.y -= 0.11 * em * wave * sway(1.1, 0.09);
            now.degrees += 9.0 * swing * sway(0.9, 0.14) + 2.5 * jolt(2);
            now.scale *= 1.0 + 0.13 * pulse * sway(1.2, 0.08);
        }
        let (sin, cos) = libm::sincos(now.degrees.to_radians());
        let (sin, cos, to) = (sin * now.scale, cos * now.scale, piece.center + now.offset);
        let moved = Affine::new([cos, sin, -sin, cos, to.x, to.y]);
        self.transform =
            piece.to_arch * moved.pre_translate(-piece.center.to_vec2()) * piece.to_line;
        if rainbow > 0.0 {
            let hue = 0.085 * index as f64 - 0.35 * letters.time.unwrap_or(0.0);
            let own = match &self.fill {
                Paint::Solid(color) => *color,
                Paint::Gradient(gradient) => Color::along(&gradient.stops, 0.5),
            };
            self.fill = Paint::Solid(own.mix(of_rainbow(hue), rainbow as f32));
        }
    }
}

/// Light enough at every hue to read on a dark outline, and never a saturated red.
fn of_rainbow(turns: f64) -> Color {
    let channel =
        |third: f64| (0.74 + 0.5 * libm::cos(TAU * (turns - third / 3.0))).clamp(0.4, 1.0);
    let [r, g, b] = [0.0, 1.0, 2.0].map(|third| channel(third) as f32);
    Color { r, g, b, a: 1.0 }
}

/// How many letters have been typed.
fn typed_count(text: &Text, layout: &Layout) -> usize {
    let Some(share) = text.letters.typed else {
        return usize::MAX;
    };
    let steps = |piece: &Piece| {
        let last = piece.run.text.chars().next_back();
        let pauses = last.is_some_and(|last| Typing::pauses_after(last, piece.ends_word));
        piece.run.text.chars().count() as f64 + text.style.typing.pause * f64::from(pauses)
    };
    // The last letter takes one step, as nothing waits for its pause.
    let before_last = &layout.letters[..layout.letters.len().saturating_sub(1)];
    let all = 1.0 + before_last.iter().map(steps).sum::<f64>();
    // A scramble starts with nothing known, and a typewriter with its first letter.
    let mut left = f64::from(share) * all - f64::from(text.style.typing.scramble.is_some());
    let is_typed = |piece: &&Piece| {
        let is_due = left >= 0.0;
        left -= steps(piece);
        is_due
    };
    layout.letters.iter().take_while(is_typed).count()
}

impl Arrival {
    /// The opacity and the move of letter `index` of `count`.
    fn pose(&self, elapsed: f64, index: usize, count: usize) -> (f32, Move) {
        let each = self.each.min(Self::LONGEST_STAGGER / count.max(1) as f64);
        let progress = (elapsed - each * index as f64) / self.duration.max(1.0);
        let away = 1.0 - self.ease.at(progress.clamp(0.0, 1.0));
        let from_home = Move {
            offset: self.offset * away,
            scale: 1.0 + (self.scale - 1.0) * away,
            degrees: self.degrees * away,
        };
        ((progress * 3.0).clamp(0.0, 1.0) as f32, from_home)
    }
}

impl Roll {
    /// How far the digit so many places from the right has turned toward the next, from 0 to 1.
    fn turn(self, place: usize) -> f64 {
        let unit = (0..place).fold(1.0, |unit, _| unit * 10.0);
        let left = unit - libm::fmod(self.value, unit);
        (1.0 - left / unit.min(self.lead.into())).max(0.0)
    }
}
