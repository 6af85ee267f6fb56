//! Builds the tables by which a language writes numbers and plurals.

use fanfare_core::pack::{Locale, Plural};
use intl_pluralrules::{PluralCategory, PluralRuleType, PluralRules};

const NO_BREAK_SPACE: &str = "\u{a0}";

/// A decimal mark, a group separator, and the languages that use them. Regions come first.
const SEPARATORS: [(&str, &str, &str); 5] = [
    (".", "’", "de-ch de-li it-ch"),
    (
        ".",
        ",",
        "es-419 es-do es-gt es-hn es-mx es-ni es-pa es-pe es-pr es-sv es-us",
    ),
    (",", NO_BREAK_SPACE, "de-at pt-pt"),
    (
        ",",
        ".",
        "az bs ca da de el es eu gl hr id is it mk nl pt ro sl sr tr vi",
    ),
    (
        ",",
        NO_BREAK_SPACE,
        "af be bg cs et fi fr hu hy ka kk ky lt lv nb nn no pl ru sk sq sv uk uz",
    ),
];

/// A language's plural forms and number separators, or why the tag is not one.
pub fn locale(tag: &str) -> Result<Locale, String> {
    let lower = tag.to_ascii_lowercase();
    let subtags: Vec<&str> = lower.split('-').collect();
    let language = subtags[0];
    let is_subtag = |subtag: &&str| {
        (1..=8).contains(&subtag.len()) && subtag.bytes().all(|c| c.is_ascii_alphanumeric())
    };
    let is_language =
        (2..=3).contains(&language.len()) && language.bytes().all(|c| c.is_ascii_alphabetic());
    if !is_language || !subtags.iter().all(is_subtag) {
        return Err(format!(
            "`{tag}` is not a language tag: write one such as `en`, `de` or `pt-BR`"
        ));
    }
    let regional = subtags[1..]
        .iter()
        .map(|subtag| format!("{language}-{subtag}"));
    let names: Vec<String> = regional.chain([language.to_owned()]).collect();

    let mut locale = Locale {
        tag: tag.to_owned(),
        ..Locale::default()
    };
    let is_named = |name: &str| names.iter().any(|own| own == name);
    let separators = SEPARATORS
        .iter()
        .find(|(.., users)| users.split(' ').any(is_named));
    if let Some(&(decimal, group, _)) = separators {
        locale.decimal = decimal.to_owned();
        locale.group = group.to_owned();
    }
    // A language that the CLDR lacks, such as a game's own, counts as English does.
    if let Some(rules) = names.iter().find_map(|name| rules(name)) {
        locale.plurals = (0..200_u32)
            .map(|count| plural(rules.select(count)))
            .collect();
        locale.fraction_plural = plural(rules.select("2.5"));
    }
    Ok(locale)
}

fn rules(name: &str) -> Option<PluralRules> {
    let language = PluralRules::get_locales(PluralRuleType::CARDINAL)
        .into_iter()
        .find(|language| language.to_string().eq_ignore_ascii_case(name))?;
    PluralRules::create(language, PluralRuleType::CARDINAL).ok()
}

fn plural(category: Result<PluralCategory, &str>) -> Plural {
    match category {
        Ok(PluralCategory::ZERO) => Plural::Zero,
        Ok(PluralCategory::ONE) => Plural::One,
        Ok(PluralCategory::TWO) => Plural::Two,
        Ok(PluralCategory::FEW) => Plural::Few,
        Ok(PluralCategory::MANY) => Plural::Many,
        Ok(PluralCategory::OTHER) | Err(_) => Plural::Other,
    }
}
