//! How types combine, and how messages name them.

use fanfare_core::expr::same_ignoring_case;
use fanfare_core::field::{Field, Type};

use super::convert::Purpose;

/// The type with no values, which fits anywhere: what is in `[]`, and what `null` would hold.
pub fn nothing() -> Type {
    Type::Enum(Vec::new())
}

pub fn is_nothing(ty: &Type) -> bool {
    matches!(ty.required(), Type::Enum(values) if values.is_empty())
}

pub fn is_numeric(ty: &Type) -> bool {
    matches!(ty.required(), Type::Int | Type::Number) || is_nothing(ty)
}

pub fn list_of(element: Type) -> Type {
    Type::List(Box::new(element))
}

pub fn optional_if(optional: bool, ty: Type) -> Type {
    if optional && !ty.is_optional() {
        Type::Optional(Box::new(ty))
    } else {
        ty
    }
}

pub fn describe(ty: &Type) -> String {
    match ty.required() {
        _ if is_nothing(ty) => "null".to_owned(),
        Type::Bool => "true or false".to_owned(),
        Type::Int => "a whole number".to_owned(),
        Type::Number => "a number".to_owned(),
        Type::Image => "an image".to_owned(),
        Type::Color => "a colour".to_owned(),
        Type::Enum(values) => format!("one of {}", values.join(", ")),
        Type::List(element) if is_nothing(element) => "a list".to_owned(),
        Type::List(element) => format!("a list (each {})", describe(element)),
        Type::Record(fields) => format!("a record of {}", names(fields).join(", ")),
        Type::Text | Type::Optional(_) => "text".to_owned(),
    }
}

pub fn names(fields: &[Field]) -> Vec<&str> {
    fields.iter().map(|field| field.name.as_str()).collect()
}

/// The name of a private field anywhere in a type.
pub fn private_field(ty: &Type) -> Option<&str> {
    match ty.required() {
        Type::List(element) => private_field(element),
        Type::Record(fields) => fields.iter().find_map(|field| {
            let own = field.private.then_some(field.name.as_str());
            own.or_else(|| private_field(&field.ty))
        }),
        _ => None,
    }
}

pub const DEEPEST: usize = 16;

/// Whether a type is small and shallow enough to copy freely and to save in a bundle.
pub fn is_modest(ty: &Type) -> bool {
    const MOST_PARTS: usize = 4096;
    fn parts(ty: &Type, depth: usize) -> usize {
        1 + match ty.required() {
            _ if depth > DEEPEST => MOST_PARTS,
            Type::List(element) => parts(element, depth + 1),
            Type::Record(fields) => fields.iter().map(|field| parts(&field.ty, depth + 1)).sum(),
            _ => 0,
        }
    }
    parts(ty, 0) <= MOST_PARTS
}

/// The type that holds the values of both, if there is one.
pub fn common(a: &Type, b: &Type, purpose: Purpose) -> Option<Type> {
    let required = match (a.required(), b.required()) {
        (a, b) if a == b || is_nothing(b) => a.clone(),
        (a, b) if is_nothing(a) => b.clone(),
        (a, b) if is_numeric(a) && is_numeric(b) => Type::Number,
        (Type::Enum(a), Type::Enum(b)) => {
            let is_new = |value: &&String| !a.iter().any(|known| same_ignoring_case(known, value));
            Type::Enum(a.iter().chain(b.iter().filter(is_new)).cloned().collect())
        }
        (listed @ Type::Enum(_), Type::Text) | (Type::Text, listed @ Type::Enum(_))
            if purpose == Purpose::Compare =>
        {
            listed.clone()
        }
        (Type::Color, Type::Image) | (Type::Image, Type::Color) => return None,
        (named @ (Type::Color | Type::Image), other)
        | (other, named @ (Type::Color | Type::Image))
            if other.is_textual() =>
        {
            named.clone()
        }
        (a, b) if a.is_textual() && b.is_textual() => Type::Text,
        (Type::List(a), Type::List(b)) => list_of(common(a, b, purpose)?),
        (Type::Record(a), Type::Record(b)) => Type::Record(common_fields(a, b, purpose)?),
        _ => return None,
    };
    Some(optional_if(a.is_optional() || b.is_optional(), required))
}

/// A field that only one side has becomes optional, except in a comparison, where it is a slip.
fn common_fields(a: &[Field], b: &[Field], purpose: Purpose) -> Option<Vec<Field>> {
    let mut fields = Vec::new();
    let (in_a, in_b) = (names(a), names(b));
    let only_in_b = b
        .iter()
        .filter(|field| !in_a.contains(&field.name.as_str()));
    for (index, field) in a.iter().chain(only_in_b).enumerate() {
        let twin = in_b.iter().position(|name| *name == field.name);
        let (ty, private) = match twin.filter(|_| index < a.len()).map(|at| &b[at]) {
            Some(twin) => (common(&field.ty, &twin.ty, purpose)?, twin.private),
            None if purpose == Purpose::Compare && !field.ty.is_optional() => return None,
            None => (optional_if(true, field.ty.clone()), false),
        };
        fields.push(Field {
            private: private || field.private,
            ..Field::new(&field.name, ty)
        });
    }
    Some(fields)
}
