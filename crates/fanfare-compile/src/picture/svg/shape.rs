//! An SVG's paths, as the shapes that every painter can draw.

use std::sync::Arc;

use fanfare_core::diagnosis::Diagnosis;
use fanfare_core::display::{Paint, Path, Stroke, Style};
use fanfare_core::pack::VectorOp;
use kurbo::{Affine, BezPath, Cap, Join, Point, Shape, StrokeOpts};
use usvg::tiny_skia_path::PathSegment;
use usvg::{LineCap, LineJoin};

use super::ink;

const MOST_DASHES: f64 = 10_000.0;

pub fn segments(op: &VectorOp) -> usize {
    match op {
        VectorOp::Shape {
            path,
            paint: Paint::Gradient(gradient),
            ..
        } => path.curve.elements().len() + gradient.stops.len(),
        VectorOp::Shape { path, .. } | VectorOp::Clip { path, .. } => path.curve.elements().len(),
        VectorOp::Pixels(_) | VectorOp::Fade { .. } | VectorOp::End => 0,
    }
}

/// Its fill and its stroke, in the order in which they are painted.
pub fn ops(node: &usvg::Path, transform: Affine, opacity: f32) -> Result<Vec<VectorOp>, Diagnosis> {
    let path = stored(curve(node))?;
    let op = |path, style, paint, own_opacity: usvg::Opacity| {
        ink::paint(paint).map(|paint| VectorOp::Shape {
            transform: tidy_affine(transform),
            path,
            style,
            paint,
            opacity: opacity * own_opacity.get(),
        })
    };
    let mut ops = Vec::new();
    if let Some(fill) = node.fill() {
        let style = match fill.rule() {
            usvg::FillRule::NonZero => Style::Fill,
            usvg::FillRule::EvenOdd => Style::FillEvenOdd,
        };
        ops.extend(op(path.clone(), style, fill.paint(), fill.opacity()));
    }
    if let Some(pen) = node.stroke() {
        let (path, style) = stroke(path, pen)?;
        ops.extend(op(path, style, pen.paint(), pen.opacity()));
    }
    if node.paint_order() == usvg::PaintOrder::StrokeAndFill {
        ops.reverse();
    }
    Ok(ops)
}

/// A stroke that the display list has no words for becomes a filled outline.
fn stroke(path: Arc<Path>, pen: &usvg::Stroke) -> Result<(Arc<Path>, Style), Diagnosis> {
    let exact = |number: f32| tidy(number.into());
    let dashes = pen.dasharray().unwrap_or_default();
    let dashes: Vec<f64> = dashes.iter().copied().map(exact).collect();
    let period: f64 = dashes.iter().sum();
    if !dashes.is_empty() && path.length * dashes.len() as f64 > MOST_DASHES * period {
        return Err(Diagnosis::new(
            format!("a stroke has more than {MOST_DASHES} dashes"),
            "lengthen its `stroke-dasharray`",
        ));
    }
    let cap = match pen.linecap() {
        LineCap::Butt => Cap::Butt,
        LineCap::Round => Cap::Round,
        LineCap::Square => Cap::Square,
    };
    let join = match pen.linejoin() {
        LineJoin::Miter | LineJoin::MiterClip => Join::Miter,
        LineJoin::Round => Join::Round,
        LineJoin::Bevel => Join::Bevel,
    };
    let (width, offset) = (exact(pen.width().get()), exact(pen.dashoffset()));
    let limit = exact(pen.miterlimit().get());
    let has_plain_joins = join == Join::Round || (join == Join::Miter && limit == 4.0);
    if has_plain_joins && cap != Cap::Square && dashes.len() <= 2 {
        let stroke = Stroke {
            width,
            round_caps: cap == Cap::Round,
            round_joins: join == Join::Round,
            dash: dashes.first_chunk().map(|&[on, off]| [on, off, offset]),
        };
        return Ok((path, Style::Stroke(stroke)));
    }
    let style = kurbo::Stroke::new(width)
        .with_caps(cap)
        .with_join(join)
        .with_miter_limit(limit)
        .with_dashes(offset, dashes);
    let tolerance = (path.bounds.size().max_side() + width) / 4000.0;
    let outline = kurbo::stroke(&path.curve, &style, &StrokeOpts::default(), tolerance);
    Ok((stored(outline)?, Style::Fill))
}

pub fn curve(node: &usvg::Path) -> BezPath {
    let at = |point: usvg::tiny_skia_path::Point| Point::new(point.x.into(), point.y.into());
    let mut curve = BezPath::new();
    for segment in node.data().segments() {
        match segment {
            PathSegment::MoveTo(to) => curve.move_to(at(to)),
            PathSegment::LineTo(to) => curve.line_to(at(to)),
            PathSegment::QuadTo(via, to) => curve.quad_to(at(via), at(to)),
            PathSegment::CubicTo(a, b, to) => curve.curve_to(at(a), at(b), at(to)),
            PathSegment::Close => curve.close_path(),
        }
    }
    curve
}

/// Rounds a curve to within a ten-thousandth of its size, and reads it as a bundle would.
pub fn stored(mut curve: BezPath) -> Result<Arc<Path>, Diagnosis> {
    use kurbo::PathEl::{ClosePath, CurveTo, LineTo, MoveTo, QuadTo};
    if curve.elements().is_empty() {
        curve.move_to(Point::ZERO);
    }
    let size = curve.bounding_box().size().max_side();
    let steps = 10_f64.powi((4.0 - size.log10().floor()).clamp(2.0, 7.0) as i32);
    let round = |point: &mut Point| {
        *point = Point::new(
            (point.x * steps).round() / steps,
            (point.y * steps).round() / steps,
        );
    };
    for element in curve.elements_mut() {
        match element {
            MoveTo(a) | LineTo(a) => round(a),
            QuadTo(a, b) => [a, b].into_iter().for_each(round),
            CurveTo(a, b, c) => [a, b, c].into_iter().for_each(round),
            ClosePath => {}
        }
    }
    Path::try_from(curve.to_svg())
        .map(Arc::new)
        .map_err(|fault| {
            Diagnosis::new(
                format!("a path cannot be drawn ({fault})"),
                "keep its points near the picture",
            )
        })
}

pub fn affine(t: usvg::Transform) -> Affine {
    Affine::new([t.sx, t.ky, t.kx, t.sy, t.tx, t.ty].map(f64::from))
}

pub fn tidy_affine(transform: Affine) -> Affine {
    Affine::new(transform.as_coeffs().map(tidy))
}

/// Six significant digits, which print short.
pub fn tidy(number: f64) -> f64 {
    let rounded = format!("{number:.5e}").parse().unwrap_or(0.0_f64);
    if rounded.is_finite() { rounded } else { 0.0 }
}
