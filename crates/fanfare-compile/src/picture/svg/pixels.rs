//! Has resvg draw a part of an SVG.

use std::panic::{AssertUnwindSafe, catch_unwind};

use fanfare_core::diagnosis::Diagnosis;
use fanfare_core::pack::{Rendering, VectorOp};
use image::{Rgba, RgbaImage, imageops};
use kurbo::{Affine, Rect, Size};
use resvg::tiny_skia::Pixmap;

use super::plan::Part;
use crate::picture::bitmaps::Bitmaps;

const SMALLEST_COPY: u32 = 64;

/// The scales of the smaller copies of a filtered picture: those of icons, whose sides are powers
/// of two. A filter's edges depend on the pixels that it runs on, so a browser's picture of a small
/// SVG is not that of a large one made small.
pub fn smaller_scales(size: Size, finest: f64) -> impl Iterator<Item = f64> {
    let sides = (0..6).rev().map(|step| f64::from(SMALLEST_COPY << step));
    let scales = sides.map(move |side| side / size.max_side());
    scales.filter(move |scale| *scale < 0.6 * finest)
}

/// `None` when the part turns out to be clear.
pub fn op(
    part: &Part<'_>,
    size: Size,
    scales: &[f64],
    bitmaps: &mut Bitmaps<'_>,
) -> Result<Option<VectorOp>, Diagnosis> {
    let mut sizes = Vec::new();
    for &scale in scales {
        // The picture's edges fall on those of pixels, so that what reaches them stays opaque.
        let whole = (size * scale).round().max(Size::new(1.0, 1.0));
        let to_pixels =
            Affine::scale_non_uniform(whole.width / size.width, whole.height / size.height);
        if let Some((picture, area)) = draw(part, to_pixels, whole.to_rect())? {
            sizes.push(Rendering {
                bitmap: bitmaps.add(&picture)?,
                area: to_pixels.inverse().transform_rect_bbox(area),
                scale,
            });
        }
    }
    Ok((!sizes.is_empty()).then_some(VectorOp::Pixels(sizes)))
}

/// Its pixels within `limit`, and where they lie. A clear border lets their edges be smoothed.
pub fn draw(
    part: &Part<'_>,
    to_pixels: Affine,
    limit: Rect,
) -> Result<Option<(RgbaImage, Rect)>, Diagnosis> {
    let area = to_pixels.transform_rect_bbox(part.area);
    let area = area.inflate(1.0, 1.0).expand().intersect(limit);
    let (width, height) = (area.width() as u32, area.height() as u32);
    let Some(mut canvas) = Pixmap::new(width, height) else {
        return Ok(None);
    };
    let to_canvas = to_pixels.then_translate(-area.origin().to_vec2());
    let render = AssertUnwindSafe(|| {
        for item in &part.items {
            // resvg moves a node by this corner, which is undone here.
            let Some(corner) = item.node.abs_layer_bounding_box() else {
                continue;
            };
            let undone = (f64::from(corner.x()), f64::from(corner.y()));
            let transform = (to_canvas * item.transform).pre_translate(undone.into());
            let [a, b, c, d, e, f] = transform.as_coeffs().map(|number| number as f32);
            let transform = usvg::Transform::from_row(a, b, c, d, e, f);
            resvg::render_node(item.node, transform, &mut canvas.as_mut());
        }
    });
    catch_unwind(render)
        .map_err(|_| Diagnosis::new("this SVG's filters cannot be drawn", "save it as a PNG"))?;
    let picture = RgbaImage::from_raw(width, height, canvas.take());
    Ok(picture.and_then(|picture| {
        let inked = inked(&picture)?
            .inflate(1.0, 1.0)
            .intersect(area.size().to_rect());
        let [x, y, width, height] =
            [inked.x0, inked.y0, inked.width(), inked.height()].map(|number| number as u32);
        let mut picture = imageops::crop_imm(&picture, x, y, width, height).to_image();
        make_straight(&mut picture);
        Some((picture, inked + area.origin().to_vec2()))
    }))
}

/// Divides premultiplied colours by their alpha.
pub fn make_straight(picture: &mut RgbaImage) {
    for Rgba([r, g, b, a]) in picture
        .pixels_mut()
        .filter(|pixel| !matches!(pixel[3], 0 | 255))
    {
        let alpha = u16::from(*a);
        let straight = |level| ((u16::from(level) * 255 + alpha / 2) / alpha).min(255) as u8;
        [*r, *g, *b] = [*r, *g, *b].map(straight);
    }
}

/// Around the pixels that are not clear.
fn inked(picture: &RgbaImage) -> Option<Rect> {
    let rows = picture.as_chunks::<4>().0.chunks(picture.width() as usize);
    let spans = rows.enumerate().filter_map(|(y, row)| {
        let left = row.iter().position(|pixel| pixel[3] > 0)?;
        let right = row.iter().rposition(|pixel| pixel[3] > 0)? + 1;
        Some(Rect::new(
            left as f64,
            y as f64,
            right as f64,
            y as f64 + 1.0,
        ))
    });
    spans.reduce(|all, one| all.union(one))
}
