//! From JSON to values, by declared type.

use std::fmt;

use serde_json::Value as Json;

use super::data::NOT_FINITE;
use crate::diagnosis::Diagnosis;
use crate::field::{Field, Type};
use crate::language::{host, marks};
use crate::pack::FactKind;
use crate::suggest;
use crate::value::Value;

/// In characters.
const LONGEST_TEXT: usize = 10_000;
const LONGEST_LIST: usize = 1000;
/// Beyond this, a number written with a fraction or an exponent may have lost digits.
const LARGEST_EXACT: f64 = 9_007_199_254_740_992.0;

/// Reads one field's value. Null is an absent value. An error names the field and the fault.
pub fn read_value(json: &Json, field: &Field) -> Result<Value, Diagnosis> {
    let reader = JsonReader {
        ignore_extra: false,
    };
    reader.field(json, field, &Path::Field(&Path::Root, &field.name))
}

/// Reads a fact's data. For anyone but their owner, private fields are null and go unread.
pub(super) fn read_fields(
    json: &Json,
    kind: &FactKind,
    owned: bool,
) -> Result<Vec<Value>, Diagnosis> {
    let reader = JsonReader {
        ignore_extra: kind.ignore_extra,
    };
    if json.is_object() || json.is_null() {
        reader.record(json, &kind.fields, &Path::Root, owned)
    } else {
        Err("`data` must be an object of fields".into())
    }
}

/// Removes, at any depth, the fields that the type does not declare.
pub(super) fn drop_undeclared(json: &mut Json, ty: &Type) {
    match (json, ty.required()) {
        (Json::Array(items), Type::List(item_type)) => {
            for item in items {
                drop_undeclared(item, item_type);
            }
        }
        (Json::Object(entries), Type::Record(fields)) => entries.retain(|name, value| {
            let field = fields.iter().find(|field| field.name == *name);
            field
                .inspect(|field| drop_undeclared(value, &field.ty))
                .is_some()
        }),
        _ => {}
    }
}

/// The start of a text, short enough for a message.
pub(crate) fn brief(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// What was given, for a message that says what was wanted instead.
pub(crate) fn describe(json: &Json) -> String {
    match json {
        Json::String(text) => format!("the text \"{}\"", brief(text)),
        Json::Array(_) => "a list".to_owned(),
        Json::Object(_) => "an object".to_owned(),
        plain => plain.to_string(),
    }
}

/// An exact whole number, however it was written: `3` and `3.0` are alike.
pub(crate) fn whole_number(json: &Json) -> Option<i128> {
    let written_whole = json.as_i64().map(i128::from);
    written_whole.or(json.as_u64().map(i128::from)).or_else(|| {
        let number = json.as_f64()?;
        (number == libm::trunc(number) && number.abs() <= LARGEST_EXACT).then_some(number as i128)
    })
}

/// A place in a fact, such as `tally[1].votes`.
enum Path<'a> {
    Root,
    Field(&'a Path<'a>, &'a str),
    Item(&'a Path<'a>, usize),
}

impl fmt::Display for Path<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Root => Ok(()),
            Self::Field(Self::Root, name) => out.write_str(&brief(name)),
            Self::Field(parent, name) => write!(out, "{parent}.{}", brief(name)),
            Self::Item(parent, index) => write!(out, "{parent}[{index}]"),
        }
    }
}

#[derive(Clone, Copy)]
struct JsonReader {
    ignore_extra: bool,
}

impl JsonReader {
    fn record(
        self,
        json: &Json,
        fields: &[Field],
        path: &Path<'_>,
        owned: bool,
    ) -> Result<Vec<Value>, Diagnosis> {
        let known = || fields.iter().map(|field| field.name.as_str());
        let mut given = json.as_object().into_iter().flatten();
        if !self.ignore_extra
            && let Some((name, _)) = given.find(|(name, _)| !known().any(|known| known == *name))
        {
            let (place, remedy) = (Path::Field(path, name), suggest::remedy(name, known()));
            return Err(Diagnosis::new(format!("unknown field `{place}`"), remedy));
        }
        let read = |field: &Field| {
            if field.private && !owned {
                return Ok(Value::Null);
            }
            let json = json.get(&field.name).unwrap_or(&Json::Null);
            let value = self.field(json, field, &Path::Field(path, &field.name));
            if field.private && !json.is_null() {
                // Errors reach logs, and the usual ones quote the value or suggest its nearest.
                let (name, wanted) = (&field.name, wanted(&field.ty));
                return value.map_err(|_| {
                    let cause = format!("the private field `{name}` is not valid");
                    Diagnosis::new(cause, format!("give {wanted}, within its limits"))
                });
            }
            value
        };
        fields.iter().map(read).collect()
    }

    fn field(self, json: &Json, field: &Field, path: &Path<'_>) -> Result<Value, Diagnosis> {
        if let (Json::Null, Some(default)) = (json, &field.default) {
            return Ok(default.clone());
        }
        let value = self.value(json, &field.ty, path)?;
        let (size, verb, unit) = match &value {
            Value::List(items) => (Some(items.len() as f64), "have", " items"),
            other => (other.as_number(), "be", ""),
        };
        let Some(size) = size else {
            return Ok(value);
        };
        let range = match (field.min, field.max) {
            (Some(min), Some(max)) if size < min || size > max => format!("from {min} to {max}"),
            (Some(min), None) if size < min => format!("at least {min}"),
            (None, Some(max)) if size > max => format!("at most {max}"),
            _ => return Ok(value),
        };
        Err(format!("`{path}` must {verb} {range}{unit}, not {size}").into())
    }

    fn value(self, json: &Json, ty: &Type, path: &Path<'_>) -> Result<Value, Diagnosis> {
        let value = match (json, ty.required()) {
            (Json::Null, _) if ty.is_optional() => Some(Value::Null),
            (Json::Null, _) => {
                let remedy = format!("give {}", wanted(ty));
                return Err(Diagnosis::new(format!("`{path}` is missing"), remedy));
            }
            (Json::String(name), Type::Int | Type::Number) if NOT_FINITE.contains(&&**name) => {
                return Err(format!("`{path}` must be a finite number, not {name}").into());
            }
            (Json::Bool(truth), Type::Bool) => Some(Value::Bool(*truth)),
            (Json::Number(_), Type::Int) => whole_number(json).map(Value::Int),
            (Json::Number(number), Type::Number) => number.as_f64().map(Value::Number),
            (Json::String(text), Type::Text | Type::Image) => Some(read_text(text, path)?),
            (Json::String(text), Type::Color) => Some(read_text(&host::lower(text), path)?),
            (Json::String(text), Type::Enum(choices)) => Some(read_choice(text, choices, path)?),
            (Json::Array(items), Type::List(item_type)) => Some(self.list(items, item_type, path)?),
            (Json::Object(_), Type::Record(fields)) => {
                Some(Value::Record(self.record(json, fields, path, true)?.into()))
            }
            _ => None,
        };
        value.ok_or_else(|| {
            format!("`{path}` must be {}, not {}", wanted(ty), describe(json)).into()
        })
    }

    fn list(self, items: &[Json], ty: &Type, path: &Path<'_>) -> Result<Value, Diagnosis> {
        let count = items.len();
        if count > LONGEST_LIST {
            return Err(
                format!("`{path}` has {count} items, and the limit is {LONGEST_LIST}").into(),
            );
        }
        let read = |(index, item)| self.value(item, ty, &Path::Item(path, index));
        let values: Result<Vec<_>, _> = items.iter().enumerate().map(read).collect();
        Ok(Value::List(values?.into()))
    }
}

fn read_text(text: &str, path: &Path<'_>) -> Result<Value, Diagnosis> {
    if text.chars().nth(LONGEST_TEXT).is_some() {
        return Err(
            format!("`{path}` is longer than the limit of {LONGEST_TEXT} characters").into(),
        );
    }
    Ok(Value::text(&text.replace(marks::is_reserved, "\u{fffd}")))
}

fn read_choice(text: &str, choices: &[String], path: &Path<'_>) -> Result<Value, Diagnosis> {
    let (names, lower) = (|| choices.iter().map(String::as_str), host::lower(text));
    let exact = names().find(|choice| *choice == text);
    match exact.or_else(|| names().find(|choice| host::lower(choice) == lower)) {
        Some(choice) => Ok(Value::text(choice)),
        None => {
            let (text, remedy) = (brief(text), suggest::remedy(text, names()));
            Err(Diagnosis::new(
                format!("`{path}` cannot be \"{text}\""),
                remedy,
            ))
        }
    }
}

fn wanted(ty: &Type) -> String {
    match ty {
        Type::Bool => "true or false".to_owned(),
        Type::Int => "a whole number of up to 64 bits".to_owned(),
        Type::Number => "a number".to_owned(),
        Type::Text => "text".to_owned(),
        Type::Image => "the name of an image".to_owned(),
        Type::Color => "a colour".to_owned(),
        Type::Enum(choices) => format!("one of {}", choices.join(", ")),
        Type::List(_) => "a list".to_owned(),
        Type::Record(fields) => {
            let names: Vec<&str> = fields.iter().map(|field| field.name.as_str()).collect();
            format!("an object with {}", names.join(", "))
        }
        Type::Optional(inner) => wanted(inner),
    }
}
