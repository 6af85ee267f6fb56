//! What Fanfare's own checks and tests ask of a painter. Functions, so that they stay out of
//! `Painter`'s public methods.

use std::borrow::Cow;
use std::collections::HashSet;
use std::sync::Arc;

use fanfare_core::display::{DisplayList, Op};
pub use fanfare_core::lower::Fidelity;
use fanfare_core::lower::{Frames, fitted, stretch};
use fanfare_core::style::Color;
use fanfare_core::text::Piece;
use kurbo::Rect;

use crate::mesh::Mesh;
use crate::{PaintError, Painter, Pixels};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextFills {
    Shown,
    /// Plates, outlines and extrusions stay: what is left is what the letters are read against.
    Hidden,
}

/// What painting one frame found.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// One for each `Op::Text` that is no mask, back to front.
    pub texts: Vec<TextReport>,
    /// The names of rasters that are neither in the pack nor filled by the game.
    pub empty_slots: Vec<Arc<str>>,
}

#[derive(Clone, Debug)]
pub struct TextReport {
    /// Index into the list's `ops`.
    pub op: usize,
    /// Index into the pack's `places`.
    pub source: usize,
    /// With that of the groups around it.
    pub opacity: f32,
    /// The text as fitted, with its ellipsis, and a line feed between lines.
    pub shown: String,
    /// The box of the letters at rest, in the target's pixels.
    pub area: Rect,
    /// The size of the type after fitting, in the layer's own units.
    pub size: f64,
    /// The same in the target's pixels.
    pub pixel_size: f64,
    /// For each line of each span of a rich text: its box and its size, in the target's pixels.
    pub spans: Vec<(Rect, f64)>,
    pub is_shrunk: bool,
    pub is_cut: bool,
    /// Characters that no font has.
    pub missing: Vec<char>,
    /// Characters that only this machine's fonts have.
    pub borrowed: Vec<char>,
}

/// Meshes display lists as [`Painter::mesh`] does an engine's.
pub fn mesh<'a>(
    painter: &'a mut Painter,
    frames: Frames<'_>,
    [width, height]: [u32; 2],
) -> Result<Mesh<'a>, PaintError> {
    painter.mesh_frames(frames, width, height)
}

/// Paints only so much of a display list's view, in its units.
pub fn paint_part<'a>(
    painter: &'a mut Painter,
    list: &DisplayList,
    view: Rect,
    size: [u32; 2],
    fidelity: Fidelity,
) -> Result<&'a Pixels, PaintError> {
    let mut list = Cow::Borrowed(list);
    if view != list.view {
        list.to_mut().view = view;
    }
    painter.paint_list(&list, size, fidelity)
}

/// Paints a display list as [`Painter::paint`] paints a frame's, and reports on it.
pub fn paint<'a>(
    painter: &'a mut Painter,
    list: &DisplayList,
    [width, height]: [u32; 2],
    fills: TextFills,
) -> Result<(&'a Pixels, Report), PaintError> {
    let report = report(
        painter,
        list,
        Rect::new(0.0, 0.0, width.into(), height.into()),
    );
    let mut list = Cow::Borrowed(list);
    if fills == TextFills::Hidden {
        for text in &report.texts {
            if let Op::Text(text) = &mut list.to_mut().ops[text.op] {
                text.paint_flat(Color::CLEAR);
            }
        }
    }
    Ok((
        painter.paint_list(&list, [width, height], Fidelity::Exact)?,
        report,
    ))
}

fn report(painter: &mut Painter, list: &DisplayList, target: Rect) -> Report {
    let (lowering, mut host) = painter.lowering();
    let list = &*lowering.arranged(list, &mut host);
    let (mut report, view) = (Report::default(), fitted(list.view, target));
    for item in list.items() {
        let transform = view * item.transform;
        if let Some(name) = item.op.image()
            && painter.assets.image(name).is_none()
            && !painter.slots.contains_key(&**name)
            && !report.empty_slots.contains(name)
        {
            report.empty_slots.push(name.clone());
        }
        if let Op::Text(text) = item.op {
            let (lowering, mut host) = painter.lowering();
            let layout = lowering.layout(text, list, &mut host);
            let outline = |piece: &Piece| painter.assets.typesetter().outline(&piece.run);
            let written = (layout.pieces.iter()).filter(|it| text.style.icon(it.span).is_none());
            let outlines: Vec<_> = written.map(outline).collect();
            let pixel_size = layout.size * stretch(transform)[1];
            let is_in_one =
                |one: &Piece, next: &Piece| (one.span, one.line) == (next.span, next.line);
            let spans =
                (layout.pieces.chunk_by(is_in_one)).filter(|_| !text.style.spans.is_empty());
            let spans = spans.filter_map(|pieces| {
                let boxes = pieces.iter().map(|it| {
                    (transform * it.to_arch * it.to_line).transform_rect_bbox(it.run.ink)
                });
                let area = boxes.reduce(|all, one| all.union(one))?;
                Some((area, pixel_size * text.style.scale(pieces[0].span)))
            });
            report.texts.push(TextReport {
                spans: spans.collect(),
                op: item.index,
                source: text.source,
                opacity: item.opacity,
                shown: layout.shown.clone(),
                area: transform.transform_rect_bbox(layout.ink),
                size: layout.size,
                pixel_size,
                is_shrunk: layout.size < text.style.size,
                is_cut: layout.is_cut,
                missing: distinct(outlines.iter().flat_map(|run| &run.missing)),
                borrowed: distinct(outlines.iter().flat_map(|run| &run.borrowed)),
            });
        }
    }
    report
}

fn distinct<'a>(characters: impl Iterator<Item = &'a char>) -> Vec<char> {
    let mut seen = HashSet::new();
    characters
        .copied()
        .filter(|one| seen.insert(*one))
        .collect()
}
