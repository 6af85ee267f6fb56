//! A compiled pack: everything that the engine, the painters and the mixer need.
//!
//! These types are the bundle's stored form, so a field that is added needs a default.

mod asset;
pub mod catalogue;
mod composition;
mod example;
mod fact_kind;
mod haptic;
pub mod import;
mod moment;
mod policy;
mod renumber;
pub mod sound;
mod translation;

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use crate::display::{Bitmap, Blob, Rendering, Vector, VectorOp};
pub use asset::{Flipbook, Image, with_weight};
pub use composition::*;
pub use example::{Crop, Example, StandIn};
pub use fact_kind::{FactKind, Requirement};
pub use haptic::{Pulse, pulse};
pub use moment::{Condition, Level, Moment};
pub use policy::{Allowance, Channel, Ladder, Policy};
pub use renumber::{List, NO_INDEX};
pub use sound::Sound;
pub use translation::TranslationGap;

pub use crate::language::Locale;
use crate::light::LightSpec;
use crate::style::Palette;

/// A game's moments, compiled and ready to play. Cloning is cheap.
///
/// ```
/// use fanfare::{BundleError, Pack};
///
/// let bundle = fanfare::load("craft")?.to_bundle();
/// let pack = Pack::from_bundle(&bundle)?;
/// assert_eq!(pack.name(), "craft");
/// assert_eq!(pack.locales().next(), Some("en"));
/// assert_eq!(Pack::from_bundle(b"a letter").err(), Some(BundleError::Foreign));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Pack(Arc<PackData>);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct PackData {
    pub name: String,
    pub about: String,
    pub policy: Policy,
    pub theme: Theme,
    /// The side of the cells that it is drawn on, in stage units. 0 for none.
    pub pixel: f64,
    /// The first is the pack's own language.
    pub locales: Vec<Locale>,
    pub facts: Vec<FactKind>,
    pub moments: Vec<Moment>,
    /// The bodies of moments and parts.
    pub compositions: Vec<Composition>,
    pub sounds: BTreeMap<String, Sound>,
    pub haptics: BTreeMap<String, Vec<Pulse>>,
    pub images: BTreeMap<String, Image>,
    /// TrueType or OpenType files.
    pub fonts: BTreeMap<String, Blob>,
    /// The licence texts of fonts and images, by file name.
    pub licenses: BTreeMap<String, String>,
    /// The lights that the examples show, for painters to prepare when the pack loads.
    pub lights: Vec<LightSpec>,
    pub examples: Vec<Example>,
    pub ladders: Vec<Ladder>,
    pub allowances: Vec<Allowance>,
    /// Where things are written, for findings and warnings to point at.
    pub places: Vec<Place>,
    /// The [home](import) of each pack that it imports.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub imports: Vec<String>,
    /// In a bundle of chosen moments: a digest of the whole pack, which those that join it share.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub edition: Option<u64>,
    #[serde(skip)]
    pub catalogue: Option<Arc<catalogue::Catalogue>>,
    /// For `check`. A bundle has no strings files to compare, and so none of these.
    #[serde(skip)]
    pub translation_gaps: Vec<TranslationGap>,
    /// What each `Blob` indexes. A bundle stores them raw, after the rest.
    #[serde(skip)]
    pub blobs: Vec<Arc<[u8]>>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Theme {
    pub palette: Palette,
    /// Laid over the palette when the viewer asks for high contrast.
    pub high_contrast: Palette,
    /// Roles, such as `body`, to keys of the pack's `fonts`.
    pub fonts: BTreeMap<String, String>,
    /// The compositions that draw a badge, and the progress of a long press.
    pub badge: usize,
    pub press: usize,
    /// Those that stand in for a target and for the game's world, in a pack that has feedback.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stand_in: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scenery: Option<usize>,
}

/// A line of a pack's source.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Place {
    /// The pack that holds the file: this one's name, or that of one which it extends.
    pub pack: String,
    /// Relative to that pack's folder.
    pub file: String,
    pub line: u32,
    /// The identity of the layer that starts there, which is unique in its file.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(skip))]
    pub layer: Option<String>,
}

impl Pack {
    /// The name of the folder that it was compiled from, or `pack` if there was none.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The tag of each language that it has, its own first.
    pub fn locales(&self) -> impl Iterator<Item = &str> {
        self.0.locales.iter().map(|locale| locale.tag.as_str())
    }

    /// The file name and the text of each notice for its fonts and images, for the game's credits.
    pub fn licenses(&self) -> impl Iterator<Item = (&str, &str)> {
        let licenses = self.0.licenses.iter();
        licenses.map(|(file, text)| (file.as_str(), text.as_str()))
    }
}

impl fmt::Debug for Pack {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Pack({})", self.name())
    }
}

/// For Fanfare's own crates. A function, so that it stays out of `Pack`'s public methods.
pub fn data(pack: &Pack) -> &PackData {
    &pack.0
}

impl PackData {
    pub fn into_pack(mut self) -> Pack {
        if self.locales.is_empty() {
            self.locales.push(Locale::default());
        }
        Pack(Arc::new(self))
    }

    /// Whether any moment or part drives the game's camera, clock or objects.
    pub fn has_feedback(&self) -> bool {
        let mut cues = self.compositions.iter().flat_map(|body| &body.cues);
        cues.any(|cue| matches!(&*cue.kind, "camera" | "time" | "target"))
    }

    pub fn blob(&self, blob: Blob) -> Option<&Arc<[u8]>> {
        self.blobs.get(blob.0)
    }
}
