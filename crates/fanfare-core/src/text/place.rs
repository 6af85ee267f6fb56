//! Places the runs of fitted lines about the origin.

use std::sync::Arc;

use kurbo::{Affine, Point, Rect};
use unicode_bidi::{BidiInfo, Level};

use super::clusters::{Cluster, Kind};
use super::fit::{self, Fitted};
use super::runs::{Ruler, Run};
use super::{EM, Layout, Piece};
use crate::display::TextStyle;

/// A run on its line, at the size `EM`.
#[derive(Clone)]
struct Item {
    run: Arc<Run>,
    kind: Kind,
    level: Level,
    span: u8,
    ends_word: bool,
    /// Between it and the item that is read before it.
    kerning: f64,
    /// The room that it takes, which its run is centred in.
    left: f64,
    width: f64,
}

struct Row {
    /// In reading order.
    letters: Vec<Item>,
    pieces: Vec<Item>,
    width: f64,
    /// In ems, below the first line's.
    baseline: f64,
}

pub fn place(fitted: &Fitted<'_>, style: &TextStyle, ruler: &mut Ruler<'_>) -> Layout {
    let ranges = &fitted.lines.rows;
    let is_plain = style.tracking == 0.0 && style.arch == 0.0;
    let mut layout = Layout {
        is_cut: fitted.is_cut,
        ..Layout::default()
    };
    let mut rows = Vec::new();
    let (mut baseline, mut above) = (0.0, None);
    for (index, range) in ranges.iter().enumerate() {
        let clusters = &fitted.lines.clusters[range.clone()];
        let letters = letters(&drawn(clusters, index + 1 < ranges.len()), ruler);
        layout.shown.extend((index > 0).then_some('\n'));
        let written = letters.iter().filter(|one| one.kind != Kind::Icon);
        layout.shown.extend(written.map(|one| &*one.run.text));
        let scale = fit::scale_of(clusters, style);
        baseline += above.map_or(0.0, |above| fit::leading(above, scale, style));
        above = Some(scale);
        rows.push(Row {
            baseline,
            ..Row::new(letters, is_plain, ruler)
        });
    }

    // Whole runs may be a little wider than the letters that fitting added up.
    let widest = rows.iter().fold(0.0, |widest, row| row.width.max(widest));
    let size = match style.width / widest * EM {
        fitting if fitting < fitted.size * 0.999 => fitting,
        _ => fitted.size,
    };
    let first_line = rows.iter().take(1).flat_map(|row| &row.pieces);
    let tallest = first_line
        .map(|item| ruler.cap_height(item.span))
        .reduce(f64::max);
    let cap_height = tallest.unwrap_or_else(|| ruler.cap_height(0));
    let top = -(cap_height + baseline) * size * style.align[1];
    let (mut bounds, mut ink) = (None, None);
    for row in &rows {
        let width = row.width * size / EM;
        let (left, bottom) = (
            -width * style.align[0],
            top + (cap_height + row.baseline) * size,
        );
        for (items, pieces) in [
            (&row.letters, &mut layout.letters),
            (&row.pieces, &mut layout.pieces),
        ] {
            for item in items.iter().filter(|item| item.kind != Kind::Space) {
                let height = ruler.cap_height(item.span) * size;
                let line = Rect::new(left, bottom - height, left + width, bottom);
                bounds = Some(line.union(bounds.unwrap_or(line)));
                pieces.push(item.on(line, size, style));
            }
        }
    }
    for piece in &layout.pieces {
        let own = (piece.to_arch * piece.to_line).transform_rect_bbox(piece.run.ink);
        ink = Some(own.union(ink.unwrap_or(own)));
    }
    Layout {
        size,
        bounds: bounds.unwrap_or_default(),
        ink: ink.unwrap_or_default(),
        ..layout
    }
}

/// Without the spaces at its ends, and with a hyphen only where the line breaks at a soft one.
fn drawn<'a>(mut line: &[Cluster<'a>], is_broken: bool) -> Vec<Cluster<'a>> {
    let hyphen = line
        .last()
        .filter(|last| is_broken && last.kind == Kind::SoftHyphen);
    while let [first, rest @ ..] = line
        && first.is_blank()
    {
        line = rest;
    }
    while let [rest @ .., last] = line
        && last.is_blank()
    {
        line = rest;
    }
    let hyphen = hyphen.map(|soft| Cluster {
        text: "-",
        kind: Kind::Letter,
        ..*soft
    });
    let seen = line.iter().filter(|one| one.kind != Kind::SoftHyphen);
    seen.copied().chain(hyphen).collect()
}

fn letters(clusters: &[Cluster<'_>], ruler: &mut Ruler<'_>) -> Vec<Item> {
    let words = clusters.chunk_by(|before, next| next.is_joined_to(before));
    let mut letters: Vec<Item> = Vec::new();
    for word in words {
        let (first, text) = (word[0], String::from_iter(word.iter().map(|one| one.text)));
        let text = if first.kind == Kind::LineFeed {
            " "
        } else {
            &text
        };
        let run = ruler.shape(text, first.level.is_rtl(), first.span);
        if let Some(before) = letters.last_mut() {
            before.ends_word = first.is_blank();
        }
        letters.push(Item {
            kind: if first.is_blank() {
                Kind::Space
            } else {
                first.kind
            },
            level: first.level,
            span: first.span,
            ends_word: true,
            kerning: if letters.is_empty() {
                0.0
            } else {
                first.kerning
            },
            left: 0.0,
            width: match first.kind {
                Kind::CounterDigit => first.advance,
                _ => run.advance * ruler.style.scale(first.span),
            },
            run,
        });
    }
    letters
}

impl Row {
    /// `is_plain` letters share runs, and so keep their ligatures and are quicker to draw.
    fn new(mut letters: Vec<Item>, is_plain: bool, ruler: &mut Ruler<'_>) -> Self {
        let share_run = |before: &Item, next: &Item| {
            let is_alone = |one: &Item| matches!(one.kind, Kind::CounterDigit | Kind::Icon);
            let is_alike = (before.level, before.span) == (next.level, next.span);
            is_plain && is_alike && !is_alone(before) && !is_alone(next)
        };
        let mut pieces = Vec::new();
        for group in letters.chunk_by(share_run) {
            let mut piece = group[0].clone();
            if group.len() > 1 {
                let text = String::from_iter(group.iter().map(|one| &*one.run.text));
                piece.run = ruler.shape(&text, piece.level.is_rtl(), piece.span);
                piece.width = piece.run.advance * ruler.style.scale(piece.span);
                piece.kind = Kind::Letter;
            }
            pieces.push(piece);
        }
        let width = line_up(&mut pieces, ruler.tracking());
        // Letters that move must end where the runs will be.
        for (group, piece) in letters.chunk_by_mut(share_run).zip(&pieces) {
            group[0].kerning = 0.0;
            let own = line_up(group, 0.0);
            let stretch = if own > 0.0 { piece.width / own } else { 1.0 };
            for letter in group {
                let middle = piece.left + (letter.left + letter.width / 2.0) * stretch;
                letter.left = middle - letter.width / 2.0;
            }
        }
        Self {
            letters,
            pieces,
            width,
            baseline: 0.0,
        }
    }
}

/// Gives items in reading order their places from the left, and returns the width of them all.
fn line_up(items: &mut [Item], tracking: f64) -> f64 {
    let levels = Vec::from_iter(items.iter().map(|item| item.level));
    let (mut pen, mut width) = (0.0, 0.0);
    for index in BidiInfo::reorder_visual(&levels) {
        let item = &mut items[index];
        item.left = pen
            + if item.level.is_rtl() {
                0.0
            } else {
                item.kerning
            };
        width = item.left + item.width;
        pen += item.kerning + item.width;
        pen += if item.kind == Kind::Joining {
            0.0
        } else {
            tracking
        };
    }
    width
}

impl Item {
    fn on(&self, line: Rect, size: f64, style: &TextStyle) -> Piece {
        let middle = line.x0 + (self.left + self.width / 2.0) * size / EM;
        let scale = size / EM * style.scale(self.span);
        let left = middle - self.run.advance / 2.0 * scale;
        let center = Point::new(middle, line.center().y);
        Piece {
            run: self.run.clone(),
            to_line: Affine::new([scale, 0.0, 0.0, scale, left, line.y1]),
            to_arch: onto_arch(center, line, style.arch),
            center,
            line,
            span: self.span,
            is_counted: self.kind == Kind::CounterDigit,
            ends_word: self.ends_word,
        }
    }
}

/// A parabola that lifts the middle of the line by half of `height`, and drops its ends as far.
fn onto_arch(center: Point, line: Rect, height: f64) -> Affine {
    if height == 0.0 || line.width() <= 0.0 {
        return Affine::IDENTITY;
    }
    let along = 2.0 * (center.x - line.center().x) / line.width();
    let slope = 4.0 * height * along / line.width();
    let cos = 1.0 / (1.0 + slope * slope).sqrt();
    let drop = height * (along * along - 0.5);
    Affine::new([
        cos,
        slope * cos,
        -slope * cos,
        cos,
        center.x,
        center.y + drop,
    ])
    .pre_translate(-center.to_vec2())
}
