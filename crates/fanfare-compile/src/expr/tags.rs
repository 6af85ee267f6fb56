//! Finds the tags of rich text in a pack's own words. Only this makes a tag, so text that comes
//! from anywhere else is never markup.

use std::ops::Range;

use fanfare_core::expr::{Expr, Op};
use fanfare_core::field::Type;
use fanfare_core::suggest;
use fanfare_core::timeline::grammar::{MOTIONS, Named};
use fanfare_core::value::Value;

use super::checker::{Checked, Checker};
use super::text::constant_text;
use super::{Fault, Typed};

/// The tags that need a value, each with an example of one.
const VALUED: [(&str, &str); 4] = [
    ("color", "gold"),
    ("font", "display"),
    ("size", "150%"),
    ("icon", "coin"),
];
/// Another name for `tremble`.
const SHAKE: &str = "shake";
const BRACKET: &str = "write `[[` for a bracket";

/// How the brackets of a text are read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Brackets {
    /// As tags if it plainly has any, since it may end up in a rich text.
    #[default]
    Either,
    Tags,
    Text,
}

/// A character of a text with its byte in the source, or a value that is printed there.
pub enum Part {
    Char(char, usize),
    Value(Expr),
}

/// What starts with a bracket.
struct Tag<'p> {
    closes: bool,
    /// In lower case.
    name: String,
    value: Option<&'p [Part]>,
    /// In parts. `None` if it is not well formed.
    length: Option<usize>,
    span: Range<usize>,
}

fn char_at(parts: &[Part], index: usize) -> Option<char> {
    match parts.get(index)? {
        Part::Char(character, _) => Some(*character),
        Part::Value(_) => None,
    }
}

fn names() -> impl Iterator<Item = &'static str> {
    let valued = VALUED.into_iter().map(|(name, _)| name);
    valued.chain(MOTIONS).chain([SHAKE])
}

impl<'p> Tag<'p> {
    fn starting(parts: &'p [Part]) -> Option<Self> {
        let Part::Char('[', start) = *parts.first()? else {
            return None;
        };
        let run = |from: usize, wanted: fn(char) -> bool| -> String {
            let characters = (from..).map_while(|index| char_at(parts, index));
            characters.take_while(|one| wanted(*one)).collect()
        };
        let closes = char_at(parts, 1) == Some('/');
        let name = run(1 + usize::from(closes), |one| one.is_ascii_alphabetic());
        let mut end = 1 + usize::from(closes) + name.len();
        end += run(end, |one| one == ' ').len();
        let value = (char_at(parts, end) == Some('=')).then(|| {
            let is_bracket = |part: &Part| matches!(part, Part::Char('[' | ']', _));
            let rest = &parts[end + 1..];
            let value = &rest[..rest.iter().position(is_bracket).unwrap_or(rest.len())];
            end += 1 + value.len();
            value
        });
        let last = match parts.get(end) {
            Some(Part::Char(']', at)) => Some(*at),
            _ => None,
        };
        Some(Self {
            closes,
            span: start..last.unwrap_or(start + usize::from(closes) + name.len()) + 1,
            name: name.to_ascii_lowercase(),
            value,
            length: last.map(|_| end + 1),
        })
    }

    /// Whether nobody would write it but as a tag. `[wave]` is a word in brackets, unless it
    /// `may_stay_open`.
    fn is_plainly_one(&self, may_stay_open: bool) -> bool {
        let is_known = names().any(|name| name == self.name);
        let is_whole = self.length.is_some();
        match (self.closes, self.value) {
            (true, _) => is_whole && !self.name.is_empty(),
            (false, Some(_)) => is_known,
            (false, None) => is_known && is_whole && may_stay_open && self.example().is_none(),
        }
    }

    fn example(&self) -> Option<&'static str> {
        let found = VALUED.into_iter().find(|(name, _)| *name == self.name);
        found.map(|(_, example)| example)
    }

    fn fault(&self, message: String, remedy: impl Into<String>) -> Fault {
        Fault::new(self.span.clone(), message, remedy)
    }

    fn check_form(&self) -> Checked<usize> {
        let name = &self.name;
        if name.is_empty() && (!self.closes || self.length.is_none()) {
            return Err(self.fault("this `[` starts no tag".into(), BRACKET));
        }
        if !name.is_empty() && names().all(|known| known != name) {
            let remedy = format!("{}; {BRACKET}", suggest::remedy(name, names()));
            return Err(self.fault(format!("unknown tag `{name}`"), remedy));
        }
        let wanted = match self.example() {
            _ if self.closes => format!("write `[/{name}]`"),
            Some(example) => format!("write it as `[{name}={example}]`"),
            None => format!("write it as `[{name}]`, or with a strength as `[{name}=2]`"),
        };
        let is_blank = |part: &Part| matches!(part, Part::Char(' ', _));
        let fault = match (self.length, self.value) {
            (None, _) => "does not end with `]`",
            (_, Some(_)) if self.closes => "takes no value where it closes",
            (_, Some(value)) if value.iter().all(is_blank) => "needs a value",
            (_, None) if !self.closes && self.example().is_some() => "needs a value",
            (Some(length), _) => return Ok(length),
        };
        Err(self.fault(format!("the tag `{name}` {fault}"), wanted))
    }

    /// Checks that it closes the innermost of the open tags.
    fn close(&self, innermost: Option<Self>) -> Checked<()> {
        let name = &self.name;
        match innermost {
            None if name == "icon" => {
                Err(self.fault("an icon is not closed".into(), "remove this"))
            }
            None => Err(self.fault(
                format!("`[/{name}]` closes nothing"),
                "open it, or remove it",
            )),
            Some(open) if !name.is_empty() && open.name != *name => Err(self.fault(
                format!("`[/{name}]` comes while `{}` is still open", open.name),
                format!("write `[/{}]` first", open.name),
            )),
            Some(_) => Ok(()),
        }
    }
}

/// Each run of characters as one text.
fn joined(parts: &[Part]) -> Vec<Expr> {
    let are_chars =
        |one: &Part, next: &Part| matches!((one, next), (Part::Char(..), Part::Char(..)));
    let join = |run: &[Part]| match run {
        [Part::Value(value)] => value.clone(),
        _ => constant_text(&String::from_iter((0..).map_while(|at| char_at(run, at)))),
    };
    parts.chunk_by(are_chars).map(join).collect()
}

impl Checker<'_> {
    /// What to print for a text. The tags of one that `is_whole` must be in pairs; a text in quotes
    /// may be joined to another that closes them.
    pub fn with_tags(&mut self, parts: &[Part], is_whole: bool) -> Checked<Vec<Expr>> {
        let mut tags = (0..parts.len()).filter_map(|start| Tag::starting(&parts[start..]));
        let has_tags = match self.brackets {
            Brackets::Text => false,
            Brackets::Tags if is_whole => true,
            _ => tags.any(|tag| tag.is_plainly_one(!is_whole)),
        };
        if !has_tags {
            return Ok(joined(parts));
        }
        let (mut printed, mut open) = (Vec::new(), Vec::new());
        let (mut start, mut at) = (0, 0);
        while at < parts.len() {
            if matches!(char_at(parts, at), Some('[' | ']'))
                && char_at(parts, at) == char_at(parts, at + 1)
            {
                printed.extend(joined(&parts[start..=at]));
                at += 2;
            } else if let Some(tag) = Tag::starting(&parts[at..]) {
                printed.extend(joined(&parts[start..at]));
                at += tag.check_form()?;
                printed.push(self.tag(&tag)?);
                if !tag.closes {
                    open.extend(Some(tag).filter(|tag| tag.name != "icon"));
                } else if is_whole || !open.is_empty() {
                    tag.close(open.pop())?;
                }
            } else {
                at += 1;
                continue;
            }
            start = at;
        }
        if let Some(tag) = open.pop().filter(|_| is_whole) {
            let remedy = format!("add `[/{}]` where it ends", tag.name);
            return Err(tag.fault(format!("the tag `{}` is never closed", tag.name), remedy));
        }
        printed.extend(joined(&parts[start..]));
        Ok(printed)
    }

    fn tag(&mut self, tag: &Tag<'_>) -> Checked<Expr> {
        let print = |parts| Expr::Call(Op::Neutral, vec![Expr::Call(Op::Print, parts)]);
        let name = if tag.name == SHAKE {
            "tremble"
        } else {
            &tag.name
        };
        let text = match tag.value {
            _ if tag.closes => constant_text("/"),
            None => constant_text(&format!("{name}=1")),
            Some(value) => {
                let value = self.term(tag.span.start, print(joined(trimmed(value))), Type::Text)?;
                let value = self.tag_value(tag, value.expr)?;
                print(vec![constant_text(&format!("{name}=")), value])
            }
        };
        let text = self.term(tag.span.start, text, Type::Text)?;
        Ok(Expr::Call(Op::Tag, vec![text.expr]))
    }

    fn tag_value(&mut self, tag: &Tag<'_>, value: Expr) -> Checked<Expr> {
        let named = match (tag.name.as_str(), &value) {
            ("color", _) => Named::Ink,
            ("font", _) => Named::Font,
            ("icon", _) => Named::Image,
            (name, Expr::Const(Value::Text(text))) if !is_amount(text) => {
                let remedy = match name {
                    "size" => "write a share, as `[size=150%]`, or a size, as `[size=72]`".into(),
                    _ => format!("write a strength, as `[{name}=2]`, where 1 is the usual"),
                };
                return Err(tag.fault(format!("`{text}` is not a number of 0 or more"), remedy));
            }
            _ => return Ok(value),
        };
        let value = Typed {
            expr: value,
            ty: Type::Text,
            private: None,
        };
        Ok(self.scope.name_in_tag(value, named, self.string.as_ref()))
    }
}

/// Without the spaces and quotes that people put around a value.
fn trimmed(mut value: &[Part]) -> &[Part] {
    while let [Part::Char(' ' | '"' | '\'', _), rest @ ..]
    | [rest @ .., Part::Char(' ' | '"' | '\'', _)] = value
    {
        value = rest;
    }
    value
}

fn is_amount(text: &str) -> bool {
    let digits = text.strip_suffix('%').unwrap_or(text).trim_end();
    digits
        .bytes()
        .all(|one| one.is_ascii_digit() || one == b'.')
        && digits.parse::<f64>().is_ok()
}
