//! What is wrong with a pack, where, and what to do about it.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use serde::Serialize;

/// Why a pack did not load: every fault that was found. Files that could not be read come first,
/// then the rest in order of file and line.
///
/// ```
/// use fanfare::Files;
///
/// let files = Files::from_iter([("pack.toml", "format = 1"), ("facts/win.toml", "feilds = {}")]);
/// let error = fanfare::compile(files).unwrap_err();
///
/// let problem = &error.problems()[0];
/// assert_eq!((problem.file.as_str(), problem.line), ("facts/win.toml", 1));
/// assert_eq!(problem.remedy, "did you mean `fields`?");
/// ```
#[derive(Clone)]
pub struct PackError {
    pub(crate) problems: Vec<Problem>,
}

/// One fault in a pack.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Problem {
    /// Empty for a fault that lies in no file of the pack, such as a folder that cannot be read.
    pub file: String,
    /// From 1, or 0 for a fault of the whole file.
    pub line: usize,
    /// From 1, in characters.
    pub column: usize,
    /// The cause.
    pub message: String,
    /// What to write or do instead.
    pub remedy: String,
    #[serde(skip)]
    excerpt: Option<(String, Range<usize>)>,
}

impl Problem {
    pub(crate) fn in_file(file: &str, message: String, remedy: String) -> Self {
        Self {
            file: file.to_owned(),
            line: 0,
            column: 0,
            message,
            remedy,
            excerpt: None,
        }
    }

    /// Points the problem at some bytes of its file's text.
    pub(crate) fn at(mut self, text: &str, span: &Range<usize>) -> Self {
        let start = text.floor_char_boundary(span.start);
        let line_start = text[..start].rfind('\n').map_or(0, |newline| newline + 1);
        let line = text[line_start..].lines().next().unwrap_or_default();
        let from = (start - line_start).min(line.len());
        let to =
            line.ceil_char_boundary(span.end.saturating_sub(line_start).clamp(from, line.len()));
        self.line = text[..start].matches('\n').count() + 1;
        self.column = line[..from].chars().count() + 1;
        self.excerpt = Some((line.to_owned(), from..to));
        self
    }
}

impl PackError {
    pub(crate) fn plain(message: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self {
            problems: vec![Problem::in_file("", message.into(), remedy.into())],
        }
    }

    /// Each fault, for tools that show them in place.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let message = match &self.excerpt {
            None if !self.file.is_empty() => format!("{}: {}", self.file, self.message),
            _ => self.message.clone(),
        };
        let mut group = Group::with_title(Level::ERROR.primary_title(message));
        if let Some((line, span)) = &self.excerpt {
            let snippet = Snippet::source(line).path(&self.file).line_start(self.line);
            group = group.element(snippet.annotation(AnnotationKind::Primary.span(span.clone())));
        }
        let group = group.element(Level::HELP.message(&self.remedy));
        out.write_str(&Renderer::plain().render(&[group]))
    }
}

impl fmt::Display for PackError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let problems: Vec<String> = self.problems.iter().map(Problem::to_string).collect();
        out.write_str(&problems.join("\n\n"))
    }
}

/// As `Display`, so that `?` in `main` and `unwrap` in a test show the excerpts too.
impl fmt::Debug for PackError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "\n{self}")
    }
}

impl std::error::Error for PackError {}
