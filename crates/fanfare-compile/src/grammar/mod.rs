//! Every key of the pack format, declared once. The compiler's checks, the JSON Schemas and the
//! reference in the docs all come from these tables.

pub mod layer;
pub mod moment;
pub mod motion;
pub mod pack;
pub mod sound;

/// Each kind of file, by the name of its schema.
pub static FILES: [(&str, &Section); 6] = [
    ("pack", &pack::PACK),
    ("fact", &pack::FACT),
    ("moment", &moment::MOMENT),
    ("part", &moment::PART),
    ("example", &pack::EXAMPLE),
    ("sound", &sound::SOUND),
];

/// A kind of table.
pub struct Section {
    /// As errors and headings call it, such as "a rule".
    pub name: &'static str,
    pub about: &'static str,
    pub own: &'static [Entry],
    /// Sections whose keys it has too.
    pub shared: &'static [&'static Section],
}

pub struct Entry {
    pub name: &'static str,
    pub holds: Holds,
    pub about: &'static str,
    pub required: bool,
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
    /// `"from..until"`, either end optional.
    Span,
    Template,
    Ink,
    Ease,
    Font,
    Image,
    Sound,
    Haptic,
    PathData,
    /// A choice that braces can compute.
    Pick(&'static [&'static str]),
    /// An amount, a driver, or a list of them.
    Moving,
    MovingInk,

    // Structure.
    Table(&'static Section),
    /// A table of one of the kinds of layer.
    Layer,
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

pub const fn key(name: &'static str, holds: Holds, about: &'static str) -> Entry {
    Entry {
        name,
        holds,
        about,
        required: false,
    }
}

pub const fn required(name: &'static str, holds: Holds, about: &'static str) -> Entry {
    Entry {
        name,
        holds,
        about,
        required: true,
    }
}

impl Section {
    pub fn entries(&self) -> Box<dyn Iterator<Item = &'static Entry>> {
        Box::new(
            self.own
                .iter()
                .chain(self.shared.iter().flat_map(|section| section.entries())),
        )
    }

    pub fn entry(&self, name: &str) -> Option<&'static Entry> {
        let own = self.own.iter().find(|entry| entry.name == name);
        own.or_else(|| self.shared.iter().find_map(|section| section.entry(name)))
    }
}
