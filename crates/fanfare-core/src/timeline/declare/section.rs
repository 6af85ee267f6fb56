//! The grammar of a table, as data. The compiler's checks, the JSON Schemas, the reference and the
//! Studio's inspector all walk these. The engine never does, so they stay out of the web player.

use serde_json::Value as Json;

/// A kind of table.
pub struct Section {
    /// As errors and headings call it, such as "a rule". Empty for a few keys that several tables
    /// share, which then count as each one's own.
    pub name: &'static str,
    pub about: &'static str,
    pub own: &'static [Entry],
    /// Sections whose keys it has too.
    pub shared: &'static [&'static Section],
}

/// A key of a table.
pub struct Entry {
    pub name: &'static str,
    pub holds: Holds,
    pub about: &'static str,
    pub default: Option<DefaultValue>,
    /// The least and the most. A value beyond them is clamped.
    pub range: Option<[f64; 2]>,
    pub required: bool,
    /// It shapes the tree or the scope. The compiler reads it, and the bundle does not store it.
    pub structure: bool,
    /// `portrait` cannot replace it.
    pub same_in_portrait: bool,
    /// It means nothing without `repeat`.
    pub for_copies: bool,
    /// What it shows may depend on the layer's seed.
    pub random: bool,
}

/// What stands for a key that is not written.
pub enum DefaultValue {
    /// As a pack would write it. Null for one that cannot be written, such as an endless time.
    Fixed(fn() -> Json),
    /// Worked out from other values.
    Formula(&'static str),
}

/// What a key's value may be.
pub enum Holds {
    // Plain values.
    Flag,
    Whole,
    Number,
    Time,
    Text,
    Choice(&'static [&'static str]),
    Anything,

    // Values that expressions can compute.
    Expression,
    Condition,
    Amount,
    /// A time, in which the names of beats come before those of fields.
    Instant,
    /// `"from..until"`, either end optional, and the keys that its ends are stored under.
    Span([&'static str; 2]),
    Template,
    /// Text that names or spells something, which the compiler checks.
    Name(Named),
    /// A choice that braces can compute.
    Pick(&'static [&'static str]),
    /// An amount, a driver, or a list of them.
    Moving,
    MovingInk,

    // Structure.
    Table(&'static Section),
    /// A table of one of the kinds of layer.
    Layer,
    /// A table of one of these, which its first key tells apart.
    AnyTable(&'static [&'static Section]),
    /// A table, a list of them, or a time that stands for `{ at = time }`.
    Timed(&'static Section),
    /// A list, or one value alone.
    List(&'static Holds),
    /// Two values, or one that stands for both.
    Pair(&'static Holds),
    /// A list of exactly this many.
    Tuple(&'static Holds, usize),
    /// A table of any keys.
    Map(&'static Holds),
    OneOf(&'static [Holds]),
}

/// What a text can name or spell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Named {
    Ink,
    Ease,
    PathData,
    Font,
    Image,
    Sound,
    Haptic,
    Action,
    Part,
    Moment,
}

pub const fn key(name: &'static str, holds: Holds, about: &'static str) -> Entry {
    Entry {
        name,
        holds,
        about,
        default: None,
        range: None,
        required: false,
        structure: false,
        same_in_portrait: false,
        for_copies: false,
        random: false,
    }
}

pub const fn required(name: &'static str, holds: Holds, about: &'static str) -> Entry {
    Entry {
        required: true,
        ..key(name, holds, about)
    }
}

impl Section {
    pub fn entries(&self) -> Box<dyn Iterator<Item = &'static Entry>> {
        let shared = self.shared.iter().flat_map(|section| section.entries());
        Box::new(self.own.iter().chain(shared))
    }

    pub fn entry(&self, name: &str) -> Option<&'static Entry> {
        let own = self.own.iter().find(|entry| entry.name == name);
        own.or_else(|| self.shared.iter().find_map(|section| section.entry(name)))
    }

    /// The key that tells it apart from the other tables that could stand in its place.
    pub const fn first_key(&self) -> &'static Entry {
        &self.own[0]
    }
}

impl Entry {
    /// What it means, with its range and its default.
    pub fn help(&self) -> String {
        let range = self
            .range
            .map(|[least, most]| format!(" From {least} to {most}."));
        let default = match (self.default_value(), &self.default) {
            (Some(Json::Bool(false)), _) => None,
            (Some(Json::String(text)), _) => Some(text),
            (Some(value), _) => Some(value.to_string().replace(',', ", ")),
            (None, Some(DefaultValue::Formula(formula))) => Some((*formula).to_owned()),
            (None, Some(DefaultValue::Fixed(_)) | None) => None,
        };
        let default = default.map(|default| format!(" Default `{default}`."));
        [Some(self.about.to_owned()), range, default]
            .into_iter()
            .flatten()
            .collect()
    }

    /// Its default, if a pack could write that.
    pub fn default_value(&self) -> Option<Json> {
        match self.default.as_ref().filter(|_| !self.required)? {
            DefaultValue::Fixed(written) => Some(written()).filter(|value| !value.is_null()),
            DefaultValue::Formula(_) => None,
        }
    }
}
