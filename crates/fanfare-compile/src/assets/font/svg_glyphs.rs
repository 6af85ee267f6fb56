//! OpenType-SVG fonts. Neither Chromium nor the CPU painter draws their glyphs, and both draw
//! bitmaps, so the compiler adds those in an `sbix` table.

use std::collections::BTreeMap;
use std::io::Read;

use fanfare_core::diagnosis::Diagnosis;
use flate2::read::GzDecoder;
use kurbo::Vec2;
use skrifa::instance::{LocationRef, Size};
use skrifa::raw::TableProvider;
use skrifa::{FontRef, GlyphId, MetadataProvider, Tag};
use write_fonts::FontBuilder;

use super::{MOST_BYTES, damaged};
use crate::picture::{GlyphDocument, png};

/// A font of many glyphs gets smaller bitmaps, so that all of them take about this many pixels.
const PIXELS_IN_ALL: f64 = 24e6;
const MOST_PIXELS: usize = 256 << 20;

/// `None` if the font has no SVG glyphs, or has them in another colour format too.
pub fn as_bitmaps(font: &FontRef<'_>) -> Result<Option<Vec<u8>>, Diagnosis> {
    let has_another = font.colr().is_ok() || !font.bitmap_strikes().is_empty();
    let (Ok(table), false) = (font.svg(), has_another) else {
        return Ok(None);
    };
    let count = font.maxp().map_err(damaged)?.num_glyphs();
    let units = f64::from(font.head().map_err(damaged)?.units_per_em().max(16));
    let em = (PIXELS_IN_ALL / f64::from(count)).sqrt().clamp(64.0, 400.0) as u16;
    let scale = f64::from(em) / units;

    let mut documents: BTreeMap<_, (&[u8], Vec<u16>)> = BTreeMap::new();
    for id in 0..count {
        if let Some(bytes) = table.glyph_data(id.into()) {
            let (_, ids) = documents.entry(bytes.as_ptr()).or_insert((bytes, vec![]));
            ids.push(id);
        }
    }
    let mut glyphs = vec![Vec::new(); count.into()];
    let (mut pixels, mut unpacked) = (0, 0);
    for (bytes, ids) in documents.into_values() {
        let in_glyph = |fault: Diagnosis| fault.within(format!("the SVG of glyph {}", ids[0]));
        let text = inflated(bytes)?;
        unpacked += text.len();
        let document = GlyphDocument::read(&text, units).map_err(in_glyph)?;
        for &id in &ids {
            let Some((picture, area)) = document.draw(id, scale).map_err(in_glyph)? else {
                continue;
            };
            pixels += picture.len() / 4;
            let corner = Vec2::new(area.x0, -area.y1) - bearings(font, id.into()) * scale;
            let [x, y] = [corner.x, corner.y].map(|offset| (offset.round() as i16).to_be_bytes());
            glyphs[usize::from(id)] = [&x[..], &y, b"png ", &png(&picture)?].concat();
            if pixels > MOST_PIXELS || unpacked > 4 * MOST_BYTES {
                return Err(Diagnosis::new(
                    format!(
                        "this font's SVG glyphs pass the limit of {} megapixels, or of {} MB",
                        MOST_PIXELS >> 20,
                        MOST_BYTES >> 18
                    ),
                    "keep only the characters that the game shows",
                ));
            }
        }
    }
    let mut builder = tables(font, |_| true);
    builder.add_raw(tag(Tag::new(b"sbix")), sbix(em, &glyphs));
    Ok(Some(builder.build()))
}

/// The font less its SVG glyphs, for usvg, which would open any file that they name.
pub fn without_svg(font: &FontRef<'_>) -> Vec<u8> {
    tables(font, |name| name != Tag::new(b"SVG ")).build()
}

fn tables<'a>(font: &FontRef<'a>, is_kept: fn(Tag) -> bool) -> FontBuilder<'a> {
    let mut builder = FontBuilder::new();
    for record in font.table_directory.table_records() {
        if let Some(data) = font.table_data(record.tag())
            && is_kept(record.tag())
        {
            builder.add_raw(tag(record.tag()), data.as_bytes());
        }
    }
    builder
}

fn tag(name: Tag) -> write_fonts::types::Tag {
    write_fonts::types::Tag::new(&name.to_be_bytes())
}

/// The standard lets each document be gzipped or not.
fn inflated(bytes: &[u8]) -> Result<Vec<u8>, Diagnosis> {
    let decoder = GzDecoder::new(bytes);
    if decoder.header().is_none() {
        return Ok(bytes.to_vec());
    }
    let mut text = Vec::new();
    let read = decoder.take(MOST_BYTES as u64).read_to_end(&mut text);
    read.map(|_| text).map_err(damaged)
}

/// A bitmap is placed from the bottom left of its glyph's TrueType outline, if there is one.
fn bearings(font: &FontRef<'_>, glyph: GlyphId) -> Vec2 {
    let of_outline = || {
        let outline = font.loca(None).ok()?.get_glyf(glyph, &font.glyf().ok()?);
        let metrics = font.glyph_metrics(Size::unscaled(), LocationRef::default());
        let left = metrics.left_side_bearing(glyph)?;
        Some(Vec2::new(left.into(), outline.ok()??.y_min().into()))
    };
    of_outline().unwrap_or_default()
}

/// The table, with one strike.
fn sbix(em: u16, glyphs: &[Vec<u8>]) -> Vec<u8> {
    const VERSION: u16 = 1;
    const FLAGS: u16 = 1;
    const PIXELS_AN_INCH: u16 = 72;
    let mut table = Vec::new();
    table.extend([VERSION, FLAGS].map(u16::to_be_bytes).concat());
    let (strikes, first_strike) = (1, 12);
    table.extend([strikes, first_strike].map(u32::to_be_bytes).concat());
    table.extend([em, PIXELS_AN_INCH].map(u16::to_be_bytes).concat());
    let mut offset = 4 + 4 * (glyphs.len() + 1);
    for length in glyphs.iter().map(Vec::len).chain([0]) {
        table.extend((offset as u32).to_be_bytes());
        offset += length;
    }
    table.extend(glyphs.iter().flatten());
    table
}
