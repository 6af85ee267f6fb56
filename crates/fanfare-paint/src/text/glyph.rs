//! The shape of one glyph: an outline, or a picture for one that has its own colours.

use std::sync::Arc;

use fanfare_core::cache::Cache;
use fanfare_core::hash::Hash;
use fanfare_core::text::EM;
use kurbo::{Affine, BezPath, Point, Rect, Shape};
use parley::FontData;
use skrifa::bitmap::BitmapData;
use skrifa::instance::{LocationRef, NormalizedCoord, Size};
use skrifa::outline::OutlinePen;
use skrifa::{FontRef, GlyphId, MetadataProvider};
use vello_cpu::{Pixmap, RenderContext, RenderSettings, Resources};

use crate::bitmap::{Bitmap, Texture};

/// The pixels to an em of a coloured glyph's picture.
const PICTURE_EM: f64 = 256.0;

#[derive(Clone)]
pub enum Glyph {
    /// At the size `EM`, y downward, and clockwise around its ink.
    Outline(Arc<BezPath>),
    /// With where it lies about the origin, in ems.
    Picture(Arc<Texture>, Rect),
}

pub struct Glyphs(Cache<Glyph>);

impl Default for Glyphs {
    fn default() -> Self {
        Self(Cache::new(8192, |glyph| match glyph {
            Glyph::Outline(_) => 1,
            Glyph::Picture(texture, _) => texture.area() / 1024,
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
    // Bitmaps in one colour are only a font's hand-tuned small sizes.
    let bitmap = file
        .bitmap_strikes()
        .glyph_for_size(Size::unscaled(), glyph);
    let is_bitmap = bitmap.is_some_and(|it| area == 0.0 || !matches!(it.data, BitmapData::Mask(_)));
    if is_bitmap || file.color_glyphs().get(glyph).is_some() {
        let metrics = file.glyph_metrics(Size::new(1.0), LocationRef::default());
        let advance = metrics.advance_width(glyph).map_or(1.0, f64::from);
        let frame = Rect::new(-0.25, -1.125, advance.clamp(1.0, 8.0) + 0.25, 0.375);
        return picture(font, variation, id, frame);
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

fn picture(font: &FontData, variation: &[i16], id: u32, frame: Rect) -> Option<Glyph> {
    let settings = RenderSettings {
        num_threads: 0,
        ..Default::default()
    };
    let pixels = frame.scale_from_origin(PICTURE_EM).expand();
    let (width, height) = (pixels.width() as u16, pixels.height() as u16);
    let mut context = RenderContext::new_with(width, height, settings);
    let mut resources = Resources::new();
    context.set_transform(Affine::translate(-pixels.origin().to_vec2()));
    context
        .glyph_run(&mut resources, font)
        .font_size(PICTURE_EM as f32)
        .normalized_coords(variation)
        .hint(false)
        .fill_glyphs(std::iter::once(vello_cpu::Glyph { id, x: 0.0, y: 0.0 }))
        .ok()?;
    let mut pixmap = Pixmap::new(width, height);
    context.render(&mut pixmap, &mut resources);
    let bitmap = Bitmap::from_premultiplied(width.into(), height.into(), pixmap.data_as_u8_slice());
    let frame = pixels.scale_from_origin(1.0 / PICTURE_EM);
    Some(Glyph::Picture(Arc::new(bitmap.into()), frame))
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
