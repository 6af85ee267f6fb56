//! What the engine knows of Unicode and the CLDR. It comes from ICU4X, but a browser has it all
//! already, so with the feature `web` the engine asks the browser and carries no tables.
//!
//! A `language` is a tag such as `pt-BR`. One that the CLDR lacks, such as a game's own, behaves as
//! English does.

#[cfg(feature = "web")]
mod browser;
#[cfg(not(feature = "web"))]
mod native;

#[cfg(feature = "web")]
pub use browser::*;
#[cfg(not(feature = "web"))]
pub use native::*;

/// The tag of no language in particular.
pub const ANY_LANGUAGE: &str = "und";

/// Small letters, by the rules that all languages share.
pub fn lower(text: &str) -> String {
    if text.is_ascii() {
        text.to_ascii_lowercase()
    } else {
        lower_in(text, ANY_LANGUAGE)
    }
}
