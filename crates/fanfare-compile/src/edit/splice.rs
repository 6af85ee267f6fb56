//! Writes one value into a file's text.

use std::ops::Range;

use serde_json::Value as Json;

use super::{Step, find, parse};
use crate::node::{Data, Node};

/// The text with a number, flag or string at `path`. The last key is added if it is not there.
pub fn set(text: &str, path: &[Step], value: &Json) -> Result<String, String> {
    let root = parse(text)?;
    let written = written(value)?;
    let by_hand = || "this value cannot be changed from here: edit the file".to_owned();
    let (span, replacement) = match (find(&root, path), path.split_last()) {
        (Some(node), _) if !matches!(node.data, Data::List(_) | Data::Table(_)) => {
            (node.spot.span.clone(), written)
        }
        (None, Some((Step::Key(key), parent))) => {
            let table = find(&root, parent).filter(|node| node.is_table());
            let entry = format!("{} = {written}", toml_edit::Key::new(key));
            addition(text, table.ok_or_else(by_hand)?, &entry)
        }
        _ => return Err(by_hand()),
    };
    let mut changed = text.to_owned();
    changed.replace_range(span, &replacement);
    // A table of dotted keys has no one place to add to, so see that the value landed.
    let root = parse(&changed).map_err(|_| by_hand())?;
    find(&root, path).ok_or_else(by_hand)?;
    Ok(changed)
}

fn written(value: &Json) -> Result<String, String> {
    let value: toml_edit::Value = match (value, value.as_i64(), value.as_f64()) {
        (Json::Bool(flag), ..) => (*flag).into(),
        (Json::String(text), ..) => text.into(),
        (_, Some(whole), _) => whole.into(),
        (_, _, Some(number)) => number.into(),
        _ => return Err("a value is a number, a string, true or false".to_owned()),
    };
    Ok(value.to_string())
}

/// Where a new entry goes, after the table's last, and how it is written there.
fn addition(text: &str, table: &Node, entry: &str) -> (Range<usize>, String) {
    let span = &table.spot.span;
    // A table under a header of its own starts before its key.
    let last_value = (table.members().iter())
        .filter(|member| member.key_spot.span.start < member.value.spot.span.start)
        .map(|member| member.value.spot.span.end)
        .max();
    let (at, addition) = match (text[span.start..].starts_with('{'), last_value) {
        (true, Some(end)) => (end, format!(", {entry}")),
        (true, None) => (span.start + 1, format!(" {entry} ")),
        (false, end) => {
            let end = end.unwrap_or(span.start);
            let rest_of_line = text[end..].lines().next().unwrap_or_default();
            let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
            (end + rest_of_line.len(), format!("{line_end}{entry}"))
        }
    };
    (at..at, addition)
}
