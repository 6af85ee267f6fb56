//! Where a translation and the pack's own language disagree.

use super::Place;

#[derive(Clone, Debug)]
pub enum TranslationGap {
    /// A key that the pack's own language lacks.
    Unknown {
        key: String,
        nearest: Option<String>,
        place: Place,
    },
    /// The keys that a language's file leaves out.
    Missing { keys: Vec<String>, place: Place },
}
