//! A number that counts toward its target, never passes it, and ends exactly on it.

use crate::language::{Digits, NumberFormat};
use crate::style::Ease;
use crate::timeline::clock::{Clock, Span};
use crate::timeline::declare::{Exact, Table, table};
use crate::timeline::track::Tween;
use crate::value::Value;

table! {
    /// Drives `{counter}` in the text. It never passes its target, and is there by the time the
    /// moment settles.
    pub struct CounterKeys as "a counter" lasting 600.0 {
        /// Its target.
        #[is(required)]
        to: Exact = 0,
        /// Where it starts.
        from: Exact = 0,
        /// Default: as many as the target has.
        decimals: Option<f64>,
        /// Separates thousands.
        grouped: bool,
        /// How it speeds up and slows down.
        ease: Ease = "out-cubic",
    }
}

#[derive(Clone, Debug)]
pub struct Counter {
    /// From 0 to 1.
    progress: Tween<f64>,
    from: f64,
    /// Whole if it was given so, as a float cannot hold every whole number.
    target: Value,
    decimals: usize,
    grouped: bool,
    format: NumberFormat,
}

impl Counter {
    pub fn read(counter: Table<'_, CounterKeys>) -> Self {
        let target = counter.to();
        let decimals = match counter.decimals() {
            Some(places) => (places as usize).min(Digits::USUAL_PLACES),
            None => Digits::new(&target, None).map_or(0, |digits| digits.places()),
        };
        let span = counter.span(None).unwrap_or(Span::at(0.0));
        let span = counter.by_settling(span);
        counter.moves(span);
        Self {
            progress: Tween {
                from: 0.0,
                to: 1.0,
                span,
                ease: counter.ease(),
                times: 1.0,
                yoyo: false,
            },
            from: counter.from().as_number().unwrap_or(0.0),
            target,
            decimals,
            grouped: counter.grouped(),
            format: counter.language().numbers().clone(),
        }
    }

    /// The number that it shows.
    pub fn at(&self, clock: &Clock<'_>) -> Value {
        let (from, to) = (self.from, self.target.as_number().unwrap_or(0.0));
        // In halves, as the distance between two floats may be more than any float.
        let half_way = (to / 2.0 - from / 2.0) * self.progress.at(clock);
        let now = truncated(2.0 * (from / 2.0 + half_way), self.decimals);
        let now = now.clamp(from.min(to), from.max(to));
        if now == to || clock.is_final(self.progress.span.end) {
            self.target.clone()
        } else {
            Value::Number(now)
        }
    }

    pub fn digits(&self, number: &Value) -> Option<Digits> {
        Digits::new(number, Some(self.decimals))
    }

    pub fn write(&self, out: &mut String, digits: &Digits) {
        self.format.write(out, digits, self.grouped);
    }

    /// No less than the length of anything that it shows.
    pub fn most_bytes(&self) -> usize {
        let farthest = (self.from.abs()).max(self.target.as_number().unwrap_or(0.0).abs());
        let digits = self.digits(&Value::Number(-farthest - 1.0));
        digits.map_or(0, |digits| self.format.print(&digits, self.grouped).len())
    }
}

fn truncated(number: f64, places: usize) -> f64 {
    let unit = 10_u64.pow(places as u32) as f64;
    if number.abs() * unit > 1e15 {
        return number;
    }
    // The nudge keeps 37.66, which is stored a little low, from losing its last digit.
    libm::trunc(number * unit + 1e-6_f64.copysign(number)) / unit
}
