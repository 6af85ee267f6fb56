//! Puts images and fonts, with their licences, into the pack.

use std::collections::BTreeSet;
use std::sync::Arc;

use fanfare_core::pack::{Blob, Image, PackData};

use crate::library::{File, Library};
use crate::picture::{self, Picture};
use crate::report::Report;

/// Every image goes in, since a fact may name any of them.
pub fn compile(library: &Library, fonts: &BTreeSet<String>, pack: &mut PackData, report: &Report) {
    let mut decoded = 0;
    for (name, file) in &library.images {
        let picture = picture::read(&file.extension, &file.bytes);
        decoded += picture.as_ref().map_or(0, Picture::decoded_bytes);
        if decoded > Image::MOST_BYTES_IN_A_PACK {
            let megabytes = Image::MOST_BYTES_IN_A_PACK >> 20;
            let cause = format!("it takes the pack's images past {megabytes} MB, once decoded");
            report.file_error(&file.source, cause, "use fewer or smaller images");
            break;
        }
        let image = match picture {
            Ok(Picture::Vector(vector)) => Image::Vector(Arc::new(vector)),
            Ok(Picture::Raster(size)) => Image::Raster {
                file: store(file, pack),
                size,
            },
            Err(message) => {
                report.diagnosed_file(&file.source, message.into(), "save the image again");
                continue;
            }
        };
        pack.images.insert(name.clone(), image);
    }
    for name in fonts {
        let Some((file, _)) = library.font(name) else {
            continue;
        };
        if ![b"\0\x01\0\0", b"OTTO", b"true"]
            .iter()
            .any(|magic| file.bytes.starts_with(*magic))
        {
            report.file_error(
                &file.source,
                "this is not a TrueType or OpenType font",
                "use the font's TTF or OTF file",
            );
        }
        let blob = store(file, pack);
        pack.fonts.insert(name.clone(), blob);
    }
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

fn store(file: &File, pack: &mut PackData) -> Blob {
    pack.blobs.push(file.bytes.clone());
    Blob(pack.blobs.len() - 1)
}
