use fanfare_compile::{Files, Problem, compile};
use fanfare_core::display::{Op, Shape};
use fanfare_core::engine::Engine;
use fanfare_core::event::EventKind;
use fanfare_core::fact::Fact;
use fanfare_core::frame::{Frame, display_list};
use fanfare_core::pack::Pack;
use fanfare_core::time::Time;
use serde_json::Value;

const FACT: &str = r#"
[fields]
name = { type = "text", default = "Ada" }
score = 0.0
big = 0
lucky = false
size = { type = "enum", of = ["small", "large"], default = "small" }
friends = { type = "list", of = "text", default = [] }
"#;

/// The rule and result of a moment on the fact `win`, which lasts a second.
pub const HEAD: &str = r#"
rule = { on = "win" }
result = { headline = "Won" }
timing = { duration = "1s", exit = "400ms" }
"#;

/// A pack with the fact `win`, and these files over it.
pub fn files(extra: &[(&str, &str)]) -> Files {
    [("pack.toml", "format = 1"), ("facts/win.toml", FACT)]
        .iter()
        .chain(extra)
        .copied()
        .collect()
}

pub fn pack_of(body: &str) -> Pack {
    compile(files(&[("moments/win.toml", &format!("{HEAD}{body}"))])).unwrap()
}

pub fn problems(extra: &[(&str, &str)]) -> Vec<Problem> {
    compile(files(extra))
        .map(drop)
        .unwrap_err()
        .problems()
        .to_vec()
}

/// The one fault of a moment, as "cause | remedy".
pub fn fault_of(body: &str) -> String {
    let problems = problems(&[("moments/win.toml", &format!("{HEAD}{body}"))]);
    assert_eq!(problems.len(), 1, "{problems:#?}");
    format!("{} | {}", problems[0].message, problems[0].remedy)
}

pub fn started(pack: &Pack, data: Value) -> Engine {
    let mut engine = Engine::new(pack);
    engine
        .send(Time::ZERO, Fact::new("win", &data).id("a"))
        .unwrap();
    engine
}

pub fn ms(milliseconds: u32) -> Time {
    std::time::Duration::from_millis(milliseconds.into()).into()
}

pub fn frame_at(engine: &Engine, milliseconds: u32) -> Frame {
    let mut engine = engine.clone();
    engine.tick(ms(milliseconds));
    engine.frame().clone()
}

pub fn text_at(engine: &Engine, milliseconds: u32) -> Vec<String> {
    frame_at(engine, milliseconds)
        .text()
        .map(str::to_owned)
        .collect()
}

pub fn shapes(frame: &Frame) -> Vec<Shape> {
    let shape = |op: &Op| match op {
        Op::Shape(shape) => Some(shape.clone()),
        _ => None,
    };
    display_list(frame).ops.iter().filter_map(shape).collect()
}

/// Where each shape's origin lies on the stage, to a thousandth.
pub fn positions(frame: &Frame) -> Vec<(f64, f64)> {
    let round = |number: f64| (number * 1000.0).round() / 1000.0;
    let origins = shapes(frame)
        .into_iter()
        .map(|shape| shape.place.transform.translation());
    origins
        .map(|origin| (round(origin.x), round(origin.y)))
        .collect()
}

/// The markers and sounds of the first minute, as "name@time".
pub fn cues(engine: &Engine) -> Vec<String> {
    let mut engine = engine.clone();
    engine.tick(ms(60_000));
    let cue = |event: fanfare_core::event::Event| {
        let json = serde_json::to_value(&event).unwrap();
        matches!(
            event.kind,
            EventKind::Marker { .. } | EventKind::Sound { .. }
        )
        .then(|| format!("{}@{}", json["name"].as_str().unwrap(), json["at"]))
    };
    std::iter::from_fn(|| engine.poll())
        .filter_map(cue)
        .collect()
}
