//! Rewrites a CSS value as SVG 1.1 has it: variables filled in, and colours in hexadecimal sRGB.

use std::collections::BTreeMap;
use std::fmt::Write;

use color::Srgb;
use cssparser::{Delimiter, ParseError, Parser, Token};
use fanfare_core::diagnosis::Diagnosis;

const DEEPEST: usize = 16;
const MOST_TOKENS: usize = 20_000;
const COLOR_FUNCTIONS: [&str; 11] = [
    "rgb",
    "rgba",
    "hsl",
    "hsla",
    "hwb",
    "lab",
    "lch",
    "oklab",
    "oklch",
    "color",
    "color-mix",
];

/// Custom properties, by their names with the dashes.
pub type Variables = BTreeMap<String, String>;

pub fn is_color(property: &str) -> bool {
    matches!(property, "fill" | "stroke" | "color") || property.ends_with("-color")
}

/// `None` for a value that a browser would ignore.
pub fn resolve(
    property: &str,
    value: &str,
    variables: &Variables,
) -> Result<Option<String>, Diagnosis> {
    let mut resolver = Resolver {
        variables,
        is_transform: property == "transform",
        has_unset: false,
        tokens: 0,
    };
    let text = resolver.text(value, 0)?;
    let text = text.trim();
    Ok(match text.to_lowercase().as_str() {
        _ if resolver.has_unset => Some("inherit".into()),
        lower if !is_color(property) || lower.starts_with("url(") => Some(text.into()),
        "currentcolor" => Some("currentColor".into()),
        "unset" => Some("inherit".into()),
        _ => hex(text).or_else(|| svgtypes::Paint::from_str(text).ok().map(|_| text.into())),
    })
}

/// A colour beyond sRGB is clipped to it, as on an ordinary screen.
fn hex(text: &str) -> Option<String> {
    let color = color::parse_color(text).ok()?.to_alpha_color::<Srgb>();
    let [r, g, b, a] = color.to_rgba8().to_u8_array();
    Some(format!("#{r:02x}{g:02x}{b:02x}{a:02x}"))
}

struct Resolver<'a> {
    variables: &'a Variables,
    is_transform: bool,
    /// Whether a variable has neither a value nor a fallback.
    has_unset: bool,
    tokens: usize,
}

impl Resolver<'_> {
    fn text(&mut self, value: &str, depth: usize) -> Result<String, Diagnosis> {
        if !self.is_transform && !value.contains(['(', '/']) {
            self.tokens += value.len() / 8;
            return Ok(value.to_owned());
        }
        let mut parser = Parser::new(value);
        let mut written = String::new();
        loop {
            self.tokens += 1;
            if depth > DEEPEST || self.tokens > MOST_TOKENS {
                return Err(Diagnosis::new(
                    format!(
                        "a CSS value passes the limit of {DEEPEST} levels, or of {MOST_TOKENS} terms"
                    ),
                    "write out its variables",
                ));
            }
            let start = parser.position();
            match parser.next_including_whitespace_and_comments().cloned() {
                Err(_) => return Ok(written),
                Ok(Token::Comment(_)) => written.push(' '),
                Ok(Token::Function(name)) => {
                    let arguments = arguments(&mut parser);
                    written += &self.function(&name, &arguments, depth + 1)?;
                }
                Ok(Token::Dimension { value, unit, .. })
                    if self.is_transform && matches!(&*unit, "px" | "deg") =>
                {
                    let _ = write!(written, "{value}");
                }
                Ok(_) => {
                    self.tokens += parser.slice_from(start).len() / 8;
                    written += parser.slice_from(start);
                }
            }
        }
    }

    fn function(
        &mut self,
        name: &str,
        arguments: &[&str],
        depth: usize,
    ) -> Result<String, Diagnosis> {
        let lower = name.to_lowercase();
        match (lower.as_str(), arguments) {
            ("var", [name, fallback @ ..]) => match self.variables.get(name.trim()) {
                Some(value) => self.text(value, depth),
                None => {
                    self.has_unset |= fallback.is_empty();
                    self.text(&fallback.join(","), depth)
                }
            },
            ("light-dark", [light, _]) => self.text(light, depth),
            // Inkscape writes these after an sRGB colour that stands for them.
            ("icc-color" | "device-cmyk", _) => Ok(String::new()),
            _ => {
                let inside = self.text(&arguments.join(","), depth)?;
                if !COLOR_FUNCTIONS.contains(&lower.as_str()) || self.has_unset {
                    return Ok(format!("{name}({inside})"));
                }
                let call = format!("{lower}({inside})");
                hex(&call).ok_or_else(|| {
                    Diagnosis::new(
                        format!("the colour `{call}` cannot be read"),
                        "write it as `#rrggbb`",
                    )
                })
            }
        }
    }
}

/// The arguments of the function whose name has just been read.
fn arguments<'i>(parser: &mut Parser<'i>) -> Vec<&'i str> {
    type Read = Result<(), ParseError<()>>;
    let mut found = Vec::new();
    let _: Read = parser.parse_nested_block(|inside| {
        loop {
            let start = inside.position();
            let _: Read = inside.parse_until_before(Delimiter::Comma, |_| Ok(()));
            found.push(inside.slice_from(start));
            inside.next()?;
        }
    });
    found
}
