//! The palettes, font roles, haptics and strings of a pack, laid over those of its imports.

use std::collections::BTreeMap;

use fanfare_core::pack::{Allowance, Locale, PackData, import};
use fanfare_core::style::{Ink, Palette};

use crate::expr::Strings;
use crate::library::{self, Library};
use crate::node::{Member, Node};
use crate::report::Problems;
use crate::{manifest, strings};

/// Starts a pack with what the manifests of its imports say, each under its own home.
pub fn adopt_imports(library: &Library, pack: &mut PackData, report: &Problems) {
    for import in &library.imports {
        let theirs = manifest::read(import, report);
        pack.imports.push(import.home.clone());
        pack.imports.extend(theirs.imports);
        pack.theme.palette.extend(theirs.theme.palette);
        pack.theme.high_contrast.extend(theirs.theme.high_contrast);
        pack.theme.fonts.extend(theirs.theme.fonts);
        pack.haptics.extend(theirs.haptics);
        pack.policy.channels.extend(theirs.policy.channels);
        for allowance in theirs.allowances {
            let is_covered = |moment: &&String| match &allowance.moment {
                Some(named) => **moment == import.home.clone() + named,
                None => moment.starts_with(&import.home),
            };
            for moment in library.moments.keys().filter(is_covered) {
                pack.allowances.push(Allowance {
                    moment: Some(moment[library.home.len()..].to_owned()),
                    place: pack.places.len(),
                    ..allowance.clone()
                });
                pack.places.push(theirs.places[allowance.place].clone());
            }
        }
    }
}

/// The key that a member of a manifest's table defines. One under an import's name overrides what
/// that import has, so it must be among the `known`.
pub fn key_of<T>(
    library: &Library,
    what: &str,
    member: &Member,
    known: &BTreeMap<String, T>,
    report: &Problems,
) -> String {
    let key = library.home.clone() + &member.key;
    let is_known = || known.keys().any(|known| known.eq_ignore_ascii_case(&key));
    if library.home_of(&key) != library.home && !is_known() {
        let cause = format!("there is no {what} `{}` to override", member.key);
        let remedy = library::remedy(&member.key, &library.home, known.keys());
        report.error(&member.key_spot, cause, remedy);
    }
    key
}

pub fn add_inks(library: &Library, manifest: &Node, pack: &mut PackData, report: &Problems) {
    let read = |table, known: &Palette| {
        let entry = |member: &Member| {
            let key = key_of(library, "colour", member, known, report);
            let ink = report.text(Some(&member.value)).unwrap_or("white");
            let (home, name) = key.split_at(library.home_of(&key).len());
            let needs_palette = || Ink::parse(ink, &[]).is_err();
            let ink = match home != library.home && needs_palette() {
                true => format!("@{}({ink})", library.home),
                false => ink.to_owned(),
            };
            (home.to_owned() + &name.to_lowercase(), ink)
        };
        Vec::from_iter(report.map(manifest.get(table)).iter().map(entry))
    };
    let theme = &mut pack.theme;
    theme.palette.extend(read("palette", &theme.palette));
    let high_contrast = read("high_contrast", &theme.palette);
    theme.high_contrast.extend(high_contrast);
}

/// Once all are known, as one may name another from any pack in the chain.
pub fn check_inks(pack: &PackData, library: &Library, report: &Problems) {
    let theme = &pack.theme;
    for manifest in &library.manifests {
        let tables = [
            ("palette", vec![&theme.palette]),
            ("high_contrast", vec![&theme.high_contrast, &theme.palette]),
        ];
        for (key, palettes) in tables {
            for member in manifest.get(key).map(Node::members).unwrap_or_default() {
                let parse = |ink| Ink::parse_in(&library.home, ink, &palettes);
                if let Some(Err(cause)) = member.value.as_text().map(parse) {
                    report.diagnosed(&member.value.spot, cause, "write it like \"#ffc850\"");
                }
            }
        }
    }
}

pub fn add_fonts(library: &Library, manifest: &Node, pack: &mut PackData, report: &Problems) {
    for member in report.map(manifest.get("fonts")) {
        let role = key_of(library, "font role", member, &pack.theme.fonts, report);
        let Some(name) = report.text(Some(&member.value)) else {
            continue;
        };
        let file = import::find(&library.home, name, &|key| library.font(key).is_some());
        if file.is_none() {
            let cause = format!("there is no font in fonts/ called `{name}`");
            let remedy = library::remedy(name, &library.home, library.fonts.keys());
            report.error(&member.value.spot, cause, remedy);
        }
        pack.theme.fonts.insert(role, file.unwrap_or_default());
    }
}

/// The strings of each pack by its home, and all their locales with this pack's own first.
pub fn strings(library: &Library, report: &Problems) -> (BTreeMap<String, Strings>, Vec<Locale>) {
    let (mut own, mut locales) = strings::read(library, report);
    let mut all = BTreeMap::new();
    for import in &library.imports {
        let (strings, mut theirs) = strings(import, report);
        all.extend(strings);
        theirs.retain(|locale| locales.iter().all(|known| known.tag != locale.tag));
        locales.extend(theirs);
    }
    let files = library.strings.iter().map(|(_, file)| file);
    for member in files.flat_map(|file| file.toml.iter().flat_map(Node::members)) {
        let key = library.home.clone() + &member.key;
        let (home, name) = key.split_at(library.home_of(&key).len());
        let Some(theirs) = all.get_mut(home) else {
            continue;
        };
        match theirs.get_mut(name) {
            Some(versions) => versions.extend(own.remove(&member.key).unwrap_or_default()),
            None => {
                let cause = format!("there is no string `{}` to override", member.key);
                let known = Vec::from_iter(theirs.keys().map(|name| home.to_owned() + name));
                let remedy = library::remedy(&member.key, &library.home, &known);
                report.error(&member.key_spot, cause, remedy);
            }
        }
    }
    all.insert(library.home.clone(), own);
    (all, locales)
}
