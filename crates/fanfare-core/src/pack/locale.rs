//! How a language writes numbers and plurals.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Locale {
    pub tag: String,
    pub decimal: String,
    pub group: String,
    /// The plural form of each whole number from 0 to 199. Larger ones go by their last two digits,
    /// as 100 to 199 do. A table, so that no host needs the CLDR's rules.
    pub plurals: Vec<Plural>,
    pub fraction_plural: Plural,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Plural {
    Zero,
    One,
    Two,
    Few,
    Many,
    Other,
}

impl Default for Locale {
    fn default() -> Self {
        Self {
            tag: "en".to_owned(),
            decimal: ".".to_owned(),
            group: ",".to_owned(),
            plurals: vec![Plural::Other, Plural::One],
            fraction_plural: Plural::Other,
        }
    }
}
