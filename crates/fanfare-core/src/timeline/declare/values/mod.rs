//! The types that a key can be declared with.
//!
//! A key that is absent or null gives its default. So a type such as `f64` needs one, or else
//! `Option` around it.

mod lists;
mod numbers;
mod tables;
mod texts;

pub use lists::*;
pub use numbers::*;
use serde_json::Value as Json;
pub use tables::*;
pub use texts::*;

use super::{Holds, KeyNames, Untyped};
use crate::value::Value;

pub trait KeyType {
    /// What a pack may write for it.
    const HOLDS: Holds;
    /// The tables that it holds, apart from tweens and waves.
    const TABLES: &'static [&'static KeyNames] = &[];
    /// What its method returns.
    type Out<'a>;
}

/// A type that can stand inside `Option`.
pub trait MayBeAbsent: KeyType {
    fn maybe<'a>(table: &Untyped<'a>, key: &str) -> Option<Self::Out<'a>>;
}

pub trait NeedsNoDefault: KeyType {
    fn read<'a>(table: &Untyped<'a>, key: &str) -> Self::Out<'a>;
}

pub trait TakesDefault: KeyType {
    type Default;

    fn read_or<'a>(table: &Untyped<'a>, key: &str, default: Self::Default) -> Self::Out<'a>;

    /// The default as a pack would write it.
    fn written(default: Self::Default) -> Json;
}

/// States what a pack may write for a type, and what reading it gives.
macro_rules! key_types {
    ($($type:ty: $holds:expr => $out:ty;)+) => {$(
        impl $crate::timeline::declare::KeyType for $type {
            const HOLDS: Holds = $holds;
            type Out<'a> = $out;
        }
    )+};
}
use key_types;

impl<T: MayBeAbsent> KeyType for Option<T> {
    const HOLDS: Holds = T::HOLDS;
    const TABLES: &'static [&'static KeyNames] = T::TABLES;
    type Out<'a> = Option<T::Out<'a>>;
}

impl<T: MayBeAbsent> NeedsNoDefault for Option<T> {
    fn read<'a>(table: &Untyped<'a>, key: &str) -> Self::Out<'a> {
        T::maybe(table, key)
    }
}

/// Tells a key that is not written, `None`, from one whose value is null.
pub struct Written<T>(T);

impl<T: NeedsNoDefault> KeyType for Written<T> {
    const HOLDS: Holds = T::HOLDS;
    const TABLES: &'static [&'static KeyNames] = T::TABLES;
    type Out<'a> = Option<T::Out<'a>>;
}

impl<T: NeedsNoDefault> NeedsNoDefault for Written<T> {
    fn read<'a>(table: &Untyped<'a>, key: &str) -> Self::Out<'a> {
        table.has(key).then(|| T::read(table, key))
    }
}

/// `true` or `false` itself, where `bool` is a condition.
pub struct Flag;

key_types! {
    bool: Holds::Condition => bool;
    Flag: Holds::Flag => bool;
    Value: Holds::Expression => Value;
}

impl NeedsNoDefault for Value {
    fn read(table: &Untyped<'_>, key: &str) -> Self {
        table.term(key).map_or(Self::Null, |term| table.eval(term))
    }
}

impl NeedsNoDefault for bool {
    fn read(table: &Untyped<'_>, key: &str) -> Self {
        Value::read(table, key).is_true()
    }
}

impl NeedsNoDefault for Flag {
    fn read(table: &Untyped<'_>, key: &str) -> bool {
        bool::read(table, key)
    }
}
