//! Every built-in example, as meshes on a software GPU, looks as the painter paints it.

use fanfare::mesh::Screen;
use fanfare::{Backdrop, Engine, Painter, Playback, Script, Time};
use fanfare_core::pack::data;

use crate::{GROUND, built_in_examples};

const SIZE: [u32; 2] = [480, 270];
const LEAST_DECIBELS: f64 = 30.0;

fn decibels(one: &[u8], other: &[u8]) -> f64 {
    let pixels = one.as_chunks::<4>().0.iter().zip(other.as_chunks::<4>().0);
    let square = |(one, other): (&[u8; 4], &[u8; 4])| -> u64 {
        (0..3)
            .map(|at| u64::from(one[at].abs_diff(other[at])).pow(2))
            .sum()
    };
    let mean = pixels.map(square).sum::<u64>() as f64 / (one.len() / 4 * 3) as f64;
    10.0 * (255.0 * 255.0 / mean).log10()
}

#[test]
fn every_built_in_example_meshes_as_it_paints() {
    let [width, height] = SIZE;
    let mut screen = Screen::new(width, height);
    let mut worst = Vec::new();
    for (name, pack, examples) in built_in_examples() {
        let mut painter = Painter::new(&pack);
        painter.set_backdrop(Backdrop::Color(GROUND));
        for example in examples.iter().map(|index| &data(&pack).examples[*index]) {
            let mut engine = Engine::new(&pack);
            if let Some(viewer) = &example.viewer {
                engine = engine.with_viewer(viewer);
            }
            let mut playback = Playback::new(engine, &Script::parse(&example.script).unwrap());
            let length = playback.trace().settled.as_millis_f64();
            for share in [0.3, 0.65, 0.97] {
                // The frames before it leave tiles of other sizes, as they would in a game.
                let at = |before: f64| Time::from_millis((length * share - before).max(0.0) as u64);
                for before in [100.0, 33.0, 17.0] {
                    let mesh = painter.mesh_frame(playback.seek(at(before)), width, height);
                    screen.update(&mesh.unwrap());
                }
                let frame = playback.seek(at(0.0));
                screen.clear([GROUND[0], GROUND[1], GROUND[2], 255]);
                screen.draw(&painter.mesh_frame(frame, width, height).unwrap());
                let painted = painter.paint(frame, width, height).unwrap().premultiplied();
                let likeness = decibels(screen.pixels(), painted);
                worst.push((likeness, format!("{name}/{} at {share}", example.name)));
            }
        }
    }
    worst.sort_by(|one, other| one.0.total_cmp(&other.0));
    println!(
        "median {:.1} dB; worst {:.1?}",
        worst[worst.len() / 2].0,
        &worst[..5]
    );
    assert!(worst[0].0 >= LEAST_DECIBELS);
}
