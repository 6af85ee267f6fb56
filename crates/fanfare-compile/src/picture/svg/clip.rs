//! A group's clips, and any mask that only cuts, as outlines that fill by the non-zero rule.

use std::iter::successors;

use kurbo::{Affine, BezPath, PathEl, Rect, Shape};
use usvg::{Group, Mask, MaskType, Node, Opacity, Paint};

use super::plan::rect;
use super::shape::{affine, curve};

const MOST_LOOPS: usize = 2000;

/// `None` when only pixels can cut the group as it asks.
pub fn outlines(group: &Group) -> Option<Vec<BezPath>> {
    let mut outlines = Vec::new();
    for clip in successors(group.clip_path(), |clip| clip.clip_path()) {
        let mut union = BezPath::new();
        gather(clip.root(), affine(clip.transform()), None, &mut union)?;
        outlines.push(union);
    }
    for mask in successors(group.mask(), |mask| mask.mask()) {
        let mut union = BezPath::new();
        gather(mask.root(), Affine::IDENTITY, Some(mask), &mut union)?;
        let region = rect(mask.rect().to_rect());
        let is_cut = !region.contains_rect(union.bounding_box());
        outlines.extend(is_cut.then(|| region.to_path(0.0)));
        outlines.push(union);
    }
    Some(outlines)
}

/// What a group's clip lets through, in the group's units.
pub fn bounds(group: &Group) -> Option<Rect> {
    let clip = group.clip_path()?;
    let shapes = rect(clip.root().bounding_box()?);
    Some(affine(clip.transform()).transform_rect_bbox(shapes))
}

fn gather(group: &Group, outer: Affine, mask: Option<&Mask>, union: &mut BezPath) -> Option<()> {
    if group.should_isolate() {
        return None;
    }
    let transform = outer * affine(group.transform());
    for child in group.children() {
        match child {
            Node::Group(inner) => gather(inner, transform, mask, union)?,
            Node::Text(text) => gather(text.flattened(), transform, mask, union)?,
            Node::Path(path) if !path.is_visible() => {}
            Node::Path(path) if mask.is_none_or(|mask| lets_all_through(path, mask)) => {
                let loops = loops(&(transform * curve(path)));
                if loops.len() > MOST_LOOPS {
                    return None;
                }
                let rule = path.fill().map(usvg::Fill::rule).unwrap_or_default();
                wind_alike(&loops, rule, union);
            }
            Node::Path(_) | Node::Image(_) => return None,
        }
    }
    Some(())
}

fn lets_all_through(path: &usvg::Path, mask: &Mask) -> bool {
    let Some(fill) = path.fill().filter(|fill| fill.opacity() == Opacity::ONE) else {
        return false;
    };
    let is_clear_enough = |color| mask.kind() == MaskType::Alpha || color == usvg::Color::white();
    path.stroke().is_none()
        && matches!(fill.paint(), Paint::Color(color) if is_clear_enough(*color))
}

fn loops(curve: &BezPath) -> Vec<BezPath> {
    let pieces = curve
        .elements()
        .chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_)));
    let closed = |piece: &[PathEl]| {
        let mut path = BezPath::from_vec(piece.to_vec());
        if piece.last() != Some(&PathEl::ClosePath) {
            path.close_path();
        }
        path
    };
    pieces.map(closed).collect()
}

/// Solid loops all turn one way and holes the other, so that overlapping shapes never cancel.
fn wind_alike(loops: &[BezPath], rule: usvg::FillRule, union: &mut BezPath) {
    let is_backward = loops.iter().map(Shape::area).sum::<f64>() < 0.0;
    for (index, path) in loops.iter().enumerate() {
        let reverse = match rule {
            usvg::FillRule::NonZero => is_backward,
            usvg::FillRule::EvenOdd => {
                let start = path.elements()[0].end_point().unwrap_or_default();
                let around = loops
                    .iter()
                    .enumerate()
                    .filter(|(other, outer)| *other != index && outer.contains(start));
                (around.count() % 2 == 0) != (path.area() > 0.0)
            }
        };
        if reverse {
            union.extend(path.reverse_subpaths());
        } else {
            union.extend(path);
        }
    }
}
