//! Cuts a pack down to what a game needs of it.

use std::collections::{BTreeMap, BTreeSet};

use fanfare_core::diagnosis::Diagnosis;
use fanfare_core::engine::{self, Engine};
use fanfare_core::hash::Hash;
use fanfare_core::input::Input;
use fanfare_core::pack::catalogue::{Asset, Catalogue};
use fanfare_core::pack::{self, Example, Level, List, NO_INDEX, Pack, PackData};
use fanfare_core::script::Script;
use fanfare_core::suggest;
use fanfare_core::time::Time;
use fanfare_core::viewport::Viewport;
use serde_json::Value as Json;

use crate::assets;
use crate::reach::{Reach, Wanted};

/// What a bundle holds, beside all that its moments can use.
#[derive(Clone, Debug, Default)]
pub struct Contents {
    /// The moments that facts can earn. All, when empty.
    pub only: Vec<String>,
    pub examples: Examples,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Examples {
    #[default]
    None,
    /// Their scripts, which then play over a plain ground.
    Scripts,
    WithPictures,
}

/// The pack with only what the chosen moments can use, on any fact.
pub fn trim(pack: &Pack, contents: &Contents) -> Result<Pack, Diagnosis> {
    let whole = pack::data(pack);
    let Some(catalogue) = &whole.catalogue else {
        if contents.only.is_empty() {
            return Ok(pack.clone());
        }
        let cause = "moments cannot be taken out of a bundle";
        return Err(Diagnosis::new(cause, "name the pack's folder"));
    };
    let chosen = chosen_moments(whole, &contents.only)?;
    let mut data = PackData {
        catalogue: None,
        ..whole.clone()
    };
    let mut reach = Reach::new(whole, &catalogue.mentions);
    chosen.iter().for_each(|moment| reach.add_moment(*moment));
    // Responses and decorations are never badges, and cannot be skipped.
    if (chosen.iter()).any(|moment| whole.moments[*moment].level >= Level::Result) {
        for part in [whole.theme.badge, whole.theme.press] {
            reach.add_part(part, &[]);
        }
    }
    if contents.examples == Examples::None {
        (data.theme.stand_in, data.theme.scenery) = (None, None);
    }
    for part in data.theme.stand_in.into_iter().chain(data.theme.scenery) {
        reach.add_part(part, &[]);
    }
    let mut facts = BTreeSet::from_iter(reach.moments.iter().map(|it| whole.moments[*it].fact));
    if contents.only.is_empty() {
        facts.extend(whole.heard_facts().map(|(index, _)| index));
    } else {
        data.edition = Some(edition(pack));
        data.ladders.clear();
        let kinds = Vec::from_iter(chosen.iter().map(|it| whole.moments[*it].fact));
        let is_heard = |kind: &str| kinds.iter().any(|it| whole.facts[*it].name == kind);
        (data.examples).retain(|it| facts_of(it).iter().all(|(kind, _)| is_heard(kind)));
    }
    for (index, moment) in data.moments.iter_mut().enumerate() {
        if !chosen.contains(&index) {
            moment.make_guest();
        }
    }
    keep_assets(&mut data, whole, &reach, catalogue, contents.examples);
    empty_unused_blobs(&mut data);
    let compositions = reach.compositions().collect();
    keep_indices(&mut data, [&facts, &reach.moments, &compositions]);
    if !contents.only.is_empty() {
        let lit = lights_of(&data.clone().into_pack());
        data.lights.retain(|light| lit.contains(&light.key()));
    }
    if contents.examples == Examples::None {
        data.examples.clear();
    }
    Ok(data.into_pack())
}

/// Whether each moment of a pack asks to be published as a bundle of its own.
pub fn is_split(pack: &Pack) -> bool {
    let catalogue = &pack::data(pack).catalogue;
    catalogue.as_ref().is_some_and(|it| it.is_split)
}

fn chosen_moments(pack: &PackData, only: &[String]) -> Result<BTreeSet<usize>, Diagnosis> {
    let earned = || (pack.moments.iter().enumerate()).filter(|(_, moment)| !moment.is_guest());
    if only.is_empty() {
        return Ok(earned().map(|(index, _)| index).collect());
    }
    let find = |name: &String| {
        let found = earned().find(|(_, moment)| moment.name == name.trim());
        found.map(|(index, _)| index).ok_or_else(|| {
            Diagnosis::new(
                format!("the pack `{}` has no moment `{name}`", pack.name),
                suggest::remedy(name, earned().map(|(_, moment)| moment.name.as_str())),
            )
        })
    };
    only.iter().map(find).collect()
}

/// Small enough for any reader of JSON to keep whole.
fn edition(pack: &Pack) -> u64 {
    Hash::default().bytes(&pack.to_bundle()).0 >> 12
}

fn keep_assets(
    data: &mut PackData,
    whole: &PackData,
    reach: &Reach<'_>,
    catalogue: &Catalogue,
    examples: Examples,
) {
    let wanted = |asset, keys: Vec<&String>| {
        let keys = Vec::from_iter(keys.into_iter().map(String::as_str));
        reach.wanted(asset, &keys, &|key| keys.contains(&key))
    };
    let images = wanted(Asset::Image, whole.images.keys().collect());
    let images = images_to_ship(images, data, catalogue, examples);
    data.images.retain(|name, _| images.contains(name));
    for example in &mut data.examples {
        let stand_ins = example.stand_ins.iter_mut().map(|it| &mut it.image);
        let screens = [
            &mut example.backdrop,
            &mut example.before,
            &mut example.portrait_backdrop,
            &mut example.portrait_before,
        ];
        for picture in stand_ins.chain(screens) {
            picture.take_if(|name| !images.contains(name));
        }
    }

    let mut sounds = wanted(Asset::Sound, whole.sounds.keys().collect()).keys;
    let mut waiting = Vec::from_iter(sounds.iter().cloned());
    while let Some(name) = waiting.pop() {
        let played = whole.sounds[&name].voices.iter().flat_map(|it| &it.play);
        waiting.extend(played.filter(|it| sounds.insert((*it).clone())).cloned());
    }
    data.sounds.retain(|name, _| sounds.contains(name));

    let haptics = wanted(Asset::Haptic, whole.haptics.keys().collect()).keys;
    data.haptics.retain(|name, _| haptics.contains(name));

    let roles = &whole.theme.fonts;
    let fonts = wanted(
        Asset::Font,
        roles.keys().chain(whole.fonts.keys()).collect(),
    )
    .keys;
    let mut fonts = BTreeSet::from_iter(fonts.iter().map(|it| roles.get(it).unwrap_or(it)));
    // Sheets and previews are labelled in it.
    fonts.extend((roles.get("body")).filter(|_| examples == Examples::WithPictures));
    data.fonts.retain(|name, _| fonts.contains(name));

    let had = assets::paths(whole);
    let has = assets::paths(data);
    (data.licenses).retain(|license, _| assets::is_needed(license, &had, &has));
}

/// A field of the type `image` can name any image, but for those that are there for examples: all
/// in `examples/images/`, and a capture that only stands behind one.
fn images_to_ship(
    mut wanted: Wanted,
    pack: &PackData,
    catalogue: &Catalogue,
    examples: Examples,
) -> BTreeSet<String> {
    let behind = pack.examples.iter().flat_map(|it| {
        let upright = it.portrait_backdrop.iter().chain(&it.portrait_before);
        it.backdrop.iter().chain(&it.before).chain(upright)
    });
    if examples == Examples::WithPictures {
        let stand_ins = pack.examples.iter().flat_map(|it| &it.stand_ins);
        wanted
            .keys
            .extend(stand_ins.filter_map(|it| it.image.clone()));
        wanted.keys.extend(behind.cloned());
        return wanted.keys;
    }
    let sent = Vec::from_iter(pack.examples.iter().flat_map(facts_of));
    let captures = behind.filter(|name| !sent.iter().any(|(_, data)| holds_text(data, name)));
    for name in captures.chain(&catalogue.example_images) {
        wanted.keys.remove(name);
    }
    &wanted.keys | &wanted.spelt
}

/// The kind and the data of each.
fn facts_of(example: &Example) -> Vec<(String, Json)> {
    let inputs = serde_json::Deserializer::from_str(&example.script).into_iter::<Json>();
    let fact = |input: Json| Some((input["kind"].as_str()?.to_owned(), input["data"].clone()));
    inputs.map_while(Result::ok).filter_map(fact).collect()
}

fn holds_text(value: &Json, text: &str) -> bool {
    match value {
        Json::Array(items) => items.iter().any(|item| holds_text(item, text)),
        Json::Object(members) => members.values().any(|member| holds_text(member, text)),
        _ => value == text,
    }
}

/// In place, so that the others keep their numbers in every bundle of the pack.
fn empty_unused_blobs(data: &mut PackData) {
    let recordings = data
        .sounds
        .values()
        .filter_map(|it| Some(it.recording?.pcm));
    let files = data
        .bitmaps()
        .into_values()
        .chain(data.fonts.values().copied());
    let used = BTreeSet::from_iter(files.chain(recordings).map(|blob| blob.0));
    for (index, bytes) in data.blobs.iter_mut().enumerate() {
        if !used.contains(&index) {
            *bytes = [].into();
        }
    }
}

/// Keeps these facts, moments and compositions, and the places that are still in use.
fn keep_indices(data: &mut PackData, [facts, moments, compositions]: [&BTreeSet<usize>; 3]) {
    fn pick<T: Clone>(all: &mut Vec<T>, kept: &BTreeSet<usize>) -> BTreeMap<usize, usize> {
        let kept = kept.range(..all.len());
        *all = kept.clone().map(|index| all[*index].clone()).collect();
        kept.copied().zip(0..).collect()
    }
    let facts = pick(&mut data.facts, facts);
    let moments = pick(&mut data.moments, moments);
    let compositions = pick(&mut data.compositions, compositions);
    let mut places = BTreeSet::new();
    data.for_each_index(&mut |list, index| {
        places.extend(matches!(list, List::Places).then_some(*index));
    });
    let places = pick(&mut data.places, &places);
    data.for_each_index(&mut |list, index| {
        let moved = match list {
            List::Facts => &facts,
            List::Moments => &moments,
            List::Compositions => &compositions,
            List::Places => &places,
        };
        *index = moved.get(index).copied().unwrap_or(NO_INDEX);
    });
}

/// The keys of the lights that its examples show.
fn lights_of(pack: &Pack) -> BTreeSet<u64> {
    let mut keys = BTreeSet::new();
    let examples = pack::data(pack).examples.iter();
    for script in examples.flat_map(|example| Script::parse(&example.script)) {
        for (width, height) in [(1920.0, 1080.0), (1080.0, 1920.0)] {
            let mut engine = Engine::new(pack);
            engine.input(Time::ZERO, Viewport::new(width, height));
            let lines = script.lines().iter();
            for line in lines.filter(|line| matches!(line.input, Input::Fact(_))) {
                engine.input(line.at, line.input.clone());
                for showing in engine::showing(&engine) {
                    keys.extend(showing.scene.lights().iter().map(|light| light.key()));
                }
            }
        }
    }
    keys
}
