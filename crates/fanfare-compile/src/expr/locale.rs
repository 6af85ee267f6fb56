//! Reads the language tags of a pack.

use fanfare_core::diagnosis::Diagnosis;
use fanfare_core::language::NumberFormat;
use fanfare_core::pack::Locale;
use icu_locale::{DataLocale, LanguageIdentifier, LocaleFallbacker};

/// The locale of a tag, or why the tag is not one.
pub fn locale(tag: &str) -> Result<Locale, Diagnosis> {
    let mut subtags = tag.split('-');
    let is_language = subtags.next().is_some_and(|language| {
        (2..=3).contains(&language.len()) && language.bytes().all(|c| c.is_ascii_alphabetic())
    });
    let is_subtag = |subtag: &str| {
        (1..=8).contains(&subtag.len()) && subtag.bytes().all(|c| c.is_ascii_alphanumeric())
    };
    if !is_language || !subtags.all(is_subtag) {
        return Err(Diagnosis::new(
            format!("`{tag}` is not a language tag"),
            "write one such as `en`, `de` or `pt-BR`",
        ));
    }
    let [decimal, group] = NumberFormat::of(tag)
        .unwrap_or(NumberFormat::ENGLISH)
        .marks();
    Ok(Locale {
        decimal,
        group,
        tag: tag.to_owned(),
        serves: tag.parse().as_ref().map(served_by).unwrap_or_default(),
        ..Locale::default()
    })
}

/// The locales that the CLDR gives the same strings, beyond those whose tags show it.
fn served_by(own: &LanguageIdentifier) -> Vec<String> {
    let letters = || 'a'..='z';
    let codes = letters().flat_map(|first| letters().map(move |last| format!("{first}{last}")));
    let candidates = codes.filter_map(|code| match own.region {
        Some(_) => format!("{}-{code}", own.language).parse().ok(),
        None => code.parse().ok(),
    });
    let heirs = candidates.filter(|other| other != own && parents(other).contains(own));
    // Norwegian's two written forms have a language, and not a region, for their parent.
    let parent = parents(own).into_iter().nth(1);
    let parent = parent.filter(|other| other.language != own.language && other.region.is_none());
    let served = heirs.chain(parent);
    served.map(|other| other.to_string()).collect()
}

/// Nearest first, starting with itself.
fn parents(locale: &LanguageIdentifier) -> Vec<LanguageIdentifier> {
    let fallbacker = LocaleFallbacker::new().for_config(Default::default());
    let mut chain = fallbacker.fallback_for(DataLocale::from(locale));
    let mut parents = Vec::new();
    while !chain.get().is_unknown() {
        parents.push(chain.get().into_locale().id);
        chain.step();
    }
    parents
}
