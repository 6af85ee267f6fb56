//! A pack's effects, for the gallery: the parts that have a `group`.

use fanfare_core::pack::catalogue::Part;
use fanfare_core::preview;
use serde::Serialize;

use super::compiled::CompiledPack;

/// The contents of `library.json`.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Library {
    /// Whether each moment is also published as a bundle of its own.
    split: bool,
    /// The side of a pixel of its art, or 0. A pack that imports it has to state this again.
    pixel: f64,
    effects: Vec<Effect>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Effect {
    name: String,
    group: String,
    about: String,
    /// Its example in `library.fanfare`, which sends a fact of the same name.
    example: String,
    /// The parameters that are times.
    times: Vec<String>,
}

pub fn library(compiled: &CompiledPack) -> Library {
    let data = compiled.data();
    let catalogue = data.catalogue.as_deref();
    let is_effect = |part: &&Part| !part.group.is_empty() && data.home_of(&part.name).is_empty();
    let effect = |part: &Part| Effect {
        name: part.name.clone(),
        group: part.group.clone(),
        about: part.about.clone(),
        example: preview::name_of(&part.name),
        times: part.times.clone(),
    };
    let parts = catalogue.iter().flat_map(|catalogue| &catalogue.parts);
    Library {
        split: catalogue.is_some_and(|catalogue| catalogue.is_split),
        pixel: data.pixel,
        effects: parts.filter(is_effect).map(effect).collect(),
    }
}

pub fn has_effects(compiled: &CompiledPack) -> bool {
    !library(compiled).effects.is_empty()
}

/// The pack, with a fact for each effect whose fields are its parameters.
pub fn bundle(compiled: &CompiledPack) -> Vec<u8> {
    preview::with_grouped_parts(&compiled.pack).to_bundle()
}
