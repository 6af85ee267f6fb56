//! Puts images and fonts, with their licences, into the pack.

pub mod font;

use std::collections::{BTreeMap, BTreeSet};

use fanfare_core::diagnosis::Diagnosis;
use fanfare_core::pack::{Blob, Image, PackData};

use crate::library::{File, Library, Shelf};
use crate::picture::{self, Neighbours};
use crate::report::Problems;

/// `fonts` are roles or files.
pub fn compile(
    library: &Library,
    images: &BTreeSet<String>,
    fonts: &BTreeSet<String>,
    pack: &mut PackData,
    report: &Problems,
) {
    add_images(library, images, pack, report);
    add_fonts(library, fonts, pack, report);
    let shelves = [
        ("images", &library.images),
        ("sounds", &library.sounds),
        ("fonts", &library.fonts),
    ];
    let in_folder = |(folder, shelf): (_, &Shelf)| paths_in(folder, shelf);
    let (had, has) = (shelves.map(in_folder).concat(), paths(pack));
    for (path, file) in &library.licenses {
        if is_needed(path, &had, &has) {
            pack.licenses.insert(path.clone(), file.source.text.clone());
        }
    }
}

/// Of its images, sounds and fonts, without their extensions.
pub fn paths(pack: &PackData) -> Vec<String> {
    let images = paths_in("images", &pack.images);
    let sounds = paths_in("sounds", &pack.sounds);
    [images, sounds, paths_in("fonts", &pack.fonts)].concat()
}

fn paths_in<T>(folder: &str, files: &BTreeMap<String, T>) -> Vec<String> {
    files.keys().map(|key| format!("{folder}/{key}")).collect()
}

/// Whether a licence must stay, as the files that a pack `had` come down to those that it `has`.
/// `fonts/serif.LICENSE` covers `serif` and `serif-bold`. One that covers none by name may cover any.
pub fn is_needed(license: &str, had: &[String], has: &[String]) -> bool {
    let path = license.strip_prefix("examples/").unwrap_or(license);
    let stem = path.rsplit_once('.').map_or(path, |(stem, _)| stem);
    let covers = |paths: &[String]| paths.iter().any(|path| path.starts_with(stem));
    covers(has) || !covers(had)
}

fn add_images(library: &Library, keys: &BTreeSet<String>, pack: &mut PackData, report: &Problems) {
    let mut homes = BTreeMap::new();
    let mut decoded = 0;
    for name in keys {
        let file = &library.images[name];
        let home = &file.source.home;
        let neighbours =
            (homes.entry(home)).or_insert_with(|| Neighbours::new(library, home, &pack.theme));
        let read = picture::read(name, &file.extension, &file.bytes, neighbours);
        let Some(picture) = reported(read, file, report) else {
            continue;
        };
        decoded += picture.decoded_bytes;
        if decoded > Image::MOST_BYTES_IN_A_PACK {
            let megabytes = Image::MOST_BYTES_IN_A_PACK >> 20;
            let cause = format!("it takes the pack's images past {megabytes} MB, once decoded");
            report.file_error(&file.source, cause, "use fewer or smaller images");
            break;
        }
        let image = picture.store(&mut pack.blobs);
        pack.images.insert(name.clone(), image);
    }
}

/// The weights of a variable font share its file.
fn add_fonts(library: &Library, names: &BTreeSet<String>, pack: &mut PackData, report: &Problems) {
    let mut stored = BTreeMap::new();
    for wanted in names {
        let key = pack.theme.fonts.get(wanted).unwrap_or(wanted).clone();
        let name = &shared_font(library, &key).to_owned();
        if *name != key {
            pack.theme.fonts.insert(wanted.clone(), name.clone());
        }
        let Some((file, weight)) = library.font(name) else {
            continue;
        };
        let blob = *stored.entry(&file.source.shown).or_insert_with(|| {
            let font = reported(font::read(&file.extension, &file.bytes), file, report)?;
            pack.blobs.push(font);
            Some(Blob(pack.blobs.len() - 1))
        });
        let Some(blob) = blob else { continue };
        if let Some(weight) = weight {
            let checked = font::check_weight(&pack.blobs[blob.0], name, weight);
            reported(checked, file, report);
        }
        pack.fonts.insert(name.clone(), blob);
    }
}

/// Every import has the base pack's fonts. The key of the pack's own copy, if it is the same file.
fn shared_font<'a>(library: &Library, key: &'a str) -> &'a str {
    let plain = &key[library.home_of(key).len()..];
    let bytes = |key| library.font(key).map(|(file, _)| &file.bytes);
    if bytes(plain) == bytes(key) {
        plain
    } else {
        key
    }
}

fn reported<T>(read: Result<T, Diagnosis>, file: &File, report: &Problems) -> Option<T> {
    let complain = |fault| report.diagnosed_file(&file.source, fault, "save it again");
    read.map_err(complain).ok()
}
