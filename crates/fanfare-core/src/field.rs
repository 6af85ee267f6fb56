//! The declared fields of facts and parts, and their types.

use serde::{Deserialize, Serialize};

use crate::value::Value;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Type {
    Bool,
    Int,
    /// Times are numbers too, in milliseconds.
    Number,
    Text,
    /// Text that names one of the pack's images, or a slot that the game fills.
    Image,
    /// Text that is a colour or a gradient.
    Color,
    /// Text that is one of these values.
    Enum(Vec<String>),
    List(Box<Type>),
    Record(Vec<Field>),
    Optional(Box<Type>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Field {
    pub name: String,
    pub ty: Type,
    /// Stands in for an absent value. An optional field needs none.
    #[serde(default)]
    pub default: Option<Value>,
    /// Bounds a number, or the length of a list.
    #[serde(default)]
    pub min: Option<f64>,
    #[serde(default)]
    pub max: Option<f64>,
    /// Only a fact's or part's own fields can be private, not those of a record inside them.
    #[serde(default)]
    pub private: bool,
    #[serde(default)]
    pub about: String,
}

impl Field {
    pub fn new(name: &str, ty: Type) -> Self {
        Self {
            name: name.to_owned(),
            ty,
            default: None,
            min: None,
            max: None,
            private: false,
            about: String::new(),
        }
    }
}

impl Type {
    /// This type without its `Optional` wrapper.
    pub fn required(&self) -> &Type {
        match self {
            Self::Optional(inner) => inner.required(),
            other => other,
        }
    }

    pub fn is_optional(&self) -> bool {
        matches!(self, Self::Optional(_))
    }

    pub fn is_textual(&self) -> bool {
        matches!(
            self.required(),
            Self::Text | Self::Image | Self::Color | Self::Enum(_)
        )
    }
}
