//! A colour or gradient as a pack writes it, before it is fitted to a shape.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::notation::{Notation, excerpt, spread};
use super::{Color, Stop, gradient};
use crate::diagnosis::Diagnosis;
use crate::language::same_ignoring_case;
use crate::pack::import;
use crate::suggest;

const DEEPEST: usize = 32;
/// Counts the colours of each palette entry every time that it is named.
const MOST_COLORS: usize = 1024;

const BLACK: Color = Color {
    a: 1.0,
    ..Color::CLEAR
};
const BUILT_IN: [(&str, Color); 3] = [
    ("white", Color::WHITE),
    ("black", BLACK),
    ("clear", Color::CLEAR),
];

/// Names to the text of their inks, which may name others.
pub type Palette = BTreeMap<String, String>;

#[derive(Clone, Debug, PartialEq)]
pub enum Ink {
    Solid(Color),
    /// As in CSS: 0 degrees runs upward, 90 to the right, and 180 is the default.
    Linear {
        degrees: f64,
        stops: Arc<[Stop]>,
    },
    /// From `focus`, in fractions of the box, out to the ellipse that fits the box.
    Radial {
        focus: [f64; 2],
        stops: Arc<[Stop]>,
    },
}

impl Ink {
    /// Names are looked up in each palette in turn. The error gives the cause and the remedy.
    pub fn parse(text: &str, palettes: &[&Palette]) -> Result<Self, Diagnosis> {
        Self::parse_in("", text, palettes)
    }

    /// The same, for an ink that an imported pack wrote: its names are looked for under its
    /// [home](import) first.
    pub fn parse_in(home: &str, text: &str, palettes: &[&Palette]) -> Result<Self, Diagnosis> {
        let mut parser = Parser {
            home: home.to_owned(),
            palettes,
            open: Vec::new(),
            depth: 0,
            colors: 0,
        };
        parser
            .whole(text)
            .map_err(|fault| match parser.open.last() {
                Some(entry) => fault.within(format_args!("in the palette's `{entry}`")),
                None => fault,
            })
    }

    /// The one colour that stands for this ink: a gradient's middle.
    pub fn middle(&self) -> Color {
        match self {
            Self::Solid(color) => *color,
            Self::Linear { stops, .. } | Self::Radial { stops, .. } => Color::along(stops, 0.5),
        }
    }

    fn fade(&mut self, opacity: f32) {
        match self {
            Self::Solid(color) => *color = color.faded(opacity),
            Self::Linear { stops, .. } | Self::Radial { stops, .. } => {
                for stop in Arc::make_mut(stops) {
                    stop.color = stop.color.faded(opacity);
                }
            }
        }
    }
}

struct Parser<'a> {
    home: String,
    palettes: &'a [&'a Palette],
    /// The palette entries being read, outermost first.
    open: Vec<&'a str>,
    depth: usize,
    colors: usize,
}

impl Parser<'_> {
    fn whole(&mut self, text: &str) -> Result<Ink, Diagnosis> {
        let mut reader = Notation(text);
        let ink = self.ink(&mut reader)?;
        reader.end()?;
        Ok(ink)
    }

    fn ink(&mut self, reader: &mut Notation) -> Result<Ink, Diagnosis> {
        self.depth += 1;
        self.colors += 1;
        if self.depth > DEEPEST || self.colors > MOST_COLORS {
            return Err(Diagnosis::new(
                format!("an ink may nest {DEEPEST} deep and hold {MOST_COLORS} colours"),
                "simplify it",
            ));
        }
        let mut ink = if reader.eat("#") {
            Ink::Solid(hex(reader.word())?)
        } else if reader.eat("@") {
            self.pinned(reader)?
        } else {
            match name(reader) {
                "" => return Err(reader.expected("a colour, such as `#ffc83d` or `white`,")),
                function if reader.eat("(") => self.call(function, reader)?,
                name => self.named(name)?,
            }
        };
        while reader.eat("/") {
            ink.fade(reader.share()? as f32);
        }
        self.depth -= 1;
        Ok(ink)
    }

    /// `@HOME(INK)`, as the compiler writes an ink that one pack hands to another.
    fn pinned(&mut self, reader: &mut Notation) -> Result<Ink, Diagnosis> {
        let (home, rest) = (reader.0.split_once('(')).ok_or_else(|| reader.expected("`(`"))?;
        reader.0 = rest;
        let outer = std::mem::replace(&mut self.home, home.to_owned());
        let ink = self.ink(reader)?;
        self.home = outer;
        reader.expect(")")?;
        Ok(ink)
    }

    fn named(&mut self, name: &str) -> Result<Ink, Diagnosis> {
        let entry = import::outward(&self.home).find_map(|home| {
            let name = home.to_owned() + name;
            self.palettes.iter().find_map(|palette| {
                (palette.get_key_value(&name)).or_else(|| {
                    palette
                        .iter()
                        .find(|(key, _)| same_ignoring_case(key, &name))
                })
            })
        });
        if let Some((key, text)) = entry {
            if self.open.contains(&key.as_str()) {
                let cycle = self.open.join(" → ");
                return Err(Diagnosis::new(
                    format!("`{key}` is defined by itself ({cycle} → {key})"),
                    "give one of them a colour",
                ));
            }
            self.open.push(key);
            let outer = std::mem::replace(&mut self.home, import::folder_of(key).to_owned());
            let ink = self.whole(text)?;
            self.home = outer;
            self.open.pop();
            return Ok(ink);
        }
        if let Some((_, color)) = BUILT_IN
            .iter()
            .find(|(key, _)| same_ignoring_case(key, name))
        {
            return Ok(Ink::Solid(*color));
        }
        let remedy = if hex(name).is_ok() {
            format!("did you mean `#{name}`?")
        } else if same_ignoring_case(name, "transparent") {
            "did you mean `clear`?".to_owned()
        } else {
            let entries = self.palettes.iter().flat_map(|palette| palette.keys());
            let built_in = BUILT_IN.map(|(name, _)| name);
            let entries = entries.filter_map(|key| key.strip_prefix(&self.home));
            suggest::remedy(name, entries.chain(built_in))
        };
        Err(Diagnosis::new(
            format!("unknown colour `{}`", excerpt(name)),
            remedy,
        ))
    }

    fn call(&mut self, function: &str, reader: &mut Notation) -> Result<Ink, Diagnosis> {
        let ink = match function.to_ascii_lowercase().as_str() {
            "mix" => {
                let from = self.ink(reader)?.middle();
                reader.expect(",")?;
                let to = self.ink(reader)?.middle();
                let share = if reader.eat(",") {
                    reader.share()?
                } else {
                    0.5
                };
                Ink::Solid(from.mix(to, share as f32))
            }
            "linear" => Ink::Linear {
                degrees: angle(reader)?,
                stops: self.stops(reader)?,
            },
            "radial" => Ink::Radial {
                focus: focus(reader)?,
                stops: self.stops(reader)?,
            },
            _ => {
                let remedy = suggest::remedy(function, ["mix", "linear", "radial"]);
                let function = excerpt(function);
                return Err(Diagnosis::new(
                    format!("unknown colour function `{function}`"),
                    remedy,
                ));
            }
        };
        reader.expect(")")?;
        Ok(ink)
    }

    fn stops(&mut self, reader: &mut Notation) -> Result<Arc<[Stop]>, Diagnosis> {
        let mut colors = Vec::new();
        let mut positions = Vec::new();
        loop {
            let color = self.ink(reader)?.middle();
            colors.push(color);
            positions.push(reader.percentage());
            if let Some(until) = reader.percentage() {
                colors.push(color);
                positions.push(Some(until));
            }
            if !reader.eat(",") {
                break;
            }
        }
        if colors.len() < 2 {
            return Err(reader.expected("`,` and a gradient's second colour"));
        }
        if positions
            .iter()
            .flatten()
            .any(|at| !(0.0..=1.0).contains(at))
        {
            return Err(Diagnosis::new(
                "a stop lies outside its gradient",
                "place it from 0% to 100%",
            ));
        }
        let stops: Vec<Stop> = (spread(&positions).into_iter().zip(colors))
            .map(|(offset, color)| Stop {
                offset: offset as f32,
                color,
            })
            .collect();
        Ok(gradient::refined(&stops).into())
    }
}

/// A word, or the name of an import's colour, such as `juice/spark`. A slash before anything but a
/// letter sets an opacity.
fn name<'a>(reader: &mut Notation<'a>) -> &'a str {
    let start = reader.0.trim_start();
    while !reader.word().is_empty()
        && let Some(rest) = reader.0.strip_prefix('/')
        && rest.starts_with(|next: char| next.is_ascii_alphabetic() || !next.is_ascii())
    {
        reader.0 = rest;
    }
    &start[..start.len() - reader.0.len()]
}

fn angle(reader: &mut Notation) -> Result<f64, Diagnosis> {
    let mut ahead = Notation(reader.0);
    let Some(degrees) = ahead.number() else {
        return Ok(180.0);
    };
    ahead.expect("deg")?;
    ahead.expect(",")?;
    *reader = ahead;
    Ok(degrees)
}

fn focus(reader: &mut Notation) -> Result<[f64; 2], Diagnosis> {
    if !reader.eat_word("at") {
        return Ok([0.5, 0.5]);
    }
    let (Some(x), Some(y)) = (reader.percentage(), reader.percentage()) else {
        return Err(reader.expected("two percentages, as in `at 30% 25%`,"));
    };
    reader.expect(",")?;
    Ok([x, y])
}

fn hex(digits: &str) -> Result<Color, Diagnosis> {
    let nibbles: Option<Vec<u32>> = digits.chars().map(|digit| digit.to_digit(16)).collect();
    let nibbles = nibbles.unwrap_or_default();
    let width = match nibbles.len() {
        3 | 4 => 1,
        6 | 8 => 2,
        _ => {
            let digits = excerpt(digits);
            return Err(Diagnosis::new(
                format!("`#{digits}` is not a colour"),
                "write 3, 4, 6 or 8 hex digits, as in `#ffc83d`",
            ));
        }
    };
    let mut channels = [1.0; 4];
    for (channel, nibbles) in channels.iter_mut().zip(nibbles.chunks(width)) {
        *channel = (nibbles[0] * 16 + nibbles[width - 1]) as f32 / 255.0;
    }
    let [r, g, b, a] = channels;
    Ok(Color { r, g, b, a })
}
