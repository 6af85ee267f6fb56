//! Compiles a few changed files into a pack that is compiled already, for the steps of a drag.

use std::collections::{BTreeMap, BTreeSet};

use fanfare_core::pack::catalogue::{Asset, Mentions};
use fanfare_core::pack::{self, List, NO_INDEX, Pack, PackData};

use crate::context::{Body, Context};
use crate::library::Library;
use crate::reach::Reach;
use crate::report::Problems;
use crate::{Files, PackError, compiler, manifest, moment, sound, theme};

/// A pack with some compositions and sounds replaced.
pub struct Swap {
    pub pack: Pack,
    /// Only the new compositions, the sounds, and the places to add after the pack's own.
    pub patch: Pack,
    /// The index in the pack of each of the patch's compositions.
    pub bodies: Vec<usize>,
}

/// Compiles the files at these paths, and plays no example. The caller vouches that no other file
/// has changed, and no rule or parameter. `None` when only a whole compile can tell: the change
/// is not to a moment, a part or a recipe, or it needs something that the pack left out.
pub fn swap(old: &Pack, files: Files, paths: &[&str]) -> Result<Option<Swap>, PackError> {
    let report = Problems::default();
    let library = Library::gather_lazily(files, &report);
    report.end_reading();
    let swap = library.and_then(|library| {
        let swap = compile(pack::data(old), &library, paths, &report);
        library.report_late_faults(&report);
        swap
    });
    match report.is_clean() {
        true => Ok(swap),
        false => Err(report.into_error()),
    }
}

fn compile(old: &PackData, library: &Library, paths: &[&str], report: &Problems) -> Option<Swap> {
    let mut base = manifest::read(library, report);
    let (strings, locales) = theme::strings(library, report);
    base.locales = locales;
    base.places.clear();
    let context = &Context::new(library, report, strings, base);

    let (mut patch, mut bodies) = (PackData::default(), Vec::new());
    for path in paths {
        let (folder, key) = path.strip_suffix(".toml")?.split_once('/')?;
        let (index, body) = match folder {
            "sounds" => {
                add_recipe(key, old, context, &mut patch)?;
                continue;
            }
            "moments" => {
                let moment = context.ask_for_moment(key);
                let index = context.moments.borrow()[moment];
                (index, moment::compile(context, key, index)?.1)
            }
            "parts" => {
                let (index, signature) = context.part(key)?;
                (index, compiler::part(context, key, Some(signature), index)?)
            }
            _ => return None,
        };
        bodies.push(old_index(old, context, List::Compositions, index)?);
        patch.compositions.push(body);
    }
    renumber(&mut patch, old, context)?;
    patch.places = context.places.take();

    let mut new = old.clone();
    for (index, body) in bodies.iter().zip(&patch.compositions) {
        new.compositions[*index] = body.clone();
    }
    new.places.extend(patch.places.clone());
    new.sounds.extend(patch.sounds.clone());
    let mut mentions = old.catalogue.as_ref()?.mentions.clone();
    let added = context.mentions.take().into_iter();
    let added = added.filter(|(place, _)| *place != NO_INDEX);
    mentions.extend(added.map(|(place, names)| (old.places.len() + place, names)));
    has_all_assets(&new, &mentions, context).then(|| Swap {
        pack: new.into_pack(),
        patch: patch.into_pack(),
        bodies,
    })
}

fn add_recipe(key: &str, old: &PackData, context: &Context, patch: &mut PackData) -> Option<()> {
    let (mut alone, wanted) = (PackData::default(), BTreeSet::from([key.to_owned()]));
    sound::compile(&context.library.sounds, &wanted, &mut alone, context.report);
    let is_complete = alone.sounds.keys().all(|it| old.sounds.contains_key(it));
    let recipe = alone.sounds.remove_entry(key).filter(|_| is_complete)?;
    patch.sounds.extend([recipe]);
    Some(())
}

/// Turns the indices that this compile gave out into those of the old pack.
fn renumber(patch: &mut PackData, old: &PackData, context: &Context) -> Option<()> {
    (patch.theme.badge, patch.theme.press) = (NO_INDEX, NO_INDEX);
    let mut is_complete = true;
    patch.for_each_index(
        &mut |list, index| match old_index(old, context, list, *index) {
            _ if *index >= NO_INDEX => {}
            Some(known) => *index = known,
            None => is_complete = false,
        },
    );
    is_complete.then_some(())
}

fn old_index(old: &PackData, context: &Context, list: List, index: usize) -> Option<usize> {
    let bodies = context.bodies.borrow();
    let moment = |key: &str| old.moments.iter().position(|moment| moment.name == key);
    match list {
        List::Places => old.places.len().checked_add(index),
        List::Facts => None,
        List::Moments => match &bodies[*context.moments.borrow().get(index)?] {
            Body::Moment(key) => moment(key),
            Body::Part(..) => None,
        },
        List::Compositions => match bodies.get(index)? {
            Body::Moment(key) => Some(old.moments[moment(key)?].body),
            Body::Part(key, _) => {
                let mut parts = old.catalogue.as_ref()?.parts.iter();
                parts.find(|part| part.name == *key)?.body
            }
        },
    }
}

fn has_all_assets(
    pack: &PackData,
    mentions: &BTreeMap<usize, Mentions>,
    context: &Context,
) -> bool {
    let mut reach = Reach::new(pack, mentions);
    (0..pack.moments.len()).for_each(|moment| reach.add_moment(moment));
    let has = |asset, key: &String| match asset {
        Asset::Font => (pack.fonts).contains_key(pack.theme.fonts.get(key).unwrap_or(key)),
        Asset::Image => pack.images.contains_key(key),
        Asset::Sound => pack.sounds.contains_key(key),
        Asset::Haptic => true,
    };
    let has_assets = [Asset::Font, Asset::Image, Asset::Sound].map(|asset| {
        let keys = Vec::from_iter(context.keys_of(asset).into_iter().map(String::as_str));
        let wanted = reach.wanted(asset, &keys, &|key| context.has(asset, key));
        wanted.keys.iter().all(|key| has(asset, key))
    });
    let has_stand_ins = pack.theme.stand_in.is_some() || !pack.has_feedback();
    has_assets == [true; 3] && has_stand_ins
}
