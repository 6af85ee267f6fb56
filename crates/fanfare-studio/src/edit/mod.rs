//! Turns a transaction into the new contents of a pack's files. Nothing here touches the disk.

mod beat;
mod extract;
mod files;
mod layers;
mod mentions;
mod op;
mod reads;
mod rename;
mod scope;
mod seeds;
#[cfg(test)]
mod tests;
mod times;

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Context, Result, bail};
pub use extract::short_form;
use fanfare::Files;
use fanfare_core::decode::encode_like;
pub use mentions::{Reading, mentions};
pub use op::Op;
#[cfg(test)]
pub use op::Step;
pub use reads::reads;
pub use times::times;

use crate::compiled::CompiledPack;
use crate::sources::SourceFile;
use crate::text::{Document, Id};

/// A file on each side of a transaction. One that is absent or inherited is not on the disk.
#[derive(Clone)]
pub struct Change {
    pub path: String,
    pub from: Option<Arc<SourceFile>>,
    pub to: Option<Arc<SourceFile>>,
}

/// A pack, with the changes that have been made to it so far.
#[derive(Clone)]
pub struct Editor<'a> {
    pack: &'a CompiledPack,
    edits: BTreeMap<String, Edit>,
    /// The elements that the ops have made.
    pub created: Vec<Id>,
}

#[derive(Clone)]
enum Edit {
    /// With the bytes whose encoding it keeps.
    Text(Box<Document>, Arc<[u8]>),
    Bytes(Arc<[u8]>),
    Gone,
}

impl Change {
    pub fn reversed(&self) -> Self {
        Self {
            path: self.path.clone(),
            from: self.to.clone(),
            to: self.from.clone(),
        }
    }
}

/// The pack's own files once the changes are made.
pub fn changed(files: Files, changes: &[Change]) -> Files {
    changes.iter().fold(files, |files, change| {
        let contents = SourceFile::on_disk(&change.to).cloned();
        fanfare_compile::edit::with_file(files, &change.path, contents)
    })
}

impl<'a> Editor<'a> {
    pub fn new(pack: &'a CompiledPack) -> Self {
        Self {
            pack,
            edits: BTreeMap::new(),
            created: Vec::new(),
        }
    }

    /// Those files that now differ.
    pub fn changes(&self) -> Vec<Change> {
        let change = |(path, edit): (&String, &Edit)| {
            let from = self.pack.sources.get(path).cloned();
            let to = match edit {
                Edit::Text(document, like) => {
                    let old = from.as_ref().and_then(|old| old.document().ok());
                    if old.is_some_and(|old| old.text() == document.text()) {
                        return None;
                    }
                    let bytes = encode_like(like, document.text()).into();
                    Some(SourceFile::own(bytes, Some((**document).clone())))
                }
                Edit::Bytes(bytes) => Some(SourceFile::own(bytes.clone(), None)),
                Edit::Gone => None,
            };
            let path = path.clone();
            (SourceFile::on_disk(&from) != SourceFile::on_disk(&to)).then_some(Change {
                path,
                from,
                to,
            })
        };
        self.edits.iter().filter_map(change).collect()
    }

    fn exists(&self, file: &str) -> bool {
        match self.edits.get(file) {
            Some(edit) => !matches!(edit, Edit::Gone),
            None => self.pack.sources.get(file).is_some(),
        }
    }

    /// The files that it has or inherits, and not those of its imports.
    fn paths(&self) -> Vec<String> {
        let kept = (self.pack.sources.iter())
            .filter(|(path, it)| it.file.home.is_empty() && !self.edits.contains_key(*path));
        let all = kept.map(|(path, _)| path).chain(self.edits.keys());
        all.filter(|path| self.exists(path)).cloned().collect()
    }

    /// The TOML files among them, within a folder.
    fn documents_in(&self, folder: &str) -> Vec<String> {
        let mut paths = self.paths();
        paths.retain(|path| path.starts_with(folder) && is_toml(path) && self.read(path).is_ok());
        paths
    }

    /// The moments and parts among them.
    fn bodies(&self) -> Vec<String> {
        [self.documents_in("moments/"), self.documents_in("parts/")].concat()
    }

    fn source(&self, file: &str) -> Result<&'a SourceFile> {
        let found = self.pack.sources.get(file).map(Arc::as_ref);
        found.with_context(|| no_such_file(file))
    }

    fn bytes(&self, file: &str) -> Result<Arc<[u8]>> {
        Ok(match self.edits.get(file) {
            Some(Edit::Text(document, like)) => encode_like(like, document.text()).into(),
            Some(Edit::Bytes(bytes)) => bytes.clone(),
            Some(Edit::Gone) => bail!(no_such_file(file)),
            None => self.source(file)?.file.bytes.clone(),
        })
    }

    fn read(&self, file: &str) -> Result<&Document> {
        match self.edits.get(file) {
            Some(Edit::Text(document, _)) => Ok(document),
            None if is_toml(file) => self.source(file)?.document(),
            _ => bail!("the pack has no TOML file `{file}`"),
        }
    }

    fn write(&mut self, file: &str) -> Result<&mut Document> {
        if !matches!(self.edits.get(file), Some(Edit::Text(..))) {
            let edit = Edit::Text(Box::new(self.read(file)?.clone()), self.bytes(file)?);
            self.edits.insert(file.to_owned(), edit);
        }
        match self.edits.get_mut(file) {
            Some(Edit::Text(document, _)) => Ok(document),
            _ => bail!(no_such_file(file)),
        }
    }
}

fn no_such_file(file: &str) -> String {
    format!("the pack has no file `{file}`")
}

pub fn is_toml(file: &str) -> bool {
    file.to_lowercase().ends_with(".toml")
}

/// Whether it is a moment or a part.
pub fn has_layers(file: &str) -> bool {
    matches!(split(file).0, "moments" | "parts")
}

/// A path's folder, and the name of what it defines.
pub fn split(file: &str) -> (&str, &str) {
    let (folder, rest) = match file.strip_prefix("examples/images/") {
        Some(rest) => ("images", rest),
        None => file.split_once('/').unwrap_or(("", file)),
    };
    (folder, rest.rsplit_once('.').map_or(rest, |(name, _)| name))
}
