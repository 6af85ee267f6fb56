//! How each type crosses to the player. A field or a variant that is left out does not compile.

use fanfare_core::display::{
    Blend, Fit, Geometry, Gradient, Letters, Light, Paint, Path, Placement, Plate, Raster, Shape,
    Speck, SpeckShape, Specks, Stroke, Style, Text, TextStyle,
};
use fanfare_core::lower::{Command, Composite, Filter, Surface, Turn};
use fanfare_core::style::{Color, Stop};
use kurbo::{Affine, BezPath, Point, Rect, Size, Vec2};

use super::primitives::{
    BlurWeights, Chars, Kept, KeptPath, Key, Levels, List, Shared, SpeckRange, Sprite,
};
use super::{Codec, Writer, choices, records};
#[cfg(test)]
use super::{Module, Type};

choices! {
    Command {
        Shape(shape: Shape),
        Flood(place: Placement, paint: Paint),
        Text(text: Text),
        Raster(raster: Raster),
        Light(light: Light),
        Specks(specks: Specks),
        PushClip(transform: Affine, geometry: Geometry),
        PopClip,
        Begin(surface: Surface),
        Finish,
        Filter(surface: Surface, filter: Filter),
        Composite(composite: Composite),
        Turn(turn: Turn),
    }
    Filter {
        Blur(weights: BlurWeights),
        Multiply(color: Color),
        Mix(color: Color),
        Saturate(amount: f64),
        Highlights(threshold: f64),
        Spread(color: Color, radius: f64),
        Split(by: Vec2),
        Keep(other: Surface),
        Erase(other: Surface),
        Cover(other: Surface),
    }
    Geometry { Rect(rect: Rect, corner: f64), Circle(radius: f64), Path(path: KeptPath) }
    Paint { Solid(color: Color), Gradient(gradient: Kept<Gradient>) }
    Style { Fill, FillEvenOdd, Stroke(stroke: Stroke) }
    Blend { Normal, Add, Screen }
    Fit { Contain, Cover, Stretch }
    SpeckShape { Capsule, Ellipse, Soft, Rectangle, Glint }
}

records! {
    Placement { transform: Affine, opacity: f32, blend: Blend }
    Shape { place: Placement, geometry: Geometry, style: Style, paint: Paint }
    Path { curve: BezPath, bounds: Rect, length: f64, key: Key }
    Stroke { width: f64, round_caps: bool, round_joins: bool, dash: Option<[f64; 3]> }
    Gradient { focus: Option<Point>, transform: Affine, stops: Shared<List<Stop>> }
    Stop { offset: f32, color: Color }
    Raster { place: Placement, name: Kept<str>, crop: Rect, size: Size, fit: Fit }
    Light { place: Placement, key: Key, spec: Sprite }
    Specks { place: Placement, shape: SpeckShape, range: SpeckRange }
    Speck { center: [f32; 2], length: f32, width: f32, angle: f32, color: Levels }

    Surface { id: usize, width: u32, height: u32 }
    Composite { surface: Surface, part: Rect, place: Placement, is_smooth: bool }
    Turn {
        face: Surface,
        scale: Vec2,
        origin: Vec2,
        place: Placement,
        bounds: Rect,
        grain: f64,
        views: List<Vec2>,
    }

    Text {
        place: Placement,
        range: Chars,
        marked: Chars,
        style: Shared<TextStyle>,
        fill: Paint,
        shine: Option<Paint>,
        letters: Option<Letters>,
        source: usize,
    }
    TextStyle {
        font: Kept<str>,
        language: Kept<str>,
        size: f64,
        min_size: f64,
        width: f64,
        lines: u32,
        align: [f64; 2],
        tracking: f64,
        line_height: f64,
        arch: f64,
        outline: Option<(Color, f64)>,
        extrusion: Option<(Color, f64)>,
        plate: Option<Plate>,
    }
    Plate { fill: Paint, stroke: Option<(Color, f64)>, padding: Vec2, corner: f64 }
    Letters { elapsed: f64, each: f64, duration: f64, from_y: f64, from_scale: f64 }
}
