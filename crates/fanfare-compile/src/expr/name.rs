//! Names and fields. Either may have hyphens, and the longest that is known wins.

use fanfare_core::expr::Expr;
use fanfare_core::field::Type;
use fanfare_core::suggest;

use super::Fault;
use super::checker::{Checked, Checker, Term};
use super::convert::field_of;
use super::cursor::Cursor;
use super::function::is_function;
use super::types::{names, optional_if};

impl Checker<'_> {
    pub fn name(&mut self) -> Checked {
        let start = self.cursor.start();
        for name in self.cursor.names() {
            let mut after = self.cursor.clone();
            after.take(name.len());
            let mut locals = self.locals.iter().rev().enumerate();
            if let Some((index, (_, ty))) = locals.find(|(_, (local, _))| *local == name) {
                let ty = ty.clone();
                self.cursor = after;
                return self.term(start, Expr::Local(index), ty);
            }
            if let Some(term) = self.outer_name(start, &name, after)? {
                return Ok(term);
            }
        }
        Err(self.unknown_name())
    }

    /// A name of the scope, a dotted one that starts with it, or a phrase. `after` follows `name`.
    fn outer_name(&mut self, start: usize, name: &str, after: Cursor) -> Checked<Option<Term>> {
        let mut dotted = after.clone();
        let is_dotted = dotted.eat(".") && !dotted.sees_call();
        let members = if is_dotted {
            dotted.names()
        } else {
            Vec::new()
        };
        let is_phrase = |member: &&String| self.scope.strings().contains_key(*member);
        if let Some(phrase) = members.iter().find(is_phrase).filter(|_| name == "t") {
            dotted.take(phrase.len());
            self.cursor = dotted;
            return self.phrase(start, phrase).map(Some);
        }
        let plain = self.scope.resolve(name);
        let has_member = plain
            .as_ref()
            .is_some_and(|value| match value.ty.required() {
                Type::Record(fields) => fields.iter().any(|field| members.contains(&field.name)),
                _ => false,
            });
        for member in members.iter().filter(|_| !has_member) {
            if let Some(value) = self.scope.resolve(&format!("{name}.{member}")) {
                dotted.take(member.len());
                self.cursor = dotted;
                return self.import(start, value).map(Some);
            }
        }
        let Some(value) = plain else {
            let mut keyed = after;
            if name == "t" && keyed.eat("[") {
                self.cursor = keyed;
                return self.phrase_by_key(start).map(Some);
            }
            return Ok(None);
        };
        self.cursor = after;
        self.import(start, value).map(Some)
    }

    fn unknown_name(&self) -> Fault {
        let mut cursor = self.cursor.clone();
        let mut span = cursor.take(cursor.word().len());
        let word = cursor.text(span.clone()).to_owned();
        let mut known = self.scope.names();
        known.extend(self.locals.iter().map(|(name, _)| name.clone()));

        let prefix = format!("{word}.");
        let is_group = word == "t" || known.iter().any(|name| name.starts_with(&prefix));
        if is_group && cursor.eat(".") {
            let member = cursor.names().into_iter().next().unwrap_or_default();
            span.end = cursor.take(member.len()).end;
            let (kind, members): (_, Vec<&str>) = if word == "t" {
                (
                    "string",
                    self.scope.strings().keys().map(String::as_str).collect(),
                )
            } else {
                (
                    "name",
                    known
                        .iter()
                        .filter_map(|name| name.strip_prefix(&prefix))
                        .collect(),
                )
            };
            let remedy = suggest::remedy(&member, members);
            return Fault::new(span, format!("unknown {kind} `{prefix}{member}`"), remedy);
        }

        // In `tally-popp` only `popp` is unknown if `tally` is a name, but `tally-pop` was meant.
        let known = || known.iter().map(String::as_str);
        let wide = cursor.hyphenated(&span);
        let near = suggest::nearest(cursor.text(wide.clone()), known());
        if near.is_some_and(|near| near.contains('-')) {
            span = wide;
        } else if cursor.eat(".") {
            let dotted = span.start..cursor.take(cursor.word().len()).end;
            let near = suggest::nearest(cursor.text(dotted.clone()), known());
            if near.is_some_and(|near| near.contains('.')) {
                span = dotted;
            }
        }
        let name = cursor.text(span.clone());
        let remedy = match name {
            "not" => "write `!`".to_owned(),
            _ if is_function(name) && suggest::nearest(name, known()).is_none() => {
                format!("call it, as in `{name}(…)`")
            }
            _ => suggest::remedy(name, known().chain(["true", "false", "null"])),
        };
        Fault::new(span, format!("unknown name `{name}`"), remedy)
    }

    /// The field of `record` whose name comes next.
    pub fn field(&mut self, record: Term) -> Checked {
        let candidates = self.cursor.names();
        let Some(longest) = candidates.first() else {
            return Err(self
                .cursor
                .expected("a field's name", "name a field after the dot"));
        };
        let Type::Record(fields) = record.ty.required() else {
            let remedy = match record.ty.required() {
                _ if longest == "length" => "use `size(…)`".to_owned(),
                _ if is_function(longest) => format!("call it, as in `.{longest}()`"),
                Type::List(_) => format!("choose an element, or write `.map(x, x.{longest})`"),
                _ => format!("remove `.{longest}`"),
            };
            return Err(record.is_not(&format!("a record with `{longest}`"), &remedy));
        };
        let position = |name: &String| fields.iter().position(|field| field.name == *name);
        let Some(index) = candidates.iter().find_map(position) else {
            return Err(Fault::new(
                self.cursor.take(longest.len()),
                format!("unknown field `{longest}`"),
                suggest::remedy(longest, names(fields)),
            ));
        };
        let field = &fields[index];
        self.cursor.take(field.name.len());
        if field.private {
            self.reads_private(&field.name);
        }
        let ty = optional_if(record.ty.is_optional(), field.ty.clone());
        self.term(record.span.start, field_of(record.expr, index), ty)
    }
}
