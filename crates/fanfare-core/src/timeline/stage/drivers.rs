//! Reads a value that may move: a resting value, tweens that follow each other, and waves.

use super::Reader;
use crate::pack::{Key, Term};
use crate::style::{Color, Ink};
use crate::timeline::track::{Driver, InkTrack, Mix, Track, Tween, Wave, WaveForm};

impl<'a> Reader<'a> {
    pub fn track(&self, key: Key, default: f64) -> Track {
        self.track_of(self.term(key), default)
    }

    pub fn track_pair(&self, key: Key, default: f64) -> [Track; 2] {
        let terms = self.term(key).map(Term::each).unwrap_or_default();
        [terms.first(), terms.last()].map(|term| self.track_of(term, default))
    }

    pub fn track_of(&self, term: Option<&'a Term>, default: f64) -> Track {
        self.chain(term, default, |term| self.eval_number(term))
    }

    pub fn ink_track(&self, key: Key) -> Option<InkTrack> {
        let term = self.term(key)?;
        if matches!(term, Term::Expr(_)) {
            return self.eval_ink(term).map(InkTrack::Fixed);
        }
        let color = |term: &Term| self.eval_ink(term).as_ref().map(Ink::middle);
        Some(InkTrack::Moving(self.chain(
            Some(term),
            Color::CLEAR,
            color,
        )))
    }

    fn chain<T: Mix>(
        &self,
        term: Option<&'a Term>,
        default: T,
        read: impl Fn(&Term) -> Option<T>,
    ) -> Track<T> {
        let (mut rest, mut drivers) = (default, Vec::new());
        let mut latest = default;
        let mut has_rest = false;
        let mut after = None;
        for term in term.map(Term::each).unwrap_or_default() {
            let Term::Table(props) = term else {
                latest = read(term).unwrap_or(latest);
                (rest, has_rest) = (latest, true);
                continue;
            };
            let driver = self.table(props);
            if !driver.applies() {
                continue;
            }
            if !driver.has(Key::From) && !driver.has(Key::To) {
                drivers.extend(driver.wave(after).map(Driver::Wave));
                continue;
            }
            let Some(span) = driver.span(after, 300.0) else {
                continue;
            };
            let end = |key| driver.term(key).and_then(&read).unwrap_or(latest);
            let tween = Tween {
                from: end(Key::From),
                to: end(Key::To),
                span,
                ease: driver.ease("out-cubic"),
                times: if driver.flag(Key::Loop) {
                    f64::INFINITY
                } else {
                    driver.number(Key::Times, 1.0).max(1.0)
                },
                yoyo: driver.flag(Key::Yoyo),
            };
            if !has_rest {
                (rest, has_rest) = (tween.from, true);
            }
            self.moves(tween.whole_span());
            after = Some(tween.whole_span().end)
                .filter(|end| end.is_finite())
                .or(after);
            latest = if tween.yoyo && tween.times % 2.0 == 0.0 {
                tween.from
            } else {
                tween.to
            };
            drivers.push(Driver::Tween(tween));
        }
        let drivers = drivers.into();
        Track { rest, drivers }
    }

    /// A punch or wobble follows the tween before it; a sine or rate runs from the start.
    fn wave(&self, after: Option<f64>) -> Option<Wave> {
        let (key, form, span) = if self.has(Key::Punch) {
            (Key::Punch, WaveForm::Punch, self.span(after, 300.0))
        } else if self.has(Key::Wobble) {
            (
                Key::Wobble,
                WaveForm::Wobble {
                    hz: self.number(Key::Hz, 7.0),
                },
                self.span(after, 420.0),
            )
        } else if self.has(Key::Sine) {
            let period = self.number(Key::Period, 2000.0).max(1.0);
            let form = WaveForm::Sine {
                period,
                phase: self.number(Key::Phase, 0.0),
            };
            (Key::Sine, form, self.span(None, f64::INFINITY))
        } else {
            (Key::Rate, WaveForm::Rate, self.span(None, f64::INFINITY))
        };
        let wave = Wave {
            form,
            amount: self.maybe_number(key).filter(|amount| *amount != 0.0)?,
            span: span?,
        };
        self.moves(wave.span);
        Some(wave)
    }
}
