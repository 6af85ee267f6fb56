//! Standard output and error. A reader that has gone away is never a fault.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

use anyhow::{Context, Result};
use unicode_width::UnicodeWidthStr;

/// Writes a command's result.
pub fn print(text: &str) -> Result<()> {
    let mut out = io::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(fault) if fault.kind() == ErrorKind::BrokenPipe => Ok(()),
        other => other.context("cannot write to standard output"),
    }
}

/// Tells the user a line that is not part of the result.
pub fn note(line: impl Display) {
    writeln!(io::stderr(), "{line}").ok();
}

pub fn warning(line: impl Display) {
    note(format_args!("warning: {line}"));
}

pub fn error(fault: &anyhow::Error) {
    let text = format!("{fault:#}");
    let text = text.trim_end();
    // A pack's faults come already laid out.
    if text.starts_with("error") {
        note(text);
    } else {
        note(format_args!("error: {text}"));
    }
}

pub fn is_closed_pipe(fault: &anyhow::Error) -> bool {
    let cause = fault.downcast_ref::<io::Error>();
    cause.is_some_and(|cause| cause.kind() == ErrorKind::BrokenPipe)
}

/// Lines of aligned columns. Control characters are escaped, as cells may hold a fact's text.
pub fn table<const COLUMNS: usize>(indent: &str, rows: &[[String; COLUMNS]]) -> String {
    const WIDEST_COLUMN: usize = 40;
    let rows: Vec<_> = (rows.iter())
        .map(|row| row.each_ref().map(|cell| escaped(cell)))
        .collect();
    let widths: [usize; COLUMNS] = std::array::from_fn(|column| {
        let widths = rows.iter().map(|row| row[column].width());
        widths.max().unwrap_or(0).min(WIDEST_COLUMN)
    });
    let mut text = String::new();
    for row in rows {
        let mut line = indent.to_owned();
        for (cell, width) in row.iter().zip(widths).filter(|(_, width)| *width > 0) {
            line += cell;
            line += &" ".repeat(width.saturating_sub(cell.width()) + 2);
        }
        text += line.trim_end();
        text.push('\n');
    }
    text
}

fn escaped(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() {
            plain.extend(character.escape_default());
        } else {
            plain.push(character);
        }
    }
    plain
}

/// A count with its noun, such as `1 moment` or `3 moments`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
