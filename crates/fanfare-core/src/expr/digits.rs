//! Prints numbers, at the end of a string so that a running counter allocates nothing.

use std::fmt::Write;

use crate::pack::Locale;
use crate::value::Value;

/// The significant digits that a float always holds.
const TRUSTED_DIGITS: usize = 15;

/// Prints a number with `decimals` places, in a locale's manner.
pub fn write_number(
    out: &mut String,
    number: &Value,
    decimals: usize,
    grouped: bool,
    locale: &Locale,
) {
    let start = out.len();
    write_digits(out, number, Some(decimals));
    punctuate(out, start, grouped, locale);
}

/// `None` for a value that is no number.
pub(super) fn digits(value: &Value, places: Option<usize>) -> Option<String> {
    let mut out = String::new();
    write_digits(&mut out, value, places);
    (!out.is_empty()).then_some(out)
}

fn write_digits(out: &mut String, value: &Value, places: Option<usize>) {
    match (value, places) {
        (Value::Int(whole), places) => {
            let _ = write!(out, "{whole}");
            let places = places.unwrap_or(0).min(TRUSTED_DIGITS);
            out.extend((places > 0).then_some('.'));
            (0..places).for_each(|_| out.push('0'));
        }
        (Value::Number(number), None) => write_shortest(out, *number),
        (Value::Number(number), Some(places)) => write_fixed(out, *number, places),
        _ => {}
    }
}

/// Rounds halves away from zero, as they were written: 1.005 is a little less as a float.
fn write_fixed(out: &mut String, number: f64, places: usize) {
    let places = places.min(TRUSTED_DIGITS);
    let number = if number.is_finite() { number } else { 0.0 };
    let scale = 10_u64.pow(places as u32) as f64;
    let rounded = if libm::fabs(number * scale) < 1e14 {
        // Adding zero drops the sign of a negative zero.
        libm::round(number * scale * (1.0 + 2.0 * f64::EPSILON)) / scale + 0.0
    } else {
        number
    };
    let _ = write!(out, "{rounded:.places$}");
}

/// As few places as show the number, and none so fine that they show the error of arithmetic.
fn write_shortest(out: &mut String, number: f64) {
    const MOST_PLACES: usize = 9;
    let whole_digits = (libm::fabs(number) as u64).max(1).ilog10() as usize + 1;
    let places = TRUSTED_DIGITS.saturating_sub(whole_digits).min(MOST_PLACES);
    if places == 0 {
        let _ = write!(out, "{}", libm::round(number));
        return;
    }
    write_fixed(out, number, places);
    out.truncate(out.trim_end_matches('0').trim_end_matches('.').len());
}

/// Gives the digits from `start` on the locale's decimal mark, and its groups of three.
pub(super) fn punctuate(out: &mut String, start: usize, grouped: bool, locale: &Locale) {
    let first = start + usize::from(out[start..].starts_with('-'));
    let mut end = out[first..].find('.').map_or(out.len(), |at| first + at);
    if end < out.len() {
        out.remove(end);
        out.insert_str(end, &locale.decimal);
    }
    while grouped && end > first + 3 {
        end -= 3;
        out.insert_str(end, &locale.group);
    }
}
