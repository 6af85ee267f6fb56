//! Chooses a string's language, and its form.

use std::cell::RefCell;
use std::sync::Arc;

use super::machine::{Machine, Outcome};
use super::text::is_text;
use super::{COUNTER, Expr, number};
use crate::language::{Digits, Plural};
use crate::value::Value;

/// What a counter is taken to show, for the strings whose form it chooses. A counter runs after
/// staging, so its text is evaluated once for each form, and the frame picks among them.
pub struct CounterForm {
    pub exact: Option<f64>,
    pub plural: Plural,
    /// Filled in by the evaluation, if any string asks.
    pub asked: RefCell<Option<CounterQuestion>>,
}

/// What the strings need to know of a counter.
pub struct CounterQuestion {
    /// Whose plural rules apply.
    pub language: Arc<str>,
    /// The numbers that have a form of their own.
    pub exact: Vec<f64>,
}

/// Each constant key, and the expression after it.
fn entries(pairs: &[Expr]) -> impl Iterator<Item = (&Value, &Expr)> {
    pairs.chunks(2).filter_map(|pair| match pair {
        [Expr::Const(key), expr] => Some((key, expr)),
        _ => None,
    })
}

fn named<'e>(pairs: &'e [Expr], name: &str) -> Option<(&'e Value, &'e Expr)> {
    entries(pairs).find(|(key, _)| is_text(key, name))
}

impl Machine<'_> {
    pub fn translate(&mut self, versions: &[Expr]) -> Outcome {
        self.spend(versions.len())?;
        let found = (self.env()?.language.tags()).find_map(|tag| named(versions, tag));
        let Some((tag, version)) = found.or_else(|| entries(versions).next()) else {
            return Ok(Value::Null);
        };
        let outer = std::mem::replace(&mut self.phrase_language, tag.plain_text());
        let text = self.run(version);
        self.phrase_language = outer;
        text
    }

    pub fn form(&mut self, by: &Expr, other: &Expr, forms: &[Expr]) -> Outcome {
        let by = self.run(by)?;
        let cost = 1 + by.as_text().map_or(0, str::len) / 16;
        self.spend(forms.len().saturating_mul(cost))?;
        let language = self.phrase_language.clone().unwrap_or_else(|| "en".into());
        let (exact, name) = match (&by, by.as_text(), Digits::new(&by, None)) {
            (_, Some(text), _) if text.chars().eq([COUNTER]) => self.count(forms, language)?,
            (_, Some(text), _) => (Value::Null, text),
            (Value::Bool(truth), ..) => (Value::Null, if *truth { "true" } else { "false" }),
            (.., Some(digits)) => {
                // The form depends on the language, so it is never a constant.
                self.env()?;
                (by.clone(), Plural::of(&digits, &language).name())
            }
            _ => return self.run(other),
        };
        let is_exact = |key| number::order(key, &exact).is_some_and(|order| order.is_eq());
        let chosen = (entries(forms).find(|(key, _)| is_exact(key))).or_else(|| named(forms, name));
        self.run(chosen.map_or(other, |(_, form)| form))
    }

    /// The counter's exact number, if it matters, and the name of its plural form.
    fn count(&self, forms: &[Expr], language: Arc<str>) -> Outcome<(Value, &'static str)> {
        let Some(counter) = self.env()?.counter else {
            return Ok((Value::Null, Plural::Other.name()));
        };
        let mut asked = counter.asked.borrow_mut();
        let question = asked.get_or_insert(CounterQuestion {
            language,
            exact: Vec::new(),
        });
        (question.exact).extend(entries(forms).filter_map(|(key, _)| key.as_number()));
        let exact = counter.exact.map_or(Value::Null, Value::Number);
        Ok((exact, counter.plural.name()))
    }
}
