//! The files that a pack has, inherits and imports, and how the pages are shown them.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use anyhow::{Result, anyhow};
use fanfare::Files;
use fanfare_compile::edit::{self, LayerSummary, PackFile};
use fanfare_core::decode;
use fanfare_core::hash::Hash;
use serde::Serialize;

use crate::edit::{Change, has_layers};
use crate::text::{Document, Id, Raw, path};

/// By path. A pack that was opened as a bundle has none.
#[derive(Clone, Default)]
pub struct Sources(BTreeMap<String, Arc<SourceFile>>);

/// One version of a file. It is parsed when it is first needed.
pub struct SourceFile {
    pub file: PackFile,
    document: OnceLock<Result<Document, String>>,
    layers: OnceLock<Vec<LayerSummary>>,
}

/// A TOML file as it is written.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SourceDocument {
    file: String,
    /// What a transaction quotes, to show that it was made to this text.
    version: String,
    /// The pack that it comes from, when that is not this one.
    inherited: Option<String>,
    #[cfg_attr(test, ts(type = "{ [key: string]: Raw }"))]
    value: Raw,
    /// One for each of `value.layer`.
    layers: Vec<LayerEntry>,
    /// Those of each list's elements, by the list's path as JSON.
    ids: BTreeMap<String, Vec<Id>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LayerEntry {
    /// It stays the same through every edit.
    id: Id,
    /// As its track has it. That of a layer with no name changes with those around it.
    identity: String,
    kind: &'static str,
    name: String,
    parent: Option<Id>,
}

impl Sources {
    /// Each file keeps the ids that it has in `earlier`, however it was changed.
    pub fn gather(files: &Files, earlier: &Self) -> Self {
        let source = |(path, file): (String, PackFile)| {
            let old = earlier.get(&path);
            if let Some(old) = old.filter(|old| old.is(&file)) {
                return (path, old.clone());
            }
            let mut new = SourceFile::of(file);
            if let Some(Ok(old)) = old.and_then(|old| old.document.get()) {
                let mut document = new.parse();
                document.iter_mut().for_each(|new| new.succeed(old));
                new.document = document.into();
            }
            (path, Arc::new(new))
        };
        Self(edit::pack_files(files).into_iter().map(source).collect())
    }

    pub fn with(&self, changes: &[Change]) -> Self {
        let mut all = self.0.clone();
        for Change { path, to, .. } in changes {
            match to {
                Some(to) => all.insert(path.clone(), to.clone()),
                None => all.remove(path),
            };
        }
        Self(all)
    }

    pub fn get(&self, path: &str) -> Option<&Arc<SourceFile>> {
        self.0.get(path)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&String, &Arc<SourceFile>)> {
        self.0.iter()
    }

    /// `None` unless there is such a file, and it is TOML.
    pub fn show(&self, path: &str) -> Option<SourceDocument> {
        let source = self.get(path).filter(|_| crate::edit::is_toml(path))?;
        let document = source.document().ok()?;
        let ids = document.ids().of(&path!["layer"]);
        let layers = has_layers(path).then(|| source.layers());
        let layers = layers.unwrap_or_default().iter().zip(&ids);
        let mut lists = Vec::new();
        document.ids().lists(&[], &mut lists);
        let named = |(path, ids)| Some((serde_json::to_string(&path).ok()?, ids));
        Some(SourceDocument {
            file: path.to_owned(),
            version: source.version(),
            inherited: source.inherited(),
            value: document.value().clone(),
            layers: Vec::from_iter(layers.map(|(layer, id)| LayerEntry {
                id: *id,
                identity: layer.identity.clone(),
                kind: layer.kind,
                name: layer.name.clone(),
                parent: layer.parent.map(|parent| ids[parent]),
            })),
            ids: lists.into_iter().filter_map(named).collect(),
        })
    }

    pub fn show_changed(&self, changes: &[Change]) -> Vec<SourceDocument> {
        changes
            .iter()
            .filter_map(|it| self.show(&it.path))
            .collect()
    }
}

impl SourceFile {
    pub fn own(bytes: Arc<[u8]>, document: Option<Document>) -> Arc<Self> {
        let mut source = Self::of(PackFile {
            pack: String::new(),
            home: String::new(),
            is_own: true,
            bytes,
        });
        source.document = document.map_or_else(OnceLock::new, |it| Ok(it).into());
        Arc::new(source)
    }

    /// What the pack's own folder holds for it.
    pub fn on_disk(source: &Option<Arc<Self>>) -> Option<&Arc<[u8]>> {
        let own = source.as_ref().filter(|source| source.file.is_own);
        own.map(|source| &source.file.bytes)
    }

    pub fn document(&self) -> Result<&Document> {
        let document = self.document.get_or_init(|| self.parse()).as_ref();
        document.map_err(|cause| anyhow!("this is not TOML: {cause}"))
    }

    pub fn layers(&self) -> &[LayerSummary] {
        let text = || self.document().map_or("", Document::text);
        self.layers.get_or_init(|| edit::layers(text()))
    }

    pub fn version(&self) -> String {
        format!("{:016x}", Hash::default().bytes(&self.file.bytes).0)
    }

    /// The pack that it comes from, when that is not this one.
    pub fn inherited(&self) -> Option<String> {
        (!self.file.is_own).then(|| self.file.pack.clone())
    }

    fn of(file: PackFile) -> Self {
        Self {
            file,
            document: OnceLock::new(),
            layers: OnceLock::new(),
        }
    }

    fn is(&self, file: &PackFile) -> bool {
        let own = &self.file;
        (own.is_own, &own.home, &own.bytes) == (file.is_own, &file.home, &file.bytes)
            && (own.is_own || own.pack == file.pack)
    }

    fn parse(&self) -> Result<Document, String> {
        let text = decode::text(&self.file.bytes).map_err(|fault| fault.cause)?;
        let mut document = Document::parse(&text).map_err(|fault| fault.to_string())?;
        // A lone `[layer]` needs an id as any other layer does.
        if document.value().get("layer").is_some_and(Raw::is_table) {
            document.listify(&path!["layer"]).ok();
        }
        Ok(document)
    }
}
