//! The built-in packs, as the source of every seed.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use fanfare::{Files, Pack};
use fanfare_core::pack::{Example, data};

pub static PACKS: LazyLock<Vec<Pack>> = LazyLock::new(|| {
    let compile = |files| fanfare::compile(files).expect("a built-in pack compiles");
    sources().map(compile).collect()
});

pub fn sources() -> impl Iterator<Item = Files> {
    let shared = [fanfare_packs::BASE, fanfare_packs::STARTER].map(String::from);
    let names = fanfare_packs::names().into_iter().chain(shared);
    names.filter_map(|name| Files::builtin(&name))
}

/// A folder of the repository.
pub fn folder(path: &str) -> PathBuf {
    let roots = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors();
    let found = roots.map(|root| root.join(path)).find(|it| it.is_dir());
    found.expect("it is in the repository")
}

/// They have keys that no built-in pack uses.
pub fn test_sources() -> [Files; 3] {
    let hosts = "crates/fanfare/tests/hosts";
    let paths = [
        "web/player/test/scenes",
        &format!("{hosts}/busy"),
        &format!("{hosts}/game"),
    ];
    paths.map(|path| Files::from_folder(folder(path)).expect("a test pack opens"))
}

pub fn examples() -> impl Iterator<Item = &'static Example> {
    PACKS.iter().flat_map(|pack| &data(pack).examples)
}

/// The packs that declare a kind of fact which the text names.
pub fn packs_for(text: &str) -> impl Iterator<Item = &'static Pack> {
    PACKS.iter().filter(move |pack| {
        let mut kinds = data(pack).facts.iter();
        kinds.any(|kind| text.contains(&format!("\"{}\"", kind.name)))
    })
}
