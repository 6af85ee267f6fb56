//! What the pages read about a pack: the files under `data/PACK/`.

use anyhow::Result;
use fanfare_core::pack::{Example, Level};

use super::catalogue::catalogue;
use super::compiled::CompiledPack;
use super::library;
use super::project::slug;
use super::timeline::Viewing;

pub enum Document<'a> {
    Bundle,
    /// The bundle with nothing grander than this, to compare the levels of one outcome.
    BundleUpTo(Level),
    Catalogue,
    Library,
    LibraryBundle,
    Tracks {
        example: &'a Example,
        portrait: bool,
    },
}

impl<'a> Document<'a> {
    pub fn all(compiled: &'a CompiledPack) -> Vec<Self> {
        let data = compiled.data();
        let has_grander = |level: &Level| data.moments.iter().any(|moment| moment.level > *level);
        let capped = [Level::Result, Level::Highlight]
            .into_iter()
            .filter(has_grander);
        let tracks = (data.examples.iter())
            .flat_map(|example| [false, true].map(|portrait| Self::Tracks { example, portrait }));
        let effects = library::has_effects(compiled).then_some(Self::LibraryBundle);
        [Self::Bundle, Self::Catalogue, Self::Library]
            .into_iter()
            .chain(effects)
            .chain(capped.map(Self::BundleUpTo))
            .chain(tracks)
            .collect()
    }

    pub fn path(&self) -> String {
        match self {
            Self::Bundle => "pack.fanfare".to_owned(),
            Self::BundleUpTo(level) => format!("up-to-{}.fanfare", level.name()),
            Self::Catalogue => "catalogue.json".to_owned(),
            Self::Library => "library.json".to_owned(),
            Self::LibraryBundle => "library.fanfare".to_owned(),
            Self::Tracks { example, portrait } => {
                let shape = if *portrait { "portrait" } else { "landscape" };
                format!("{shape}/{}.json", slug(&example.name))
            }
        }
    }

    pub fn contents(&self, compiled: &CompiledPack) -> Result<Vec<u8>> {
        Ok(match self {
            Self::Bundle => compiled.bundle().to_vec(),
            Self::BundleUpTo(level) => compiled.bundle_up_to(*level),
            Self::Catalogue => serde_json::to_vec(&catalogue(compiled))?,
            Self::Library => serde_json::to_vec(&library::library(compiled))?,
            Self::LibraryBundle => library::bundle(compiled),
            Self::Tracks { example, portrait } => {
                serde_json::to_vec(&Viewing::of(example, *portrait).tracks(compiled)?)?
            }
        })
    }
}
