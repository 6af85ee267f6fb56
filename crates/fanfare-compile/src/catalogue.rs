//! Lists what a pack offers to those who use, preview or override it.

use fanfare_core::pack::catalogue::{Catalogue, Part};

use crate::context::Context;
use crate::library::File;
use crate::node::Node;
use crate::report::Problems;

pub fn gather(context: &Context<'_>) -> Catalogue {
    let library = context.library;
    let is_listed = |(name, _): &(&String, &File)| {
        let is_offered = context.focus.is_none() && library.home_of(name).is_empty();
        is_offered || context.body_of_part(name).is_some()
    };
    let parts = library.parts.iter().filter(is_listed);
    let is_for_examples = |(_, file): &(&String, &File)| file.source.path.starts_with("examples/");
    let example_images = library.images.iter().filter(is_for_examples);
    let is_split = library
        .manifests
        .iter()
        .rev()
        .find_map(|it| it.get("split"));
    Catalogue {
        parts: Vec::from_iter(parts.filter_map(|(name, file)| part(context, name, file))),
        strings: strings(context).collect(),
        sounds: library.sounds.keys().cloned().collect(),
        images: library.images.keys().cloned().collect(),
        example_images: example_images.map(|(name, _)| name.clone()).collect(),
        mentions: context.mentions.take(),
        is_split: context.report.flag(is_split).unwrap_or(false),
    }
}

pub fn part(context: &Context<'_>, name: &str, file: &File) -> Option<Part> {
    let (file, body) = (file.toml.as_ref()?, context.body_of_part(name));
    // The faults of an inherited part that nothing uses are no concern of this pack.
    let unheard = Problems::default();
    let report = body.map_or(&unheard, |_| context.report);
    let signature = context.signature(file, report)?;
    let text = |key| report.text(file.get(key)).unwrap_or_default().to_owned();
    let mut part = Part {
        name: name.to_owned(),
        group: text("group"),
        about: text("about"),
        params: signature.fields,
        times: signature.times,
        body,
        ..Part::default()
    };
    for (param, member) in (part.params.iter_mut()).zip(report.map(file.get("params"))) {
        if param.about.is_empty() {
            comment_after(&member.value).clone_into(&mut param.about);
        }
    }
    for member in report.map(file.get("example")) {
        let value = match part.times.contains(&member.key) {
            true => report.time(Some(&member.value), f64::MAX).into(),
            false => member.value.to_json(),
        };
        let param = fanfare_core::preview::param(&part, &member.key);
        if let Err(fault) = param.and_then(|it| fanfare_core::fact::read_value(&value, it)) {
            report.diagnosed(&member.key_spot, fault, "correct the example");
        }
        part.example.insert(member.key.clone(), value);
    }
    Some(part)
}

/// The comment that ends the line of a value.
fn comment_after(value: &Node) -> &str {
    let rest = value.spot.source.text.get(value.spot.span.end..);
    let line = rest.and_then(|rest| rest.lines().next());
    let comment = line.and_then(|line| line.trim_start().strip_prefix('#'));
    comment.unwrap_or_default().trim()
}

fn strings<'a>(context: &'a Context<'_>) -> impl Iterator<Item = (String, String)> + 'a {
    let own = context.base.locales.first().map_or("en", |own| &own.tag);
    context.strings.iter().flat_map(move |(home, strings)| {
        strings.iter().filter_map(move |(name, versions)| {
            let phrase = versions.get(own).or(versions.values().next())?;
            let text = phrase.forms.get("other").or(phrase.forms.values().next())?;
            Some((format!("{home}{name}"), text.clone()))
        })
    })
}
