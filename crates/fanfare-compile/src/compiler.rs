//! The order in which a pack's files are compiled.

use fanfare_core::pack::{Composition, PackData};

use crate::body::BodyCompiler;
use crate::context::Context;
use crate::fact::CompiledFact;
use crate::library::Library;
use crate::report::Problems;
use crate::{assets, cycles, manifest, moment, sound, strings};

/// The parts that the engine itself stages, and the parameters that it gives them.
const BADGE: (&str, &[&str]) = ("badge", &["headline", "detail", "index", "more"]);
const PRESS: (&str, &[&str]) = ("long-press", &["length"]);

pub fn run(library: &Library, report: &Problems) -> PackData {
    let mut base = manifest::read(library, report);
    let (strings, locales) = strings::read(library, report);
    base.locales = locales;
    let mut context = Context::new(library, report, strings, base);
    let facts = library.facts.iter();
    let facts: Vec<_> = facts
        .map(|(name, file)| CompiledFact::compile(&context, name, file.toml.as_ref()?))
        .collect();
    let fields = |fact: &Option<CompiledFact>| Some(fact.as_ref()?.kind.fields.clone());
    context.fact_fields = facts.iter().map(fields).collect();
    assemble(&context, &facts)
}

fn assemble(context: &Context<'_>, facts: &[Option<CompiledFact>]) -> PackData {
    let mut pack = context.base.clone();
    pack.facts = facts
        .iter()
        .flatten()
        .map(|fact| fact.kind.clone())
        .collect();
    for (index, (name, file)) in context.library.moments.iter().enumerate() {
        let compiled = file
            .toml
            .as_ref()
            .and_then(|file| moment::compile(context, facts, name, index, file));
        let (moment, body) = compiled.unwrap_or_default();
        pack.moments.push(moment);
        pack.compositions.push(body);
    }
    pack.theme.badge = engine_part(context, BADGE);
    pack.theme.press = engine_part(context, PRESS);
    for (name, _) in context.library.parts.iter().filter(|(_, file)| file.is_own) {
        context.part(name);
    }
    // Compiling a part may ask for more of them.
    while let Some(next) = next_part(context, pack.compositions.len()) {
        pack.compositions.push(next);
    }
    cycles::check(&context.calls.borrow(), &pack.compositions, context.report);

    context.keep_font("body");
    let own_sounds = context
        .library
        .sounds
        .iter()
        .filter(|(_, file)| file.is_own);
    context
        .sounds
        .borrow_mut()
        .extend(own_sounds.map(|(name, _)| name.clone()));
    sound::compile(
        &context.library.sounds,
        &context.sounds.borrow(),
        &mut pack,
        context.report,
    );
    assets::compile(
        context.library,
        &context.fonts.borrow(),
        &mut pack,
        context.report,
    );
    pack.places = context.places.take();
    crate::slices::check(&pack, context.library, context.report);
    pack
}

fn next_part(context: &Context<'_>, index: usize) -> Option<Composition> {
    let (name, signature) = context
        .parts
        .borrow()
        .get(index - context.library.moments.len())?
        .clone();
    let Some((file, signature)) = context
        .library
        .parts
        .get(&name)?
        .toml
        .as_ref()
        .zip(signature)
    else {
        return Some(Composition::default());
    };
    let mut compiler = BodyCompiler::new(context, file);
    signature
        .fields
        .iter()
        .for_each(|field| compiler.names.store_field(field));
    let body = compiler.begin(&name, index);
    Some(compiler.finish(body))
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
