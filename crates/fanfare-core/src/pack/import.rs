//! How a name is found in a pack that imports others.
//!
//! All that an import defines is stored under its *home*, a prefix such as `juice/`, or `ui/juice/`
//! for an import of an import. The pack itself has the empty home. A name is looked for in the
//! home of the file that wrote it, and then in that of each pack that imports it.

use super::{FactKind, PackData, Place};

/// Stands between a home and the name of an asset that was handed to another pack, so that the
/// name keeps its meaning there. A colour is pinned as `@HOME(COLOUR)`.
pub const PIN: char = '\u{1f}';

/// The home, and then those of its importers.
pub fn outward(home: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(home), |home| {
        Some(folder_of(home.get(..home.len().checked_sub(1)?)?))
    })
}

/// All up to the last slash, and the slash.
pub fn folder_of(key: &str) -> &str {
    &key[..key.rfind('/').map_or(0, |slash| slash + 1)]
}

/// The home in which to start looking for a name, and the name without its pins. The last pin is
/// that of the pack which wrote the name.
pub fn unpinned<'a>(home: &'a str, name: &'a str) -> (&'a str, &'a str) {
    let mut pieces = name.rsplit(PIN);
    let name = pieces.next().unwrap_or(name);
    (pieces.next().unwrap_or(home), name)
}

/// The key that a name stands for in that home.
pub fn find(home: &str, name: &str, exists: &dyn Fn(&str) -> bool) -> Option<String> {
    let (home, name) = unpinned(home, name);
    let mut keys = outward(home).map(|home| home.to_owned() + name);
    keys.find(|key| exists(key))
}

impl PackData {
    /// The prefix that a composition's `home` stands for.
    pub fn home(&self, home: Option<usize>) -> &str {
        home.and_then(|index| self.imports.get(index))
            .map_or("", String::as_str)
    }

    /// The kinds of fact that a game can send, each with its index. One that is there only for an
    /// imported moment to play another keeps its home in its name, and is not among them.
    pub fn heard_facts(&self) -> impl Iterator<Item = (usize, &FactKind)> {
        let facts = self.facts.iter().enumerate();
        facts.filter(|(_, kind)| self.home_of(&kind.name).is_empty())
    }

    /// The path of a place's file in the pack that holds it, which for an import has no home in it.
    pub fn real_file(&self, place: &Place) -> String {
        match place.file.split_once('/') {
            Some((folder, key)) if place.pack != self.name => {
                format!("{folder}/{}", &key[self.home_of(key).len()..])
            }
            _ => place.file.clone(),
        }
    }

    /// The home of the pack that defines a key.
    pub fn home_of(&self, key: &str) -> &str {
        let homes = self.imports.iter().filter(|home| key.starts_with(*home));
        homes.max_by_key(|home| home.len()).map_or("", |home| home)
    }
}
