//! Shapes text in a pack's fonts, and in the system's only for what those lack.

use std::sync::Arc;

use fanfare_core::pack::{self, PackData};
use fanfare_core::text::{EM, Run};
use fontique::{Blob, Collection, CollectionOptions, FontInfoOverride, FontWeight, SourceCache};
use parley::setting::Tag;
use parley::{
    BaseDirection, FontContext, FontData, FontFamily, FontFamilyName, FontVariation, GenericFamily,
    Language, LayoutContext, StyleProperty,
};
use skrifa::instance::{LocationRef, Size};
use skrifa::{FontRef, MetadataProvider};

pub type Layout = parley::Layout<()>;

/// Fontconfig would otherwise offer bookish or archaic faces of these scripts first.
const PLAIN_FONTS: [&str; 3] = ["Noto Sans Arabic", "Noto Sans Hebrew", "Noto Sans Thai"];

/// Symbols belong to no script, so a system's fallback does not look for them.
const SYMBOL_FONTS: [&str; 6] = [
    "Noto Sans Symbols 2",
    "Noto Sans Symbols2",
    "Noto Sans Symbols",
    "Segoe UI Symbol",
    "Apple Symbols",
    "DejaVu Sans",
];

struct PackFont {
    key: String,
    /// Unlike any system font's name.
    family: String,
    file: Blob<u8>,
    /// In ems.
    cap_height: f64,
    weight: f32,
}

pub struct Fonts {
    /// The body font first.
    pack: Vec<PackFont>,
    own: FontContext,
    /// Opened when first needed, as listing a system's fonts is slow.
    with_system: Option<FontContext>,
    layouts: LayoutContext<()>,
}

/// How far afield to look for a glyph.
#[derive(Clone, Copy, PartialEq)]
enum Search {
    Pack,
    System,
    Symbols,
}

impl Fonts {
    pub fn new(pack: &PackData) -> Self {
        let read = |(key, blob): (&String, &pack::Blob)| {
            let file = pack.blob(*blob)?;
            let font = FontRef::from_index(file, 0).ok()?;
            let metrics = font.metrics(Size::new(1.0), LocationRef::default());
            Some(PackFont {
                key: key.clone(),
                family: format!("fanfare {key}"),
                file: Blob::new(Arc::new(file.clone())),
                cap_height: metrics
                    .cap_height
                    .filter(|cap| *cap > 0.0)
                    .map_or(0.7, f64::from),
                weight: weight(key, &font),
            })
        };
        let mut fonts: Vec<_> = pack.fonts.iter().filter_map(read).collect();
        fonts.sort_by_key(|font| Some(&font.key) != pack.theme.fonts.get("body"));
        Self {
            own: context(&fonts, false),
            pack: fonts,
            with_system: None,
            layouts: LayoutContext::new(),
        }
    }

    pub fn cap_height(&self, key: &str) -> f64 {
        let font = self.pack.iter().find(|font| font.key == key);
        font.map_or(0.7, |font| font.cap_height)
    }

    /// Whether the text can be shaped without opening the system's fonts.
    pub fn has_all(&self, text: &str) -> bool {
        self.pack.iter().any(|own| {
            let font = FontRef::from_index(own.file.as_ref(), 0);
            font.is_ok_and(|font| text.chars().all(|one| font.charmap().map(one).is_some()))
        })
    }

    pub fn is_own(&self, font: &FontData) -> bool {
        self.pack.iter().any(|own| own.file.id() == font.data.id())
    }

    pub fn shape(&mut self, run: &Run) -> Layout {
        let mut layout = Layout::new();
        for search in [Search::Pack, Search::System, Search::Symbols] {
            layout = self.shape_with(search, run);
            layout.break_all_lines(None);
            if missing(&layout, &run.text).is_empty() {
                break;
            }
        }
        layout
    }

    fn shape_with(&mut self, search: Search, run: &Run) -> Layout {
        let chosen = self.pack.iter().find(|font| font.key == *run.font);
        let own = chosen.into_iter().chain(&self.pack);
        let mut families: Vec<_> = own
            .map(|font| FontFamilyName::named(&font.family))
            .collect();
        if search != Search::Pack {
            families.extend(PLAIN_FONTS.map(FontFamilyName::named));
        }
        if search == Search::Symbols {
            families.push(FontFamilyName::Generic(GenericFamily::SansSerif));
            families.extend(SYMBOL_FONTS.map(FontFamilyName::named));
        }
        let fonts = match search {
            Search::Pack => &mut self.own,
            _ => self
                .with_system
                .get_or_insert_with(|| context(&self.pack, true)),
        };
        let weight = chosen.map_or(400.0, |font| font.weight);
        // The axes that a browser sets.
        let axes = [(b"wght", weight), (b"wdth", 100.0), (b"opsz", EM as f32)];
        let axes = axes.map(|(name, value)| FontVariation::new(Tag::new(name), value));

        let mut builder = self.layouts.ranged_builder(fonts, &run.text, 1.0, false);
        builder.push_default(StyleProperty::FontFamily(FontFamily::List(families.into())));
        builder.push_default(StyleProperty::FontSize(EM as f32));
        builder.push_default(StyleProperty::FontWeight(FontWeight::new(weight)));
        builder.push_default(StyleProperty::FontVariations((&axes).into()));
        builder.push_default(StyleProperty::Locale(Language::parse(&run.language).ok()));
        builder.set_base_direction(match run.is_right_to_left {
            true => BaseDirection::Rtl,
            false => BaseDirection::Ltr,
        });
        builder.build(&run.text)
    }
}

/// A variable font is regular or bolder unless its name gives a weight, as many start as hairlines.
fn weight(name: &str, font: &FontRef<'_>) -> f32 {
    let own = font.attributes().weight.value();
    match pack::with_weight(name) {
        _ if font.axes().is_empty() => own,
        Some((_, asked)) => asked,
        None => own.max(400.0),
    }
}

fn context(fonts: &[PackFont], system_fonts: bool) -> FontContext {
    let mut collection = Collection::new(CollectionOptions {
        shared: false,
        system_fonts,
    });
    for font in fonts {
        let name = FontInfoOverride {
            family_name: Some(&font.family),
            ..Default::default()
        };
        collection.register_fonts(font.file.clone(), Some(name));
    }
    FontContext {
        collection,
        source_cache: SourceCache::default(),
    }
}

/// The visible characters that were given no glyph.
pub fn missing(layout: &Layout, text: &str) -> Vec<char> {
    let mut is_drawn = vec![false; text.len()];
    for run in layout.lines().flat_map(|line| line.runs()) {
        for cluster in run.clusters() {
            is_drawn[cluster.text_range()].fill(cluster.glyphs().all(|glyph| glyph.id != 0));
        }
    }
    let lacking = text.char_indices().filter(|(at, _)| !is_drawn[*at]);
    let lacking = lacking.map(|(_, character)| character);
    lacking.filter(|one| !one.is_whitespace()).collect()
}
