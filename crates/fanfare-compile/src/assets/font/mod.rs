//! Reads the files of a pack's `fonts` folder.

mod svg_glyphs;

use std::fmt::Display;
use std::sync::Arc;

use fanfare_core::diagnosis::Diagnosis;
use fanfare_core::hash::Hash;
use skrifa::raw::{FontData, ReadError, TableProvider};
use skrifa::{FontRef, MetadataProvider, Tag};
pub use svg_glyphs::without_svg;

use crate::memo::Memo;

const MOST_BYTES: usize = 64 << 20;

static FONTS: Memo<Arc<[u8]>> = Memo::new();

/// The font as a TrueType or OpenType file that every painter draws.
pub fn read(extension: &str, file: &Arc<[u8]>) -> Result<Arc<[u8]>, Diagnosis> {
    let key = Hash::default().text(extension).bytes(file).0;
    if let Some(font) = FONTS.get(key) {
        return Ok(font);
    }
    let not_whole = |_| damaged(format!("it is no whole {} file", extension.to_uppercase()));
    let mut bytes = match extension {
        "woff" => {
            check_size(size_of_woff(file))?;
            wuff::decompress_woff1(file).map_err(not_whole)?.into()
        }
        "woff2" => wuff::decompress_woff2(file).map_err(not_whole)?.into(),
        _ => file.clone(),
    };
    check_size(bytes.len())?;
    let font = FontRef::new(&bytes).map_err(|_| damaged("it is no TrueType or OpenType file"))?;
    check_whole(&font)?;
    if let Some(with_bitmaps) = svg_glyphs::as_bitmaps(&font)? {
        bytes = with_bitmaps.into();
    }
    if !Arc::ptr_eq(&bytes, file) {
        FONTS.keep(key, bytes.len(), &bytes);
    }
    Ok(bytes)
}

/// Refuses a weight that the font does not have. `name` is what asks for it.
pub fn check_weight(font: &[u8], name: &str, weight: f32) -> Result<(), Diagnosis> {
    let font = FontRef::new(font).map_err(damaged)?;
    let axis = font.axes().get_by_tag(Tag::new(b"wght"));
    match axis.map(|axis| (axis.min_value(), axis.max_value())) {
        Some((least, most)) if (least..=most).contains(&weight) => Ok(()),
        Some((least, most)) => Err(Diagnosis::new(
            format!("`{name}` asks for a weight that this font lacks"),
            format!("give one from {least} to {most}"),
        )),
        None => Err(Diagnosis::new(
            format!("`{name}` asks for a weight, and this font has only one"),
            "use the family's variable font, or its file of that weight",
        )),
    }
}

fn check_size(bytes: usize) -> Result<(), Diagnosis> {
    if bytes <= MOST_BYTES {
        return Ok(());
    }
    Err(Diagnosis::new(
        format!(
            "unpacked, this font is larger than the limit of {} MB",
            MOST_BYTES >> 20
        ),
        "keep only the scripts that the game shows",
    ))
}

/// What its tables say that they take unpacked. The decoder bounds this for WOFF2 alone.
fn size_of_woff(file: &[u8]) -> usize {
    let data = FontData::new(file);
    let tables = 0..usize::from(data.read_at::<u16>(12).unwrap_or(0));
    let length = |at| data.read_at::<u32>(at).unwrap_or(0) as usize;
    let lengths = tables.map(|table| length(52 + 20 * table).max(length(56 + 20 * table)));
    lengths.fold(0, usize::saturating_add)
}

fn check_whole(font: &FontRef<'_>) -> Result<(), Diagnosis> {
    for record in font.table_directory.table_records() {
        if record.length() > 0 && font.table_data(record.tag()).is_none() {
            return Err(damaged("it is cut short"));
        }
    }
    let required =
        || -> Result<_, ReadError> { Ok((font.head()?, font.maxp()?, font.hmtx()?, font.cmap()?)) };
    required().map_err(damaged)?;
    if font.outline_glyphs().format().is_none() && font.bitmap_strikes().is_empty() {
        return Err(damaged("it has no glyphs that can be drawn"));
    }
    Ok(())
}

fn damaged(why: impl Display) -> Diagnosis {
    Diagnosis::new(
        format!("this font cannot be read ({why})"),
        "download or export it again",
    )
}
