//! A language that a pack has strings in.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Locale {
    pub tag: String,
    /// The CLDR's other locales that read these strings: `es-MX` for `es-419`, `nb` for `no`.
    /// Stored, because no browser tells them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub serves: Vec<String>,
}

impl Default for Locale {
    fn default() -> Self {
        Self {
            tag: "en".to_owned(),
            serves: Vec::new(),
        }
    }
}
