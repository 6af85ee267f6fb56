//! The contrast of text, measured across the edges of its painted letters.

use std::sync::{Arc, LazyLock};

use fanfare_core::display::{Blend, DisplayList, Op, Placement, TextStyle};
use fanfare_core::style::Color;
use kurbo::Rect;

use crate::flash::Ground;

/// Premultiplied pixels.
pub type Pixels = [[u8; 4]];

/// A pixel wholly inside a letter, and one just outside it.
pub type Edge = [usize; 2];

/// Labels lie this far apart in red and in green, so that rounding cannot confuse two.
const LABEL_STEP: usize = 8;
const LABELS_IN_CHANNEL: usize = 256 / LABEL_STEP;

static LINEAR: LazyLock<[f64; 256]> = LazyLock::new(|| {
    std::array::from_fn(|code| match code as f64 / 255.0 {
        low @ ..=0.04045 => low / 12.92,
        high => ((high + 0.055) / 1.055).powf(2.4),
    })
});

/// The letters alone, each text in a flat colour that labels it by its order.
pub fn stencil(list: &DisplayList) -> DisplayList {
    let mut stencil = restyled(list, |style| {
        (style.outline, style.extrusion, style.plate) = (None, None, None);
    });
    stencil.effects.clear();
    let groups = (stencil.ops.iter_mut()).filter(|op| matches!(op, Op::Group(..)));
    for place in groups.filter_map(Op::place_mut) {
        *place = Placement::at(place.transform);
    }
    let mut order = 0;
    for item in list.items() {
        let op = &mut stencil.ops[item.index];
        let is_letters = matches!(op, Op::Text(_)) && item.opacity >= super::FAINTEST;
        if let Some(place) = op.place_mut() {
            (place.opacity, place.blend) = (f32::from(is_letters), Blend::Normal);
        }
        if let Op::Text(text) = op {
            let [r, g] = label(order).map(|code| code as f32 / 255.0);
            let (b, a) = (0.0, 1.0);
            text.paint_flat(Color { r, g, b, a });
            order += 1;
        }
    }
    stencil
}

pub fn without_outlines(list: &DisplayList) -> DisplayList {
    restyled(list, |style| {
        (style.outline, style.extrusion) = (None, None)
    })
}

fn restyled(list: &DisplayList, change: impl Fn(&mut TextStyle)) -> DisplayList {
    let mut list = list.clone();
    for op in &mut list.ops {
        if let Op::Text(text) = op {
            change(Arc::make_mut(&mut text.style));
        }
    }
    list
}

fn label(order: usize) -> [usize; 2] {
    let digits = [order, order / LABELS_IN_CHANNEL];
    digits.map(|digit| digit % LABELS_IN_CHANNEL * LABEL_STEP)
}

/// The edges of the text of that order, in a painted stencil. Other text may cover some.
pub fn edges(stencil: &Pixels, width: usize, order: usize, area: Rect) -> Vec<Edge> {
    const REACH: usize = 2;
    let [red, green] = label(order);
    let is_inside = |at: usize| {
        let [r, g, b, a] = stencil[at].map(usize::from);
        a >= 250 && b < 4 && r.abs_diff(red * a / 255) < 4 && g.abs_diff(green * a / 255) < 4
    };
    let span = |from: f64, to: f64, length: usize| {
        (from as usize).max(REACH)..(to.ceil() as usize).min(length - REACH)
    };
    let mut edges = Vec::new();
    for y in span(area.y0, area.y1, stencil.len() / width) {
        let row = span(area.x0, area.x1, width).map(|x| y * width + x);
        for at in row.filter(|at| is_inside(*at)) {
            for step in [1, width] {
                for [near, far] in [[at - step, at - 2 * step], [at + step, at + 2 * step]] {
                    let outside = [near, far].into_iter().find(|at| stencil[*at][3] < 4);
                    edges.extend(
                        outside
                            .filter(|_| !is_inside(near))
                            .map(|outside| [at, outside]),
                    );
                }
            }
        }
    }
    edges
}

/// The ratio that four edges in five reach, so that a spark or a shine decides nothing.
pub fn ratio(edges: &[Edge], ink: &Pixels, behind: &Pixels, ground: Ground) -> Option<f64> {
    let across = |&[inside, outside]: &Edge| {
        let [one, other] = [ink[inside], behind[outside]].map(|at| luminance(at, ground) + 0.05);
        one.max(other) / one.min(other)
    };
    let mut ratios: Vec<f64> = edges.iter().map(across).collect();
    ratios.sort_by(f64::total_cmp);
    ratios.get(ratios.len() / 5).copied()
}

fn luminance([red, green, blue, alpha]: [u8; 4], ground: Ground) -> f64 {
    let lift = if ground == Ground::White { !alpha } else { 0 };
    let linear = |code: u8| LINEAR[usize::from(code.saturating_add(lift))];
    0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue)
}
