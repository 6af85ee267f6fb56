//! The values that facts carry and expressions compute.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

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
}

impl Value {
    pub fn text(text: &str) -> Self {
        Self::Text(text.into())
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

    pub fn as_text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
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
