//! A version of a pack that compiled.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use anyhow::{Context, Result};
use fanfare::{Files, Pack};
use fanfare_compile::edit::{self, Body, Description};
use fanfare_core::expr::Expr;
use fanfare_core::hash::Hash;
use fanfare_core::pack::{self, Condition, Level, PackData};
use fanfare_core::value::Value;
use serde::Serialize;

pub struct CompiledPack {
    pub pack: Pack,
    pub bundle: Arc<[u8]>,
    /// Changes whenever the bundle or the source of a moment or part does.
    pub revision: String,
    /// Moments and parts by path. A pack opened as a bundle has none.
    pub sources: BTreeMap<String, SourceFile>,
}

pub struct SourceFile {
    pub body: Body,
    pub description: Description,
}

/// The file of a moment or a part, as the inspector shows it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FileOutline {
    version: String,
    /// The pack that it comes from, when that is not this one.
    inherited: Option<String>,
    #[serde(flatten)]
    description: Description,
}

impl CompiledPack {
    pub fn new(pack: Pack, files: Option<Files>) -> Self {
        let bundle: Arc<[u8]> = pack.to_bundle().into();
        let palette = &pack::data(&pack).theme.palette;
        let mut hash = Hash::default().bytes(&bundle);
        let mut sources = BTreeMap::new();
        for (path, body) in files
            .map(|files| edit::bodies(files, pack::data(&pack)))
            .unwrap_or_default()
        {
            hash = hash.bytes(&body.bytes).text(&body.pack);
            let home = &body.home;
            let description =
                edit::describe(&body.text, edit::Colors { palette, home }).unwrap_or_default();
            sources.insert(path, SourceFile { body, description });
        }
        Self {
            pack,
            bundle,
            revision: format!("{:016x}", hash.0),
            sources,
        }
    }

    pub fn data(&self) -> &PackData {
        pack::data(&self.pack)
    }

    /// How many packs its moments and parts come from.
    pub fn source_packs(&self) -> usize {
        let source_packs = self.sources.values().map(|source| &source.body.pack);
        source_packs.collect::<BTreeSet<_>>().len()
    }

    pub fn source(&self, path: &str) -> Result<&SourceFile> {
        let found = self.sources.get(path);
        found.with_context(|| format!("`{path}` is not one of the pack's moments or parts"))
    }

    /// The bundle of a pack in which nothing grander than `level` is ever earned.
    pub fn bundle_up_to(&self, level: Level) -> Vec<u8> {
        let mut data = self.data().clone();
        for moment in data
            .moments
            .iter_mut()
            .filter(|moment| moment.level > level)
        {
            moment.conditions = vec![Condition {
                source: "false".to_owned(),
                holds: Expr::Const(Value::Bool(false)),
            }];
        }
        data.into_pack().to_bundle()
    }
}

impl SourceFile {
    pub fn outline(&self) -> FileOutline {
        FileOutline {
            version: self.version(),
            inherited: (!self.body.is_own).then(|| self.body.pack.clone()),
            description: self.description.clone(),
        }
    }

    /// What an edit must quote, to show that it was made to this text.
    pub fn version(&self) -> String {
        format!("{:016x}", Hash::default().bytes(&self.body.bytes).0)
    }
}
