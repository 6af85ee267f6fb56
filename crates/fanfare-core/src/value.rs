//! The values that facts carry and expressions compute.

use std::sync::Arc;

use serde::{Deserialize, Serialize, Serializer};

use crate::language::is_mark;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Value {
    /// An absent optional, or the result of an operation that has none.
    #[default]
    Null,
    Bool(bool),
    /// Wide enough for both `i64` and `u64`.
    Int(i128),
    /// Always finite.
    Number(f64),
    Text(Arc<str>),
    List(Arc<[Value]>),
    /// One value for each of its type's fields, in their order.
    Record(Arc<[Value]>),
    /// Text that the viewer sees otherwise than the pack reads it. It is stored as its plain text.
    #[serde(skip_deserializing, rename(serialize = "text"))]
    Words(Arc<Words>),
}

/// The two readings of a text.
#[derive(Debug, PartialEq)]
pub struct Words {
    /// The same for every viewer, so that names and comparisons hold in any language.
    plain: Arc<str>,
    /// With the viewer's digits and capitals, its tags, and isolates around inserted values.
    marked: Arc<str>,
}

impl Serialize for Words {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.plain.serialize(serializer)
    }
}

impl Value {
    pub fn text(text: &str) -> Self {
        Self::Text(text.into())
    }

    /// Plain text, unless the two readings differ.
    pub fn words(plain: &str, marked: &str) -> Self {
        if plain == marked {
            return Self::text(plain);
        }
        let (plain, marked) = (plain.into(), marked.into());
        Self::Words(Arc::new(Words { plain, marked }))
    }

    pub fn is_true(&self) -> bool {
        matches!(self, Self::Bool(true))
    }

    pub fn as_number(&self) -> Option<f64> {
        match self {
            Self::Int(whole) => Some(*whole as f64),
            Self::Number(number) => Some(*number),
            _ => None,
        }
    }

    /// A text as the pack reads it: for names and comparisons.
    pub fn as_text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            Self::Words(words) => Some(&words.plain),
            _ => None,
        }
    }

    /// As [`Self::as_text`], to keep.
    pub fn plain_text(&self) -> Option<Arc<str>> {
        match self {
            Self::Text(text) => Some(text.clone()),
            Self::Words(words) => Some(words.plain.clone()),
            _ => None,
        }
    }

    /// A text as it is laid out for the viewer.
    pub fn marked(&self) -> Option<&str> {
        match self {
            Self::Words(words) => Some(&words.marked),
            _ => self.as_text(),
        }
    }

    /// A text as the viewer reads it, without the marks that guide its layout.
    pub fn shown(&self) -> Option<Arc<str>> {
        match self {
            Self::Words(words) => Some(words.marked.replace(is_mark, "").into()),
            _ => self.plain_text(),
        }
    }

    /// The elements of a list or record; nothing for any other value.
    pub fn items(&self) -> &[Value] {
        match self {
            Self::List(items) | Self::Record(items) => items,
            _ => &[],
        }
    }
}
