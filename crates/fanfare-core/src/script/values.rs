//! Finds a script's JSON values: one a line, indented over several, or all in one array.

use serde_json::{Deserializer, Value as Json};

use crate::diagnosis::Diagnosis;

/// Yields each value, or the fault that stands in its place, with its line number.
pub(super) struct Values<'a> {
    /// Its lines end in LF.
    text: &'a str,
    position: usize,
    line: usize,
    is_in_array: bool,
}

impl<'a> Values<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut values = Self {
            text,
            position: 0,
            line: 1,
            is_in_array: false,
        };
        values.skip_gap();
        values.is_in_array = values.rest().starts_with('[');
        values.advance(usize::from(values.is_in_array));
        values
    }

    fn rest(&self) -> &'a str {
        &self.text[self.position..]
    }

    fn advance(&mut self, bytes: usize) {
        self.line += self.rest()[..bytes].matches('\n').count();
        self.position += bytes;
    }

    fn skip_gap(&mut self) {
        // Files that were joined keep a byte-order mark at the start of each.
        let is_gap = |letter: char| letter.is_whitespace() || matches!(letter, ',' | '\u{feff}');
        let rest = self.rest();
        self.advance(rest.len() - rest.trim_start_matches(is_gap).len());
    }

    /// Passes over a value that is not JSON, and says why it is not.
    fn skip_broken(&mut self) -> (usize, Diagnosis) {
        let line_start = self.text[..self.position]
            .rfind('\n')
            .map_or(0, |end| end + 1);
        let indent = |line: &str| line.len() - line.trim_start().len();
        let own_indent = indent(&self.text[line_start..]);
        let goes_on = |line: &&str| {
            let is_value = self.rest().starts_with('{');
            is_value && (indent(line) > own_indent || line.trim_start().starts_with(['"', '}']))
        };
        let mut lines = self.rest().split_inclusive('\n');
        let length = lines.next().map_or(0, str::len)
            + lines.take_while(goes_on).map(str::len).sum::<usize>();
        let source = self.rest()[..length].trim_end();
        let (line, fault) = explain(source, self.position - line_start);
        let line = self.line + line;
        self.advance(length);
        // The array's end may have been passed over too.
        self.is_in_array &= !self.rest().trim().is_empty();
        (line, fault)
    }
}

/// The fault of a value that starts `offset` bytes into its line, and how many lines down it lies.
fn explain(source: &str, offset: usize) -> (usize, Diagnosis) {
    if source.starts_with('`') {
        return (
            0,
            Diagnosis::new("this came with a paste", "remove the ``` lines"),
        );
    }
    let Err(error) = serde_json::from_str::<Json>(source) else {
        return (0, "this is not JSON".into());
    };
    let down = error.line().saturating_sub(1);
    let line = source.lines().nth(down).unwrap_or_default();
    let there = &line[line.floor_char_boundary(error.column().saturating_sub(1))..];
    if there.starts_with(['#', '/']) {
        return (
            down,
            Diagnosis::new("JSON has no comments", "remove this one"),
        );
    }
    let remedy = if there.starts_with(['“', '”', '‘', '’', '\'']) {
        "use straight double quotes"
    } else if there.starts_with(['\u{a0}', '\u{3000}']) {
        "this is a no-break or wide space, so retype it"
    } else if there.starts_with("NaN") || there.starts_with("Infinity") {
        "a number must be finite"
    } else {
        "write each input as one whole JSON object"
    };
    let message = error.to_string();
    let cause = message.split(" at line ").next().unwrap_or_default();
    let column = error.column() + if down == 0 { offset } else { 0 };
    (
        down,
        Diagnosis::new(format!("{cause} at column {column}"), remedy),
    )
}

impl Iterator for Values<'_> {
    type Item = (usize, Result<Json, Diagnosis>);

    fn next(&mut self) -> Option<Self::Item> {
        self.skip_gap();
        if self.is_in_array && self.rest().starts_with(']') {
            self.is_in_array = false;
            self.advance(1);
            self.skip_gap();
        }
        let line = self.line;
        let mut stream = Deserializer::from_str(self.rest()).into_iter();
        match stream.next() {
            Some(Ok(json)) => {
                self.advance(stream.byte_offset());
                Some((line, Ok(json)))
            }
            Some(Err(_)) => {
                let (line, fault) = self.skip_broken();
                Some((line, Err(fault)))
            }
            None if std::mem::take(&mut self.is_in_array) => {
                let fault = Diagnosis::new("the array is cut off", "end it with `]`");
                Some((line, Err(fault)))
            }
            None => None,
        }
    }
}
