//! Changes to a list or a table that is written between brackets.

use std::ops::Range;

use toml_edit::{Item, Value};

use super::print;
use super::statements::{line_end, line_start, with_comments};

/// The bytes to replace, and what with.
pub type Splice = (Range<usize>, String);

pub struct Brackets<'a> {
    text: &'a str,
    span: Range<usize>,
    is_table: bool,
    /// Each element, or each member from its key on.
    entries: Vec<Range<usize>>,
}

impl<'a> Brackets<'a> {
    pub fn of(text: &'a str, item: &Item) -> Option<Self> {
        let entries = match item.as_value()? {
            Value::Array(items) => items.iter().map(Value::span).collect::<Option<_>>(),
            Value::InlineTable(table) => {
                let member = |(key, value): (&str, &Value)| {
                    Some(table.key(key)?.span()?.start..value.span()?.end)
                };
                table.iter().map(member).collect()
            }
            _ => None,
        };
        Some(Self {
            text,
            span: item.span()?,
            is_table: item.is_inline_table(),
            entries: entries?,
        })
    }

    pub fn entry(&self, index: usize) -> &'a str {
        &self.text[self.entries[index].clone()]
    }

    /// The lines of an entry that shares them with no other, with its comments.
    pub fn lines(&self, index: usize) -> Option<Range<usize>> {
        let entry = self.entries.get(index)?;
        let (start, end) = (
            line_start(self.text, entry.start),
            line_end(self.text, entry.end),
        );
        let rest = self.text[entry.end..end].trim_start();
        let rest = rest.strip_prefix(',').unwrap_or(rest).trim_start();
        let is_alone = self.text[start..entry.start].trim().is_empty()
            && (rest.is_empty() || rest.starts_with('#'));
        let before = index.checked_sub(1).map(|it| self.entries[it].end);
        let floor = line_end(self.text, before.unwrap_or(self.span.start));
        is_alone.then(|| with_comments(self.text, start, floor)..end)
    }

    /// An entry's lines, as they would stand anywhere in such a list.
    pub fn lines_with_comma(&self, index: usize) -> Option<String> {
        let (lines, end) = (self.lines(index)?, self.entries[index].end);
        let comma = if self.comma_after(index).is_some() {
            ""
        } else {
            ","
        };
        let (entry, rest) = (&self.text[lines.start..end], &self.text[end..lines.end]);
        Some(format!("{entry}{comma}{rest}"))
    }

    /// `lines` stands for the entry where each has its own. The splices are in the text's order.
    pub fn insert(&self, index: usize, entry: &str, lines: Option<&str>) -> Vec<Splice> {
        let at = |place: usize, text: String| (place..place, text);
        let Some(last) = self.entries.len().checked_sub(1) else {
            let pad = if self.is_table { " " } else { "" };
            let inside = self.span.start + 1..self.span.end - 1;
            return match self.text[inside.clone()].trim().is_empty() {
                true => vec![(inside, format!("{pad}{entry}{pad}"))],
                false => vec![at(inside.end, format!("  {entry},\n"))],
            };
        };
        let neighbour = index.min(last);
        let Range { start, end } = self.entries[neighbour];
        if let Some(beside) = self.lines(neighbour) {
            let indent = &self.text[line_start(self.text, start)..start];
            let lines = lines.map_or_else(|| format!("{indent}{entry},\n"), str::to_owned);
            return match (index > last, self.comma_after(last)) {
                (false, _) => vec![at(beside.start, lines)],
                (true, Some(comma)) => vec![at(beside.end.max(line_end(self.text, comma)), lines)],
                (true, None) => vec![at(end, ",".to_owned()), at(beside.end, lines)],
            };
        }
        if self.would_overflow(entry) {
            let mut entries = Vec::from_iter((0..=last).map(|it| self.entry(it).to_owned()));
            entries.insert(index, entry.to_owned());
            return vec![(self.span.clone(), print::one_a_line(entries.into_iter()))];
        }
        vec![match index > last {
            true => at(end, format!(", {entry}")),
            false => at(start, format!("{entry}, ")),
        }]
    }

    /// The splices are in the text's order.
    pub fn remove(&self, index: usize) -> Vec<Splice> {
        let gone = |span: Range<usize>| (span, String::new());
        let Range { start, end } = self.entries[index];
        let comma = self.comma_after(index);
        if self.entries.len() == 1 {
            let empty = if self.is_table { "{}" } else { "[]" };
            return vec![(self.span.clone(), empty.to_owned())];
        }
        if let Some(lines) = self.lines(index) {
            let far_comma = comma.filter(|comma| *comma >= lines.end);
            let spans = [Some(lines), far_comma.map(|comma| comma..comma + 1)];
            return spans.into_iter().flatten().map(gone).collect();
        }
        let before = index.checked_sub(1).map(|it| self.entries[it].end);
        let before = before.filter(|before| !self.text[*before..start].contains('\n'));
        match (before, comma) {
            (Some(before), _) => vec![gone(before..end)],
            (None, Some(comma)) => {
                let rest = &self.text[comma + 1..];
                let spaces = rest.len() - rest.trim_start_matches(' ').len();
                vec![gone(start..end), gone(comma..comma + 1 + spaces)]
            }
            (None, None) => vec![gone(start..end)],
        }
    }

    fn comma_after(&self, index: usize) -> Option<usize> {
        let next = self.entries.get(index + 1);
        let gap = self.entries[index].end..next.map_or(self.span.end, |next| next.start);
        let mut at = gap.start;
        for line in self.text[gap].split_inclusive('\n') {
            match line.find([',', '#']) {
                Some(found) if line[found..].starts_with(',') => return Some(at + found),
                _ => at += line.len(),
            }
        }
        None
    }

    /// Whether it is a list of tables that is a key's whole value, on a line with no room for more.
    fn would_overflow(&self, entry: &str) -> bool {
        let line = &self.text[line_start(self.text, self.span.start)..self.span.end];
        let before = &line[..line.len() - self.span.len()];
        let is_whole_value = before.contains('=') && !before.contains(['{', '[']);
        let has_tables = line.contains('{') || entry.starts_with('{');
        let is_too_long = line.chars().count() + entry.chars().count() + 2 > print::WIDTH;
        !self.is_table && is_whole_value && has_tables && is_too_long && !line.contains('\n')
    }
}
