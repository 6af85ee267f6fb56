//! The packs that ship with Fanfare, as source files.

use rust_embed::Embed;

#[derive(Embed)]
#[folder = "."]
#[include = "*/*"]
#[exclude = "target/*"]
struct Shipped;

/// The pack that every other one extends in the end.
pub const BASE: &str = "base";
/// The pack that `fanfare new` copies.
pub const STARTER: &str = "starter";

/// The packs that a game can play, in alphabetical order.
pub fn names() -> Vec<String> {
    let mut names: Vec<String> = Shipped::iter()
        .filter_map(|path| path.strip_suffix("/pack.toml").map(str::to_owned))
        .filter(|name| name != BASE && name != STARTER)
        .collect();
    names.sort();
    names
}

/// The paths of a pack's files, relative to its folder.
pub fn paths(pack: &str) -> Vec<String> {
    let folder = format!("{pack}/");
    Shipped::iter()
        .filter_map(|path| path.strip_prefix(&folder).map(str::to_owned))
        .collect()
}

/// The contents of one file of a pack.
pub fn read(pack: &str, path: &str) -> Option<Vec<u8>> {
    Shipped::get(&format!("{pack}/{path}")).map(|file| file.data.into_owned())
}
