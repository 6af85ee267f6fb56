//! Writes what the native engine and the CPU painter make of every built-in example, for the
//! browser's tests to compare with: `native_results FOLDER FIXTURE SCENES`. Those are two more
//! packs, whose bundles are written too.

use std::error::Error;
use std::fs;
use std::path::Path;

use fanfare_core::demo::Demo;
use fanfare_core::engine::Engine;
use fanfare_core::event::EventKind;
use fanfare_core::pack::{self, Example, Pack};
use fanfare_core::script::{Playback, Script, Trace};
use fanfare_core::time::Time;
use fanfare_paint::Painter;
use serde_json::{Value, json};

const SMALL: [u32; 2] = [800, 450];
/// Large enough for the browser to draw its light coarsely.
const LARGE: [u32; 2] = [1280, 720];

type Outcome<T> = Result<T, Box<dyn Error>>;

fn main() -> Outcome<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [folder, fixture, scenes] = &arguments[..] else {
        return Err("name a folder to write, the fixture and the scenes".into());
    };
    let folder = Path::new(folder);
    fs::create_dir_all(folder)?;
    let load = |pack: &str| fanfare_compile::load(pack).map_err(|fault| fault.to_string());
    let mut packs = serde_json::Map::new();
    for name in fanfare_packs::names() {
        packs.insert(name.clone(), write_all(&load(&name)?, SMALL, folder)?);
    }
    fs::write(folder.join("puzzle.fanfare"), load("puzzle")?.to_bundle())?;
    let busy = load("crates/fanfare/tests/hosts/busy")?;
    fs::write(folder.join("busy.fanfare"), busy.to_bundle())?;
    for moment in ["label", "win"] {
        let alone = fanfare_compile::Contents {
            only: vec![moment.to_owned()],
            ..Default::default()
        };
        let piece = fanfare_compile::trim(&load(fixture)?, &alone)?;
        fs::write(
            folder.join(format!("only-{moment}.fanfare")),
            piece.to_bundle(),
        )?;
    }
    for (name, source) in [("fixture", fixture), ("scenes", scenes)] {
        let pack = load(source)?;
        fs::write(folder.join(format!("{name}.fanfare")), pack.to_bundle())?;
        packs.insert(name.to_owned(), write_all(&pack, LARGE, folder)?);
    }
    Ok(fs::write(
        folder.join("index.json"),
        Value::from(packs).to_string(),
    )?)
}

fn write_all(pack: &Pack, size: [u32; 2], folder: &Path) -> Outcome<Value> {
    let mut painter = Painter::new(pack);
    let examples = pack::data(pack).examples.iter();
    let written = examples.map(|example| write(pack, example, &mut painter, size, folder));
    written.collect()
}

fn write(
    pack: &Pack,
    example: &Example,
    painter: &mut Painter,
    size: [u32; 2],
    folder: &Path,
) -> Outcome<Value> {
    let mut engine = Engine::new(pack);
    if let Some(viewer) = &example.viewer {
        engine = engine.with_viewer(viewer);
    }
    let mut playback = Playback::new(engine, &Script::parse(&example.script)?);
    let trace = playback.trace();
    let mut demo = Demo::new(pack, example).with_stand_ins(&playback);
    let mut frames = Vec::new();
    for at in [midway(&trace), trace.settled] {
        let pixels = painter.paint(demo.around(playback.seek(at), at), size[0], size[1])?;
        let file = format!(
            "{}-{}-{}.rgba",
            pack::data(pack).name,
            example.name,
            at.as_millis()
        );
        fs::write(folder.join(&file), pixels.premultiplied())?;
        let at = at.as_millis_f64();
        frames.push(json!({ "at": at, "width": size[0], "file": file }));
    }
    Ok(json!({ "name": example.name, "events": trace.events, "frames": frames }))
}

/// The middle of the longest live play.
fn midway(trace: &Trace) -> Time {
    let plays = trace.events.iter().filter_map(|event| match event.kind {
        EventKind::Decision { duration, .. } => Some((duration?, event.at.as_millis())),
        _ => None,
    });
    let (duration, start) = plays.max().unwrap_or_default();
    Time::from_millis(start + duration / 2)
}
