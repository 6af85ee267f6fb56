//! Writes values as a person would.

use super::{Raw, Segment};

/// A list of tables that would make a line longer than this has a line for each.
pub const WIDTH: usize = 100;

/// The tables of a file, in the order in which they are usually written. Any other is a list of
/// cues, or like one.
const ORDER: [&str; 10] = [
    "params", "fields", "derived", "rule", "result", "timing", "let", "beats", "layer", "",
];

pub fn rank(table: &str) -> usize {
    let position = ORDER.iter().position(|known| *known == table);
    position.unwrap_or(ORDER.len() - usize::from(table != "example"))
}

pub fn inline(value: &Raw) -> String {
    match value {
        Raw::Flag(flag) => flag.to_string(),
        Raw::Whole(whole) => whole.to_string(),
        Raw::Number(number) => {
            // A drag leaves such numbers as 0.30000000000000004.
            let rounded = format!("{number:.13e}").parse().unwrap_or(*number);
            toml_edit::Value::from(rounded).to_string()
        }
        Raw::Text(text) => quoted(text),
        Raw::List(items) => format!("[{}]", Vec::from_iter(items.iter().map(inline)).join(", ")),
        Raw::Table(members) if members.is_empty() => "{}".to_owned(),
        Raw::Table(members) => {
            let members = members.iter().map(|(name, value)| member(name, value));
            format!("{{ {} }}", Vec::from_iter(members).join(", "))
        }
    }
}

pub fn member(name: &str, value: &Raw) -> String {
    format!("{} = {}", key(name), inline(value))
}

/// A value that follows so many columns of its line.
pub fn after(column: usize, value: &Raw) -> String {
    let line = inline(value);
    match column + line.chars().count() > WIDTH && value.each().iter().any(Raw::is_table) {
        true if !value.is_table() => one_a_line(value.each().iter().map(inline)),
        _ => line,
    }
}

pub fn one_a_line(elements: impl Iterator<Item = String>) -> String {
    let lines = elements.map(|element| format!("  {element},\n"));
    format!("[\n{}]", String::from_iter(lines))
}

pub fn key(name: &str) -> String {
    toml_edit::Key::new(name).to_string()
}

pub fn dotted(path: &[Segment]) -> String {
    Vec::from_iter(path.iter().filter_map(Segment::key).map(key)).join(".")
}

pub fn line(path: &[Segment], value: &Raw) -> String {
    let start = format!("{} = ", dotted(path));
    format!("{start}{}\n", after(start.len(), value))
}

/// A table under a header of its own, or each of a list of them.
pub fn section(path: &[Segment], value: &Raw) -> String {
    let (open, close) = if value.is_table() {
        ("[", "]")
    } else {
        ("[[", "]]")
    };
    let tables = value.each().iter().map(|table| {
        let lines =
            (table.members().iter()).map(|(key, value)| line(&[key.as_str().into()], value));
        let lines = String::from_iter(lines);
        format!("{open}{}{close}\n{lines}", dotted(path))
    });
    Vec::from_iter(tables).join("\n")
}

/// On one line, whatever it holds. JSON's escapes are TOML's too, but for the one that it omits.
fn quoted(text: &str) -> String {
    let json = serde_json::Value::from(text).to_string();
    json.replace('\u{7f}', "\\u007f")
}
