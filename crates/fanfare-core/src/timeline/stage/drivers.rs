//! Reads a value that may move: a resting value, tweens that follow each other, and waves.

use super::Reader;
use crate::pack::{Key, Term};
use crate::style::{Color, Ink};
use crate::timeline::clock::{Clock, hangs_on_exit};
use crate::timeline::track::{Driver, InkTrack, Mix, Track, Tween, Wave, WaveForm};

/// A tween as it is listed. An end that it does not state comes from the tween that starts before it.
struct Listed<T> {
    tween: Tween<T>,
    has_from: bool,
    has_to: bool,
}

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
        let (mut tweens, mut waves) = (Vec::new(), Vec::new());
        let (mut rest, mut first, mut restart) = (None, default, None);
        let mut after = None;
        for term in term.map(Term::each).unwrap_or_default() {
            let Term::Table(props) = term else {
                let value = read(term);
                rest = value.or(rest).or(Some(first));
                if tweens.is_empty() {
                    first = value.unwrap_or(first);
                } else {
                    restart = value;
                }
                continue;
            };
            let driver = self.table(props);
            if !driver.applies() {
                continue;
            }
            if !driver.has(Key::From) && !driver.has(Key::To) {
                waves.extend(driver.wave(after).map(Driver::Wave));
                continue;
            }
            let Some(span) = driver.span(after, 300.0) else {
                continue;
            };
            let [from, to] =
                [Key::From, Key::To].map(|key| driver.term(key).and_then(&read).or(restart));
            restart = None;
            let tween = Tween {
                from: from.unwrap_or(default),
                to: to.unwrap_or(default),
                span,
                ease: driver.ease("out-cubic"),
                times: if driver.flag(Key::Loop) {
                    f64::INFINITY
                } else {
                    driver.number(Key::Times, 1.0).max(1.0)
                },
                yoyo: driver.flag(Key::Yoyo),
            };
            let whole = tween.whole_span();
            self.moves(whole);
            self.arrives(whole.end);
            after = Some(whole.end).filter(|end| end.is_finite()).or(after);
            tweens.push(Listed {
                tween,
                has_from: from.is_some(),
                has_to: to.is_some(),
            });
        }
        let mut drivers = in_time_order(tweens, first);
        let start = match drivers.first() {
            Some(Driver::Tween(earliest)) => earliest.from,
            _ => first,
        };
        drivers.extend(waves);
        Track {
            rest: rest.unwrap_or(start),
            drivers: drivers.into(),
        }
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

/// Sorts tweens by their starts, and fills in their ends. `first` is the value before them all.
fn in_time_order<T: Mix>(mut listed: Vec<Listed<T>>, first: T) -> Vec<Driver<T>> {
    let mut drivers: Vec<Driver<T>> = Vec::with_capacity(listed.len());
    // By index, so that one copy of the sort serves every type of value.
    let starts: Vec<f64> = listed
        .iter()
        .map(|listed| listed.tween.span.start)
        .collect();
    let mut goal = first;
    for index in by_time(&starts) {
        let Listed {
            tween,
            has_from,
            has_to,
        } = &mut listed[index];
        let start = tween.span.start;
        // A dismissal can come at any time, so a tween of the exit may cut into any other.
        let running = match drivers.last() {
            Some(Driver::Tween(last) | Driver::Takeover(last)) if !*has_from => {
                Some(last).filter(|last| start < last.whole_span().end || hangs_on_exit(start))
            }
            _ => None,
        };
        if !*has_from {
            let is_timed = !hangs_on_exit(start);
            let under_way = running
                .filter(|_| is_timed)
                .map(|last| last.at(&Clock::at(start)));
            tween.from = under_way.unwrap_or(goal);
        }
        if !*has_to {
            tween.to = goal;
        }
        let returns = tween.yoyo && tween.times % 2.0 == 0.0;
        goal = if returns { tween.from } else { tween.to };
        drivers.push(match running {
            Some(_) => Driver::Takeover(tween.clone()),
            None => Driver::Tween(tween.clone()),
        });
    }
    drivers
}

fn by_time(times: &[f64]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..times.len()).collect();
    order.sort_by(|one, other| times[*one].total_cmp(&times[*other]));
    order
}
