//! What a browser has already, and would be a fifth of the engine's size as WebAssembly: letter
//! case, graphemes, and reading long numbers. With the feature `web`, the host lends its own.

#[cfg(feature = "web")]
pub use lent::*;
#[cfg(not(feature = "web"))]
pub use own::*;

/// Reads a decimal number, to the nearest `f64`.
pub fn number(text: &str) -> Option<f64> {
    const EXACT_DIGITS: usize = 15;
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text).as_bytes();
    let (mut digits, mut divisor, mut step) = (0.0, 1.0, 1.0);
    for (index, byte) in unsigned.iter().enumerate() {
        match byte {
            b'0'..=b'9' if index < EXACT_DIGITS => {
                digits = digits * 10.0 + f64::from(byte - b'0');
                divisor *= step;
            }
            b'.' if step == 1.0 && unsigned.len() > 1 => step = 10.0,
            _ => return Some(any_number(text)).filter(|number| number.is_finite()),
        }
    }
    // Both are exact, so the one division rounds correctly.
    let sign = if text.starts_with('-') { -1.0 } else { 1.0 };
    (!unsigned.is_empty()).then_some(sign * digits / divisor)
}

#[cfg(not(feature = "web"))]
mod own {
    use unicode_segmentation::UnicodeSegmentation;

    pub fn upper(text: &str) -> String {
        text.to_uppercase()
    }

    pub fn lower(text: &str) -> String {
        text.to_lowercase()
    }

    pub fn grapheme_count(text: &str) -> usize {
        text.graphemes(true).count()
    }

    pub fn first_grapheme(text: &str) -> String {
        text.graphemes(true).next().unwrap_or_default().to_owned()
    }

    /// NaN, for what is no number.
    pub fn any_number(text: &str) -> f64 {
        text.parse().unwrap_or(f64::NAN)
    }

    /// A bundle holds something that this version does not know.
    #[derive(Debug)]
    pub struct Unreadable;

    pub fn unreadable() -> Unreadable {
        Unreadable
    }
}

#[cfg(feature = "web")]
mod lent {
    use std::sync::OnceLock;

    pub struct Host {
        pub upper: fn(&str) -> String,
        pub lower: fn(&str) -> String,
        pub grapheme_count: fn(&str) -> usize,
        pub first_grapheme: fn(&str) -> String,
        pub any_number: fn(&str) -> f64,
        /// Throws to the caller of the engine.
        pub throw: fn(&str) -> !,
    }

    /// The host sets this before it opens a pack.
    pub static HOST: OnceLock<Host> = OnceLock::new();

    fn host() -> &'static Host {
        HOST.get().expect("the host lends these as it starts")
    }

    pub fn upper(text: &str) -> String {
        (host().upper)(text)
    }

    pub fn lower(text: &str) -> String {
        (host().lower)(text)
    }

    pub fn grapheme_count(text: &str) -> usize {
        (host().grapheme_count)(text)
    }

    pub fn first_grapheme(text: &str) -> String {
        (host().first_grapheme)(text)
    }

    pub fn any_number(text: &str) -> f64 {
        (host().any_number)(text)
    }

    /// Thrown and never returned, which spares every stored type its code for turning back.
    #[derive(Debug)]
    pub enum Unreadable {}

    pub fn unreadable() -> Unreadable {
        (host().throw)("this version cannot read that bundle; build it again, or update Fanfare")
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn numbers_are_read_as_the_standard_library_reads_them() {
        let mut random = fastrand::Rng::with_seed(1);
        let odd = ["", ".", "-", "-.", "1.", "+.5", "-0", "1.2.3", "1-", "2e3"].map(String::from);
        let written =
            (0..5000).map(|_| format!("{:.*}", random.usize(..18), random.f64() * 2e3 - 1e3));
        for text in written.chain(odd) {
            let expected = text.parse().ok().map(f64::to_bits);
            assert_eq!(super::number(&text).map(f64::to_bits), expected, "{text}");
        }
    }
}
