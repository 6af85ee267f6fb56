//! Finds each text of a file that can name something, by the grammar.

use fanfare_compile::grammar::moment::{MOMENT, PART};
use fanfare_compile::grammar::pack::FACT;
use fanfare_compile::grammar::sound::SOUND;
use fanfare_compile::grammar::{COLOR_TWEEN, Holds, Named, Section, TWEEN, WAVES, led_by};
use fanfare_core::field::{Field, Type};
use fanfare_core::pack::catalogue::Part;
use fanfare_core::pack::{FactKind, PackData};

use super::{layers, reads, split};
use crate::text::{Path, Raw, Segment, join, path};

/// How the compiler reads a text.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reading {
    Expression,
    /// An expression, or a span of two, in which beats come before fields.
    Time,
    Template,
    /// A template that gives a name.
    Name(Named),
    Fact,
}

#[derive(Debug)]
pub struct Mention {
    pub path: Path,
    pub text: String,
    pub reading: Reading,
}

/// What a `use` or a `play` layer shows.
pub struct Callee<'a> {
    /// The file that declares its values: a part, or a moment's fact.
    pub declared_in: String,
    pub fields: &'a [Field],
    pub times: &'a [String],
}

pub fn mentions(pack: &PackData, file: &str, root: &Raw) -> Vec<Mention> {
    let found = Vec::new();
    let mut finder = Finder { pack, root, found };
    let (folder, name) = split(file);
    match folder {
        "moments" => {
            finder.table(&[], root, &MOMENT);
            finder.all(&path!["rule", "on"], Reading::Fact);
            let fields = fact_of(pack, root).map(|fact| &*fact.fields);
            finder.data(&path!["example"], fields.unwrap_or_default());
        }
        "parts" => {
            finder.table(&[], root, &PART);
            let params = parts(pack).find(|part| part.name == name);
            let params = params.map(|part| &*part.params).unwrap_or_default();
            finder.data(&path!["example"], params);
            finder.defaults("params", params);
        }
        "facts" => {
            finder.table(&[], root, &FACT);
            let fields = fact(pack, name).map(|fact| &*fact.fields);
            finder.defaults("fields", fields.unwrap_or_default());
        }
        "sounds" => finder.table(&[], root, &SOUND),
        "strings" => finder.all(&[], Reading::Template),
        "examples" => finder.example(),
        _ => finder.manifest(),
    }
    finder.found
}

pub fn parts(pack: &PackData) -> impl Iterator<Item = &Part> {
    pack.catalogue.iter().flat_map(|catalogue| &catalogue.parts)
}

pub fn fact<'a>(pack: &'a PackData, kind: &str) -> Option<&'a FactKind> {
    pack.facts.iter().find(|fact| fact.name == kind)
}

pub fn fact_of<'a>(pack: &'a PackData, moment: &Raw) -> Option<&'a FactKind> {
    fact(pack, moment.get("rule")?.text("on")?)
}

/// Where braces choose it, all that they can choose take the same values, so the first that fits will do.
pub fn callee<'a>(pack: &'a PackData, layer: &Raw) -> Option<Callee<'a>> {
    let fits = |written: Option<&str>, name: &str, fields: &[Field]| {
        let has = |key: &str| fields.iter().any(|field| field.name == key);
        written.is_some_and(|written| {
            written == name || may_give(written, name) && layer.keys_in("with").all(has)
        })
    };
    let mut parts = parts(pack).filter(|part| part.body.is_some());
    if let Some(part) = parts.find(|part| fits(layer.text("use"), &part.name, &part.params)) {
        return Some(Callee {
            declared_in: format!("parts/{}.toml", part.name),
            fields: &part.params,
            times: &part.times,
        });
    }
    let mut moments = (pack.moments.iter()).map(|moment| (&moment.name, &pack.facts[moment.fact]));
    let (_, fact) = moments.find(|(name, fact)| fits(layer.text("play"), name, &fact.fields))?;
    Some(Callee {
        declared_in: format!("facts/{}.toml", fact.name),
        fields: &fact.fields,
        times: &[],
    })
}

fn may_give(template: &str, name: &str) -> bool {
    let (Some(open), Some(close)) = (template.find('{'), template.rfind('}')) else {
        return false;
    };
    let mut quoted = reads::quotations(template, Reading::Template).peekable();
    let is_quoted = quoted.peek().is_none() || quoted.any(|span| name.contains(&template[span]));
    name.starts_with(&template[..open]) && name.ends_with(&template[close + 1..]) && is_quoted
}

struct Finder<'a> {
    pack: &'a PackData,
    root: &'a Raw,
    found: Vec<Mention>,
}

impl Finder<'_> {
    fn note(&mut self, path: &[Segment], text: &str, reading: Reading) {
        let (path, text) = (path.to_vec(), text.to_owned());
        self.found.push(Mention {
            path,
            text,
            reading,
        });
    }

    /// Every text at or within a path.
    fn all(&mut self, path: &[Segment], reading: Reading) {
        match self.root.at(path) {
            // It chooses among the forms of a string.
            Some(Raw::Text(text)) if path.len() == 2 && path[1].key() == Some("by") => {
                self.note(path, text, Reading::Expression);
            }
            Some(Raw::Text(text)) => self.note(path, text, reading),
            Some(value) => inside(path, value).for_each(|(path, _)| self.all(&path, reading)),
            None => {}
        }
    }

    fn table(&mut self, path: &[Segment], table: &Raw, section: &Section) {
        for (key, value) in table.members() {
            let path = join(path, key.as_str());
            match section.entry(key) {
                Some(_) if key == "portrait" => self.table(&path, value, section),
                Some(_) if key == "with" => self.arguments(&path, value, table),
                Some(entry) => self.value(&path, value, &entry.holds),
                None => {}
            }
        }
    }

    fn value(&mut self, path: &[Segment], value: &Raw, holds: &Holds) {
        let has_key = |key: &str| value.get(key).is_some();
        match (value, holds) {
            (Raw::List(_) | Raw::Table(_), Holds::Expression) => self.all(path, Reading::Template),
            (Raw::List(_), Holds::List(each) | Holds::Pair(each) | Holds::Tuple(each, _))
            | (Raw::Table(_), Holds::Map(each)) => {
                inside(path, value).for_each(|(path, value)| self.value(&path, value, each));
            }
            (_, Holds::List(each) | Holds::Pair(each)) => self.value(path, value, each),
            (_, Holds::OneOf(all)) => all.iter().for_each(|one| self.value(path, value, one)),
            (Raw::List(_), _) => {
                inside(path, value).for_each(|(path, value)| self.value(&path, value, holds));
            }
            (Raw::Table(_), _) => {
                let section = match holds {
                    Holds::Table(section) | Holds::Timed(section) => Some(*section),
                    Holds::Layer => Some(layers::section(value)),
                    Holds::Moving => led_by(WAVES, has_key).or(Some(TWEEN)),
                    Holds::MovingInk => Some(COLOR_TWEEN),
                    Holds::AnyTable(sections) => led_by(sections, has_key),
                    _ => None,
                };
                section.inspect(|section| self.table(path, value, section));
            }
            (Raw::Text(text), _) => _ = reading(holds).map(|it| self.note(path, text, it)),
            _ => {}
        }
    }

    fn arguments(&mut self, path: &[Segment], with: &Raw, layer: &Raw) {
        let Some(callee) = callee(self.pack, layer).filter(|_| with.is_table()) else {
            return self.value(path, with, &Holds::Expression);
        };
        for field in callee.fields {
            let path = join(path, field.name.as_str());
            match callee.times.contains(&field.name) {
                true => self.all(&path, Reading::Time),
                false => self.typed(&path, &field.ty, true),
            }
        }
    }

    /// The colours and images in a value of that type, and if it can be computed the rest too.
    fn typed(&mut self, path: &[Segment], ty: &Type, is_computed: bool) {
        match (self.root.at(path), ty.required()) {
            (Some(Raw::Text(text)), Type::Color) => {
                self.note(path, text, Reading::Name(Named::Ink))
            }
            (Some(Raw::Text(text)), Type::Image) => {
                self.note(path, text, Reading::Name(Named::Image));
            }
            (Some(Raw::Text(text)), _) if is_computed => match ty.is_textual() {
                true => self.note(path, text, Reading::Template),
                false => self.note(path, text, Reading::Expression),
            },
            (Some(list @ Raw::List(_)), Type::List(each)) => {
                inside(path, list).for_each(|(path, _)| self.typed(&path, each, is_computed));
            }
            (Some(Raw::Table(_)), Type::Record(fields)) => {
                for field in fields {
                    self.typed(&join(path, field.name.as_str()), &field.ty, is_computed);
                }
            }
            _ => {}
        }
    }

    fn data(&mut self, path: &[Segment], fields: &[Field]) {
        self.typed(path, &Type::Record(fields.to_vec()), false);
    }

    fn defaults(&mut self, table: &str, fields: &[Field]) {
        for field in fields {
            self.typed(
                &path![table, field.name.as_str(), "default"],
                &field.ty,
                false,
            );
        }
    }

    fn example(&mut self) {
        for (path, input) in self.elements("input") {
            self.all(&join(&path, "kind"), Reading::Fact);
            let fact = input.text("kind").and_then(|kind| fact(self.pack, kind));
            fact.inspect(|fact| self.data(&join(&path, "data"), &fact.fields));
        }
        for (path, _) in self.elements("crop") {
            self.all(&join(&path, "hole"), Reading::Name(Named::Ink));
        }
        for key in ["backdrop", "before"] {
            self.all(&path![key], Reading::Name(Named::Image));
            self.all(&path!["portrait", key], Reading::Name(Named::Image));
        }
    }

    fn manifest(&mut self) {
        for (key, named) in [
            ("palette", Named::Ink),
            ("high_contrast", Named::Ink),
            ("fonts", Named::Font),
            ("ladders", Named::Moment),
        ] {
            self.all(&path![key], Reading::Name(named));
        }
        for (path, _) in self.elements("allow") {
            self.all(&join(&path, "moment"), Reading::Name(Named::Moment));
        }
    }

    fn elements(&self, key: &str) -> Vec<(Path, Raw)> {
        let items = self.root.get(key).map(Raw::each).unwrap_or_default();
        let element = |(index, item): (usize, &Raw)| (path![key, index], item.clone());
        items.iter().enumerate().map(element).collect()
    }
}

fn inside<'a>(path: &'a [Segment], value: &'a Raw) -> impl Iterator<Item = (Path, &'a Raw)> {
    let items = match value {
        Raw::List(items) => items.as_slice(),
        _ => &[],
    };
    let items = items
        .iter()
        .enumerate()
        .map(|(index, it)| (join(path, index), it));
    items.chain((value.members().iter()).map(|(key, it)| (join(path, key.as_str()), it)))
}

fn reading(holds: &Holds) -> Option<Reading> {
    match holds {
        Holds::Expression | Holds::Condition | Holds::Amount | Holds::Moving => {
            Some(Reading::Expression)
        }
        Holds::Instant | Holds::Span(_) | Holds::Timed(_) => Some(Reading::Time),
        Holds::Template | Holds::Pick(_) => Some(Reading::Template),
        Holds::Name(named) => Some(Reading::Name(*named)),
        Holds::MovingInk => Some(Reading::Name(Named::Ink)),
        _ => None,
    }
}
