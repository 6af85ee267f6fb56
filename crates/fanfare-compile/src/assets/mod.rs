//! Puts images and fonts, with their licences, into the pack.

pub mod font;

use std::collections::{BTreeMap, BTreeSet};

use fanfare_core::diagnosis::Diagnosis;
use fanfare_core::pack::{Blob, Image, PackData};

use crate::library::{File, Library};
use crate::picture::{self, Neighbours};
use crate::report::Problems;

pub fn compile(
    library: &Library,
    fonts: &BTreeSet<String>,
    pack: &mut PackData,
    report: &Problems,
) {
    add_images(library, pack, report);
    add_fonts(library, fonts, pack, report);
    for (path, file) in &library.licenses {
        // `fonts/serif.LICENSE` covers `serif` and `serif-bold`.
        let family = path
            .strip_prefix("fonts/")
            .and_then(|name| name.rsplit_once('.'));
        if family.is_none_or(|(family, _)| pack.fonts.keys().any(|font| font.starts_with(family))) {
            pack.licenses.insert(path.clone(), file.source.text.clone());
        }
    }
}

/// Every image goes in, since a fact may name any of them.
fn add_images(library: &Library, pack: &mut PackData, report: &Problems) {
    let neighbours = Neighbours::new(library, pack.theme.fonts.get("body"));
    let mut decoded = 0;
    for (name, file) in &library.images {
        let read = picture::read(name, &file.extension, &file.bytes, &neighbours);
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
    for name in names {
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

fn reported<T>(read: Result<T, Diagnosis>, file: &File, report: &Problems) -> Option<T> {
    let complain = |fault| report.diagnosed_file(&file.source, fault, "save it again");
    read.map_err(complain).ok()
}
