//! The fonts of an SVG's text. They are the pack's alone, so that it looks alike on every machine.

use std::sync::{Arc, OnceLock};

use fanfare_core::diagnosis::Diagnosis;
use skrifa::attribute::Style;
use skrifa::string::StringId;
use skrifa::{FontRef, MetadataProvider, Tag};
use usvg::{Font, FontData, FontFamily, FontKey, FontResolver, FontStyle};

use crate::assets::font::without_svg;

/// The family of text that names none.
pub const UNNAMED: &str = "system-ui";

pub struct Typeface {
    /// Of its file, its family and itself, each as `simplified` gives it.
    names: Vec<String>,
    /// The least and the most.
    weights: [f32; 2],
    is_italic: bool,
    file: Arc<[u8]>,
}

pub struct Fonts<'a> {
    /// The body font first.
    faces: &'a [Typeface],
    fault: OnceLock<Diagnosis>,
}

impl Typeface {
    pub fn new(file_name: &str, file: &[u8]) -> Option<Self> {
        let font = FontRef::new(file).ok()?;
        let kinds = [
            StringId::FAMILY_NAME,
            StringId::TYPOGRAPHIC_FAMILY_NAME,
            StringId::FULL_NAME,
            StringId::POSTSCRIPT_NAME,
        ];
        let own = kinds.into_iter().flat_map(|id| font.localized_strings(id));
        let names = own.map(|name| name.to_string()).chain([file_name.into()]);
        let axis = font.axes().get_by_tag(Tag::new(b"wght"));
        let weights = axis.map(|axis| [axis.min_value(), axis.max_value()]);
        Some(Self {
            names: names.map(|name| simplified(&name)).collect(),
            weights: weights.unwrap_or([font.attributes().weight.value(); 2]),
            is_italic: font.attributes().style != Style::Normal,
            file: without_svg(&font).into(),
        })
    }

    fn has(&self, character: char) -> bool {
        FontRef::new(&self.file).is_ok_and(|font| font.charmap().map(character).is_some())
    }

    fn distance(&self, wanted: &Font) -> (bool, u32) {
        let weight = f32::from(wanted.weight());
        let off = (self.weights[0] - weight).max(weight - self.weights[1]);
        let is_italic = wanted.style() != FontStyle::Normal;
        (self.is_italic != is_italic, off as u32)
    }
}

impl<'a> Fonts<'a> {
    pub fn new(faces: &'a [Typeface]) -> Self {
        Self {
            faces,
            fault: OnceLock::new(),
        }
    }

    /// The first font or character that was asked for in vain.
    pub fn fault(&self) -> Option<Diagnosis> {
        self.fault.get().cloned()
    }

    fn of_family(&self, family: &FontFamily, wanted: &Font) -> Option<usize> {
        let name = match family {
            FontFamily::Named(name) if name != UNNAMED => simplified(name),
            _ => return (!self.faces.is_empty()).then_some(0),
        };
        let named = (0..self.faces.len()).filter(|index| self.faces[*index].names.contains(&name));
        named.min_by_key(|index| self.faces[*index].distance(wanted))
    }

    fn or_fault(&self, found: Option<usize>, fault: impl FnOnce() -> Diagnosis) -> Option<FontKey> {
        if found.is_none() {
            self.fault.get_or_init(fault);
        }
        found.map(|index| FontKey(index as u64))
    }
}

impl FontResolver for Fonts<'_> {
    fn select_font(&self, font: &Font) -> Option<FontKey> {
        let mut families = font.families().iter();
        self.or_fault(
            families.find_map(|family| self.of_family(family, font)),
            || {
                let names = Vec::from_iter(font.families().iter().map(ToString::to_string));
                Diagnosis::new(
                    format!(
                        "its text is set in {}, which this pack lacks",
                        names.join(" or ")
                    ),
                    "put that font in `fonts`, or convert the text to outlines",
                )
            },
        )
    }

    fn select_fallback(&self, character: char, _: &Font, used: &[FontKey]) -> Option<FontKey> {
        let mut having = (0..self.faces.len()).filter(|index| self.faces[*index].has(character));
        let found = having.find(|index| !used.contains(&FontKey(*index as u64)));
        if character.is_whitespace() {
            return found.map(|index| FontKey(index as u64));
        }
        self.or_fault(found, || {
            Diagnosis::new(
                format!("no font of this pack has the `{character}` of its text"),
                "put one that does in `fonts`, or convert the text to outlines",
            )
        })
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        let face = self.faces.get(key.0 as usize)?;
        Some(FontData::new(face.file.clone(), 0))
    }
}

/// `Lilita One`, `LilitaOne` and `lilita-one` are one name.
fn simplified(name: &str) -> String {
    let letters = name.chars().filter(|letter| letter.is_alphanumeric());
    letters.flat_map(char::to_lowercase).collect()
}
