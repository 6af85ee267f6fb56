//! Reads and changes the source of moments and parts, for the Studio.
//!
//! A change keeps the comments, the spacing and the line ends of the rest.

mod arrange;
mod beat;
mod describe;
#[cfg(test)]
mod tests;
mod write;

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::Arc;

pub use arrange::{insert_layer, move_layer, remove_layer};
pub use beat::moved_beat;
pub use describe::{Colors, Control, Description, Field, Layer, css, describe};
pub use fanfare_core::decode::encode_like;
use fanfare_core::pack::PackData;
use serde::{Deserialize, Serialize};
pub use write::set;

use crate::Files;
use crate::library::Library;
use crate::node::{Data, Node, Source};
use crate::report::Problems;

/// One step on the way from the top of a file to a value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Segment {
    Index(usize),
    Key(String),
}

/// The file of a moment or a part.
#[derive(Clone, Debug)]
pub struct Body {
    /// The pack that holds it.
    pub pack: String,
    /// Empty unless it is imported.
    pub home: String,
    /// False when it is inherited or imported.
    pub is_own: bool,
    pub bytes: Arc<[u8]>,
    pub text: String,
}

/// Every moment and part of a pack by path, with the inherited ones, and the imported ones that
/// `compiled` uses.
pub fn bodies(files: Files, compiled: &PackData) -> BTreeMap<String, Body> {
    let library = Library::gather(files, &Problems::default()).unwrap_or_default();
    let used = BTreeSet::from_iter(compiled.places.iter().map(|place| &place.file));
    library
        .bodies()
        .filter(|file| {
            file.source.home.is_empty() || file.is_own || used.contains(&file.source.path)
        })
        .map(|file| {
            let body = Body {
                pack: file.source.pack.clone(),
                home: file.source.home.clone(),
                is_own: file.is_own,
                bytes: file.bytes.clone(),
                text: file.source.text.clone(),
            };
            (file.source.path.clone(), body)
        })
        .collect()
}

fn parse(text: &str) -> Result<Node, String> {
    let source = Rc::new(Source {
        pack: String::new(),
        path: String::new(),
        home: String::new(),
        shown: String::new(),
        text: text.to_owned(),
        line_ends: Default::default(),
    });
    Node::parse(&source).map_err(|(_, cause)| format!("this is not TOML: {cause}"))
}

fn by_hand() -> String {
    "this cannot be changed from here: edit the file".to_owned()
}

fn find<'a>(root: &'a Node, path: &[Segment]) -> Option<&'a Node> {
    path.iter()
        .try_fold(root, |node, step| match (step, &node.data) {
            (Segment::Key(key), _) => node.get(key),
            (Segment::Index(index), Data::List(nodes)) => nodes.get(*index),
            (Segment::Index(_), _) => None,
        })
}

impl From<&str> for Segment {
    fn from(key: &str) -> Self {
        Self::Key(key.to_owned())
    }
}
