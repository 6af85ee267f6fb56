//! The order in which a pack's files are compiled.

use std::collections::BTreeSet;
use std::sync::Arc;

use fanfare_core::pack::catalogue::{Asset, Catalogue};
use fanfare_core::pack::{Composition, PackData};

use crate::body::BodyCompiler;
use crate::context::{Body, Context, Signature};
use crate::library::{Library, Shelf};
use crate::reach::Reach;
use crate::report::Problems;
use crate::{assets, catalogue, cycles, manifest, moment, sound, theme, weights};

/// The parts that the engine itself stages, and the parameters that it gives them.
const BADGE: (&str, &[&str]) = ("badge", &["headline", "detail", "index", "more"]);
const PRESS: (&str, &[&str]) = ("long-press", &["length"]);
/// Those that previews and checks draw for the game, where a pack has feedback.
const STAND_IN: (&str, &[&str]) = ("stand-in", &["index"]);
const SCENERY: (&str, &[&str]) = ("stand-in-world", &["slows_time"]);

/// With a `focus`, only those parts are compiled, and what they use.
pub fn run(library: &Library, focus: Option<&[String]>, report: &Problems) -> PackData {
    let mut base = manifest::read(library, report);
    let (strings, locales) = theme::strings(library, report);
    base.locales = locales;
    let mut context = Context::new(library, report, strings, base);
    context.focus = focus;
    let mut pack = context.base.clone();
    if focus.is_none() {
        library.kinds.values().for_each(|key| _ = context.fact(key));
        (library.moments.keys()).for_each(|key| _ = context.ask_for_moment(key));
    } else {
        pack.ladders.clear();
        pack.allowances.clear();
    }
    add_bodies(&context, &mut pack);
    pack.theme.badge = engine_part(&context, BADGE);
    pack.theme.press = engine_part(&context, PRESS);
    let offered = offered_parts(&context);
    offered.iter().for_each(|key| _ = context.part(key));
    add_bodies(&context, &mut pack);
    if pack.has_feedback() {
        pack.theme.stand_in = Some(engine_part(&context, STAND_IN));
        pack.theme.scenery = Some(engine_part(&context, SCENERY));
        add_bodies(&context, &mut pack);
    }
    cycles::check(&context.calls.borrow(), &pack.compositions, report);
    for (_, fact) in context.facts.borrow().iter() {
        let kind = fact.as_ref().map(|fact| fact.kind.clone());
        pack.facts.push(kind.unwrap_or_default());
    }
    weights::rank_imports_last(&mut pack.moments, library);

    let catalogue = catalogue::gather(&context);
    add_assets(&context, &catalogue, &offered, &mut pack);
    pack.catalogue = Some(Arc::new(catalogue));
    pack.places = context.places.take();
    crate::slices::check(&pack, library, report);
    library.report_late_faults(report);
    pack
}

/// Those that are compiled even if nothing uses them: to be checked, or to be previewed.
fn offered_parts<'c>(context: &Context<'c>) -> Vec<&'c String> {
    if let Some(focus) = context.focus {
        return focus.iter().collect();
    }
    let parts = context.library.parts.iter().filter(|(_, file)| {
        let has_group = || file.toml.iter().any(|part| part.get("group").is_some());
        file.is_own || file.source.home.is_empty() && has_group()
    });
    parts.map(|(key, _)| key).collect()
}

/// Compiles all that have been asked for, which may ask for more.
fn add_bodies(context: &Context<'_>, pack: &mut PackData) {
    let body_at = |index: usize| context.bodies.borrow().get(index).cloned();
    while let Some(body) = body_at(pack.compositions.len()) {
        let index = pack.compositions.len();
        let body = match body {
            Body::Moment(key) => {
                let (moment, body) = moment::compile(context, &key, index).unwrap_or_default();
                pack.moments.push(moment);
                body
            }
            Body::Part(key, signature) => part(context, &key, signature, index).unwrap_or_default(),
        };
        pack.compositions.push(body);
    }
}

pub fn part(
    context: &Context<'_>,
    key: &str,
    signature: Option<Signature>,
    index: usize,
) -> Option<Composition> {
    let mut compiler = BodyCompiler::new(context, context.library.parts[key].toml.as_ref()?);
    for field in &signature?.fields {
        compiler.names.store_field(field);
    }
    let body = compiler.begin(key, index);
    Some(compiler.finish(body))
}

/// Whatever can be named goes in, and so do the pack's own sounds and images, to be checked.
fn add_assets(
    context: &Context<'_>,
    catalogue: &Catalogue,
    offered: &[&String],
    pack: &mut PackData,
) {
    let (library, report) = (context.library, context.report);
    let mut reach = Reach::new(pack, &catalogue.mentions);
    (0..pack.moments.len()).for_each(|moment| reach.add_moment(moment));
    let theme = &pack.theme;
    let stand_ins = theme.stand_in.into_iter().chain(theme.scenery);
    for part in stand_ins.chain([theme.badge, theme.press]) {
        reach.add_part(part, &[]);
    }
    for (body, signature) in offered.iter().filter_map(|key| context.part(key)) {
        reach.add_part(body, &signature.fields);
    }
    let wanted = |asset| -> BTreeSet<String> {
        let keys = Vec::from_iter(context.keys_of(asset).into_iter().map(String::as_str));
        (reach.wanted(asset, &keys, &|key| context.has(asset, key))).keys
    };
    let [mut sounds, mut images, mut fonts] = [Asset::Sound, Asset::Image, Asset::Font].map(wanted);
    fonts.insert("body".to_owned());
    if context.focus.is_none() {
        sounds.extend(own_keys(&library.sounds, false));
        images.extend(own_keys(&library.images, true));
        let examples = library.examples.values().flat_map(|file| file.toml.iter());
        let tables = examples.flat_map(|it| [Some(it), it.get("portrait")].into_iter().flatten());
        let behind = tables.flat_map(|it| ["backdrop", "before"].map(|key| it.get(key)?.as_text()));
        let behind = behind
            .flatten()
            .filter(|key| library.images.contains_key(*key));
        images.extend(behind.map(str::to_owned));
    }
    sound::compile(&library.sounds, &sounds, pack, report);
    assets::compile(library, &images, &fonts, pack, report);
}

/// Those of the pack's own files, and if told those of the packs that it extends.
fn own_keys(shelf: &Shelf, or_inherited: bool) -> impl Iterator<Item = String> {
    let files = shelf.iter();
    let files = files.filter(move |(_, it)| it.is_own || or_inherited && it.source.home.is_empty());
    files.map(|(key, _)| key.clone())
}

fn engine_part(context: &Context<'_>, (name, params): (&str, &[&str])) -> usize {
    let Some((index, signature)) = context.part(name) else {
        return 0;
    };
    if !signature.fields.iter().map(|field| &field.name).eq(params) {
        let remedy = format!(
            "declare exactly these in [params], in order: {}",
            params.join(", ")
        );
        context.report.file_error(
            &context.library.parts[name].source,
            "the engine itself uses this part",
            remedy,
        );
    }
    index
}
