//! The lines of a file: its headers and its `key = value` pairs, each with the comments above it.

use std::ops::Range;

use toml_edit::{Item, Table};

use super::{Path, Segment, join};

#[derive(Clone, Debug)]
pub struct Statement {
    /// Of the table that it heads, or of its value.
    pub path: Path,
    /// How much of that path its header gives.
    pub depth: usize,
    /// Its whole lines, from the comments that lie directly above it.
    pub lines: Range<usize>,
}

impl Statement {
    pub fn is_header(&self) -> bool {
        self.depth == self.path.len()
    }
}

/// In the order in which they are written.
pub fn statements(text: &str, root: &Table) -> Vec<Statement> {
    let mut all = Vec::new();
    gather(text, root, &[], 0, &mut all);
    all.sort_by_key(|statement| statement.lines.start);
    let mut floor = 0;
    for statement in &mut all {
        let start = with_comments(text, statement.lines.start, floor);
        // A comment that opens the file is about the whole of it.
        if floor > 0 || statement.is_header() {
            statement.lines.start = start;
        }
        floor = statement.lines.end;
    }
    all
}

fn gather(text: &str, table: &Table, path: &[Segment], depth: usize, all: &mut Vec<Statement>) {
    let headed = |table: &Table, path: Path, all: &mut Vec<Statement>| {
        let depth = path.len();
        gather(text, table, &path, depth, all);
        if let Some(span) = table.span().filter(|_| !table.is_implicit()) {
            let lines = line_start(text, span.start)..line_end(text, span.start);
            all.push(Statement { path, depth, lines });
        }
    };
    for (key, item) in table {
        let path = join(path, key);
        match item {
            Item::Value(value) => all.extend(value.span().map(|span| Statement {
                path,
                depth,
                lines: line_start(text, span.start)..line_end(text, span.end),
            })),
            Item::Table(inner) if inner.is_dotted() => gather(text, inner, &path, depth, all),
            Item::Table(inner) => headed(inner, path, all),
            Item::ArrayOfTables(tables) => {
                for (index, inner) in tables.iter().enumerate() {
                    headed(inner, join(&path, index), all);
                }
            }
            Item::None => {}
        }
    }
}

pub fn line_start(text: &str, at: usize) -> usize {
    text[..at].rfind('\n').map_or(0, |end| end + 1)
}

/// Just after the line's break.
pub fn line_end(text: &str, at: usize) -> usize {
    text[at..].find('\n').map_or(text.len(), |end| at + end + 1)
}

/// The start of the comment lines directly above a line. The one that names a schema is the file's.
pub fn with_comments(text: &str, start: usize, floor: usize) -> usize {
    let is_comment = |line: &&str| line.trim_start().starts_with('#') && !line.starts_with("#:");
    let above = text[floor.min(start)..start].split_inclusive('\n').rev();
    start - above.take_while(is_comment).map(str::len).sum::<usize>()
}

/// How many bytes of blank lines the text ends with.
pub fn blank_ending(text: &str) -> usize {
    let lines = text.split_inclusive('\n').rev();
    (lines
        .take_while(|line| line.trim().is_empty())
        .map(str::len))
    .sum()
}
