//! The shape of one glyph: an outline, or a picture for one that has its own colours.

use std::sync::Arc;

use fanfare_core::hash::Hash;
use fanfare_core::text::EM;
use kurbo::{Affine, BezPath, Point, Rect, Shape};
use parley::FontData;
use skrifa::instance::{NormalizedCoord, Size};
use skrifa::outline::OutlinePen;
use skrifa::{FontRef, GlyphId, MetadataProvider};
use vello_cpu::{Pixmap, RenderContext, RenderSettings, Resources};

use crate::bitmap::{Bitmap, Texture};
use crate::cache::Cache;

/// Where a coloured glyph's picture lies about its origin, in ems.
pub const PICTURE_FRAME: Rect = Rect::new(-0.125, -1.125, 1.375, 0.375);
const PICTURE_SIDE: u16 = 192;

#[derive(Clone)]
pub enum Glyph {
    /// At the size `EM`, y downward, and clockwise around its ink.
    Outline(Arc<BezPath>),
    Picture(Arc<Texture>),
}

pub struct Glyphs(Cache<Glyph>);

impl Default for Glyphs {
    fn default() -> Self {
        Self(Cache::new(8192, |glyph| match glyph {
            Glyph::Outline(_) => 1,
            Glyph::Picture(_) => 64,
        }))
    }
}

impl Glyphs {
    /// `variation` places a variable font along each of its axes.
    pub fn get(&mut self, font: &FontData, variation: &[i16], id: u32) -> Glyph {
        let key = Hash(font.data.id()).word(font.index.into()).word(id.into());
        let key = variation
            .iter()
            .fold(key, |key, axis| key.word(*axis as u64));
        self.0.get(key.0, || {
            read(font, variation, id).unwrap_or_else(|| Glyph::Outline(Arc::default()))
        })
    }
}

fn read(font: &FontData, variation: &[i16], id: u32) -> Option<Glyph> {
    let file = FontRef::from_index(font.data.as_ref(), font.index).ok()?;
    let glyph = GlyphId::new(id);
    let outline = file.outline_glyphs().get(glyph);
    let mut pen = Pen(BezPath::new());
    if let Some(outline) = outline {
        let axes: Vec<_> = variation
            .iter()
            .map(|axis| NormalizedCoord::from_bits(*axis))
            .collect();
        outline
            .draw((Size::new(EM as f32), axes.as_slice()), &mut pen)
            .ok()?;
    }
    let area = pen.0.area();
    if id == 0 && area == 0.0 {
        return Some(Glyph::Outline(Arc::new(empty_box())));
    }
    let is_bitmap = area == 0.0
        && file
            .bitmap_strikes()
            .glyph_for_size(Size::unscaled(), glyph)
            .is_some();
    if is_bitmap || file.color_glyphs().get(glyph).is_some() {
        return picture(font, id).map(|bitmap| Glyph::Picture(Arc::new(bitmap.into())));
    }
    let clockwise = if area < 0.0 {
        pen.0.reverse_subpaths()
    } else {
        pen.0
    };
    Some(Glyph::Outline(Arc::new(clockwise)))
}

/// Stands for a missing character, where the font's own mark for one is blank.
fn empty_box() -> BezPath {
    let outside = Rect::new(0.06, -0.7, 0.44, 0.0).scale_from_origin(EM);
    let mut path = outside.to_path(1.0);
    path.extend(outside.inset(-0.06 * EM).to_path(1.0).reverse_subpaths());
    path
}

fn picture(font: &FontData, id: u32) -> Option<Bitmap> {
    let settings = RenderSettings {
        num_threads: 0,
        ..Default::default()
    };
    let em = f64::from(PICTURE_SIDE) / PICTURE_FRAME.width();
    let mut context = RenderContext::new_with(PICTURE_SIDE, PICTURE_SIDE, settings);
    let mut resources = Resources::new();
    context.set_transform(Affine::translate(PICTURE_FRAME.origin().to_vec2() * -em));
    context
        .glyph_run(&mut resources, font)
        .font_size(em as f32)
        .hint(false)
        .fill_glyphs(std::iter::once(vello_cpu::Glyph { id, x: 0.0, y: 0.0 }))
        .ok()?;
    let mut pixmap = Pixmap::new(PICTURE_SIDE, PICTURE_SIDE);
    context.render(&mut pixmap, &mut resources);
    let side = PICTURE_SIDE.into();
    Some(Bitmap::from_premultiplied(
        side,
        side,
        pixmap.data_as_u8_slice(),
    ))
}

struct Pen(BezPath);

fn point(x: f32, y: f32) -> Point {
    Point::new(x.into(), (-y).into())
}

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(point(x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(point(x, y));
    }

    fn quad_to(&mut self, via_x: f32, via_y: f32, x: f32, y: f32) {
        self.0.quad_to(point(via_x, via_y), point(x, y));
    }

    fn curve_to(&mut self, a_x: f32, a_y: f32, b_x: f32, b_y: f32, x: f32, y: f32) {
        self.0
            .curve_to(point(a_x, a_y), point(b_x, b_y), point(x, y));
    }

    fn close(&mut self) {
        self.0.close_path();
    }
}
