//! Decodes and parses one file of a pack, and names what an editor or a paste has done to it.

use std::cell::OnceCell;
use std::rc::Rc;

use fanfare_core::decode;
use fanfare_core::diagnosis::Diagnosis;

use super::{File, name_of};
use crate::files::Files;
use crate::node::{Node, Source, Spot};
use crate::report::Problems;

const LARGEST_TEXT: usize = 1 << 20;

/// The tree of a TOML file, which is parsed when it is first read. So a library costs little more
/// than what is used of it.
#[derive(Clone, Debug, Default)]
pub struct Toml {
    source: Option<Rc<Source>>,
    tree: Rc<OnceCell<Result<Node, (Spot, String)>>>,
}

impl Toml {
    /// `None` for a file that is not TOML.
    pub fn as_ref(&self) -> Option<&Node> {
        let source = self.source.as_ref()?;
        self.tree.get_or_init(|| Node::parse(source)).as_ref().ok()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Node> {
        self.as_ref().into_iter()
    }

    /// Complains if it has been read, and did not parse.
    pub fn report_fault(&self, report: &Problems) {
        if let Some(Err((spot, cause))) = self.tree.get() {
            report.error(spot, cause, remedy(spot, cause));
        }
    }
}

impl From<Node> for Toml {
    fn from(tree: Node) -> Self {
        Self {
            source: Some(tree.spot.source.clone()),
            tree: Rc::new(OnceCell::from(Ok(tree))),
        }
    }
}

/// How a file stands in the pack that is being compiled.
pub struct Standing<'a> {
    pub path: String,
    pub home: &'a str,
    pub is_own: bool,
    /// Whether it is parsed only if it is used.
    pub is_lazy: bool,
}

pub fn open(files: &Files, path: &str, standing: Standing<'_>, report: &Problems) -> File {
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
        path: standing.path,
        home: standing.home.to_owned(),
        shown: if files.label.is_empty() {
            path.to_owned()
        } else {
            format!("{}/{path}", files.label)
        },
        text: text.clone().unwrap_or_default(),
        line_ends: Default::default(),
    });
    let toml = Toml {
        source: (text.is_ok() && extension == "toml").then(|| source.clone()),
        ..Toml::default()
    };
    if let Err(fault) = text {
        report.diagnosed_file(&source, fault, "save it as a small UTF-8 text file");
    }
    if !standing.is_lazy && toml.as_ref().is_none() {
        toml.report_fault(report);
    }
    File {
        source,
        extension,
        bytes,
        toml,
        is_own: standing.is_own,
    }
}

fn remedy(spot: &Spot, cause: &str) -> &'static str {
    let source = &spot.source;
    let start = source.text.floor_char_boundary(spot.span.start);
    let line = source.text.lines().nth(source.line_of(start) - 1);
    let line = line.unwrap_or_default();
    match source.text[start..].chars().next() {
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
    }
}
