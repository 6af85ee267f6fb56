//! Compiles a pack's files to a `Pack`, with every fault reported at once.
//!
//! This crate is internal and has no stable API: games depend on `fanfare`.

#![forbid(unsafe_code)]

mod assets;
mod body;
mod catalogue;
mod channels;
mod compiler;
mod context;
mod cycles;
pub mod edit;
mod example;
pub mod expr;
mod fact;
mod fields;
mod files;
pub mod grammar;
mod library;
mod manifest;
mod memo;
mod moment;
mod names;
mod node;
pub mod picture;
mod pin;
mod problem;
mod reach;
mod reference;
mod report;
mod schema;
mod slices;
mod sound;
mod stand_ins;
mod strings;
mod theme;
mod toml;
mod translation;
mod tree;
mod trim;
mod typescript;
mod weights;

use std::path::Path;

use fanfare_core::diagnosis::Diagnosis;
use fanfare_core::pack::{Pack, PackData};
use fanfare_core::suggest;
pub use files::{FOLDERS, Files, LARGEST_FILE, MOST_FILES, is_ignored};
pub use problem::{PackError, Problem};
pub use reference::reference;
pub use schema::schemas;
pub use trim::{Contents, Examples, is_split, trim};
pub use typescript::typescript;

use crate::library::Library;
use crate::report::Problems;

/// Compiles a pack from its files.
///
/// ```
/// use fanfare::{Engine, Fact, Files, Time};
/// use serde_json::json;
///
/// let pack = fanfare::compile(Files::from_iter([
///     ("pack.toml", "format = 1"),
///     ("facts/win.toml", "fields.player = 'text'"),
///     ("moments/win.toml", "rule.on = 'win'\nresult.headline = '{player} wins'"),
/// ]))?;
/// let mut engine = Engine::new(&pack);
/// engine.send(Time::ZERO, Fact::new("win", &json!({ "player": "Ada" })))?;
/// assert_eq!(engine.announcement(), Some("Ada wins"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn compile(files: Files) -> Result<Pack, PackError> {
    let report = Problems::default();
    let Some(library) = Library::gather(files, &report) else {
        return Err(report.into_error());
    };
    report.end_reading();
    let mut data = compiler::run(&library, None, &report);
    let examples = example::read(&library, &data, &report);
    if !report.is_clean() {
        return Err(report.into_error());
    }
    data.translation_gaps = translation::gaps(&library, &data);
    data.examples = examples
        .iter()
        .map(|written| written.example.clone())
        .collect();
    let lights = example::rehearse(&examples, &data.clone().into_pack(), &library, &report);
    if report.is_clean() {
        Ok(PackData { lights, ..data }.into_pack())
    } else {
        Err(report.into_error())
    }
}

/// Loads a pack from a folder, a bundle file, or the name of one that is built in.
///
/// A folder or file comes before a built-in pack of the same name.
///
/// ```
/// assert_eq!(fanfare::load("arcade")?.name(), "arcade");
/// assert!(fanfare::load("arcdae").unwrap_err().to_string().contains("did you mean `arcade`?"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn load(pack: impl AsRef<Path>) -> Result<Pack, PackError> {
    open(pack.as_ref(), compile)
}

/// Loads only these parts of a pack, and what they use, which is quick however large the pack is.
/// They can be imported ones. See `fanfare_core::preview` for how to show them.
pub fn load_parts(pack: impl AsRef<Path>, parts: &[String]) -> Result<Pack, PackError> {
    open(pack.as_ref(), |files| compile_parts(files, parts))
}

/// As [`load_parts`], from a pack's files.
pub fn compile_parts(files: Files, parts: &[String]) -> Result<Pack, PackError> {
    let report = Problems::default();
    let Some(library) = Library::gather(files, &report) else {
        return Err(report.into_error());
    };
    report.end_reading();
    if let Some(name) = parts.iter().find(|it| !library.parts.contains_key(*it)) {
        let cause = format!("the pack `{}` has no part `{name}`", library.name);
        let remedy = library::remedy(name, "", library.parts.keys());
        return Err(PackError::plain(cause, remedy));
    }
    let data = compiler::run(&library, Some(parts), &report);
    if report.is_clean() {
        Ok(data.into_pack())
    } else {
        Err(report.into_error())
    }
}

fn open(
    mut path: &Path,
    compile: impl FnOnce(Files) -> Result<Pack, PackError>,
) -> Result<Pack, PackError> {
    if path.ends_with("pack.toml") {
        path = path
            .parent()
            .filter(|folder| !folder.as_os_str().is_empty())
            .unwrap_or(Path::new("."));
    }
    if path.is_file() {
        return open_bundle(path);
    }
    let name = path.to_string_lossy();
    match Files::builtin(&name) {
        Some(files) if !path.join("pack.toml").exists() => compile(files),
        None if !path.exists() => {
            let builtin = suggest::remedy(&name, fanfare_packs::names().iter().map(String::as_str));
            let remedy = format!("give a pack's folder, a bundle or a built-in name: {builtin}");
            Err(PackError::plain(
                format!("there is no pack `{name}`"),
                remedy,
            ))
        }
        _ => compile(Files::from_folder(path)?),
    }
}

fn open_bundle(path: &Path) -> Result<Pack, PackError> {
    Pack::from_bundle(&files::read_bundle(path)?).map_err(|fault| {
        let Diagnosis { cause, remedy } = Diagnosis::from(&fault).within(path.display());
        PackError::plain(cause, remedy.unwrap_or_default())
    })
}
