//! Sorts an SVG's tree into what paths can draw, and the least that must become pixels.

use fanfare_core::diagnosis::Diagnosis;
use fanfare_core::pack::VectorOp;
use kurbo::{Affine, Rect, Shape, Size};
use usvg::{BlendMode, Group, Node};

use super::shape::{self, affine, stored, tidy_affine};
use super::{clip, ink};

const MOST_OPS: usize = 20_000;
/// With each gradient's stops counted as segments.
const MOST_SEGMENTS: usize = 500_000;
/// Bitmaps that cover the picture more often than this are joined, with what lies between them.
const MOST_COVER: f64 = 2.0;
const MOST_PARTS: usize = 64;

pub enum Piece<'a> {
    Op(VectorOp),
    Pixels(Part<'a>),
}

/// What becomes one bitmap.
pub struct Part<'a> {
    pub items: Vec<Item<'a>>,
    /// In the picture's units.
    pub area: Rect,
}

/// A path, a picture, or a group that is drawn as one.
#[derive(Clone, Copy)]
pub struct Item<'a> {
    pub node: &'a Node,
    /// From its parent's units to the picture's.
    pub transform: Affine,
    /// In the picture's units.
    pub bounds: Rect,
}

/// How much is drawn into one bitmap.
#[derive(Clone, Copy, PartialEq)]
enum Joining {
    Neighbours,
    WithinGroups,
    Everything,
}

struct Planner<'a> {
    pieces: Vec<Piece<'a>>,
    segments: usize,
    joining: Joining,
}

pub fn pieces(tree: &usvg::Tree, size: Size) -> Result<Vec<Piece<'_>>, Diagnosis> {
    let view = size.to_rect();
    let items = items(tree.root(), Affine::IDENTITY, view);
    let mut pieces = Vec::new();
    for joining in [
        Joining::Neighbours,
        Joining::WithinGroups,
        Joining::Everything,
    ] {
        let mut planner = Planner {
            pieces: Vec::new(),
            segments: 0,
            joining,
        };
        planner.items(&items, view, 1.0)?;
        pieces = planner.pieces;
        let areas = Vec::from_iter(pieces.iter().filter_map(|piece| match piece {
            Piece::Pixels(part) => Some(part.area.area()),
            Piece::Op(_) => None,
        }));
        if areas.len() <= MOST_PARTS && areas.iter().sum::<f64>() <= MOST_COVER * view.area() {
            break;
        }
    }
    // A clip costs time in every frame, so a picture that stays in its view box has none.
    let slack = size.min_side() / 5000.0;
    let spills = |item: &Item<'_>| !view.inflate(slack, slack).contains_rect(item.bounds);
    if items.iter().any(spills) && pieces.iter().any(|piece| matches!(piece, Piece::Op(_))) {
        let (transform, path) = (Affine::IDENTITY, stored(view.to_path(0.0))?);
        pieces.insert(0, Piece::Op(VectorOp::Clip { transform, path }));
        pieces.push(Piece::Op(VectorOp::End));
    }
    Ok(pieces)
}

/// What a group holds that reaches into `view`, out of any groups that only move it.
pub fn items(group: &Group, transform: Affine, view: Rect) -> Vec<Item<'_>> {
    let mut found = Vec::new();
    for node in group.children() {
        match node {
            Node::Group(inner)
                if !inner.should_isolate() && !inner.children().iter().any(is_flat) =>
            {
                found.extend(items(inner, transform * affine(inner.transform()), view));
            }
            Node::Text(text) => found.extend(items(text.flattened(), transform, view)),
            _ => found.extend(Item::new(node, transform).filter(|item| item.bounds.overlaps(view))),
        }
    }
    found
}

/// Whether it is a level or upright line, which resvg can draw only as a part of a group.
fn is_flat(node: &Node) -> bool {
    matches!(node, Node::Path(_)) && node.abs_layer_bounding_box().is_none()
}

fn needs_pixels(node: &Node) -> bool {
    match node {
        Node::Path(path) => {
            let fill = path.fill().map(usvg::Fill::paint);
            let mut paints = fill
                .into_iter()
                .chain(path.stroke().map(usvg::Stroke::paint));
            paints.any(|paint| ink::paint(paint).is_none())
        }
        Node::Group(group) => {
            group.blend_mode() != BlendMode::Normal
                || !group.filters().is_empty()
                || clip::outlines(group).is_none()
                || group
                    .children()
                    .iter()
                    .any(|child| is_flat(child) && needs_pixels(child))
        }
        Node::Image(_) | Node::Text(_) => true,
    }
}

pub fn rect(of: usvg::Rect) -> Rect {
    let [left, top, right, bottom] = [of.left(), of.top(), of.right(), of.bottom()].map(f64::from);
    Rect::new(left, top, right, bottom)
}

impl<'a> Item<'a> {
    /// `None` when it draws nothing.
    pub fn new(node: &'a Node, transform: Affine) -> Option<Self> {
        let bounds = match node {
            Node::Group(group) => {
                let layer = rect(group.layer_bounding_box()?.to_rect());
                let layer = clip::bounds(group).map_or(layer, |clip| layer.intersect(clip));
                (transform * affine(group.transform())).transform_rect_bbox(layer)
            }
            Node::Path(path) if !path.is_visible() => return None,
            Node::Image(image) if !image.is_visible() => return None,
            _ => transform.transform_rect_bbox(rect(node.stroke_bounding_box()?)),
        };
        bounds.is_finite().then_some(Self {
            node,
            transform,
            bounds,
        })
    }

    fn blends(&self) -> bool {
        matches!(self.node, Node::Group(group) if group.blend_mode() != BlendMode::Normal)
    }
}

impl<'a> Planner<'a> {
    /// The items of one group. `opacity` is 1 unless they lie apart.
    fn items(&mut self, items: &[Item<'a>], view: Rect, opacity: f32) -> Result<(), Diagnosis> {
        let mut is_pixels = Vec::from_iter(items.iter().map(|item| needs_pixels(item.node)));
        // A blend mode needs all that lies under it.
        if let Some(last) = items.iter().rposition(Item::blends) {
            is_pixels[..last].fill(true);
        }
        let first = is_pixels.iter().position(|is| *is);
        match (self.joining, first, is_pixels.iter().rposition(|is| *is)) {
            (Joining::WithinGroups, Some(first), Some(last)) => is_pixels[first..last].fill(true),
            (Joining::Everything, ..) => is_pixels.fill(true),
            _ => {}
        }
        let mut rest = items;
        for run in is_pixels.chunk_by(bool::eq) {
            let these;
            (these, rest) = rest.split_at(run.len());
            if run[0] {
                let bounds = these.iter().map(|item| item.bounds);
                let area = bounds.fold(these[0].bounds, |all, one| all.union(one));
                let (items, area) = (these.to_vec(), area.intersect(view));
                self.faded(opacity, |planner| {
                    planner.pieces.push(Piece::Pixels(Part { items, area }));
                    Ok(())
                })?;
            } else {
                these
                    .iter()
                    .try_for_each(|item| self.item(item, view, opacity))?;
            }
        }
        Ok(())
    }

    fn item(&mut self, item: &Item<'a>, view: Rect, opacity: f32) -> Result<(), Diagnosis> {
        match item.node {
            Node::Path(path) => shape::ops(path, item.transform, opacity)?
                .into_iter()
                .try_for_each(|op| self.push(op)),
            Node::Group(group) => self.group(group, item, view, opacity),
            Node::Image(_) | Node::Text(_) => Ok(()),
        }
    }

    fn group(
        &mut self,
        group: &'a Group,
        item: &Item<'a>,
        view: Rect,
        opacity: f32,
    ) -> Result<(), Diagnosis> {
        let transform = item.transform * affine(group.transform());
        let (view, opacity) = (view.intersect(item.bounds), opacity * group.opacity().get());
        let inside = items(group, transform, view);
        if inside.is_empty() || opacity == 0.0 {
            return Ok(());
        }
        let outlines = clip::outlines(group).unwrap_or_default();
        let clips = outlines.len();
        for outline in outlines {
            let (transform, path) = (tidy_affine(transform), stored(outline)?);
            self.push(VectorOp::Clip { transform, path })?;
        }
        // A group that fades as one needs a surface in every frame, so it is spared where it can be.
        if lie_apart(&inside) {
            self.items(&inside, view, opacity)?;
        } else {
            self.faded(opacity, |planner| planner.items(&inside, view, 1.0))?;
        }
        (0..clips).try_for_each(|_| self.push(VectorOp::End))
    }

    fn faded(
        &mut self,
        opacity: f32,
        contents: impl FnOnce(&mut Self) -> Result<(), Diagnosis>,
    ) -> Result<(), Diagnosis> {
        if opacity == 1.0 {
            return contents(self);
        }
        self.push(VectorOp::Fade { opacity })?;
        contents(self)?;
        self.push(VectorOp::End)
    }

    fn push(&mut self, op: VectorOp) -> Result<(), Diagnosis> {
        self.segments += shape::segments(&op);
        self.pieces.push(Piece::Op(op));
        let (limit, what) = match (self.pieces.len(), self.segments) {
            (count, _) if count > MOST_OPS => (MOST_OPS, "shapes"),
            (_, count) if count > MOST_SEGMENTS => (MOST_SEGMENTS, "path segments"),
            _ => return Ok(()),
        };
        Err(Diagnosis::new(
            format!("this SVG has more than {limit} {what}"),
            "simplify it, or save it as a PNG",
        ))
    }
}

/// Whether nothing among them is drawn over anything else.
fn lie_apart(items: &[Item<'_>]) -> bool {
    const MOST_COMPARED: usize = 256;
    let is_single = |item: &Item<'_>| match item.node {
        Node::Path(path) => path.fill().is_none() || path.stroke().is_none(),
        _ => true,
    };
    items.len() <= MOST_COMPARED
        && items.iter().enumerate().all(|(index, item)| {
            let mut earlier = items[..index].iter();
            is_single(item) && !earlier.any(|other| other.bounds.overlaps(item.bounds))
        })
}
