//! The packs that ship with Fanfare, as source files.

/// The pack that every other one extends in the end.
pub const BASE: &str = "base";
/// The pack that `fanfare new` copies.
pub const STARTER: &str = "starter";

/// The packs that a game can play, in alphabetical order.
pub fn names() -> Vec<String> {
    let mut names: Vec<String> = store::paths()
        .filter_map(|path| path.strip_suffix("/pack.toml").map(str::to_owned))
        .filter(|name| name != BASE && name != STARTER)
        .collect();
    names.sort();
    names
}

/// The paths of a pack's files, relative to its folder.
pub fn paths(pack: &str) -> Vec<String> {
    let folder = format!("{pack}/");
    store::paths()
        .filter_map(|path| path.strip_prefix(&folder).map(str::to_owned))
        .collect()
}

/// The contents of one file of a pack.
pub fn read(pack: &str, path: &str) -> Option<Vec<u8>> {
    store::read(&format!("{pack}/{path}"))
}

#[cfg(not(from_folders))]
mod store {
    #[derive(rust_embed::Embed)]
    #[folder = "."]
    #[include = "*/*"]
    #[exclude = "target/*"]
    struct Shipped;

    pub fn paths() -> impl Iterator<Item = String> {
        Shipped::iter().map(Into::into)
    }

    pub fn read(path: &str) -> Option<Vec<u8>> {
        Shipped::get(path).map(|file| file.data.into_owned())
    }
}

#[cfg(from_folders)]
mod store {
    const FOLDER: &str = env!("CARGO_MANIFEST_DIR");

    pub fn paths() -> impl Iterator<Item = String> {
        let entries = walkdir::WalkDir::new(FOLDER).into_iter().flatten();
        let files = entries.filter(|entry| entry.file_type().is_file());
        files.filter_map(|file| {
            let path = file.path().strip_prefix(FOLDER).ok()?;
            Some(path.to_str()?.replace('\\', "/"))
        })
    }

    pub fn read(path: &str) -> Option<Vec<u8>> {
        std::fs::read(format!("{FOLDER}/{path}")).ok()
    }
}
