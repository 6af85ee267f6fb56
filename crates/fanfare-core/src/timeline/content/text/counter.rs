//! A number that counts toward each of its targets, never passes one, and ends exactly on the last.

use super::pace::CALM_TICK;
use crate::display::Roll;
use crate::language::{Digits, NumberFormat, ShortForms};
use crate::style::Ease;
use crate::timeline::builder::recurring::Recurring;
use crate::timeline::clock::{Clock, Span};
use crate::timeline::declare::{Exact, Table, Tables, table};
use crate::value::Value;

table! {
    /// Drives `{counter}` in the text. It never passes its target, and is there by the time the
    /// moment settles. In a list, each follows the one before it, and the first says how the number
    /// is written. One that is large enough to flash changes five times a second.
    pub struct CounterKeys as "a counter" lasting 600.0 {
        /// Its target.
        #[is(required)]
        to: Exact = 0,
        /// Where it starts, or its first copy does. A later step goes on from where the number is.
        from: Exact = 0,
        /// Default: as many as a target has.
        decimals: Option<f64>,
        /// Separates thousands.
        grouped: bool,
        /// Writes a large number as `1.2M`.
        short: bool,
        /// Adds zeros in front, up to so many digits.
        #[within(0.0, 20.0)]
        digits: f64 = 0.0,
        /// Turns its digits as an odometer does.
        roll: bool,
        /// How it speeds up and slows down.
        ease: Ease = "out-cubic",
        ..Recurring,
    }
}

#[derive(Clone, Debug)]
pub struct Counter {
    /// What it shows before its first step.
    start: Value,
    /// In the order of their starts.
    steps: Vec<Step>,
    /// For when it is large: each time that it changes, and what it then shows.
    ticks: Vec<(f64, Value)>,
    decimals: usize,
    least_digits: usize,
    /// Of those that change.
    pub most_digits: usize,
    grouped: bool,
    rolls: bool,
    /// With the places that a short form has, if they are stated.
    short: Option<(ShortForms, Option<usize>)>,
    format: NumberFormat,
}

#[derive(Clone, Debug)]
struct Step {
    span: Span,
    ease: Ease,
    from: f64,
    /// Whole if it was given so, as a float cannot hold every whole number.
    target: Value,
}

/// A counter at one time.
pub struct Reading {
    pub value: Value,
    pub digits: Digits,
    pub roll: Option<Roll>,
    is_running: bool,
}

impl Counter {
    /// `None` for a text that has none.
    pub fn read(mut tables: Tables<'_, Table<'_, CounterKeys>>) -> Option<Self> {
        let first = tables.next()?;
        let mut steps: Vec<Step> = Vec::new();
        let (mut start, mut places) = (first.from(), 0);
        for table in [first].into_iter().chain(tables) {
            let (mut is_first, after) = (true, steps.last().map(|last| last.span.end));
            table.each_copy(after, &mut |copy, after| {
                let keys = copy.typed::<CounterKeys>();
                let span = keys.span(after).unwrap_or(Span::at(after.unwrap_or(0.0)));
                let span = keys.by_settling(span);
                keys.moves(span);
                let index = steps.partition_point(|step| step.span.start <= span.start);
                let from = match steps[..index].last() {
                    Some(before) if !(is_first && keys.has("from")) => before.then(span.start),
                    _ => number(&keys.from()),
                };
                if steps.is_empty() {
                    start = keys.from();
                }
                let (ease, target) = (keys.ease(), keys.to());
                places = places.max(Digits::new(&target, None).map_or(0, |it| it.places()));
                steps.insert(
                    index,
                    Step {
                        span,
                        ease,
                        from,
                        target,
                    },
                );
                is_first = false;
                Some(span.end)
            });
        }
        let stated = (first.decimals()).map(|it| (it as usize).min(Digits::USUAL_PLACES));
        let short = (first.short()).then(|| (first.language().short_forms(), stated));
        let mut counter = Self {
            start,
            steps,
            ticks: Vec::new(),
            decimals: stated.filter(|_| short.is_none()).unwrap_or(places),
            least_digits: first.digits() as usize,
            most_digits: 0,
            grouped: first.grouped(),
            rolls: first.roll() && short.is_none(),
            short,
            format: first.language().numbers().clone(),
        };
        let farthest = Digits::new(&counter.farthest(), Some(counter.decimals));
        let all = farthest.map_or(0, |digits| digits.as_str().len());
        counter.most_digits = short.map_or(all, |_| all.min(4));
        counter.ticks = counter.calm_ticks();
        first.builder.burn(counter.ticks.len());
        Some(counter)
    }

    /// Each shows where the number will be by the next, so that no step ends late.
    fn calm_ticks(&self) -> Vec<(f64, Value)> {
        /// Those of the longest play.
        const MOST: usize = 3000;
        let mut ticks = Vec::new();
        let mut due = self.steps.first().map(|first| first.span.start);
        while let Some(time) = due.filter(|_| ticks.len() < MOST) {
            let begun = self.steps.partition_point(|step| step.span.start <= time);
            let step = &self.steps[begun.saturating_sub(1)];
            let next = self.steps.get(begun).map(|next| next.span.start);
            let soon = time + CALM_TICK;
            if soon >= step.span.end || next.is_some_and(|next| next < soon + CALM_TICK) {
                ticks.push((time, step.target.clone()));
                due = next.map(|next| next.max(soon));
            } else {
                ticks.push((time, self.shown(step, step.then(soon))));
                due = Some(soon);
            }
        }
        ticks
    }

    fn shown(&self, step: &Step, exact: f64) -> Value {
        let now = step.within(truncated(exact, self.decimals));
        if now == number(&step.target) {
            step.target.clone()
        } else {
            Value::Number(now)
        }
    }

    /// With a `stride`, it changes only at each so many of its ticks.
    pub fn at(&self, clock: &Clock<'_>, stride: Option<usize>) -> Option<Reading> {
        let Some(last) = self.steps.last().filter(|it| !clock.is_final(it.span.end)) else {
            return self.reading(self.last().clone());
        };
        let begun = (self.steps).partition_point(|step| clock.reached(step.span.start));
        let Some(step) = self.steps[..begun].last() else {
            return self.reading(self.start.clone());
        };
        let progress = clock.progress(step.span);
        let exact = step.at(progress);
        let value = match self.ticks.partition_point(|(at, _)| clock.reached(*at)) {
            passed @ 1.. if let Some(stride) = stride => {
                self.ticks[(passed - 1) / stride * stride].1.clone()
            }
            _ if progress >= 1.0 => step.target.clone(),
            _ => self.shown(step, exact),
        };
        let mut reading = self.reading(value)?;
        reading.is_running = reading.value != last.target && progress < 1.0;
        if self.rolls && stride.is_none() && progress < 1.0 {
            /// The least time that a digit takes to turn.
            const TURN: f64 = 120.0;
            let unit = 10_u64.pow(self.decimals as u32) as f64;
            let ahead = step.at((progress + TURN / step.span.length()).min(1.0));
            let (whole, fraction) = reading.digits.parts();
            reading.roll = Some(Roll {
                value: exact.abs() * unit + NUDGE,
                lead: ((ahead - exact).abs() * unit).max(1.0) as f32,
                digits: (whole.len() + fraction.len()) as u16,
            });
        }
        Some(reading)
    }

    pub fn reading(&self, value: Value) -> Option<Reading> {
        Some(Reading {
            digits: Digits::new(&value, Some(self.decimals))?.padded(self.least_digits),
            value,
            roll: None,
            is_running: false,
        })
    }

    fn last(&self) -> &Value {
        self.steps.last().map_or(&self.start, |last| &last.target)
    }

    /// Of the numbers that it rests on, the one with the most digits.
    pub fn farthest(&self) -> Value {
        let ends = self.steps.iter().map(|step| &step.target);
        let is_farther = |one: &Value, other: &Value| number(one).abs() > number(other).abs();
        let farther = |most, one| if is_farther(one, most) { one } else { most };
        ends.fold(&self.start, farther).clone()
    }

    pub fn write(&self, out: &mut String, reading: &Reading) {
        match self.short {
            Some((forms, places)) => {
                forms.write(
                    out,
                    &reading.digits,
                    &self.format,
                    (places, reading.is_running),
                );
            }
            None => self.format.write(out, &reading.digits, self.grouped),
        }
    }

    /// No less than the length of anything that it shows.
    pub fn most_bytes(&self) -> usize {
        let starts = self.steps.iter().map(|step| step.from.abs());
        let farthest = starts.fold(number(&self.farthest()).abs(), f64::max);
        let longest = self.reading(Value::Number(-farthest - 1.0));
        ShortForms::MOST_BYTES + longest.map_or(0, |it| self.format.print(&it.digits, true).len())
    }
}

impl Step {
    fn at(&self, progress: f64) -> f64 {
        // In halves, as the distance between two floats may be more than any float.
        let half_way = (number(&self.target) / 2.0 - self.from / 2.0) * self.ease.at(progress);
        self.within(2.0 * (self.from / 2.0 + half_way))
    }

    /// At a time that is not before its start, of a play that is never slowed.
    fn then(&self, time: f64) -> f64 {
        if time < self.span.end {
            self.at((time - self.span.start) / self.span.length())
        } else {
            number(&self.target)
        }
    }

    fn within(&self, now: f64) -> f64 {
        let to = number(&self.target);
        now.clamp(self.from.min(to), self.from.max(to))
    }
}

fn number(value: &Value) -> f64 {
    value.as_number().unwrap_or(0.0)
}

/// Keeps 37.66, which is stored a little low, from losing its last digit.
const NUDGE: f64 = 1e-6;

fn truncated(number: f64, places: usize) -> f64 {
    let unit = 10_u64.pow(places as u32) as f64;
    if number.abs() * unit > 1e15 {
        return number;
    }
    libm::trunc(number * unit + NUDGE.copysign(number)) / unit
}
