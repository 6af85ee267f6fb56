//! Templates, and the phrases that `t.name` reads.

use fanfare_core::expr::{COUNTER, Expr, Op, same_ignoring_case};
use fanfare_core::field::Type;
use fanfare_core::language::Plural;
use fanfare_core::suggest;
use fanfare_core::value::Value;

use super::checker::{Checked, Checker, Term};
use super::possible::annotated;
use super::tags::Part;
use super::types::is_numeric;
use super::{Brackets, Fault, Phrase};

pub fn constant_text(text: &str) -> Expr {
    Expr::Const(Value::text(text))
}

pub fn printable(term: Term) -> Checked<Expr> {
    let remedy = match term.ty.required() {
        Type::List(_) => "use `.join(', ')`",
        Type::Record(_) => "print one of its fields, or `join` a list of them",
        _ => return Ok(annotated(term.expr, &term.ty)),
    };
    Err(term.is_not("something to print", remedy))
}

impl Checker<'_> {
    pub fn template(&mut self) -> Checked {
        let mut parts = Vec::new();
        loop {
            self.words(&mut parts)?;
            if !self.cursor.eat("{") {
                let printed = self.with_tags(&parts, true)?;
                return self.call(0, Op::Print, printed, Type::Text);
            }
            let term = self.expression()?;
            let remedy = "close the expression, or write `{{` for a brace";
            self.cursor.expect("}", remedy)?;
            if parts.is_empty() && self.cursor.rest().is_empty() && term.ty.is_textual() {
                return Ok(term);
            }
            parts.push(Part::Value(printable(term)?));
        }
    }

    /// Adds plain text, up to the next expression or the end.
    fn words(&mut self, parts: &mut Vec<Part>) -> Checked<()> {
        loop {
            let rest = self.cursor.rest();
            if rest.starts_with("{{") || rest.starts_with("}}") {
                self.cursor.next_char();
            } else if rest.starts_with('}') {
                let span = self.cursor.take(1);
                return Err(Fault::new(
                    span,
                    "this `}` closes nothing",
                    "write `}}` for a brace",
                ));
            } else if rest.starts_with('{') || rest.is_empty() {
                return Ok(());
            }
            let at = self.cursor.at;
            parts.extend(self.cursor.next_char().map(|one| Part::Char(one, at)));
        }
    }

    /// The text in the quotes that come next.
    pub fn quoted(&mut self) -> Checked {
        let start = self.cursor.start();
        let text = self.cursor.quoted()?;
        let parts = Vec::from_iter(text.chars().map(|one| Part::Char(one, start)));
        // Escapes hide where a character was written, so a fault is that of the whole.
        let printed = self.with_tags(&parts, false).map_err(|fault| Fault {
            span: start..self.cursor.at,
            ..fault
        })?;
        self.call(start, Op::Print, printed, Type::Text)
    }

    /// The phrase `name`, whose use runs from `start` to the cursor.
    pub fn phrase(&mut self, start: usize, name: &str) -> Checked {
        let span = start..self.cursor.at;
        if self.phrases.iter().any(|open| open == name) {
            let cycle = self.phrases.join(" → ");
            let message = format!("the string `{name}` uses itself ({cycle} → {name})");
            return Err(Fault::new(span, message, "write one of them out"));
        }
        let _nested = self.nest()?;
        let was_private = self.private.is_some();
        let mut versions = Vec::from_iter(self.scope.strings()[name].clone());
        // The first is the last resort.
        versions.sort_by_key(|(tag, _)| tag != "en");

        self.phrases.push(name.to_owned());
        let outer = (self.string.take(), self.brackets);
        // A string may be for rich texts too, and its tags are left out of others.
        if self.brackets == Brackets::Text {
            self.brackets = Brackets::Either;
        }
        let mut arguments = Vec::new();
        for (tag, phrase) in &versions {
            self.string.clone_from(&phrase.spot);
            let text = self.version(phrase).map_err(|fault| {
                let message = format!(
                    "in the string `{name}` ({}): {}",
                    phrase.place, fault.message
                );
                Fault::new(span.clone(), message, fault.remedy)
            })?;
            arguments.extend([constant_text(tag), text]);
        }
        self.phrases.pop();
        (self.string, self.brackets) = outer;

        if let Some(path) = self.private.as_mut().filter(|_| !was_private) {
            path.push(format!("t.{name}"));
        }
        match &versions[..] {
            [(_, only)] if only.by.is_none() => self.term(start, arguments.remove(1), Type::Text),
            _ => self.call(start, Op::Translate, arguments, Type::Text),
        }
    }

    /// A phrase in one language. The spans of its faults mean nothing to the caller.
    fn version(&mut self, phrase: &Phrase) -> Checked<Expr> {
        let by = phrase.by.as_ref();
        let mut by = by
            .map(|by| self.read(by, Self::whole_expression))
            .transpose()?;
        // A counter is text to a template, but chooses a form as the number that it shows.
        let counter = constant_text(&COUNTER.to_string());
        if let Some(by) = by.as_mut().filter(|by| by.expr == counter) {
            by.ty = Type::Number;
        }
        let mut other = None;
        let mut forms = Vec::new();
        for (key, source) in &phrase.forms {
            let text = self.read(source, Self::template)?;
            let text = if text.ty.is_optional() {
                Expr::Call(Op::Print, vec![printable(text)?])
            } else {
                printable(text)?
            };
            match &by {
                _ if key == "other" => other = Some(text),
                Some(by) => forms.extend([Expr::Const(form_key(key, &by.ty)?), text]),
                None => {
                    let message = format!("nothing chooses the form `{key}`");
                    return Err(Fault::new(
                        0..0,
                        message,
                        "add `by`, as in `by = \"count\"`",
                    ));
                }
            }
        }
        let choices = by.as_ref().and_then(|by| choices(&by.ty));
        let has_form = |choice: &&str| {
            phrase
                .forms
                .keys()
                .any(|key| same_ignoring_case(key, choice))
        };
        if other.is_none() && !choices.is_some_and(|choices| choices.iter().all(has_form)) {
            let remedy = "add `other`, for the values that have no form of their own";
            return Err(Fault::new(0..0, "a form is missing", remedy));
        }
        let other = other.unwrap_or_else(|| constant_text(""));
        Ok(match by {
            Some(by) => Expr::Call(Op::Form, [vec![printable(by)?, other], forms].concat()),
            None => other,
        })
    }
}

/// The texts of all the values of a type that has few.
fn choices(ty: &Type) -> Option<Vec<&str>> {
    match ty.required() {
        Type::Bool => Some(vec!["true", "false"]),
        Type::Enum(values) => Some(values.iter().map(String::as_str).collect()),
        _ => None,
    }
}

/// A form's key, if a value of type `by` can choose it.
fn form_key(key: &str, by: &Type) -> Checked<Value> {
    let known = if is_numeric(by) {
        if let Ok(whole) = key.parse() {
            return Ok(Value::Int(whole));
        }
        if let Some(number) = key.parse().ok().filter(|number: &f64| number.is_finite()) {
            return Ok(Value::Number(number));
        }
        Some(Plural::ALL.map(Plural::name).to_vec())
    } else {
        choices(by)
    };
    match known {
        Some(known) if !known.iter().any(|choice| same_ignoring_case(choice, key)) => {
            let message = format!("`by` never chooses the form `{key}`");
            Err(Fault::new(0..0, message, suggest::remedy(key, known)))
        }
        _ => Ok(Value::text(key)),
    }
}
