//! Every built-in example still looks as its stored strip of frames does.
//!
//! After a change of look that you chose, run with `FANFARE_BLESS=1` and look at the new strips.

mod meshes;

use std::path::{Path, PathBuf};

use fanfare::{Backdrop, Engine, Input, Pack, Painter, Playback, Script, Time, Viewport};
use fanfare_core::pack::{Example, data};
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{GenericImage, RgbImage};

const LANDSCAPE: [u32; 2] = [256, 144];
const PORTRAIT: [u32; 2] = [81, 144];
/// Each frame's size, and its share of the way to the example's last ending.
const FRAMES: [([u32; 2], f64); 5] = [
    (LANDSCAPE, 0.15),
    (LANDSCAPE, 0.4),
    (LANDSCAPE, 0.7),
    (LANDSCAPE, 0.97),
    (PORTRAIT, 0.85),
];
const GROUND: [u8; 3] = [36, 42, 56];

/// A pixel has changed when a channel is further than this from the stored one. Processors
/// round differently, by a step or two.
const NOISE: u8 = 8;
const MOST_CHANGED_PIXELS: usize = 40;

fn strip(pack: &Pack, painter: &mut Painter, example: &Example) -> RgbImage {
    let script = Script::parse(&example.script).unwrap();
    let script: Script = (script.lines().iter())
        .filter(|line| !matches!(line.input, Input::Viewport(_)))
        .map(|line| (line.at, line.input.clone()))
        .collect();
    let mut strip = RgbImage::new(FRAMES.iter().map(|([width, _], _)| width).sum(), 144);
    let mut left = 0;
    for ([width, height], share) in FRAMES {
        let mut engine = Engine::new(pack);
        if let Some(viewer) = &example.viewer {
            engine = engine.with_viewer(viewer);
        }
        let viewport = Viewport::new(f64::from(width) * 7.5, f64::from(height) * 7.5);
        engine.input(Time::ZERO, viewport);
        let mut playback = Playback::new(engine, &script);
        let millis = playback.trace().settled.as_millis_f64() * share;
        let frame = playback.seek(Time::from_millis(millis as u64));
        let pixels = painter.paint(frame, width, height).unwrap().to_straight();
        let picture = image::RgbaImage::from_raw(width, height, pixels).unwrap();
        let picture = image::DynamicImage::from(picture).into_rgb8();
        strip.copy_from(&picture, left, 0).unwrap();
        left += width;
    }
    strip
}

fn changed_pixels(new: &RgbImage, old: &RgbImage) -> usize {
    (new.pixels().zip(old.pixels()))
        .filter(|(new, old)| (0..3).any(|channel| new[channel].abs_diff(old[channel]) > NOISE))
        .count()
}

fn save(strip: &RgbImage, path: &Path) {
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    let file = std::fs::File::create(path).unwrap();
    let encoder = PngEncoder::new_with_quality(file, CompressionType::Best, FilterType::Adaptive);
    strip.write_with_encoder(encoder).unwrap();
}

/// Each pack, with the indexes of the examples that no pack before it has.
fn built_in_examples() -> Vec<(String, Pack, Vec<usize>)> {
    let mut names = fanfare_packs::names();
    names.push(fanfare_packs::STARTER.to_owned());
    let load = |name: String| (name.clone(), fanfare::load(&name).unwrap(), Vec::new());
    let mut packs: Vec<_> = names.into_iter().map(load).collect();
    // A pack has all the examples of the one that it extends, so it comes after that one.
    packs.sort_by_key(|(_, pack, _)| data(pack).examples.len());
    let mut seen = Vec::new();
    for (_, pack, own) in &mut packs {
        for (index, example) in data(pack).examples.iter().enumerate() {
            if !seen.contains(&example.script) {
                seen.push(example.script.clone());
                own.push(index);
            }
        }
    }
    assert!(seen.len() >= 30, "only {} examples were found", seen.len());
    packs
}

#[test]
fn every_built_in_example_looks_as_it_did() {
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/golden");
    let found = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("golden");
    let mut faults = Vec::new();
    for (name, pack, examples) in built_in_examples() {
        let mut painter = Painter::new(&pack);
        painter.set_backdrop(Backdrop::Color(GROUND));
        for example in examples.iter().map(|index| &data(&pack).examples[*index]) {
            let file = format!("{name}/{}.png", example.name);
            let new = strip(&pack, &mut painter, example);
            let changed = image::open(stored.join(&file))
                .map_or(usize::MAX, |old| changed_pixels(&new, &old.into_rgb8()));
            if changed <= MOST_CHANGED_PIXELS {
                continue;
            }
            if std::env::var_os("FANFARE_BLESS").is_some() {
                save(&new, &stored.join(&file));
            } else {
                save(&new, &found.join(&file));
                faults.push(format!("{file}: {changed} pixels"));
            }
        }
    }
    assert!(
        faults.is_empty(),
        "these strips changed; the new ones are in {}:\n{}",
        found.display(),
        faults.join("\n")
    );
}
