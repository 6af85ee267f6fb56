//! Reads the strings of each language.

use std::collections::BTreeMap;

use fanfare_core::pack::Locale;

use crate::expr::{self, Phrase, Strings};
use crate::library::Library;
use crate::node::Node;
use crate::report::Problems;

/// The strings, and the locales with the pack's own first.
pub fn read(library: &Library, report: &Problems) -> (Strings, Vec<Locale>) {
    let mut strings = Strings::new();
    let mut locales: Vec<Locale> = Vec::new();
    let own = library
        .manifests
        .iter()
        .rev()
        .find_map(|manifest| manifest.get("locale"));
    match (expr::locale(report.text(own).unwrap_or("en")), own) {
        (Ok(locale), _) => locales.push(locale),
        (Err(cause), Some(node)) => {
            report.diagnosed(&node.spot, cause, "write a language tag, such as \"pt-BR\"")
        }
        (Err(_), None) => {}
    }
    for (tag, file) in &library.strings {
        let locale = match expr::locale(tag) {
            Ok(locale) => locale,
            Err(cause) => {
                report.file_error(
                    &file.source,
                    cause.cause,
                    "name the file for its language, such as pt-BR.toml",
                );
                continue;
            }
        };
        for member in file.toml.iter().flat_map(Node::members) {
            let phrase = phrase(&member.value, report);
            strings
                .entry(member.key.clone())
                .or_default()
                .insert(locale.tag.clone(), phrase);
        }
        if locales.iter().all(|known| known.tag != locale.tag) {
            locales.push(locale);
        }
    }
    (strings, locales)
}

fn phrase(node: &Node, report: &Problems) -> Phrase {
    let place = format!("{}:{}", node.spot.source.shown, node.spot.place().line);
    let spot = Some(node.spot.clone());
    let text = |node| report.text(Some(node)).unwrap_or_default().to_owned();
    if !node.is_table() {
        return Phrase {
            by: None,
            forms: BTreeMap::from([("other".to_owned(), text(node))]),
            place,
            spot,
        };
    }
    if node.get("by").is_none() {
        let remedy = "add `by`, with the number or enum that chooses among them";
        report.error(&node.spot, "a string with several forms needs `by`", remedy);
    }
    let forms = node.members().iter().filter(|member| member.key != "by");
    Phrase {
        by: node.get("by").map(text),
        forms: forms
            .map(|form| (form.key.clone(), text(&form.value)))
            .collect(),
        place,
        spot,
    }
}
