//! Looks a value up by a key that is computed: `points[suit]`, and `t['hand-' + hand]`.

use fanfare_core::expr::{Expr, Op, same_ignoring_case};
use fanfare_core::field::{Field, Type};
use fanfare_core::suggest;
use fanfare_core::value::Value;

use super::Fault;
use super::checker::{Checked, Checker, Term};
use super::convert::Purpose;
use super::possible::{among, texts};
use super::text::constant_text;
use super::types::{self, describe, names, optional_if};

impl Checker<'_> {
    /// A field of a record, from after the opening bracket. It is null if there is none.
    pub fn field_by_key(&mut self, record: Term, fields: &[Field]) -> Checked {
        let key = self.key()?;
        let known = names(fields);
        let possible = texts(&key.expr, &key.ty);
        let has = |list: &[&str], text: &str| list.iter().any(|it| same_ignoring_case(it, text));
        if let Some(possible) = &possible {
            let possible = Vec::from_iter(possible.iter().map(String::as_str));
            let stray = known.iter().find(|name| !has(&possible, name));
            let missing = possible.iter().find(|text| !has(&known, text));
            // With only one of the two, the table is for more keys, or has a default.
            if let Some(missing) = missing.filter(|_| stray.is_some()) {
                let remedy = format!("add it; this table has {}", known.join(", "));
                return Err(Fault::new(
                    key.span,
                    format!("there is no `{missing}` to look up"),
                    remedy,
                ));
            }
        }
        let mut ty = types::nothing();
        for field in fields {
            ty = types::common(&ty, &field.ty, Purpose::Assign).ok_or_else(|| {
                let (name, own, others) = (&field.name, describe(&field.ty), describe(&ty));
                let message = format!("`{name}` is {own}, and the values before it are {others}");
                Fault::new(record.span.clone(), message, "make them all of one kind")
            })?;
        }
        let (start, is_optional) = (record.span.start, record.ty.is_optional());
        let alike = fields
            .iter()
            .map(|field| Field::new(&field.name, ty.clone()));
        let record = self.require(record, &Type::Record(alike.collect()))?;
        let is_sure = possible.is_some_and(|all| all.iter().all(|text| has(&known, text)));
        let ty = optional_if(is_optional || key.ty.is_optional() || !is_sure, ty);
        let known = Vec::from_iter(known.into_iter().map(str::to_owned));
        let list = Value::List(known.iter().map(|name| Value::text(name)).collect());
        let index = Expr::Call(
            Op::IndexOf,
            vec![Expr::Const(list), among(key.expr, &known)],
        );
        self.call(start, Op::Index, vec![record, index], ty)
    }

    /// One of the pack's strings, from after `t[`. It is null if a key that could be any text
    /// names none.
    pub fn phrase_by_key(&mut self, start: usize) -> Checked {
        let key = self.key()?;
        let all = Vec::from_iter(self.scope.strings().keys().cloned());
        let (wanted, is_sure) = match (texts(&key.expr, &key.ty), prefix(&key.expr)) {
            (Some(possible), _) => (possible, !key.ty.is_optional()),
            (None, Some(prefix)) => {
                let matching = all.iter().filter(|name| name.starts_with(prefix));
                let matching = Vec::from_iter(matching.cloned());
                if matching.is_empty() {
                    let message = format!("no string's name starts with `{prefix}`");
                    return Err(Fault::new(key.span, message, "add them to the strings"));
                }
                (matching, false)
            }
            (None, None) => {
                let remedy = "use an enum, or start it with fixed text, as in `t['card-' + name]`";
                return Err(Fault::new(
                    key.span,
                    "this key could name any string",
                    remedy,
                ));
            }
        };
        let mut arguments = vec![key.expr, Expr::Const(Value::Null)];
        for text in wanted {
            let Some(name) = all.iter().find(|name| same_ignoring_case(name, &text)) else {
                let remedy = suggest::remedy(&text, all.iter().map(String::as_str));
                return Err(Fault::new(
                    key.span,
                    format!("unknown string `t.{text}`"),
                    remedy,
                ));
            };
            arguments.extend([constant_text(name), self.phrase(start, name)?.expr]);
        }
        self.call(
            start,
            Op::Form,
            arguments,
            optional_if(!is_sure, Type::Text),
        )
    }

    /// As text, through its closing bracket.
    fn key(&mut self) -> Checked {
        let key = self.expression()?;
        self.cursor.expect("]", "close the key")?;
        match key.ty.required() {
            _ if key.ty.is_textual() => Ok(key),
            Type::Int | Type::Bool => Ok(Term {
                expr: Expr::Call(Op::Neutral, vec![Expr::Call(Op::Print, vec![key.expr])]),
                ty: Type::Text,
                span: key.span,
            }),
            _ => Err(key.is_not("a key", "use text, an enum or a whole number")),
        }
    }
}

/// The fixed text that a sum of texts starts with.
fn prefix(key: &Expr) -> Option<&str> {
    match key {
        Expr::Const(text) => text.as_text().filter(|text| !text.is_empty()),
        Expr::Call(Op::Add, parts) => prefix(parts.first()?),
        _ => None,
    }
}
