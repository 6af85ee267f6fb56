//! Decodes and parses one file of a pack, and names what an editor or a paste has done to it.

use std::rc::Rc;

use fanfare_core::decode;
use fanfare_core::diagnosis::Diagnosis;

use super::{File, name_of};
use crate::files::Files;
use crate::node::{Node, Source};
use crate::report::Problems;

const LARGEST_TEXT: usize = 1 << 20;

pub fn open(files: &Files, path: &str, is_own: bool, report: &Problems) -> File {
    let found = files.contents.get(path);
    let bytes = found.cloned().unwrap_or_default();
    let extension = path.rsplit('.').next().unwrap_or_default().to_lowercase();
    let text = match extension.as_str() {
        _ if found.is_none() => Err("a pack needs this file".into()),
        "toml" | "license" if bytes.len() > LARGEST_TEXT => Err(Diagnosis::from(format!(
            "it is larger than the limit of {} MB",
            LARGEST_TEXT >> 20
        ))),
        "toml" | "license" => decode::text(&bytes),
        _ => Ok(String::new()),
    };
    let source = Rc::new(Source {
        pack: name_of(files),
        path: path.to_owned(),
        shown: if files.label.is_empty() {
            path.to_owned()
        } else {
            format!("{}/{path}", files.label)
        },
        text: text.clone().unwrap_or_default(),
        line_ends: Default::default(),
    });
    let toml = match text {
        Err(fault) => {
            report.diagnosed_file(&source, fault, "save it as a small UTF-8 text file");
            None
        }
        Ok(_) if extension == "toml" => parse(&source, report),
        Ok(_) => None,
    };
    File {
        source,
        extension,
        bytes,
        toml,
        is_own,
    }
}

fn parse(source: &Rc<Source>, report: &Problems) -> Option<Node> {
    let (spot, cause) = match Node::parse(source) {
        Ok(node) => return Some(node),
        Err(fault) => fault,
    };
    let start = source.text.floor_char_boundary(spot.span.start);
    let line = source.text.lines().nth(source.line_of(start) - 1);
    let line = line.unwrap_or_default();
    let remedy = match source.text[start..].chars().next() {
        Some('“' | '”' | '‘' | '’') => {
            "use straight quotes: a word processor has curled these"
        }
        _ if source.text.contains('\r') && !source.text.contains('\n') => {
            "its lines end in CR alone: save it with LF or CRLF line endings"
        }
        _ if source.text.trim_start().starts_with("```") => {
            "remove the ``` lines that came with it when it was pasted"
        }
        _ if line.contains(['\u{a0}', '\u{3000}']) => {
            "this line has a no-break or wide space: retype its spaces"
        }
        _ if cause.contains("duplicate") => {
            "give each key once in a table; a new layer starts with [[layer]]"
        }
        _ if cause.contains("the limit") => "split it up, or flatten it",
        _ if cause.contains("escape") => "write a backslash as \\\\, or use 'single quotes'",
        _ => "this is not TOML: text, times and expressions go in quotes, as in at = \"300ms\"",
    };
    report.error(&spot, cause, remedy);
    None
}
