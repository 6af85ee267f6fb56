//! Operations on text: printing, letter case, and the choice of a phrase.

use super::digits::{digits, punctuate};
use super::list::count;
use super::machine::{Machine, Outcome};
use super::number::{self, as_whole};
use super::{Expr, Op};
use crate::host;
use crate::pack::{Locale, Plural};
use crate::value::Value;

/// How enum values and palette names compare.
pub fn same_ignoring_case(a: &str, b: &str) -> bool {
    if a.is_ascii() && b.is_ascii() {
        a.eq_ignore_ascii_case(b)
    } else {
        host::lower(a) == host::lower(b)
    }
}

/// The name of a number's plural form. With no language known, as in English.
fn plural(number: &Value, language: Option<&Locale>) -> &'static str {
    let form = match (as_whole(number).map(i128::unsigned_abs), language) {
        (Some(whole), Some(language)) => {
            let index = if whole < 200 {
                whole
            } else {
                100 + whole % 100
            };
            language.plurals.get(index as usize).copied()
        }
        (None, Some(language)) => Some(language.fraction_plural),
        (whole, None) => (whole == Some(1)).then_some(Plural::One),
    };
    match form {
        Some(Plural::Zero) => "zero",
        Some(Plural::One) => "one",
        Some(Plural::Two) => "two",
        Some(Plural::Few) => "few",
        Some(Plural::Many) => "many",
        Some(Plural::Other) | None => "other",
    }
}

/// The expression after the first constant key that `matches`.
fn keyed(pairs: &[Expr], matches: impl Fn(&Value) -> bool) -> Option<&Expr> {
    pairs.chunks(2).find_map(|pair| match pair {
        [Expr::Const(key), expr] if matches(key) => Some(expr),
        _ => None,
    })
}

fn is_text(key: &Value, text: &str) -> bool {
    key.as_text()
        .is_some_and(|key| same_ignoring_case(key, text))
}

impl Machine<'_> {
    pub fn on_text(&mut self, op: Op, a: &Value, b: &Value) -> Outcome {
        self.weigh(a)?;
        self.weigh(b)?;
        Ok(match (op, a.as_text()) {
            (Op::Join, _) => self.join(a.items(), b.as_text().unwrap_or(""))?,
            (Op::Fixed | Op::Grouped, _) => {
                let places = (*b != Value::Null).then(|| count(b));
                match digits(a, places) {
                    Some(digits) => Value::text(&self.localise(digits, op == Op::Grouped)?),
                    None => Value::Null,
                }
            }
            (Op::Add, Some(text)) => match b.as_text() {
                Some(more) => Value::text(&[text, more].concat()),
                None => Value::Null,
            },
            (Op::Size, Some(text)) => Value::Int(host::grapheme_count(text) as i128),
            (Op::Upper, Some(text)) => Value::text(&host::upper(text)),
            (Op::Lower, Some(text)) => Value::text(&host::lower(text)),
            (Op::Initial, Some(text)) => Value::text(&host::first_grapheme(text.trim_start())),
            (Op::Among, Some(text)) => {
                self.spend(text.len().saturating_mul(b.items().len()) / 16)?;
                let found = b.items().iter().find(|value| is_text(value, text));
                found.cloned().unwrap_or_default()
            }
            _ => Value::Null,
        })
    }

    /// Prints the values that are not null, with `separator` between them.
    pub fn join(&mut self, values: &[Value], separator: &str) -> Outcome {
        let mut out = String::new();
        let present = values.iter().filter(|value| **value != Value::Null);
        for (index, value) in present.enumerate() {
            if index > 0 {
                self.spend(separator.len())?;
                out.push_str(separator);
            }
            match value {
                Value::Text(text) => out.push_str(text),
                Value::Bool(truth) => out.push_str(if *truth { "true" } else { "false" }),
                _ => out.push_str(&self.localise(digits(value, None).unwrap_or_default(), false)?),
            }
        }
        Ok(Value::text(&out))
    }

    /// Reads the locale only where it matters, so that a whole number can be a constant.
    fn localise(&mut self, mut digits: String, grouped: bool) -> Outcome<String> {
        self.spend(digits.len())?;
        if self.neutral || !(grouped || digits.contains('.')) {
            return Ok(digits);
        }
        let Some(locale) = self.env()?.locales.first() else {
            return Ok(digits);
        };
        let group = if grouped { locale.group.as_str() } else { "" };
        self.spend(locale.decimal.len() + group.len().saturating_mul(digits.len()))?;
        punctuate(&mut digits, 0, grouped, locale);
        Ok(digits)
    }

    pub fn translate(&mut self, versions: &[Expr]) -> Outcome {
        self.spend(versions.len())?;
        let found =
            self.env()?.locales.iter().find_map(|&locale| {
                Some((locale, keyed(versions, |tag| is_text(tag, &locale.tag))?))
            });
        let Some(version) = found.map(|(_, version)| version).or(versions.get(1)) else {
            return Ok(Value::Null);
        };
        let outer = std::mem::replace(&mut self.language, found.map(|(locale, _)| locale));
        let text = self.run(version);
        self.language = outer;
        text
    }

    pub fn form(&mut self, by: &Expr, other: &Expr, forms: &[Expr]) -> Outcome {
        let by = self.run(by)?;
        self.spend(
            forms
                .len()
                .saturating_mul(1 + by.as_text().map_or(0, str::len) / 16),
        )?;
        let chosen = match &by {
            Value::Text(text) => keyed(forms, |key| is_text(key, text)),
            Value::Bool(truth) => keyed(forms, |key| is_text(key, &truth.to_string())),
            Value::Int(_) | Value::Number(_) => {
                // The form depends on the language, so it is never a constant.
                self.env()?;
                let plural = plural(&by, self.language);
                keyed(forms, |key| {
                    number::order(key, &by).is_some_and(|o| o.is_eq())
                })
                .or_else(|| keyed(forms, |key| is_text(key, plural)))
            }
            _ => None,
        };
        self.run(chosen.unwrap_or(other))
    }
}
