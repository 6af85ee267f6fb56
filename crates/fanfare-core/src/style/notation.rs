//! Reads the CSS-like notation that inks and easings share.

use crate::diagnosis::Diagnosis;

/// The text that is still to be read. Every method skips white space first.
pub struct Notation<'a>(pub &'a str);

impl<'a> Notation<'a> {
    /// Takes `token`, in any letter case, if it is next.
    pub fn eat(&mut self, token: &str) -> bool {
        match self.0.trim_start().split_at_checked(token.len()) {
            Some((next, rest)) if next.eq_ignore_ascii_case(token) => {
                self.0 = rest;
                true
            }
            _ => false,
        }
    }

    /// Takes `word` if it is the whole of the next word.
    pub fn eat_word(&mut self, word: &str) -> bool {
        Notation(self.0).word().eq_ignore_ascii_case(word) && self.eat(word)
    }

    pub fn expect(&mut self, token: &str) -> Result<(), Diagnosis> {
        if self.eat(token) {
            Ok(())
        } else {
            Err(self.expected(&format!("`{token}`")))
        }
    }

    pub fn end(&self) -> Result<(), Diagnosis> {
        if self.0.trim().is_empty() {
            Ok(())
        } else {
            Err(self.expected("nothing more"))
        }
    }

    pub fn expected(&self, what: &str) -> Diagnosis {
        match self.0.trim() {
            "" => format!("expected {what} at the end").into(),
            rest => format!("expected {what} at `{}`", excerpt(rest)).into(),
        }
    }

    /// Letters, digits, hyphens and underscores. May be empty.
    pub fn word(&mut self) -> &'a str {
        self.take(|c| c.is_ascii_alphanumeric() || matches!(c, '-' | '_' | '\u{a1}'..))
    }

    pub fn number(&mut self) -> Option<f64> {
        let mut ahead = Notation(self.0);
        let digits = ahead.take(|c| c.is_ascii_digit() || matches!(c, '.' | '-' | '+'));
        let number = crate::path_data::decimal(digits).filter(|n| (-1e9..=1e9).contains(n))?;
        *self = ahead;
        Some(number)
    }

    /// A number and `%`, as a fraction.
    pub fn percentage(&mut self) -> Option<f64> {
        let mut ahead = Notation(self.0);
        let number = ahead.number().filter(|_| ahead.eat("%"))?;
        *self = ahead;
        Some(number / 100.0)
    }

    /// `40%` or `0.4`, from none to all.
    pub fn share(&mut self) -> Result<f64, Diagnosis> {
        let before = Notation(self.0);
        (self.percentage().or_else(|| self.number()))
            .filter(|share| (0.0..=1.0).contains(share))
            .ok_or_else(|| before.expected("a share from 0% to 100%, or from 0 to 1,"))
    }

    fn take(&mut self, wanted: fn(char) -> bool) -> &'a str {
        let text = self.0.trim_start();
        let (taken, rest) = text.split_at(text.find(|c| !wanted(c)).unwrap_or(text.len()));
        self.0 = rest;
        taken
    }
}

/// Enough of a text for a message to show.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// Completes positions as CSS does: the ends default to 0 and 1, none comes before an earlier
/// one, and those left out are spaced evenly between their neighbours.
pub fn spread(given: &[Option<f64>]) -> Vec<f64> {
    let mut placed: Vec<f64> = Vec::with_capacity(given.len());
    for (index, position) in given.iter().enumerate() {
        let Some(&from) = placed.last() else {
            placed.push(position.unwrap_or(0.0));
            continue;
        };
        let Some(to) = position.or((index + 1 == given.len()).then_some(1.0)) else {
            continue;
        };
        let to = to.max(from);
        let gaps = index + 1 - placed.len();
        placed.extend((1..gaps).map(|gap| from + (to - from) * gap as f64 / gaps as f64));
        placed.push(to);
    }
    placed
}
