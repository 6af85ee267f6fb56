//! A TOML file that is changed in place: each change replaces as few of its bytes as it can.
//!
//! `toml_edit` says where everything is written. Printing its document would gather dotted keys
//! that stand apart, and move a comment in a list to the next element.

mod document;
mod ids;
mod inline;
mod print;
mod raw;
mod statements;
#[cfg(test)]
mod tests;

pub use document::{Document, Snippet};
pub use ids::{Id, Ids};
pub use raw::Raw;
use serde::Serialize;

/// One step on the way from the top of a file to a value.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Segment {
    Index(usize),
    Key(String),
}

pub type Path = Vec<Segment>;

/// A path of keys and indices.
macro_rules! segments {
    ($($step:expr),*) => { Vec::from([$($crate::text::Segment::from($step)),*]) };
}
pub(crate) use segments as path;

pub fn join(path: &[Segment], step: impl Into<Segment>) -> Path {
    [path, &[step.into()]].concat()
}

impl Segment {
    pub fn key(&self) -> Option<&str> {
        match self {
            Self::Key(key) => Some(key),
            Self::Index(_) => None,
        }
    }
}

impl From<&str> for Segment {
    fn from(key: &str) -> Self {
        Self::Key(key.to_owned())
    }
}

impl From<usize> for Segment {
    fn from(index: usize) -> Self {
        Self::Index(index)
    }
}
