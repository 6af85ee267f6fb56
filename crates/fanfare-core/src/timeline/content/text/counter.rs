//! A number that counts toward its target, never passes it, and ends exactly on it.

use crate::expr::write_number;
use crate::pack::{Key, Locale};
use crate::timeline::clock::{Clock, Span};
use crate::timeline::stage::Reader;
use crate::timeline::track::Tween;
use crate::value::Value;

const MOST_DECIMALS: usize = 9;

#[derive(Clone, Debug)]
pub struct Counter {
    count: Tween<f64>,
    decimals: usize,
    grouped: bool,
    locale: Locale,
    /// Printed once, as a float cannot hold every whole number.
    target: String,
}

impl Counter {
    pub fn read(counter: &Reader<'_>) -> Self {
        let to = counter.number(Key::To, 0.0);
        let needed = || (0..MOST_DECIMALS).find(|&places| truncated(to, places) == to);
        let decimals = counter
            .maybe_number(Key::Decimals)
            .map(|places| places as usize)
            .or_else(needed);
        let decimals = decimals.unwrap_or(MOST_DECIMALS).min(MOST_DECIMALS);
        let span = counter.span(None, 600.0).unwrap_or(Span {
            start: 0.0,
            end: 0.0,
        });
        let span = counter.by_settling(span);
        counter.moves(span);
        let (grouped, locale) = (counter.flag(Key::Grouped), counter.locale().clone());
        let mut target = String::new();
        let exact = match counter.value(Key::To) {
            whole @ Value::Int(_) => whole,
            _ => Value::Number(to),
        };
        write_number(&mut target, &exact, decimals, grouped, &locale);
        let from = counter.number(Key::From, 0.0);
        let count = Tween {
            from,
            to,
            span,
            ease: counter.ease("out-cubic"),
            times: 1.0,
            yoyo: false,
        };
        Self {
            count,
            decimals,
            grouped,
            locale,
            target,
        }
    }

    pub fn write(&self, out: &mut String, clock: &Clock<'_>) {
        let Tween { from, to, span, .. } = self.count;
        let now = truncated(self.count.at(clock), self.decimals).clamp(from.min(to), from.max(to));
        if now == to || clock.reached(span.end) {
            out.push_str(&self.target);
        } else {
            write_number(
                out,
                &Value::Number(now),
                self.decimals,
                self.grouped,
                &self.locale,
            );
        }
    }
}

fn truncated(number: f64, places: usize) -> f64 {
    let unit = libm::pow(10.0, places as f64);
    // The nudge keeps 37.66, which is stored a little low, from losing its last digit.
    libm::trunc(number * unit + 1e-6_f64.copysign(number)) / unit
}
