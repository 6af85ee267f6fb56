//! How each type crosses to the player. A field or a variant that is left out does not compile.

use fanfare_core::display::{
    Blend, Cell, Fit, Geometry, Gradient, Light, Paint, Particle, ParticleShape, Particles, Path,
    Placement, Raster, Ribbon, RibbonPoint, Shape, Stroke, Style,
};
use fanfare_core::lower::{
    Backing, Command, Composite, DrawnSprite, FillRun, Filter, PlacedRun, SpriteBatch, Surface,
    Turn,
};
use fanfare_core::style::{Color, Stop};
use fanfare_core::text::Run;
use kurbo::{Affine, BezPath, Point, Rect, Size, Vec2};

use super::primitives::{
    BlurWeights, Kept, KeptPath, KeptRun, Key, Levels, List, ParticleRange, PointRange, Shared,
    Sprite,
};
use super::{Codec, Writer, choices, records};
#[cfg(test)]
use super::{Module, Type};

choices! {
    Command {
        Shape(shape: Shape),
        Flood(place: Placement, paint: Paint),
        FillRun(fill: FillRun),
        Backing(backing: Backing),
        Raster(raster: Raster),
        Light(light: Light),
        Particles(particles: Particles),
        Sprites(batch: SpriteBatch),
        Ribbon(ribbon: Ribbon),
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
    ParticleShape { Capsule, Ellipse, Soft, Rectangle, Glint }
}

records! {
    Placement { transform: Affine, opacity: f32, blend: Blend }
    Shape { place: Placement, geometry: Geometry, style: Style, paint: Paint }
    Path { curve: BezPath, bounds: Rect, length: f64, key: Key }
    Stroke { width: f64, round_caps: bool, round_joins: bool, dash: Option<[f64; 3]> }
    Gradient { focus: Option<Point>, transform: Affine, stops: Shared<List<Stop>> }
    Stop { offset: f32, color: Color }
    Raster { place: Placement, name: Kept<str>, crop: Rect, size: Size, fit: Fit, is_smooth: bool }
    Light { place: Placement, key: Key, spec: Sprite }
    Particles { place: Placement, shape: ParticleShape, range: ParticleRange }
    Particle { center: [f32; 2], length: f32, width: f32, angle: f32, color: Levels, frame: u32 }
    SpriteBatch {
        place: Placement,
        cells: Shared<Kept<List<Cell>>>,
        drawn: Option<DrawnSprite>,
        is_smooth: bool,
        range: ParticleRange,
    }
    Cell { name: Shared<str>, crop: Rect }
    DrawnSprite { surface: Surface, key: Key }
    Ribbon { place: Placement, range: PointRange }
    RibbonPoint { center: [f32; 2], across: [f32; 2], color: Levels }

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

    Run {
        key: Key,
        text: Shared<str>,
        font: Shared<str>,
        language: Shared<str>,
        is_right_to_left: bool,
        advance: f64,
        ink: Rect,
    }
    FillRun { run: KeptRun, place: Placement, fill: Paint, shine: Option<Paint>, paint_space: Affine }
    PlacedRun { run: KeptRun, transform: Affine }
    Backing {
        runs: List<PlacedRun>,
        key: Option<Key>,
        place: Placement,
        bounds: Rect,
        color: Color,
        reach: f64,
        depth: f64,
    }
}
