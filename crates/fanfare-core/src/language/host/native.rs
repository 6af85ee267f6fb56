//! The answers of ICU4X.

use icu_casemap::CaseMapper;
use icu_decimal::DecimalFormatter;
use icu_decimal::input::Decimal;
use icu_decimal::options::GroupingStrategy;
use icu_locale::{
    LanguageIdentifier, Locale, LocaleCanonicalizer, LocaleDirectionality, LocaleExpander, locale,
};
use icu_plurals::{PluralCategory, PluralRules};
pub use unicode_bidi::bidi_class;
use unicode_segmentation::UnicodeSegmentation;

use crate::language::Plural;

const EXPANDER: LocaleExpander = LocaleExpander::new_common();

fn parsed(language: &str) -> Option<Locale> {
    let mut locale = Locale::try_from_str(language).ok()?;
    LocaleCanonicalizer::new_common().canonicalize(&mut locale);
    Some(locale)
}

fn identifier(language: &str) -> LanguageIdentifier {
    parsed(language).map_or(LanguageIdentifier::UNKNOWN, |locale| locale.id)
}

pub fn upper_in(text: &str, language: &str) -> String {
    (CaseMapper::new().uppercase_to_string(text, &identifier(language))).into_owned()
}

pub fn lower_in(text: &str, language: &str) -> String {
    (CaseMapper::new().lowercase_to_string(text, &identifier(language))).into_owned()
}

pub fn grapheme_count(text: &str) -> usize {
    text.graphemes(true).count()
}

pub fn first_grapheme(text: &str) -> String {
    text.graphemes(true).next().unwrap_or_default().to_owned()
}

/// With its present name, and its likely script and region: `iw` is `he-Hebr-IL`. Empty for what
/// is no tag.
pub fn expand(language: &str) -> String {
    parsed(language).map_or_else(String::new, |mut locale| {
        EXPANDER.maximize(&mut locale.id);
        locale.id.to_string()
    })
}

pub fn is_right_to_left(language: &str) -> bool {
    LocaleDirectionality::new_common().is_right_to_left(&identifier(language))
}

/// A browser gives nothing for a language that it does not know.
pub fn format_number(number: f64, grouped: bool, language: &str) -> String {
    let digits = number.to_string();
    let locale = parsed(language).unwrap_or(locale!("en"));
    let grouping = if grouped {
        GroupingStrategy::Auto
    } else {
        GroupingStrategy::Never
    };
    let formatter = DecimalFormatter::try_new(locale.into(), grouping.into());
    match (formatter, Decimal::try_from_str(&digits)) {
        (Ok(formatter), Ok(number)) => formatter.format(&number).to_string(),
        _ => digits,
    }
}

/// The form for the number that `digits` make when the last `places` of them are its fraction.
/// Up to eight significant digits, it allocates nothing.
pub fn plural(digits: f64, places: u8, language: &str) -> Plural {
    let mut number = Decimal::from(digits as u64);
    number.absolute.multiply_pow10(-i16::from(places));
    number.absolute.pad_end(-i16::from(places));
    let rules_of = |locale: &Locale| PluralRules::try_new_cardinal(locale.into()).ok();
    let locale = Locale::try_from_str(language).unwrap_or(locale!("en"));
    let is_known = EXPANDER
        .get_likely_script(&locale.id.language.into())
        .is_some();
    let rules = rules_of(&locale)
        .filter(|rules| is_known || rules.categories().count() > 1)
        .or_else(|| rules_of(&locale!("en")));
    match rules.map(|rules| rules.category_for(&number)) {
        Some(PluralCategory::Zero) => Plural::Zero,
        Some(PluralCategory::One) => Plural::One,
        Some(PluralCategory::Two) => Plural::Two,
        Some(PluralCategory::Few) => Plural::Few,
        Some(PluralCategory::Many) => Plural::Many,
        Some(PluralCategory::Other) | None => Plural::Other,
    }
}
