//! A locale's way of writing numbers, learnt from samples that the host formats. The host's own
//! formatter would allocate in every frame of a counter, and round a long whole number.

use std::borrow::Cow;

use super::host;
use super::{Digits, Locale};

#[derive(Clone, Debug, PartialEq)]
pub struct NumberFormat {
    /// From zero to nine.
    digits: [char; 10],
    /// What stands before a negative number.
    minus: Cow<'static, str>,
    point: Cow<'static, str>,
    separator: Cow<'static, str>,
    /// How many digits the last group has, and each one before it.
    groups: [usize; 2],
    /// A number with fewer whole digits has no separator.
    grouped_from: usize,
}

impl NumberFormat {
    pub const ENGLISH: Self = Self {
        digits: ['0', '1', '2', '3', '4', '5', '6', '7', '8', '9'],
        minus: Cow::Borrowed("-"),
        point: Cow::Borrowed("."),
        separator: Cow::Borrowed(","),
        groups: [3, 3],
        grouped_from: 4,
    };

    /// `None` if the host has no data for the language, as Chrome has none for Icelandic.
    pub fn of(language: &str) -> Option<Self> {
        // A browser takes several milliseconds to make its first formatter.
        match language {
            "en" => Some(Self::ENGLISH),
            _ => Self::learn(language),
        }
    }

    /// With the two marks that a pack stores.
    pub fn stored_in(locale: &Locale) -> Self {
        Self {
            point: locale.decimal.clone().into(),
            separator: locale.group.clone().into(),
            ..Self::ENGLISH
        }
    }

    /// Its decimal mark and its separator.
    pub fn marks(&self) -> [String; 2] {
        [self.point.to_string(), self.separator.to_string()]
    }

    fn learn(language: &str) -> Option<Self> {
        let sample = |number, grouped| host::format_number(number, grouped, language);
        let mut digits = ['0'; 10];
        for (digit, written) in (1..=10).zip(sample(1_234_567_890.0, false).chars()) {
            digits[digit % 10] = written;
        }
        let is_digit = |one: char| digits.contains(&one);

        // The runs of digits, and what stands before each.
        let mut runs: Vec<(String, usize)> = Vec::new();
        let mut marks = String::new();
        for one in sample(-1_234_567_890.5, true).chars() {
            match runs.last_mut() {
                _ if !is_digit(one) => marks.push(one),
                Some((_, length)) if marks.is_empty() => *length += 1,
                _ => runs.push((std::mem::take(&mut marks), 1)),
            }
        }
        let [(minus, _), .., (_, others), (separator, last), (point, _)] = &runs[..] else {
            return None;
        };
        let is_grouped = |length: &usize| {
            let least = 10_u64.pow(*length as u32 - 1);
            !sample(least as f64, true).chars().all(is_digit)
        };
        Some(Self {
            digits,
            minus: minus.clone().into(),
            point: point.clone().into(),
            separator: separator.clone().into(),
            groups: [*last, *others],
            grouped_from: (last + 1..10).find(is_grouped)?,
        })
    }

    pub fn digits(&self) -> [char; 10] {
        self.digits
    }

    /// Allocates nothing while `out` has room.
    pub fn write(&self, out: &mut String, number: &Digits, grouped: bool) {
        let digit = |byte: u8| self.digits[usize::from(byte.wrapping_sub(b'0')) % 10];
        let (whole, fraction) = number.parts();
        let grouped = grouped && whole.len() >= self.grouped_from;
        let [last, others] = self.groups;
        if number.is_negative() {
            out.push_str(&self.minus);
        }
        for (byte, left) in whole.bytes().zip((0..whole.len()).rev()) {
            out.push(digit(byte));
            if grouped && left >= last && (left - last).is_multiple_of(others) {
                out.push_str(&self.separator);
            }
        }
        if !fraction.is_empty() {
            out.push_str(&self.point);
            out.extend(fraction.bytes().map(digit));
        }
    }

    pub fn print(&self, number: &Digits, grouped: bool) -> String {
        let mut out = String::new();
        self.write(&mut out, number, grouped);
        out
    }
}
