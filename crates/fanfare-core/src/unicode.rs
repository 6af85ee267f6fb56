//! Letter case and graphemes. Their tables are a tenth of the engine's size as WebAssembly, so with
//! the feature `host-unicode` a browser lends its own.

#[cfg(feature = "host-unicode")]
pub use lent::*;
#[cfg(not(feature = "host-unicode"))]
pub use own::*;

#[cfg(not(feature = "host-unicode"))]
mod own {
    use unicode_segmentation::UnicodeSegmentation;

    pub fn upper(text: &str) -> String {
        text.to_uppercase()
    }

    pub fn lower(text: &str) -> String {
        text.to_lowercase()
    }

    pub fn grapheme_count(text: &str) -> usize {
        text.graphemes(true).count()
    }

    pub fn first_grapheme(text: &str) -> String {
        text.graphemes(true).next().unwrap_or_default().to_owned()
    }
}

#[cfg(feature = "host-unicode")]
mod lent {
    use std::sync::OnceLock;

    pub struct Unicode {
        pub upper: fn(&str) -> String,
        pub lower: fn(&str) -> String,
        pub grapheme_count: fn(&str) -> usize,
        pub first_grapheme: fn(&str) -> String,
    }

    /// The host sets this before it opens a pack.
    pub static HOST: OnceLock<Unicode> = OnceLock::new();

    fn host() -> &'static Unicode {
        HOST.get().expect("the host lends its tables as it starts")
    }

    pub fn upper(text: &str) -> String {
        (host().upper)(text)
    }

    pub fn lower(text: &str) -> String {
        (host().lower)(text)
    }

    pub fn grapheme_count(text: &str) -> usize {
        (host().grapheme_count)(text)
    }

    pub fn first_grapheme(text: &str) -> String {
        (host().first_grapheme)(text)
    }
}
