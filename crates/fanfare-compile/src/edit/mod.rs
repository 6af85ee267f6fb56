//! What an editor needs of the compiler: a pack's files, their layers, and a quick way to compile
//! a change to one of them.

mod swap;

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use fanfare_core::pack::catalogue::Part;
pub use swap::{Swap, swap};

use crate::context::Context;
use crate::grammar::{Holds, Named, Section};
use crate::library::Library;
use crate::node::{Node, Source};
use crate::report::Problems;
use crate::tree::{self, LayerTree};
use crate::{Files, catalogue, manifest};

/// A file that a pack has, inherits or imports.
#[derive(Clone, Debug)]
pub struct PackFile {
    /// The pack that holds it.
    pub pack: String,
    /// Empty unless it is imported.
    pub home: String,
    /// False when it is inherited or imported.
    pub is_own: bool,
    pub bytes: Arc<[u8]>,
}

/// A layer of a moment or a part.
pub struct LayerSummary {
    /// Its `id`, or else one made from its kind and its parent. Its place in the pack has the same.
    pub identity: String,
    /// Its `id`, or else what it shows, or else its kind.
    pub name: String,
    pub kind: &'static str,
    /// By its position in the file.
    pub parent: Option<usize>,
}

/// Every file that counts, by the path at which the pack has it or would put its own copy.
pub fn pack_files(files: &Files) -> BTreeMap<String, PackFile> {
    let library = Library::gather(files.clone(), &Problems::default()).unwrap_or_default();
    let shelves = [
        &library.facts,
        &library.sounds,
        &library.images,
        &library.fonts,
        &library.examples,
    ];
    let shelved = shelves.into_iter().flat_map(BTreeMap::values);
    let strings = library.strings.iter().map(|(_, file)| file);
    let others = library.bodies().chain(shelved).chain(strings).map(|file| {
        let found = PackFile {
            pack: file.source.pack.clone(),
            home: file.source.home.clone(),
            is_own: file.is_own,
            bytes: file.bytes.clone(),
        };
        (file.source.path.clone(), found)
    });
    let mut all: BTreeMap<_, _> = others.collect();
    for (path, bytes) in &files.contents {
        all.entry(path.clone()).or_insert_with(|| PackFile {
            pack: library.name.clone(),
            home: String::new(),
            is_own: true,
            bytes: bytes.clone(),
        });
    }
    all
}

/// The pack's files with one of them replaced, or with no contents removed.
pub fn with_file(mut files: Files, path: &str, contents: Option<Arc<[u8]>>) -> Files {
    match contents {
        Some(contents) => files.contents.insert(path.to_owned(), contents),
        None => files.contents.remove(path),
    };
    files
}

/// Every part that a pack has, inherits or imports, used or not. None of them is compiled.
pub fn parts(files: Files) -> Vec<Part> {
    let report = &Problems::default();
    let library = &Library::gather(files, report).unwrap_or_default();
    let base = manifest::read(library, report);
    let context = Context::new(library, report, BTreeMap::new(), base);
    let parts = library.parts.iter();
    parts
        .filter_map(|(name, file)| catalogue::part(&context, name, file))
        .collect()
}

/// In the order in which they are written. There are none if the text is not TOML.
pub fn layers(text: &str) -> Vec<LayerSummary> {
    let source = Rc::new(Source {
        pack: String::new(),
        path: String::new(),
        home: String::new(),
        shown: String::new(),
        text: text.to_owned(),
        line_ends: Default::default(),
    });
    let Ok(file) = Node::parse(&source) else {
        return Vec::new();
    };
    let tree = LayerTree::of(&file);
    let summary = |(index, node): (usize, &Node)| {
        let kind = tree::kind_name(node);
        let first_key = tree::kind(node).map(Section::first_key);
        let shows = first_key.filter(|key| is_a_name(&key.holds));
        let name = node.get("id").or(shows.and_then(|key| node.get(key.name)));
        LayerSummary {
            identity: tree.identities[index].clone(),
            name: name.and_then(Node::as_text).unwrap_or(kind).to_owned(),
            kind,
            parent: tree.parents[index],
        }
    };
    tree.nodes.iter().enumerate().map(summary).collect()
}

/// Whether such a value says what a layer shows, in words.
fn is_a_name(holds: &Holds) -> bool {
    matches!(
        holds,
        Holds::Template | Holds::Name(Named::Image | Named::Action | Named::Part | Named::Moment)
    )
}
