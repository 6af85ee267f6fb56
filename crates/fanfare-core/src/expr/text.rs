//! Operations on text: printing, joining and letter case.
//!
//! Each is worked out twice: as the pack reads it, which is the same for all viewers, and as the
//! viewer sees it. Where those differ the result is [`Value::Words`].

use super::Op;
use super::list::count;
use super::machine::{Machine, Outcome};
use crate::language::host::{self, ANY_LANGUAGE};
use crate::language::same_ignoring_case;
use crate::language::{Digits, NumberFormat, Piece, ShortForms, joined_in_isolation, marks};
use crate::value::Value;

pub(super) fn is_text(value: &Value, text: &str) -> bool {
    (value.as_text()).is_some_and(|own| same_ignoring_case(own, text))
}

impl Machine<'_> {
    pub fn on_text(&mut self, op: Op, a: &Value, b: &Value) -> Outcome {
        self.weigh(a)?;
        self.weigh(b)?;
        Ok(match (op, a.as_text()) {
            (Op::Join, _) => self.join(a.items(), b)?,
            (Op::Fixed | Op::Grouped, _) => {
                let places = (*b != Value::Null).then(|| count(b));
                self.number(a, places, op == Op::Grouped)?
            }
            (Op::Short, _) => self.short(a, (*b != Value::Null).then(|| count(b)))?,
            (Op::Tag, _) if self.neutral => Value::text(""),
            // A bundle holds no words, so a tag is never a constant.
            (Op::Tag, Some(tag)) => self.env().map(|_| Value::words("", &marks::spelt(tag)))?,
            (Op::Size, Some(text)) => Value::Int(host::grapheme_count(text) as i128),
            (Op::Upper, Some(text)) => self.cased(text, a, host::upper_in)?,
            (Op::Lower, Some(text)) => self.cased(text, a, host::lower_in)?,
            (Op::Initial, Some(text)) => {
                let initial = |text: &str| host::first_grapheme(text.trim_start());
                Value::words(&initial(text), &initial(&a.shown().unwrap_or_default()))
            }
            (Op::Among, Some(text)) => {
                self.spend(text.len().saturating_mul(b.items().len()) / 16)?;
                let found = b.items().iter().find(|value| is_text(value, text));
                found.cloned().unwrap_or_default()
            }
            _ => Value::Null,
        })
    }

    /// Prints values in turn. Each comes with whether it is inserted among the author's words.
    pub fn print<'v>(&mut self, parts: impl Iterator<Item = (&'v Value, bool)>) -> Outcome {
        let mut printed = Vec::new();
        for (value, is_inserted) in parts {
            let text = match value {
                Value::Bool(truth) => Value::text(if *truth { "true" } else { "false" }),
                Value::Int(_) | Value::Number(_) => self.number(value, None, false)?,
                _ => value.clone(),
            };
            self.weigh(&text)?;
            printed.push((text, is_inserted && value.as_text().is_some()));
        }
        let plain: String = printed
            .iter()
            .filter_map(|(text, _)| text.as_text())
            .collect();
        if self.neutral {
            return Ok(Value::text(&plain));
        }
        let pieces = Vec::from_iter(printed.iter().map(|(text, is_inserted)| Piece {
            text: text.marked().unwrap_or_default(),
            is_inserted: *is_inserted,
        }));
        let marked = match joined_in_isolation(&pieces) {
            // A bundle holds no words, so these are never a constant.
            Some(marked) => self.env().map(|_| marked)?,
            None => pieces.iter().map(|piece| piece.text).collect(),
        };
        Ok(Value::words(&plain, &marked))
    }

    /// Prints the items that are not null, with `separator` between them.
    fn join(&mut self, items: &[Value], separator: &Value) -> Outcome {
        // Items with nothing between them are the letters of one word.
        let are_apart = separator.as_text().is_some_and(|text| !text.is_empty());
        let present = items.iter().filter(|item| **item != Value::Null);
        let parts = present.flat_map(|item| [(separator, false), (item, are_apart)]);
        self.print(parts.skip(1))
    }

    fn number(&mut self, value: &Value, places: Option<usize>, grouped: bool) -> Outcome {
        let Some(digits) = Digits::new(value, places) else {
            return Ok(Value::Null);
        };
        self.spend(digits.as_str().len())?;
        let is_whole_constant = self.env().is_err() && !grouped && digits.places() == 0;
        if self.neutral || is_whole_constant {
            return Ok(Value::text(digits.as_str()));
        }
        Ok(Value::words(
            &NumberFormat::ENGLISH.print(&digits, grouped),
            &self.env()?.language.numbers().print(&digits, grouped),
        ))
    }

    fn short(&self, value: &Value, places: Option<usize>) -> Outcome {
        let Some(digits) = Digits::new(value, None) else {
            return Ok(Value::Null);
        };
        let print = |forms: ShortForms, format: &NumberFormat| {
            let mut out = String::new();
            forms.write(&mut out, &digits, format, (places, false));
            out
        };
        let plain = print(ShortForms::ENGLISH, &NumberFormat::ENGLISH);
        if self.neutral {
            return Ok(Value::text(&plain));
        }
        let language = self.env()?.language;
        Ok(Value::words(
            &plain,
            &print(language.short_forms(), language.numbers()),
        ))
    }

    fn cased(&self, plain: &str, text: &Value, change: fn(&str, &str) -> String) -> Outcome {
        let changed = change(plain, ANY_LANGUAGE);
        let marked = text.marked().unwrap_or_default();
        // No language has rules of its own for the other letters of English.
        let is_universal = marked == plain && plain.is_ascii() && !plain.contains(['i', 'I']);
        if self.neutral || is_universal {
            return Ok(Value::text(&changed));
        }
        let language = self.env()?.language;
        let language = self.phrase_language.as_deref().unwrap_or(language.tag());
        Ok(Value::words(&changed, &change(marked, language)))
    }
}
