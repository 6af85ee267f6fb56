//! What the compiler knows of a pack and a game has no need of, so that no bundle holds it.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Map, Value as Json};

use crate::expr::Expr;
use crate::field::Field;

#[derive(Clone, Debug, Default)]
pub struct Catalogue {
    /// The pack's own and inherited parts, and the imported ones that it uses.
    pub parts: Vec<Part>,
    /// Each string, in the pack's own language.
    pub strings: BTreeMap<String, String>,
    /// All that it has, inherits and imports, used or not.
    pub sounds: Vec<String>,
    pub images: Vec<String>,
    /// The images in `examples/images/`.
    pub example_images: BTreeSet<String>,
    /// What each layer and cue names, by its place.
    pub mentions: BTreeMap<usize, Mentions>,
    /// Whether each of its moments is also published as a bundle of its own.
    pub is_split: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Part {
    pub name: String,
    /// Empty for a part that is not offered as an effect of its own.
    pub group: String,
    pub about: String,
    pub params: Vec<Field>,
    /// The parameters that are times.
    pub times: Vec<String>,
    /// The values with which it is previewed.
    pub example: Map<String, Json>,
    /// The index of its composition. An inherited part has one only if it is used or has a group.
    pub body: Option<usize>,
}

#[derive(Clone, Debug, Default)]
pub struct Mentions {
    /// How many slots there are before those that the layer adds.
    pub outer_slots: usize,
    pub names: Vec<(Asset, Expr)>,
}

/// What a bundle holds only if a moment can name it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Asset {
    Font,
    Image,
    Sound,
    Haptic,
}
