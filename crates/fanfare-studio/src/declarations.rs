//! The grammar of the pack format, from which the pages make their forms.

use std::collections::BTreeMap;

use fanfare_compile::grammar::{
    COLOR_TWEEN, CUES, DefaultValue, Entry, FILES, GROUP, GROUP_KIND, Holds, KINDS, Named, Section,
    TWEEN, WAVES,
};
use serde::Serialize;
use serde_json::Value as Json;

/// Each of the strings names one of the `sections`.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Grammar {
    sections: BTreeMap<String, SectionInfo>,
    /// Each kind of layer, by the key that tells it apart.
    kinds: BTreeMap<&'static str, String>,
    files: BTreeMap<&'static str, String>,
    tween: String,
    color_tween: String,
    /// Each is told apart by its first key.
    waves: Vec<String>,
    /// Each of its keys holds a list of one kind of cue.
    cues: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SectionInfo {
    about: &'static str,
    keys: Vec<KeyInfo>,
    /// Sections whose keys it has too.
    includes: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct KeyInfo {
    name: &'static str,
    about: &'static str,
    required: bool,
    #[cfg_attr(test, ts(type = "Raw | null"))]
    default: Option<Json>,
    /// A default that is worked out from other values.
    formula: Option<&'static str>,
    range: Option<[f64; 2]>,
    same_in_portrait: bool,
    /// It means nothing without `repeat`.
    for_copies: bool,
    shape: Shape,
}

/// What a key's value may be. Those before `expression` cannot be computed.
#[derive(Serialize)]
#[serde(tag = "is", rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Shape {
    Flag,
    Whole,
    Number,
    Time,
    Text,
    Choice { choices: Vec<&'static str> },
    Anything,
    Expression,
    Condition,
    Amount,
    Instant,
    Span,
    Template,
    Name { of: NameKind },
    Pick { choices: Vec<&'static str> },
    Moving,
    MovingColor,
    Table { section: String },
    Layer,
    AnyTable { sections: Vec<String> },
    Timed { section: String },
    List { of: Box<Shape> },
    Pair { of: Box<Shape> },
    Tuple { of: Box<Shape>, length: usize },
    Map { of: Box<Shape> },
    OneOf { shapes: Vec<Shape> },
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum NameKind {
    Color,
    Ease,
    Path,
    Font,
    Image,
    Sound,
    Haptic,
    Action,
    Part,
    Moment,
}

pub fn grammar() -> Grammar {
    let mut all = Sections::default();
    let kinds = KINDS.iter().map(|kind| (kind.first_key().name, *kind));
    let kinds = kinds.chain([(GROUP_KIND, GROUP)]);
    Grammar {
        kinds: kinds.map(|(kind, it)| (kind, all.name(it))).collect(),
        files: FILES
            .iter()
            .map(|(file, it)| (*file, all.name(it)))
            .collect(),
        tween: all.name(TWEEN),
        color_tween: all.name(COLOR_TWEEN),
        waves: all.names(WAVES),
        cues: all.name(CUES),
        sections: all.described,
    }
}

#[derive(Default)]
struct Sections {
    named: Vec<(&'static Section, String)>,
    described: BTreeMap<String, SectionInfo>,
}

impl Sections {
    /// One that has no name of its own goes by its first key.
    fn name(&mut self, section: &'static Section) -> String {
        let keys = |it: &Section| Vec::from_iter(it.entries().map(|key| (key.name, key.about)));
        let is_same = |other: &Section| other.name == section.name && keys(other) == keys(section);
        if let Some((_, name)) = self.named.iter().find(|(other, _)| is_same(other)) {
            return name.clone();
        }
        let mut name = match section.entries().next() {
            Some(first) if section.name.is_empty() => first.name.to_owned(),
            _ => section.name.to_owned(),
        };
        if self.named.iter().any(|(_, taken)| *taken == name) {
            name = format!("{name} {}", self.named.len());
        }
        self.named.push((section, name.clone()));
        let info = SectionInfo {
            about: section.about,
            keys: section.own.iter().map(|entry| self.key(entry)).collect(),
            includes: self.names(section.shared),
        };
        self.described.insert(name.clone(), info);
        name
    }

    fn names(&mut self, sections: &[&'static Section]) -> Vec<String> {
        sections.iter().map(|section| self.name(section)).collect()
    }

    fn key(&mut self, entry: &Entry) -> KeyInfo {
        KeyInfo {
            name: entry.name,
            about: entry.about,
            required: entry.required,
            default: entry.default_value(),
            formula: match entry.default {
                Some(DefaultValue::Formula(formula)) => Some(formula),
                Some(DefaultValue::Fixed(_)) | None => None,
            },
            range: entry
                .range
                .filter(|ends| ends.iter().all(|end| end.is_finite())),
            same_in_portrait: entry.same_in_portrait,
            for_copies: entry.for_copies,
            shape: self.shape(&entry.holds),
        }
    }

    #[rustfmt::skip]
    fn shape(&mut self, holds: &Holds) -> Shape {
        match holds {
            Holds::Flag => Shape::Flag,
            Holds::Whole => Shape::Whole,
            Holds::Number => Shape::Number,
            Holds::Time => Shape::Time,
            Holds::Text => Shape::Text,
            Holds::Choice(choices) => Shape::Choice { choices: choices.to_vec() },
            Holds::Anything => Shape::Anything,
            Holds::Expression => Shape::Expression,
            Holds::Condition => Shape::Condition,
            Holds::Amount => Shape::Amount,
            Holds::Instant => Shape::Instant,
            Holds::Span(_) => Shape::Span,
            Holds::Template => Shape::Template,
            Holds::Name(named) => Shape::Name { of: name_kind(*named) },
            Holds::Pick(choices) => Shape::Pick { choices: choices.to_vec() },
            Holds::Moving => Shape::Moving,
            Holds::MovingInk => Shape::MovingColor,
            Holds::Table(section) => Shape::Table { section: self.name(section) },
            Holds::Layer => Shape::Layer,
            Holds::AnyTable(sections) => Shape::AnyTable { sections: self.names(sections) },
            Holds::Timed(section) => Shape::Timed { section: self.name(section) },
            Holds::List(each) => Shape::List { of: self.shape(each).into() },
            Holds::Pair(each) => Shape::Pair { of: self.shape(each).into() },
            Holds::Tuple(each, length) => Shape::Tuple { of: self.shape(each).into(), length: *length },
            Holds::Map(each) => Shape::Map { of: self.shape(each).into() },
            Holds::OneOf(all) => Shape::OneOf { shapes: all.iter().map(|it| self.shape(it)).collect() },
        }
    }
}

fn name_kind(named: Named) -> NameKind {
    match named {
        Named::Ink => NameKind::Color,
        Named::Ease => NameKind::Ease,
        Named::PathData => NameKind::Path,
        Named::Font => NameKind::Font,
        Named::Image => NameKind::Image,
        Named::Sound => NameKind::Sound,
        Named::Haptic => NameKind::Haptic,
        Named::Action => NameKind::Action,
        Named::Part => NameKind::Part,
        Named::Moment => NameKind::Moment,
    }
}
