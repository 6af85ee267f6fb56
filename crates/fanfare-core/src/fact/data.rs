//! From a game's own type to JSON.

use serde::Serialize;
use serde_json::Value as Json;
use serde_value::Value as Any;

/// How JavaScript spells the numbers that JSON lacks. No field of a number accepts text.
pub(super) const NOT_FINITE: [&str; 3] = ["NaN", "Infinity", "-Infinity"];

/// As `serde_json::to_value`, but a number that is not finite becomes its name. It would otherwise
/// be null, and so take its field's default.
pub(super) fn to_json(data: &(impl Serialize + ?Sized)) -> serde_json::Result<Json> {
    let json = serde_json::to_value(data)?;
    if !has_null(&json) {
        return Ok(json);
    }
    let Ok(mut any) = serde_value::to_value(data) else {
        return Ok(json);
    };
    if name_odd_numbers(&mut any) {
        serde_json::to_value(any)
    } else {
        Ok(json)
    }
}

fn has_null(json: &Json) -> bool {
    match json {
        Json::Array(items) => items.iter().any(has_null),
        Json::Object(fields) => fields.values().any(has_null),
        other => other.is_null(),
    }
}

/// Whether there were any.
fn name_odd_numbers(any: &mut Any) -> bool {
    let in_all = |found, inner| name_odd_numbers(inner) | found;
    let number = match any {
        Any::F32(number) => f64::from(*number),
        Any::F64(number) => *number,
        Any::Option(Some(inner)) | Any::Newtype(inner) => return name_odd_numbers(inner),
        Any::Seq(items) => return items.iter_mut().fold(false, in_all),
        Any::Map(fields) => return fields.values_mut().fold(false, in_all),
        _ => return false,
    };
    let name = odd_name(number);
    name.map(|name| *any = Any::String(name.to_owned()))
        .is_some()
}

/// A number for a fact's data. One that is not finite becomes its name, for the fact to be rejected.
pub fn number_to_json(number: f64) -> Json {
    odd_name(number).map_or(number.into(), Json::from)
}

fn odd_name(number: f64) -> Option<&'static str> {
    let [nan, above, below] = NOT_FINITE;
    match number {
        f64::INFINITY => Some(above),
        f64::NEG_INFINITY => Some(below),
        _ => number.is_nan().then_some(nan),
    }
}
