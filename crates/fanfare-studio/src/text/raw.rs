//! A value as it is written, with its expressions as text and its keys in their order.

use std::fmt;

use serde::de::{self, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use toml_edit::{Item, TableLike, Value};

use super::Segment;

#[derive(Clone, Debug)]
pub enum Raw {
    Flag(bool),
    Whole(i64),
    /// It has a fraction, or is too large to be whole.
    Number(f64),
    Text(String),
    List(Vec<Raw>),
    Table(Vec<(String, Raw)>),
}

impl Raw {
    pub const EMPTY: Self = Self::Table(Vec::new());

    pub fn table<'a>(members: impl IntoIterator<Item = (&'a str, Self)>) -> Self {
        let members = members.into_iter();
        Self::Table(members.map(|(key, it)| (key.to_owned(), it)).collect())
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        let found = self.members().iter().find(|(name, _)| name == key);
        found.map(|(_, value)| value)
    }

    pub fn at(&self, path: &[Segment]) -> Option<&Self> {
        path.iter()
            .try_fold(self, |value, step| match (step, value) {
                (Segment::Key(key), _) => value.get(key),
                (Segment::Index(index), Self::List(items)) => items.get(*index),
                (Segment::Index(_), _) => None,
            })
    }

    /// The text that a key of this table has.
    pub fn text(&self, key: &str) -> Option<&str> {
        self.get(key)?.as_text()
    }

    pub fn as_text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }

    pub fn members(&self) -> &[(String, Self)] {
        match self {
            Self::Table(members) => members,
            _ => &[],
        }
    }

    /// The keys of the table that a key of this one has.
    pub fn keys_in(&self, table: &str) -> impl Iterator<Item = &str> {
        let members = self.get(table).map(Self::members).unwrap_or_default();
        members.iter().map(|(key, _)| key.as_str())
    }

    /// The elements of a list, or else the value itself as a list of one.
    pub fn each(&self) -> &[Self] {
        match self {
            Self::List(items) => items,
            _ => std::slice::from_ref(self),
        }
    }

    pub fn is_table(&self) -> bool {
        matches!(self, Self::Table(_))
    }

    pub fn is_list_of_tables(&self) -> bool {
        matches!(self, Self::List(items) if !items.is_empty() && items.iter().all(Self::is_table))
    }

    pub fn is_empty(&self) -> bool {
        self.each().is_empty() || self.is_table() && self.members().is_empty()
    }

    pub fn from_table(table: &dyn TableLike) -> Self {
        Self::table(table.iter().map(|(key, item)| (key, Self::from_item(item))))
    }

    fn from_item(item: &Item) -> Self {
        match item {
            Item::Value(value) => Self::from_value(value),
            Item::Table(table) => Self::from_table(table),
            Item::ArrayOfTables(all) => {
                Self::List(all.iter().map(|table| Self::from_table(table)).collect())
            }
            Item::None => Self::EMPTY,
        }
    }

    fn from_value(value: &Value) -> Self {
        match value {
            Value::Boolean(flag) => Self::Flag(*flag.value()),
            Value::Integer(whole) => Self::Whole(*whole.value()),
            Value::Float(number) => (*number.value()).into(),
            Value::String(text) => Self::Text(text.value().replace("\r\n", "\n")),
            Value::Datetime(date) => Self::Text(date.value().to_string()),
            Value::Array(values) => Self::List(values.iter().map(Self::from_value).collect()),
            Value::InlineTable(table) => Self::from_table(table),
        }
    }
}

/// The order of a table's keys does not count.
impl PartialEq for Raw {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Flag(one), Self::Flag(other)) => one == other,
            (Self::Whole(one), Self::Whole(other)) => one == other,
            (Self::Number(one), Self::Number(other)) => one.to_bits() == other.to_bits(),
            (Self::Text(one), Self::Text(other)) => one == other,
            (Self::List(one), Self::List(other)) => one == other,
            (Self::Table(one), Self::Table(members)) => {
                let is_shared = |(key, value): &(String, Self)| other.get(key) == Some(value);
                one.len() == members.len() && one.iter().all(is_shared)
            }
            _ => false,
        }
    }
}

impl From<f64> for Raw {
    fn from(number: f64) -> Self {
        match number.fract() == 0.0 && number.abs() < 1e15 {
            true => Self::Whole(number as i64),
            false => Self::Number(number),
        }
    }
}

impl From<&str> for Raw {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl Serialize for Raw {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Flag(flag) => flag.serialize(out),
            Self::Whole(whole) => whole.serialize(out),
            Self::Number(number) => number.serialize(out),
            Self::Text(text) => text.serialize(out),
            Self::List(items) => items.serialize(out),
            Self::Table(members) => out.collect_map(members.iter().map(|(key, it)| (key, it))),
        }
    }
}

impl<'de> Deserialize<'de> for Raw {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_any(RawVisitor)
    }
}

struct RawVisitor;

impl<'de> Visitor<'de> for RawVisitor {
    type Value = Raw;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a number, a text, true, false, a list or a table")
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Raw, E> {
        Ok(Raw::Flag(flag))
    }

    fn visit_i64<E>(self, whole: i64) -> Result<Raw, E> {
        Ok(Raw::Whole(whole))
    }

    fn visit_u64<E>(self, whole: u64) -> Result<Raw, E> {
        Ok(whole
            .try_into()
            .map_or(Raw::Number(whole as f64), Raw::Whole))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Raw, E> {
        Ok(number.into())
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Raw, E> {
        Ok(text.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut input: A) -> Result<Raw, A::Error> {
        let items = std::iter::from_fn(|| input.next_element().transpose());
        items.collect::<Result<_, _>>().map(Raw::List)
    }

    /// TOML has no null, and says the same by leaving the key out.
    fn visit_map<A: MapAccess<'de>>(self, mut input: A) -> Result<Raw, A::Error> {
        let mut members = Vec::new();
        while let Some((key, value)) = input.next_entry::<String, Option<Raw>>()? {
            members.extend(value.map(|value| (key, value)));
        }
        Ok(Raw::Table(members))
    }
}
