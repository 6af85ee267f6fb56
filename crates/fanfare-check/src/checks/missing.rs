//! Pictures and translations that the pack lacks.

use std::collections::BTreeSet;

use fanfare_core::field::{Field, Type};
use fanfare_core::frame::display_list;
use fanfare_core::pack::{PackData, TranslationGap};
use fanfare_core::suggest;
use serde_json::Value as Json;

use crate::survey::Play;
use crate::{Finding, FindingKind};

/// Those that the fact names, and those that its settled frame asks for by a computed name.
pub fn images(play: &Play<'_>) -> Vec<Finding> {
    let pack = play.run.data();
    let (data, frame) = (play.data(), play.frame(play.settled()));
    let mut names = BTreeSet::new();
    named_in_fields(&data, &pack.facts[play.rule().fact].fields, &mut names);
    for op in &display_list(&frame).ops {
        names.extend(op.image().map(|name| &**name));
    }
    names.retain(|name| !name.is_empty() && !pack.images.contains_key(*name));
    let finding = |name: &str| {
        let known = || pack.images.keys().map(String::as_str);
        let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
        let nearest = suggest::nearest(stem, known());
        let remedy = match nearest {
            Some(nearest) => {
                format!("did you mean `{nearest}`? If it is a slot, allow the finding")
            }
            None => "add it to `images/`".to_owned(),
        };
        let message = format!("the pack has no image `{name}`, so nothing is drawn for it");
        let mut finding = play.finding(FindingKind::MissingImage, 0.0, message, &remedy);
        if nearest.is_none() {
            finding.allowed = Some("it is taken for a slot that the game fills".to_owned());
        }
        finding.about(name)
    };
    names.into_iter().map(finding).collect()
}

fn named_in_fields<'a>(json: &'a Json, fields: &[Field], names: &mut BTreeSet<&'a str>) {
    for field in fields {
        named_in(&json[&field.name], &field.ty, names);
    }
}

fn named_in<'a>(json: &'a Json, ty: &Type, names: &mut BTreeSet<&'a str>) {
    match (json, ty.required()) {
        (Json::String(name), Type::Image) => _ = names.insert(name),
        (Json::Array(items), Type::List(ty)) => {
            items.iter().for_each(|item| named_in(item, ty, names))
        }
        (Json::Object(_), Type::Record(fields)) => named_in_fields(json, fields, names),
        _ => {}
    }
}

pub fn strings(pack: &PackData) -> Vec<Finding> {
    let finding = |gap: &TranslationGap| match gap {
        TranslationGap::Unknown {
            key,
            nearest,
            place,
        } => {
            let message = format!("`{key}` translates no string, so no player sees it");
            let remedy = match nearest {
                Some(nearest) => format!("did you mean `{nearest}`?"),
                None => "remove it, or give it the key of a string in the pack's own language"
                    .to_owned(),
            };
            let finding = Finding::new(pack, FindingKind::UnknownString, message, &remedy);
            finding.at_place(place).about(key)
        }
        TranslationGap::Missing { keys, place } => {
            let keys = keys.join("`, `");
            let message = format!("players of this language see another for `{keys}`");
            let remedy = "translate each in this file";
            Finding::new(pack, FindingKind::MissingString, message, remedy).at_place(place)
        }
    };
    pack.translation_gaps.iter().map(finding).collect()
}
