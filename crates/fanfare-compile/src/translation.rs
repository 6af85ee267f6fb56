//! Compares each language's strings with the pack's own, for `check` to report.

use std::collections::BTreeSet;

use fanfare_core::pack::{PackData, TranslationGap};
use fanfare_core::suggest;

use crate::expr;
use crate::library::{File, Library};
use crate::node::{Member, Node};

/// The base pack's, which every other language falls back to.
const LAST_RESORT: &str = "en";

pub fn gaps(library: &Library, pack: &PackData) -> Vec<TranslationGap> {
    let tagged =
        |(name, file): &'_ (String, File)| Some((expr::locale(name).ok()?.tag, file.clone()));
    let files: Vec<(String, File)> = library.strings.iter().filter_map(tagged).collect();
    let own_tag = pack.locales.first().map_or(LAST_RESORT, |own| &own.tag);
    let is_original = |tag: &str| tag == own_tag || tag == LAST_RESORT;
    let keys_of = |is_wanted: &dyn Fn(&str) -> bool| -> BTreeSet<&str> {
        let files = files.iter().filter(|(tag, _)| is_wanted(tag));
        let members = files.flat_map(|(_, file)| members(file));
        members.map(|member| member.key.as_str()).collect()
    };
    let originals = keys_of(&is_original);
    let mut gaps = Vec::new();
    for (tag, file) in files.iter().filter(|(_, file)| file.is_own) {
        // `pt-BR` need only say where it differs from `pt`.
        let known = keys_of(&|other| other == tag || tag.starts_with(&format!("{other}-")));
        let mut missing: BTreeSet<&str> = originals.difference(&known).copied().collect();
        for member in members(file) {
            let key = member.key.as_str();
            let is_imported = !library.home_of(key).is_empty();
            if !originals.contains(key) && !is_imported && !is_used(key, library) {
                let nearest = suggest::nearest(key, originals.iter().copied());
                missing.retain(|key| Some(*key) != nearest);
                gaps.push(TranslationGap::Unknown {
                    key: key.to_owned(),
                    nearest: nearest.map(str::to_owned),
                    place: member.key_spot.place(),
                });
            }
        }
        if let Some(root) = file.toml.as_ref().filter(|_| !missing.is_empty()) {
            gaps.push(TranslationGap::Missing {
                keys: missing.into_iter().map(str::to_owned).collect(),
                place: root.spot.place(),
            });
        }
    }
    gaps
}

fn members(file: &File) -> impl Iterator<Item = &Member> {
    file.toml.iter().flat_map(Node::members)
}

/// A language may have strings of its own, for its other strings to use.
fn is_used(key: &str, library: &Library) -> bool {
    let mention = format!("t.{key}");
    let goes_on = |letter: char| letter.is_alphanumeric() || matches!(letter, '-' | '_');
    library.strings.iter().any(|(_, file)| {
        let mut rests = file.source.text.split(&mention).skip(1);
        rests.any(|rest| !rest.starts_with(goes_on))
    })
}
