//! Keeps an edit to one layer from changing the particles, shake and other chance of the rest.
//!
//! A layer is seeded by its `id`, or else by its position. Where an edit changes that, and chance
//! shows, the old seed is written down.

use std::collections::BTreeMap;

use anyhow::Result;

use super::layers;
use crate::text::{Document, Id, Raw, path};

/// The seed that each layer has when none is written, and any that is.
pub type Seeds = BTreeMap<Id, (Raw, Option<Raw>)>;

pub fn of(document: &Document) -> Seeds {
    let seed = |(position, layer): (i64, &Raw)| {
        let natural = layer.get("id").cloned().unwrap_or(Raw::Whole(position));
        (natural, layer.get("seed").cloned())
    };
    let seeds = (0..).zip(layers::all(document.value())).map(seed);
    layers::ids(document).into_iter().zip(seeds).collect()
}

pub fn keep(document: &mut Document, before: &Seeds) -> Result<()> {
    let (now, all) = (of(document), layers::all(document.value()).to_vec());
    let shows_chance = |layer| {
        let family = layers::families(&all, &[layer]);
        family.into_iter().any(|member| has_chance(&all[member]))
    };
    for (layer, id) in layers::ids(document).into_iter().enumerate() {
        let key = path!["layer", layer, "seed"];
        match (before.get(&id), &now[&id]) {
            (Some((old, None)), (new, None)) if old != new && shows_chance(layer) => {
                document.set(&key, old)?;
            }
            (Some((old, Some(_))), (new, Some(written))) if old != new && written == new => {
                document.remove(&key)?;
            }
            // Its position may be the seed that another layer keeps.
            (None, (Raw::Whole(_), None)) if has_chance(&all[layer]) => {
                layers::named(document, layer)?;
            }
            _ => {}
        }
    }
    Ok(())
}

fn has_chance(layer: &Raw) -> bool {
    let section = layers::section(layer);
    let tables = [layer].into_iter().chain(layer.get("portrait"));
    let mut keys = tables.flat_map(Raw::members);
    keys.any(|(key, _)| section.entry(key).is_some_and(|entry| entry.random))
        || may_call_random(layer)
}

/// One of the pack's strings may call it too, and so may a curve.
fn may_call_random(value: &Raw) -> bool {
    match value {
        Raw::Text(text) => {
            let mut strings = text.match_indices("t.").chain(text.match_indices("t["));
            let is_word = |(at, _): (usize, _)| !text[..at].ends_with(char::is_alphanumeric);
            text.contains("random") || strings.any(is_word)
        }
        Raw::List(items) => items.iter().any(may_call_random),
        _ => (value.members().iter()).any(|(key, it)| key == "curve" || may_call_random(it)),
    }
}
