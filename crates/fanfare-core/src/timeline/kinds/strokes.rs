use std::sync::Arc;

use kurbo::{BezPath, Point};

use super::LayerKind;
use crate::diagnosis::Diagnosis;
use crate::display::{Blend, Geometry, Op, Paint, Path, Shape, Stroke, Style};
use crate::style::Color;
use crate::timeline::Room;
use crate::timeline::content::Draw;
use crate::timeline::declare::{Table, Written, layer_kind};
use crate::timeline::node::{DrawContext, Inherited, Node};
use crate::timeline::track::Track;
use crate::value::Value;

/// In one layer.
const MOST_POINTS: usize = 100_000;
const FARTHEST: f64 = 1e5;
/// The time that a pen takes from one stroke to the next, as a length of line.
const LIFT: f64 = 20.0;

layer_kind! {
    /// A drawing that can draw itself, one stroke after another.
    pub struct Strokes as "strokes" {
        /// A list of records, each with `points` and optionally a `color` and a `width`. Points are
        /// `[x, y, x, y, …]`, pairs, or records with `x` and `y`.
        #[is(required, same_in_portrait)]
        strokes: Value,
        /// Of a stroke that has none.
        color: Color = "white",
        /// Of a stroke that has none.
        width: f64 = 8.0,
        /// Draws only this share of all its length, from 0 to 1.
        trim: Track = 1.0,
        /// Rounds the corners between points, unless it is `false`.
        smooth: Written<bool>,
    }
}

struct Drawing {
    lines: Vec<Line>,
    trim: Track,
}

struct Line {
    path: Arc<Path>,
    color: Color,
    width: f64,
    /// How much is drawn before it.
    start: f64,
}

impl LayerKind for Strokes {
    fn build(layer: Table<'_, Self>) -> Option<Node> {
        let Value::List(strokes) = layer.strokes() else {
            return None;
        };
        let (usual_color, usual_width) = (layer.color(), layer.width());
        let is_smooth = layer.smooth().unwrap_or(true);
        let (mut lines, mut start, mut count) = (Vec::new(), 0.0, 0);
        for stroke in &*strokes {
            // The compiler puts the fields in this order.
            let Value::Record(fields) = stroke else {
                continue;
            };
            let [points, color, width] = &fields[..] else {
                continue;
            };
            let points = points_of(points);
            count += points.len();
            if count > MOST_POINTS {
                let cause = format!("the strokes pass the limit of {MOST_POINTS} points");
                let fault = Diagnosis::new(cause, "send fewer points");
                layer.builder.pass_limit(layer.place(), fault);
            }
            if count > MOST_POINTS || !layer.spend(1 + points.len() / 100) {
                return None;
            }
            let Some(path) = path_through(&points, is_smooth) else {
                continue;
            };
            let ink = color.as_text().and_then(|text| layer.parse_ink(text));
            let end = start + path.length + LIFT;
            lines.push(Line {
                path: Arc::new(path),
                color: ink.map_or(usual_color, |ink| ink.middle()),
                width: width.as_number().unwrap_or(usual_width).clamp(0.0, 1e3),
                start: std::mem::replace(&mut start, end),
            });
        }
        let trim = layer.trim();
        Some(Node::new(Drawing { lines, trim }))
    }
}

fn points_of(value: &Value) -> Vec<Point> {
    let Value::List(items) = value else {
        return Vec::new();
    };
    let point = |pair: &[Value]| {
        let along = |axis: usize| Some(pair.get(axis)?.as_number()?.clamp(-FARTHEST, FARTHEST));
        Some(Point::new(along(0)?, along(1)?))
    };
    let is_flat = items.first().and_then(Value::as_number).is_some();
    let each = |chunk: &[Value]| match chunk {
        [Value::List(pair) | Value::Record(pair)] => point(pair),
        pair => point(pair),
    };
    let chunks = items.chunks(1 + usize::from(is_flat));
    chunks.filter_map(each).collect()
}

fn path_through(points: &[Point], is_smooth: bool) -> Option<Path> {
    let (first, last) = (*points.first()?, *points.last()?);
    let mut path = BezPath::new();
    path.move_to(first);
    for pair in points[1..].windows(2) {
        match is_smooth {
            true => path.quad_to(pair[0], pair[0].midpoint(pair[1])),
            false => path.line_to(pair[0]),
        }
    }
    // A canvas leaves out a line with no length, and a dot is one.
    let is_dot = points.iter().all(|point| *point == first);
    path.line_to(if is_dot { last + (0.1, 0.0) } else { last });
    Some(path.into())
}

impl Draw for Drawing {
    fn ask_for(&self, room: &mut Room) {
        room.ops += self.lines.len();
    }

    fn draw(&self, own: &Inherited, cx: &mut DrawContext<'_>) {
        let whole = (self.lines.last()).map_or(0.0, |last| last.start + last.path.length + LIFT);
        let drawn = whole * self.trim.at(&cx.clock);
        let place = own.placement(Blend::Normal);
        for line in self.lines.iter().take_while(|line| line.start < drawn) {
            let (down, length) = (drawn - line.start, line.path.length);
            cx.frame.list.ops.push(Op::Shape(Shape {
                place,
                geometry: Geometry::Path(line.path.clone()),
                style: Style::Stroke(Stroke {
                    width: line.width,
                    round_caps: true,
                    round_joins: true,
                    dash: (down < length).then_some([down, 2.0 * length + 1.0, 0.0]),
                }),
                paint: Paint::Solid(line.color),
            }));
        }
    }
}
