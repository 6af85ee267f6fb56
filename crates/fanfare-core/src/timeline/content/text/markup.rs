//! Turns the tags in a rich text into spans. The compiler has already told them from other text.

use super::Typeface;
use crate::diagnosis::Diagnosis;
use crate::display::{Icon, Motion, TextSpan, TextStyle};
use crate::hash::Hash;
use crate::language::marks;
use crate::pack::Image;
use crate::style::Notation;
use crate::timeline::declare::Table;
use crate::timeline::fit::{self, UNIT_SQUARE};

/// In the order of [`Motion`].
pub const MOTIONS: [&str; 5] = ["wave", "tremble", "swing", "pulse", "rainbow"];
/// The character that holds an icon's place.
pub const ICON: char = '\u{fffc}';

/// Adds the spans of a layer's lines to its style.
pub struct Markup<'a, 'b> {
    pub layer: Table<'a, Typeface>,
    pub style: &'b mut TextStyle,
}

impl Markup<'_, '_> {
    /// The text with the number of a span in place of each tag.
    pub fn read(&mut self, marked: &str) -> String {
        let (mut out, mut tag, mut high) = (String::new(), Vec::new(), None);
        let mut open: Vec<u8> = Vec::new();
        let mut is_balanced = true;
        for character in marked.chars() {
            if let Some(half) = marks::half_byte(character) {
                match high.take() {
                    Some(high) => tag.push(high << 4 | half),
                    None => high = Some(half),
                }
            } else if character == marks::TAG_END {
                let text = str::from_utf8(&tag).unwrap_or_default();
                let outer = open.last().copied().unwrap_or(0);
                match text.split_once('=') {
                    None => is_balanced &= open.pop().is_some(),
                    Some(("icon", _)) => {
                        let span = self.span(outer, text);
                        marks::push_byte(&mut out, span);
                        out.extend((span != outer).then_some(ICON));
                    }
                    Some(_) => open.push(self.span(outer, text)),
                }
                marks::push_byte(&mut out, open.last().copied().unwrap_or(0));
                tag.clear();
            } else {
                out.push(character);
            }
        }
        if !is_balanced || !open.is_empty() {
            self.warn("the tags of this text are not in pairs", "close each one");
        }
        out
    }

    /// The number of the span that a tag opens inside another. It is `outer` for one with a fault.
    fn span(&mut self, outer: u8, tag: &str) -> u8 {
        let mut span = self.style.span(outer).cloned().unwrap_or(TextSpan {
            key: Hash::default(),
            font: self.style.font.clone(),
            scale: 1.0,
            fill: None,
            motion: Motion::default(),
            icon: None,
        });
        span.key = span.key.text(tag);
        let known = self.style.spans.iter().position(|it| it.key == span.key);
        let Ok(number) = u8::try_from(1 + known.unwrap_or(self.style.spans.len())) else {
            let cause = "this text is past the limit of 255 different tags";
            self.warn(cause, "split it into several layers");
            return outer;
        };
        if known.is_none() {
            if self.apply(tag, &mut span).is_none() {
                return outer;
            }
            self.style.spans.push(span);
        }
        number
    }

    fn apply(&self, tag: &str, span: &mut TextSpan) -> Option<()> {
        let (name, value) = tag.split_once('=')?;
        match name {
            // A value that is absent leaves the tag out.
            _ if value.is_empty() => return None,
            "color" => {
                let ink = self.layer.parse_ink(value)?;
                span.fill = Some(fit::paint(ink, UNIT_SQUARE, 0.0));
            }
            "font" => span.font = Typeface::file(self.layer, self.layer.font_named(value)),
            "icon" => span.icon = Some(self.icon(value)?),
            "size" => {
                let share = Notation(value).percentage().map(|it| it * span.scale);
                let scale = share.or_else(|| Some(self.number(value)? / self.style.size))?;
                span.scale = scale.clamp(0.1, 10.0);
            }
            _ => {
                let kind = MOTIONS.iter().position(|it| *it == name)?;
                span.motion[kind] = self.number(value)?.clamp(0.0, 10.0) as f32;
            }
        }
        Some(())
    }

    fn number(&self, value: &str) -> Option<f64> {
        let number = (Notation(value).percentage()).or_else(|| Notation(value).number());
        if number.is_none() {
            self.warn("a tag's size or strength is not a number", "give it one");
        }
        number
    }

    fn icon(&self, name: &str) -> Option<Icon> {
        let name = self.layer.image_named(name);
        let Some(image) = self.layer.pack().images.get(&*name) else {
            self.layer
                .warn(format!("there is no image `{name}` for an icon"));
            return None;
        };
        let (name, vector) = match image {
            Image::Raster { .. } => (name, None),
            Image::Vector(vector) => (name, Some(vector.clone())),
            Image::Flipbook(flipbook) => (flipbook.frames.first()?.0.name.clone(), None),
        };
        Some(Icon {
            name,
            vector,
            aspect: (image.size().width / image.size().height).clamp(0.05, 20.0),
            is_shown: true,
        })
    }

    fn warn(&self, cause: &str, remedy: &str) {
        (self.layer.builder).warn(self.layer.place(), Diagnosis::new(cause, remedy));
    }
}
