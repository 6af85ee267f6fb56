//! A version of a pack that compiled.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use fanfare::{Files, Pack};
use fanfare_core::expr::Expr;
use fanfare_core::hash::Hash;
use fanfare_core::pack::{self, Condition, Level, PackData};
use fanfare_core::value::Value;

use crate::edit::{has_layers, is_toml};
use crate::sources::Sources;

pub struct CompiledPack {
    pub pack: Pack,
    /// Its own. A pack opened as a bundle has none.
    pub files: Option<Files>,
    pub sources: Sources,
    bundle: OnceLock<Vec<u8>>,
    revision: OnceLock<String>,
}

impl CompiledPack {
    /// Its files keep the ids that they have in `earlier`.
    pub fn new(pack: Pack, files: Option<Files>, earlier: &Sources) -> Self {
        let sources = files.as_ref().map(|files| Sources::gather(files, earlier));
        Self::of_parts(pack, files, sources.unwrap_or_default())
    }

    pub fn of_parts(pack: Pack, files: Option<Files>, sources: Sources) -> Self {
        Self {
            pack,
            files,
            sources,
            bundle: OnceLock::new(),
            revision: OnceLock::new(),
        }
    }

    pub fn bundle(&self) -> &[u8] {
        self.bundle.get_or_init(|| self.pack.to_bundle())
    }

    /// Changes whenever the bundle does, or the list of files, or the text of one.
    pub fn revision(&self) -> &str {
        self.revision.get_or_init(|| {
            let mut hash = Hash::default().bytes(self.bundle());
            for (path, source) in self.sources.iter() {
                hash = hash.text(path).word(source.file.is_own.into());
                if is_toml(path) {
                    hash = hash.bytes(&source.file.bytes);
                }
            }
            format!("{:016x}", hash.0)
        })
    }

    pub fn data(&self) -> &PackData {
        pack::data(&self.pack)
    }

    /// How many packs its moments and parts come from.
    pub fn source_packs(&self) -> usize {
        let bodies = self.sources.iter().filter(|(path, _)| has_layers(path));
        BTreeSet::from_iter(bodies.map(|(_, source)| source.inherited())).len()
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
