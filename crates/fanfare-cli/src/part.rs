//! A part that is played on its own, and the values of its parameters as people type them.

use anyhow::{Result, anyhow};
use fanfare::Pack;
use fanfare_core::field::Type;
use fanfare_core::preview;
use serde_json::{Map, Value};

use crate::commands::render::values;

pub fn parameter(text: &str) -> Result<(String, String), String> {
    let (name, value) = text
        .split_once('=')
        .ok_or("write the parameter's name and its value, as color=gold")?;
    Ok((name.trim().to_owned(), value.to_owned()))
}

/// The pack with an example of the part, whose name `preview::name_of` gives.
pub fn with_example(pack: &Pack, name: &str, given: &[(String, String)]) -> Result<Pack> {
    let part = preview::find(pack, name)?;
    let mut values = Map::new();
    for (key, text) in given {
        let ty = &preview::param(part, key)?.ty;
        let value = match part.times.contains(key) {
            true => (values::time(text).map_err(|remedy| anyhow!("`{key}`: {remedy}"))?).into(),
            false => value(text, ty),
        };
        values.insert(key.clone(), value);
    }
    Ok(preview::with_part(pack, name, values)?)
}

/// Text as it stands, and anything else as JSON. A list needs only its commas.
fn value(text: &str, ty: &Type) -> Value {
    match ty.required() {
        _ if ty.is_textual() => text.into(),
        Type::List(element) if !text.trim_start().starts_with('[') => {
            let items = text.split(',').map(str::trim).filter(|it| !it.is_empty());
            items.map(|item| value(item, element)).collect()
        }
        _ => serde_json::from_str(text).unwrap_or_else(|_| text.into()),
    }
}
