//! The CLDR's plural forms.

use super::Digits;
use super::host;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Plural {
    Zero,
    One,
    Two,
    Few,
    Many,
    Other,
}

impl Plural {
    pub const ALL: [Self; 6] = [
        Self::Zero,
        Self::One,
        Self::Two,
        Self::Few,
        Self::Many,
        Self::Other,
    ];

    /// The form for a number as it is printed: in English `1` is one, and `1.0` is not.
    pub fn of(number: &Digits, language: &str) -> Self {
        // The rules read only the last digits of each part, and whether any come before them. So a
        // short number stands in, which a browser holds exactly and ICU4X without allocating.
        let (whole, fraction) = number.parts();
        let significant = fraction.trim_end_matches('0');
        let zeros = (fraction.len() - significant.len()).min(3) as u8;
        let (fraction, places) = shortened(significant, 2);
        let (whole, _) = shortened(whole, if fraction == 0 { 6 } else { 3 });
        let digits = (whole * 10_u64.pow(places.into()) + fraction) * 10_u64.pow(zeros.into());
        host::plural(digits as f64, places + zeros, language)
    }

    /// Its key in a strings file.
    pub fn name(self) -> &'static str {
        ["zero", "one", "two", "few", "many", "other"][self as usize]
    }
}

/// The last `kept` digits, after a 1 or a 0 for all that came before; and how many digits that is.
fn shortened(digits: &str, kept: usize) -> (u64, u8) {
    let (head, tail) = digits
        .as_bytes()
        .split_at(digits.len().saturating_sub(kept));
    let head = u64::from(head.iter().any(|digit| *digit != b'0'));
    let value = (tail.iter()).fold(head, |value, digit| value * 10 + u64::from(digit - b'0'));
    (value, digits.len().min(kept + 1) as u8)
}
