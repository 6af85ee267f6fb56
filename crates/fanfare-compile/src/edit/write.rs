//! Writes into a file's text.

use serde_json::Value as Json;
use toml_edit::{DocumentMut, Item, Value};

use super::{Segment, by_hand, find, parse};
use crate::node::Data;

/// The text with a number, flag or string at `path`. The last key is added if it is not there.
pub fn set(text: &str, path: &[Segment], value: &Json) -> Result<String, String> {
    let value = toml_value(value)?;
    match (find(&parse(text)?, path), path.split_last()) {
        // By its span, as printing the document would gather dotted keys that stand apart.
        (Some(old), _) if !matches!(old.data, Data::List(_) | Data::Table(_)) => {
            let mut changed = text.to_owned();
            changed.replace_range(old.spot.span.clone(), &value.to_string());
            Ok(changed)
        }
        (None, Some((Segment::Key(key), table))) => rewrite(text, |document| {
            let table = table.iter().try_fold(document.as_item_mut(), inside);
            table
                .and_then(|table| add(table, key, value))
                .ok_or_else(by_hand)
        }),
        _ => Err(by_hand()),
    }
}

/// The text after a change to its document, with the line ends that it had.
pub(super) fn rewrite(
    text: &str,
    change: impl FnOnce(&mut DocumentMut) -> Result<(), String>,
) -> Result<String, String> {
    // It would count as a comment on the first table, and move or go with that.
    let lines = text.split_inclusive('\n');
    let schema = lines.take_while(|line| line.starts_with("#:") && line.ends_with('\n'));
    let (schema, rest) = text.split_at(schema.map(str::len).sum());
    let mut document = rest.replace("\r\n", "\n").parse().map_err(|_| by_hand())?;
    change(&mut document)?;
    let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    Ok(schema.to_owned() + &document.to_string().replace('\n', line_end))
}

fn inside<'a>(item: &'a mut Item, segment: &Segment) -> Option<&'a mut Item> {
    match segment {
        Segment::Index(index) => item.get_mut(index),
        Segment::Key(key) => item.as_table_like_mut()?.get_mut(key),
    }
}

fn add(table: &mut Item, key: &str, mut value: Value) -> Option<()> {
    // The space before a closing brace belongs to the value that is last.
    let inline = table.as_inline_table_mut();
    if let Some((_, last)) = inline.and_then(|table| table.iter_mut().last()) {
        let suffix = last.decor().suffix().cloned();
        value.decor_mut().set_suffix(suffix.unwrap_or_default());
        last.decor_mut().set_suffix("");
    }
    table.as_table_like_mut()?.insert(key, value.into());
    Some(())
}

fn toml_value(value: &Json) -> Result<Value, String> {
    match (value, value.as_i64(), value.as_f64()) {
        (Json::Bool(flag), ..) => Ok((*flag).into()),
        (Json::String(text), ..) => Ok(text.into()),
        (_, Some(whole), _) => Ok(whole.into()),
        (_, _, Some(number)) => Ok(number.into()),
        _ => Err("a value is a number, a string, true or false".to_owned()),
    }
}
