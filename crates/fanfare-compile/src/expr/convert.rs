//! Converts an expression from one type to another.

use fanfare_core::expr::{Expr, FUEL, Op, same_ignoring_case};
use fanfare_core::field::{Field, Type};
use fanfare_core::suggest;
use fanfare_core::value::Value;

use super::Typed;
use super::possible::{among, annotated, texts};
use super::types::{describe, is_nothing, names};

/// A cause and a remedy.
type Refusal = (String, String);

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Assign,
    /// Text that is compared with an enum may be anything, unless it is written out.
    Compare,
}

/// Converts to `wanted`, or gives the cause and the remedy. Records match by field name, with
/// defaults filled in, and an enum's value is checked where it is known.
pub fn convert(value: Typed, wanted: &Type) -> Result<Typed, (String, String)> {
    let mut conversion = Conversion::new(Purpose::Assign);
    let expr = conversion.apply(value.expr, &value.ty, wanted)?;
    let exposed = conversion.exposed.map(|field| vec![field]);
    Ok(Typed {
        expr,
        ty: wanted.clone(),
        private: value.private.or(exposed),
    })
}

pub struct Conversion {
    purpose: Purpose,
    /// A private field that was copied to one that is not.
    pub exposed: Option<String>,
    fuel: usize,
}

impl Conversion {
    pub fn new(purpose: Purpose) -> Self {
        Self {
            purpose,
            exposed: None,
            fuel: FUEL,
        }
    }

    pub fn apply(&mut self, expr: Expr, from: &Type, to: &Type) -> Result<Expr, Refusal> {
        let (from, to) = (from.required(), to.required());
        if from == to || is_nothing(from) {
            return Ok(expr);
        }
        let converted = match (from, to) {
            (Type::Int, Type::Number) => return Ok(expr),
            (Type::Number, Type::Int) => whole(&expr).ok_or_else(|| mismatch(from, to))?,
            (Type::Color, Type::Image) | (Type::Image, Type::Color) => {
                return Err(mismatch(from, to));
            }
            (_, Type::Enum(values)) if from.is_textual() => self.listed(expr, from, values)?,
            (Type::Text, Type::Color | Type::Image) if prints(&expr) => {
                Expr::Call(Op::Neutral, vec![expr])
            }
            _ if from.is_textual() && to.is_textual() => annotated(expr, from),
            (Type::List(from), Type::List(to)) => self.list(expr, from, to)?,
            (Type::Record(from), Type::Record(to)) => self.record(expr, from, to)?,
            _ => return Err(mismatch(from, to)),
        };
        Ok(converted
            .constant(&mut self.fuel)
            .map_or(converted, Expr::Const))
    }

    fn listed(&self, expr: Expr, from: &Type, values: &[String]) -> Result<Expr, Refusal> {
        let comparing = self.purpose == Purpose::Compare;
        let is_checked = !comparing || matches!(expr, Expr::Const(_));
        let given = texts(&expr, from).filter(|_| is_checked);
        for text in given.unwrap_or_default() {
            if !values.iter().any(|value| same_ignoring_case(value, &text)) {
                return Err((
                    format!("`{text}` is not one of {}", values.join(", ")),
                    suggest::remedy(&text, values.iter().map(String::as_str)),
                ));
            }
        }
        if !comparing {
            return Ok(among(expr, values));
        }
        // Other text must stay itself: as null it would equal an absent enum.
        let spelt = Expr::Call(
            Op::Else,
            vec![among(Expr::Local(0), values), Expr::Local(0)],
        );
        Ok(Expr::Call(Op::With, vec![expr, spelt]))
    }

    fn list(&mut self, expr: Expr, from: &Type, to: &Type) -> Result<Expr, Refusal> {
        if let Some(items) = written_parts(&expr) {
            let items = items.into_iter().map(|item| self.apply(item, from, to));
            return Ok(Expr::List(items.collect::<Result<_, _>>()?));
        }
        Ok(match self.apply(Expr::Local(0), from, to)? {
            Expr::Local(0) => expr,
            each => {
                let mapped = Expr::Call(Op::Map, vec![Expr::Local(0), each]);
                Expr::Call(Op::With, vec![expr, mapped])
            }
        })
    }

    fn record(&mut self, expr: Expr, from: &[Field], to: &[Field]) -> Result<Expr, Refusal> {
        let written = written_parts(&expr).filter(|parts| parts.len() == from.len());
        // A computed record may have more than is wanted. In a written one, that is a slip.
        let known = names(to);
        let extra = names(from).into_iter().find(|name| !known.contains(name));
        if let Some(extra) = extra.filter(|_| written.is_some()) {
            return Err((
                format!("unknown field `{extra}`"),
                suggest::remedy(extra, known),
            ));
        }
        let mut fields = Vec::new();
        for wanted in to {
            let Some(index) = from.iter().position(|field| field.name == wanted.name) else {
                fields.push(absent(wanted)?);
                continue;
            };
            let given = match &written {
                Some(parts) => parts[index].clone(),
                None => field_of(Expr::Local(0), index),
            };
            fields.push(self.field(given, &from[index], wanted)?);
        }
        Ok(match written {
            Some(_) => Expr::Record(fields),
            None => Expr::Call(Op::With, vec![expr, Expr::Record(fields)]),
        })
    }

    fn field(&mut self, expr: Expr, from: &Field, to: &Field) -> Result<Expr, Refusal> {
        if from.private && !to.private {
            self.exposed.get_or_insert_with(|| from.name.clone());
        }
        let expr = (self.apply(expr, &from.ty, &to.ty))
            .map_err(|(cause, remedy)| (format!("in `{}`: {cause}", to.name), remedy))?;
        Ok(match &to.default {
            Some(default) if from.ty.is_optional() => {
                Expr::Call(Op::Else, vec![expr, Expr::Const(default.clone())])
            }
            _ => expr,
        })
    }
}

pub fn field_of(record: Expr, index: usize) -> Expr {
    let index = Expr::Const(Value::Int(index as i128));
    Expr::Call(Op::Index, vec![record, index])
}

/// What stands in for a field that was not given.
fn absent(field: &Field) -> Result<Expr, Refusal> {
    match &field.default {
        Some(default) => Ok(Expr::Const(default.clone())),
        None if field.ty.is_optional() => Ok(Expr::Const(Value::Null)),
        None => Err((
            format!("the field `{}` is missing", field.name),
            format!("give it as {}", describe(&field.ty)),
        )),
    }
}

/// The elements or fields of a list or record that is written out.
fn written_parts(expr: &Expr) -> Option<Vec<Expr>> {
    match expr {
        Expr::List(parts) | Expr::Record(parts) => Some(parts.clone()),
        Expr::Const(Value::List(parts) | Value::Record(parts)) => {
            Some(parts.iter().cloned().map(Expr::Const).collect())
        }
        _ => None,
    }
}

/// A constant as a whole number, if it is one.
fn whole(expr: &Expr) -> Option<Expr> {
    match expr {
        Expr::Const(Value::Number(number)) if number.fract() != 0.0 => None,
        Expr::Const(_) => Some(Expr::Call(Op::Round, vec![expr.clone()])),
        _ => None,
    }
}

/// Whether an expression may print a number.
fn prints(expr: &Expr) -> bool {
    matches!(
        expr,
        Expr::Call(Op::Print | Op::Join | Op::Fixed | Op::Short, _)
    ) || expr.children().iter().any(prints)
}

fn mismatch(from: &Type, to: &Type) -> Refusal {
    let remedy = match (from, to) {
        (Type::Number, Type::Int) => "use `round`, `floor` or `ceil`".to_owned(),
        (_, Type::Bool) => "compare it with something, or test it with `has(…)`".to_owned(),
        (Type::Bool, Type::Int | Type::Number) => "write `condition ? 1 : 0`".to_owned(),
        (Type::List(_), Type::Int | Type::Number) => "use `size(…)`, or an index".to_owned(),
        (Type::Int | Type::Number | Type::Bool, Type::Text) => "use `string(…)`".to_owned(),
        (Type::List(_), Type::Text) => "use `.join(', ')`".to_owned(),
        (_, Type::List(_)) => "write a list, as in `[a, b]`".to_owned(),
        _ => format!("give {}", describe(to)),
    };
    let (from, to) = (describe(from), describe(to));
    (format!("expected {to}, but this is {from}"), remedy)
}
