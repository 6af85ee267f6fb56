//! A number in plain decimal notation, on the stack, so that a running counter allocates nothing.

use std::fmt::{self, Write};

use crate::value::Value;

/// The significant digits that a float always holds.
const TRUSTED_DIGITS: usize = 15;
/// For the sign, the largest float, the point and the places.
const ROOM: usize = 1 + 309 + 1 + TRUSTED_DIGITS;

/// Such as `-1234.50`.
#[derive(Clone, Debug)]
pub struct Digits {
    bytes: [u8; ROOM],
    length: usize,
}

impl Digits {
    /// The most places that a number prints with unless it is asked for more.
    pub const USUAL_PLACES: usize = 9;

    pub const EMPTY: Self = Self {
        bytes: [0; ROOM],
        length: 0,
    };

    /// With so many places, or else as few as it needs. `None` for a value that is no number.
    pub fn new(value: &Value, places: Option<usize>) -> Option<Self> {
        let mut digits = Self::EMPTY;
        let places = places.map(|places| places.min(TRUSTED_DIGITS));
        match (value, places) {
            (Value::Int(whole), _) => write!(digits, "{whole}"),
            (Value::Number(number), _) if !number.is_finite() => digits.write_char('0'),
            (Value::Number(number), Some(places)) => digits.write_rounded(*number, places),
            (Value::Number(number), None) => digits.write_shortest(*number),
            _ => return None,
        }
        .ok()?;
        while digits.places() < places.unwrap_or(0) {
            let is_whole = !digits.as_str().contains('.');
            digits.write_str(if is_whole { ".0" } else { "0" }).ok()?;
        }
        Some(digits)
    }

    /// With zeros in front, up to so many digits before the point.
    #[must_use]
    pub fn padded(mut self, least: usize) -> Self {
        let zeros = (least.saturating_sub(self.parts().0.len())).min(ROOM - self.length);
        let first = usize::from(self.is_negative());
        self.bytes.copy_within(first..self.length, first + zeros);
        self.bytes[first..first + zeros].fill(b'0');
        self.length += zeros;
        self
    }

    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.bytes[..self.length]).unwrap_or_default()
    }

    /// The digits before the point and after it, without the sign.
    pub fn parts(&self) -> (&str, &str) {
        let unsigned = self.as_str().trim_start_matches('-');
        unsigned.split_once('.').unwrap_or((unsigned, ""))
    }

    pub fn places(&self) -> usize {
        self.parts().1.len()
    }

    pub fn is_negative(&self) -> bool {
        self.as_str().starts_with('-')
    }

    /// With at most so many places. Halves round away from zero, as they were written: 1.005 is a
    /// little less as a float.
    fn write_rounded(&mut self, number: f64, places: usize) -> fmt::Result {
        let scale = 10_u64.pow(places as u32) as f64;
        if libm::fabs(number * scale) < 1e14 {
            let rounded = libm::round(number * scale * (1.0 + 2.0 * f64::EPSILON)) / scale;
            // Adding zero drops the sign of a negative zero.
            return write!(self, "{}", rounded + 0.0);
        }
        // The shortest form ends in zeros, where the float's exact value has noise.
        write!(self, "{number}")?;
        if self.places() > places {
            self.length = 0;
            write!(self, "{number:.places$}")?;
        }
        Ok(())
    }

    /// With no place so fine that it shows the error of arithmetic.
    fn write_shortest(&mut self, number: f64) -> fmt::Result {
        let whole_digits = (libm::fabs(number) as u64).max(1).ilog10() as usize + 1;
        let places = TRUSTED_DIGITS.saturating_sub(whole_digits);
        self.write_rounded(number, places.min(Self::USUAL_PLACES))?;
        if self.places() > 0 {
            self.length = (self.as_str().trim_end_matches('0').trim_end_matches('.')).len();
        }
        Ok(())
    }
}

impl Write for Digits {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let end = self.length + text.len();
        let room = self.bytes.get_mut(self.length..end).ok_or(fmt::Error)?;
        room.copy_from_slice(text.as_bytes());
        self.length = end;
        Ok(())
    }
}
