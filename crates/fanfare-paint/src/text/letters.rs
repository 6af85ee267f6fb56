//! Places the letters of fitted lines about the origin.

use std::ops::Range;

use fanfare_core::display::TextStyle;
use kurbo::{Affine, Point, Rect, Shape, Vec2};

use super::fit::Lines;
use super::fonts::{Fonts, distinct, missing};
use super::glyph::{Glyph, Glyphs, PICTURE_FRAME};
use super::swell::Loops;
use super::{EM, Fitted, Letter, script};

/// A letter as shaped: at the size `EM`, from the left of its line and its baseline.
struct Shaped {
    /// Its first byte in the text.
    start: usize,
    span: Range<f64>,
    joins: bool,
    glyphs: Vec<(Glyph, Vec2)>,
}

pub fn arrange(lines: &Lines, style: &TextStyle, fonts: &Fonts, glyphs: &mut Glyphs) -> Fitted {
    let size = lines.size;
    let cap_height = fonts.cap_height(&style.font) * size;
    let leading = style.line_height * size;
    let height = cap_height + leading * lines.layout.len().saturating_sub(1) as f64;

    let mut letters = Vec::new();
    let mut bounds = None;
    for (row, line) in lines.layout.lines().enumerate() {
        let shaped = shaped_letters(&line, &lines.text, style.tracking, glyphs);
        let (Some(first), Some(last)) = (shaped.first(), shaped.last()) else {
            continue;
        };
        let width = (last.span.end - first.span.start) * size / EM;
        let corner = Point::new(
            -width * style.align[0],
            leading * row as f64 - height * style.align[1],
        );
        let line = Rect::from_origin_size(corner, (width, cap_height));
        let placing = Affine::translate((-first.span.start, 0.0))
            .then_scale(size / EM)
            .then_translate((line.x0, line.y1).into());
        bounds = Some(line.union(bounds.unwrap_or(line)));
        letters.extend(
            shaped
                .iter()
                .map(|one| (one.start, letter(one, placing, line, size, style))),
        );
    }
    letters.sort_by_key(|(start, _)| *start);
    let in_order = letters.into_iter().enumerate();
    let letters: Vec<_> = in_order
        .map(|(order, (_, letter))| Letter { order, ..letter })
        .collect();

    let text = &lines.text;
    let missing = missing(&lines.layout, text);
    let runs = lines.layout.lines().flat_map(|line| line.runs());
    let foreign = runs.filter(|run| !fonts.is_own(run.font()));
    let borrowed = foreign.flat_map(|run| text[run.text_range()].chars());
    let shown: Vec<_> = lines
        .layout
        .lines()
        .map(|line| text[line.text_range()].trim())
        .collect();
    let inked = letters
        .iter()
        .map(|letter| letter.arch.transform_rect_bbox(ink_bounds(letter)));
    Fitted {
        size,
        bounds: bounds.unwrap_or_default(),
        ink_bounds: inked.reduce(|all, one| all.union(one)).unwrap_or_default(),
        letters,
        shown: shown.join("\n"),
        is_cut: lines.is_cut,
        borrowed: distinct(borrowed.filter(|character| !missing.contains(character))),
        missing,
    }
}

/// From left to right, without the spaces.
fn shaped_letters(
    line: &parley::Line<()>,
    text: &str,
    tracking: f64,
    glyphs: &mut Glyphs,
) -> Vec<Shaped> {
    let mut letters: Vec<Shaped> = Vec::new();
    let mut x = 0.0;
    let mut is_in_word = false;
    for run in line.runs() {
        let variation: Vec<i16> = run
            .normalized_coords()
            .iter()
            .map(|axis| axis.to_bits())
            .collect();
        // A ligature's glyphs belong to its first grapheme, which may be its rightmost.
        let mut ligature_left = None;
        for cluster in run.visual_clusters() {
            let left = x;
            x += f64::from(cluster.advance());
            let characters = &text[cluster.text_range()];
            if characters.trim().is_empty() {
                is_in_word = false;
                continue;
            }
            let is_continued = cluster.is_ligature_continuation();
            if is_continued && run.is_rtl() {
                ligature_left.get_or_insert(left);
                continue;
            }
            let left = ligature_left.take().unwrap_or(left);
            let joins = characters.chars().any(script::joins);
            let is_joined = is_in_word && joins && letters.last().is_some_and(|last| last.joins);
            if !(is_joined || (is_continued && is_in_word)) {
                letters.push(Shaped {
                    start: usize::MAX,
                    span: left..left,
                    joins,
                    glyphs: Vec::new(),
                });
            }
            is_in_word = true;
            let Some(letter) = letters.last_mut() else {
                continue;
            };
            letter.start = letter.start.min(cluster.text_range().start);
            letter.span.end = if joins { x } else { x - tracking * EM };
            let mut pen = left;
            for glyph in cluster.glyphs() {
                let place = Vec2::new(pen + f64::from(glyph.x), glyph.y.into());
                letter
                    .glyphs
                    .push((glyphs.get(run.font(), &variation, glyph.id), place));
                pen += f64::from(glyph.advance);
            }
        }
    }
    letters
}

fn letter(shaped: &Shaped, placing: Affine, line: Rect, size: f64, style: &TextStyle) -> Letter {
    let middle = placing * Point::new(shaped.span.start.midpoint(shaped.span.end), 0.0);
    let center = Point::new(middle.x, line.center().y);
    let mut letter = Letter {
        center,
        line,
        arch: arch(center, line, style.arch),
        ..Letter::default()
    };
    for (glyph, place) in &shaped.glyphs {
        let placing = placing.pre_translate(*place);
        match glyph {
            Glyph::Outline(path) => letter.body.extend(path.iter().map(|part| placing * part)),
            Glyph::Picture(texture) => {
                let frame = placing.pre_scale(EM).transform_rect_bbox(PICTURE_FRAME);
                letter.pictures.push((texture.clone(), frame));
            }
        }
    }

    let shrunk = |part: Option<(_, f64)>| part.map_or(0.0, |(_, reach)| reach * size / style.size);
    let (reach, depth) = (shrunk(style.outline), shrunk(style.extrusion));
    if reach > 0.0 || depth != 0.0 {
        let loops = Loops::new(&letter.body, size / 1500.0);
        if reach > 0.0 {
            letter.outline = loops.widened(reach).dragged(depth).to_path();
        }
        if depth != 0.0 {
            letter.extrusion = loops.dragged(depth).to_path();
        }
    }
    letter.reach = ink_bounds(&letter).inflate(reach.abs(), reach.abs() + depth.abs());
    letter
}

fn ink_bounds(letter: &Letter) -> Rect {
    let body = (!letter.body.is_empty()).then(|| letter.body.bounding_box());
    let boxes = letter.pictures.iter().map(|(_, frame)| *frame).chain(body);
    let nothing = Rect::from_points(letter.center, letter.center);
    boxes.reduce(|all, one| all.union(one)).unwrap_or(nothing)
}

/// A parabola that lifts the middle of the line by half of `height`, and drops its ends as far.
fn arch(center: Point, line: Rect, height: f64) -> Affine {
    if height == 0.0 || line.width() <= 0.0 {
        return Affine::IDENTITY;
    }
    let along = 2.0 * (center.x - line.center().x) / line.width();
    let slope = 4.0 * height * along / line.width();
    Affine::rotate_about(slope.atan(), center)
        .then_translate((0.0, height * (along * along - 0.5)).into())
}
