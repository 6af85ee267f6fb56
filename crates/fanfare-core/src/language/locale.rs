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
    /// Its decimal mark and its separator, for a browser that does not know the language.
    pub decimal: String,
    pub group: String,
    /// Never read, but a bundle of format 1 has them, and is written again whole.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub plurals: Vec<String>,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub fraction_plural: String,
}

impl Default for Locale {
    fn default() -> Self {
        Self {
            tag: "en".to_owned(),
            serves: Vec::new(),
            decimal: ".".to_owned(),
            group: ",".to_owned(),
            plurals: Vec::new(),
            fraction_plural: String::new(),
        }
    }
}
