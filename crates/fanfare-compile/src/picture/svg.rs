//! Lowers an SVG to the paths that every painter can draw.

use std::sync::Arc;

use fanfare_core::display::{Paint, Path, Stroke, Style};
use fanfare_core::pack::{Vector, VectorOp};
use kurbo::{Affine, BezPath, Cap, Join, Point, Shape, Size, StrokeOpts};
use usvg::tiny_skia_path::PathSegment;
use usvg::{LineCap, LineJoin, Node, roxmltree};

use super::{clip, expansion, ink};

const MOST_BYTES: usize = 8 << 20;
const MOST_OPS: usize = 20_000;
const MOST_DASHES: f64 = 10_000.0;
/// With each gradient's stops counted as segments.
const MOST_SEGMENTS: usize = 500_000;

/// An image's ops, as they are made.
#[derive(Default)]
struct Ops {
    list: Vec<VectorOp>,
    segments: usize,
}

impl Ops {
    fn push(&mut self, op: VectorOp) -> Result<(), String> {
        self.segments += segments(&op);
        self.list.push(op);
        let (limit, what) = match (self.list.len(), self.segments) {
            (count, _) if count > MOST_OPS => (MOST_OPS, "shapes"),
            (_, count) if count > MOST_SEGMENTS => (MOST_SEGMENTS, "path segments"),
            _ => return Ok(()),
        };
        Err(format!(
            "this SVG has more than {limit} {what}: simplify it, or save it as a PNG"
        ))
    }
}

pub fn segments(op: &VectorOp) -> usize {
    match op {
        VectorOp::Shape {
            path,
            paint: Paint::Gradient(gradient),
            ..
        } => path.curve.elements().len() + gradient.stops.len(),
        VectorOp::Shape { path, .. } | VectorOp::Clip { path, .. } => path.curve.elements().len(),
        VectorOp::End => 0,
    }
}

pub fn lower(bytes: &[u8]) -> Result<Vector, String> {
    let tree = parse(bytes)?;
    let mut ops = Ops::default();
    group(tree.root(), Affine::IDENTITY, 1.0, &mut ops)?;
    let size = tree.size();
    Ok(Vector {
        size: Size::new(tidy(size.width().into()), tidy(size.height().into())),
        ops: ops.list,
    })
}

fn parse(bytes: &[u8]) -> Result<usvg::Tree, String> {
    if bytes.len() > MOST_BYTES {
        return Err(format!(
            "this SVG is larger than {} MB: simplify it, or save it as a PNG",
            MOST_BYTES >> 20
        ));
    }
    let text = str::from_utf8(bytes)
        .map_err(|_| "this SVG is not UTF-8 text: save it uncompressed, as UTF-8")?;
    expansion::check_entities(text)?;
    let xml_options = roxmltree::ParsingOptions {
        allow_dtd: true,
        ..Default::default()
    };
    let document = roxmltree::Document::parse_with_options(text, xml_options)
        .map_err(|fault| format!("this SVG is not well-formed XML ({fault}): export it again"))?;
    refuse_what_would_vanish(&document)?;
    expansion::check_references(&document)?;

    let options = usvg::Options {
        max_depth: expansion::DEEPEST as u32,
        ..Default::default()
    };
    // The default resolver would open any file that the SVG names.
    let mut resolvers = usvg::Resolvers::default();
    resolvers.image_href.resolve_data = Box::new(|_, _, _, _| None);
    resolvers.image_href.resolve_string = Box::new(|_, _, _| None);
    usvg::Tree::from_xmltree(&document, &options, &resolvers)
        .map_err(|fault| format!("this SVG cannot be read ({fault}): export it as plain SVG"))
}

/// The parser drops these without a word.
fn refuse_what_would_vanish(document: &roxmltree::Document) -> Result<(), String> {
    for node in document.descendants() {
        let name = node.tag_name().name();
        let remedy = match name {
            "text" => "convert it to outlines, or use a text layer",
            "image" | "feImage" => "put that picture in `images`, and give it a layer of its own",
            "use" if node.attributes().any(names_another_file) => "copy its shapes into this file",
            _ => continue,
        };
        let line = document.text_pos_at(node.range().start).row;
        return Err(format!(
            "the `<{name}>` on line {line} cannot be drawn: {remedy}"
        ));
    }
    Ok(())
}

fn names_another_file(attribute: roxmltree::Attribute) -> bool {
    attribute.name() == "href" && !attribute.value().trim_start().starts_with('#')
}

fn group(node: &usvg::Group, outer: Affine, opacity: f32, ops: &mut Ops) -> Result<(), String> {
    if !node.filters().is_empty() {
        return Err(
            "SVG filters cannot be drawn: use a radial gradient or a glow layer for soft light, \
             or save the picture as a PNG"
                .into(),
        );
    }
    if node.mask().is_some() {
        return Err(
            "SVG masks cannot be drawn: use a `<clipPath>` or a gradient that fades out, \
             or save the picture as a PNG"
                .into(),
        );
    }
    if node.blend_mode() != usvg::BlendMode::Normal {
        return Err(
            "`mix-blend-mode` cannot be drawn: make that piece an image of its own, \
             and set `blend` on its layer"
                .into(),
        );
    }
    let transform = outer * affine(node.transform());
    let opacity = opacity * node.opacity().get();
    let clips = std::iter::successors(node.clip_path(), |clip| clip.clip_path());
    for clip in clips.clone() {
        ops.push(VectorOp::Clip {
            transform: tidy_affine(transform),
            path: stored(clip::outline(clip)?)?,
        })?;
    }
    for child in node.children() {
        match child {
            Node::Group(inner) => group(inner, transform, opacity, ops)?,
            Node::Path(path) if path.is_visible() => shape(path, transform, opacity, ops)?,
            _ => {}
        }
    }
    ops.list.extend(clips.map(|_| VectorOp::End));
    Ok(())
}

fn shape(node: &usvg::Path, transform: Affine, opacity: f32, ops: &mut Ops) -> Result<(), String> {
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
    let first = ops.list.len();
    if let Some(fill) = node.fill() {
        let style = match fill.rule() {
            usvg::FillRule::NonZero => Style::Fill,
            usvg::FillRule::EvenOdd => Style::FillEvenOdd,
        };
        ops.push(op(path.clone(), style, fill.paint(), fill.opacity())?)?;
    }
    if let Some(pen) = node.stroke() {
        let (path, style) = stroke(path, pen)?;
        ops.push(op(path, style, pen.paint(), pen.opacity())?)?;
    }
    if node.paint_order() == usvg::PaintOrder::StrokeAndFill {
        ops.list[first..].reverse();
    }
    Ok(())
}

/// A stroke that the display list has no words for becomes a filled outline.
fn stroke(path: Arc<Path>, pen: &usvg::Stroke) -> Result<(Arc<Path>, Style), String> {
    let exact = |number: f32| tidy(number.into());
    let dashes = pen.dasharray().unwrap_or_default();
    let dashes: Vec<f64> = dashes.iter().copied().map(exact).collect();
    let period: f64 = dashes.iter().sum();
    if !dashes.is_empty() && path.length * dashes.len() as f64 > MOST_DASHES * period {
        return Err(format!(
            "a stroke has more than {MOST_DASHES} dashes: lengthen its `stroke-dasharray`"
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
fn stored(mut curve: BezPath) -> Result<Arc<Path>, String> {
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
            format!("a path cannot be drawn ({fault}): keep its points near the picture")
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
