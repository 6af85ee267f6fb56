//! How a pack speaks to one viewer: which strings, and whose way of writing numbers.

mod digits;
pub mod host;
mod isolation;
mod locale;
pub(crate) mod marks;
mod number_format;
mod plural;
mod short;

use std::cell::OnceCell;
use std::sync::Arc;

pub use digits::Digits;
pub(crate) use isolation::{Piece, is_mark, joined_in_isolation};
pub use locale::Locale;
pub use marks::COUNTER;
pub use number_format::NumberFormat;
pub use plural::Plural;
pub use short::ShortForms;

/// How enum values and palette names compare.
pub fn same_ignoring_case(a: &str, b: &str) -> bool {
    if a.is_ascii() && b.is_ascii() {
        a.eq_ignore_ascii_case(b)
    } else {
        host::lower(a) == host::lower(b)
    }
}

/// A pack's locales, as one viewer needs them. Each answer is worked out when first asked for.
pub struct Language<'a> {
    /// The pack's own first.
    locales: &'a [Locale],
    viewer: Option<&'a str>,
    matches: OnceCell<Vec<usize>>,
    numbers: OnceCell<NumberFormat>,
    glyphs: OnceCell<Arc<str>>,
}

/// A tag with its likely script and region, in lower case.
struct Expanded {
    language: String,
    script: String,
    region: String,
}

impl Expanded {
    fn new(tag: &str) -> Self {
        let expanded = host::expand(tag).to_ascii_lowercase();
        let mut subtags = expanded.split('-').peekable();
        let mut next = |lengths: &[usize]| {
            let found = subtags.next_if(|subtag| lengths.contains(&subtag.len()));
            found.unwrap_or_default().to_owned()
        };
        Self {
            language: next(&[2, 3]),
            script: next(&[4]),
            region: next(&[2, 3]),
        }
    }

    fn is_written_in_han(&self) -> bool {
        matches!(&*self.script, "hans" | "hant" | "jpan" | "kore")
    }
}

impl<'a> Language<'a> {
    /// With no `viewer`, the pack's own language.
    pub fn new(locales: &'a [Locale], viewer: Option<&'a str>) -> Self {
        Self {
            locales,
            viewer,
            matches: OnceCell::new(),
            numbers: OnceCell::new(),
            glyphs: OnceCell::new(),
        }
    }

    /// The tags to look for a string under, best first, ending with the pack's own.
    pub fn tags(&self) -> impl Iterator<Item = &'a str> {
        let locales = self.locales;
        let matches = self.matches().iter().map(move |index| &locales[*index]);
        matches.chain(locales.first()).map(|locale| &*locale.tag)
    }

    /// The language of the strings that the viewer reads.
    pub fn tag(&self) -> &'a str {
        self.tags().next().unwrap_or("en")
    }

    /// Whether the pack has strings for the viewer.
    pub fn is_translated(&self) -> bool {
        self.viewer.is_none() || !self.matches().is_empty()
    }

    /// The language whose forms of letters to draw. Chinese, Japanese and Korean share characters,
    /// so in a pack that has none of them, a name is drawn as the viewer writes it.
    pub fn of_glyphs(&self) -> Arc<str> {
        let is_han = |tag: &str| Expanded::new(tag).is_written_in_han();
        let suits = |viewer: &String| self.is_translated() || is_han(viewer) && !is_han(self.tag());
        let choose = || match self.viewer_tag().filter(suits) {
            Some(viewer) => viewer.into(),
            None => self.tag().into(),
        };
        self.glyphs.get_or_init(choose).clone()
    }

    /// The viewer's own way, but with Western digits among strings of another language.
    pub fn numbers(&self) -> &NumberFormat {
        self.numbers.get_or_init(|| {
            let known = match self.viewer_tag() {
                Some(viewer) if self.is_translated() => NumberFormat::of(&viewer),
                Some(viewer) => NumberFormat::of(&(host::expand(&viewer) + "-u-nu-latn")),
                None => NumberFormat::of(self.tag()),
            };
            let chosen = self
                .locales
                .get(self.matches().first().map_or(0, |index| *index));
            (known.or_else(|| chosen.map(NumberFormat::stored_in))).unwrap_or(NumberFormat::ENGLISH)
        })
    }

    /// Units are words, so they are those of the strings that the viewer reads.
    pub fn short_forms(&self) -> ShortForms {
        ShortForms::of(&host::expand(self.tag()))
    }

    /// As much of it as is a tag. Systems also write `pt_BR.UTF-8`.
    fn viewer_tag(&self) -> Option<String> {
        const LONGEST: usize = 64;
        let given = self.viewer?.trim().chars().take(LONGEST);
        let mut tag: String = given
            .map(|one| if one == '_' { '-' } else { one })
            .take_while(|one| one.is_ascii_alphanumeric() || *one == '-')
            .collect();
        while host::expand(&tag).is_empty() {
            tag.truncate(tag.rfind('-')?);
        }
        Some(tag)
    }

    fn matches(&self) -> &[usize] {
        self.matches.get_or_init(|| {
            let Some(tag) = self.viewer_tag() else {
                return Vec::new();
            };
            let viewer = Expanded::new(&tag);
            let mut ranked: Vec<(u8, usize)> = Vec::new();
            for (index, locale) in self.locales.iter().enumerate() {
                if let Some(distance) = distance(locale, &tag, &viewer) {
                    let place = ranked.partition_point(|(other, _)| *other <= distance);
                    ranked.insert(place, (distance, index));
                }
            }
            ranked.into_iter().map(|(_, index)| index).collect()
        })
    }
}

/// How far a locale's strings are from what the viewer reads, if the viewer can read them.
fn distance(locale: &Locale, tag: &str, viewer: &Expanded) -> Option<u8> {
    let own = Expanded::new(&locale.tag);
    let qualifiers = || locale.tag.split('-').skip(1);
    let starts_tag = (tag.split_at_checked(locale.tag.len())).is_some_and(|(start, rest)| {
        start.eq_ignore_ascii_case(&locale.tag) && (rest.is_empty() || rest.starts_with('-'))
    });
    if starts_tag && tag.len() == locale.tag.len() {
        return Some(0);
    }
    // Such as `ca-valencia` or `en-x-pirate`, which a viewer must ask for.
    if qualifiers().any(|subtag| !(2..=4).contains(&subtag.len())) {
        return starts_tag.then_some(0);
    }
    let serves = |tag: &str| (locale.serves.iter()).any(|one| one.eq_ignore_ascii_case(tag));
    let is_regional = qualifiers().any(|subtag| subtag.len() < 4);
    let has_script = own.script == viewer.script;
    let is_readable = own.language == viewer.language && has_script;
    let nearest_first = [
        is_readable && is_regional && own.region == viewer.region,
        has_script && serves(&[&*viewer.language, "-", &viewer.region].concat()),
        is_readable && !is_regional,
        is_readable,
        serves(&viewer.language),
        // `zh`, which names no script, for `zh-TW`.
        starts_tag,
    ];
    let place = nearest_first.iter().position(|holds| *holds)?;
    Some(place as u8 + 1)
}
