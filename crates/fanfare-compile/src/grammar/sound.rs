//! The keys of a sound recipe.

use super::{Holds, Section, key};

pub static SOUND: Section = Section {
    name: "a sound",
    about: "The file `sounds/NAME.toml`.",
    own: &[key("about", Holds::Text, "What it sounds like.")],
    shared: &[],
};
