//! What a pack writes as text: words, names, choices, colours and easings.

use std::sync::Arc;

use serde_json::Value as Json;

use super::{KeyType, MayBeAbsent, NeedsNoDefault, TakesDefault, key_types};
use crate::diagnosis::Diagnosis;
use crate::display::{Blend, Path};
use crate::expr::CounterForm;
use crate::pack::Term;
use crate::style::{Color, Ease, Ink};
use crate::timeline::builder::drivers;
use crate::timeline::declare::{Holds, Named, Untyped, choices};
use crate::timeline::track::InkTrack;
use crate::value::Value;

/// Declares types that read as text.
macro_rules! texts {
    ($($(#[$doc:meta])* $type:ident: $holds:expr;)+) => {$(
        $(#[$doc])*
        pub struct $type;

        key_types!($type: $holds => Arc<str>;);

        impl MayBeAbsent for $type {
            fn maybe(table: &Untyped<'_>, key: &str) -> Option<Arc<str>> {
                text(table, key)
            }
        }
    )+};
}

texts! {
    /// Text that is not shown to people.
    Template: Holds::Template;
    ActionName: Holds::Name(Named::Action);
    PartName: Holds::Name(Named::Part);
    MomentName: Holds::Name(Named::Moment);
}

/// Declares types that read as the key under which the pack holds an asset.
macro_rules! assets {
    ($($type:ident: $named:ident, |$table:ident, $name:ident| $key:expr;)+) => {$(
        pub struct $type;

        key_types!($type: Holds::Name(Named::$named) => Arc<str>;);

        impl MayBeAbsent for $type {
            fn maybe($table: &Untyped<'_>, key: &str) -> Option<Arc<str>> {
                let $name = &*text($table, key)?;
                Some($key)
            }
        }
    )+};
}

assets! {
    FontName: Font, |table, name| table.font_named(name);
    ImageName: Image, |table, name| table.image_named(name);
    SoundName: Sound, |table, name| table.key_of(name, &|key| table.pack().sounds.contains_key(key));
    HapticName: Haptic, |table, name| {
        table.key_of(name, &|key| table.pack().haptics.contains_key(key))
    };
}

/// Words for people, in the viewer's language.
pub struct Phrase;

/// The same, or `false` for none.
pub struct PhraseOrFalse;

/// Words that depend on where their layer's counter stands.
pub struct CountedPhrase;

pub struct Unevaluated<'a>(Untyped<'a>, Option<&'a Term>);

impl Unevaluated<'_> {
    pub fn with(&self, counter: &CounterForm) -> Value {
        let Self(table, Some(Term::Expr(expr))) = self else {
            return Value::Null;
        };
        (table.builder).eval_counted(expr, table.scope, Some(counter))
    }
}

impl NeedsNoDefault for Phrase {
    fn read(table: &Untyped<'_>, key: &str) -> Value {
        Value::read(table, key)
    }
}

impl NeedsNoDefault for PhraseOrFalse {
    fn read(table: &Untyped<'_>, key: &str) -> Value {
        Value::read(table, key)
    }
}

impl NeedsNoDefault for CountedPhrase {
    fn read<'a>(table: &Untyped<'a>, key: &str) -> Unevaluated<'a> {
        Unevaluated(*table, table.term(key))
    }
}

key_types! {
    Phrase: Holds::Template => Value;
    PhraseOrFalse: Holds::OneOf(&[Holds::Template, Holds::Flag]) => Value;
    CountedPhrase: Holds::Template => Unevaluated<'a>;
    Path: Holds::Name(Named::PathData) => Path;
    Ease: Holds::Name(Named::Ease) => Ease;
    Ink: Holds::Name(Named::Ink) => Ink;
    Color: Holds::Name(Named::Ink) => Color;
    Vec<Ink>: Holds::List(&Holds::Name(Named::Ink)) => Vec<Ink>;
    InkTrack: Holds::MovingInk => InkTrack;
}

fn text(table: &Untyped<'_>, key: &str) -> Option<Arc<str>> {
    Value::read(table, key).plain_text()
}

/// Gives a type a default that is written as a pack would, and how to read that.
macro_rules! text_defaults {
    ($($type:ty: |$table:pat_param, $default:ident| $read:expr;)+) => {$(
        impl TakesDefault for $type {
            type Default = &'static str;

            fn read_or<'a>(table: &Untyped<'a>, key: &str, $default: &str) -> <Self as KeyType>::Out<'a> {
                Self::maybe(table, key).unwrap_or_else(|| {
                    let $table = table;
                    $read
                })
            }

            fn written(default: &str) -> Json {
                default.into()
            }
        }
    )+};
}

text_defaults! {
    FontName: |table, name| table.font_named(name);
    Ease: |_, name| Ease::parse(name).unwrap_or_default();
    Ink: |table, text| ink_or_white(table, text);
    Color: |table, text| ink_or_white(table, text).middle();
    InkTrack: |table, text| InkTrack::Fixed(ink_or_white(table, text));
}

fn ink_or_white(table: &Untyped<'_>, text: &str) -> Ink {
    table.parse_ink(text).unwrap_or(Ink::Solid(Color::WHITE))
}

impl MayBeAbsent for Path {
    fn maybe(table: &Untyped<'_>, key: &str) -> Option<Self> {
        table.or_warn(Self::try_from(text(table, key)?.to_string()))
    }
}

impl MayBeAbsent for Ease {
    fn maybe(table: &Untyped<'_>, key: &str) -> Option<Self> {
        table.or_warn(Self::parse(&text(table, key)?))
    }
}

impl MayBeAbsent for Ink {
    fn maybe(table: &Untyped<'_>, key: &str) -> Option<Self> {
        table.eval_ink(table.term(key)?)
    }
}

/// A gradient gives its middle.
impl MayBeAbsent for Color {
    fn maybe(table: &Untyped<'_>, key: &str) -> Option<Self> {
        Ink::maybe(table, key).as_ref().map(Ink::middle)
    }
}

impl NeedsNoDefault for Vec<Ink> {
    fn read(table: &Untyped<'_>, key: &str) -> Self {
        let terms = table.terms(key).iter();
        terms.filter_map(|term| table.eval_ink(term)).collect()
    }
}

impl MayBeAbsent for InkTrack {
    fn maybe(table: &Untyped<'_>, key: &str) -> Option<Self> {
        match table.term(key)? {
            fixed @ Term::Expr(_) => table.eval_ink(fixed).map(Self::Fixed),
            moving @ (Term::List(_) | Term::Table(_)) => {
                Some(Self::Moving(drivers::color_track(table, moving.each())))
            }
        }
    }
}

/// An enum whose variants a pack names. `choices!` declares one.
pub trait Choice: Copy + 'static {
    const ALL: &'static [Self];
    const NAMES: &'static [&'static str];

    fn name(self) -> &'static str;
}

choices!(impl Blend {
    Normal = "normal",
    Add = "add",
    Screen = "screen",
});

impl<T: Choice> KeyType for T {
    const HOLDS: Holds = Holds::Pick(T::NAMES);
    type Out<'a> = T;
}

impl<T: Choice> MayBeAbsent for T {
    fn maybe(table: &Untyped<'_>, key: &str) -> Option<T> {
        chosen(table, key, T::NAMES).map(|index| T::ALL[index])
    }
}

impl<T: Choice> TakesDefault for T {
    type Default = T;

    fn read_or(table: &Untyped<'_>, key: &str, default: T) -> T {
        T::maybe(table, key).unwrap_or(default)
    }

    fn written(default: T) -> Json {
        default.name().into()
    }
}

fn chosen(table: &Untyped<'_>, key: &str, names: &[&str]) -> Option<usize> {
    let text = text(table, key).filter(|text| !text.is_empty())?;
    let index = names
        .iter()
        .position(|name| name.eq_ignore_ascii_case(&text));
    table.or_warn(index.ok_or_else(|| {
        let known = names.join(", ");
        Diagnosis::new(
            format!("`{key}` has no choice `{text}`"),
            format!("use one of {known}"),
        )
    }))
}
