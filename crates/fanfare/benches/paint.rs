//! Painting the Legendary at 1080p on one core, as a multiple of one memory copy of the frame.

use std::error::Error;
use std::hint::black_box;
use std::time::{Duration, Instant};

use fanfare_core::engine::Engine;
use fanfare_core::pack;
use fanfare_core::script::{Playback, Script};
use fanfare_core::time::Time;
use fanfare_paint::Painter;

const WIDTH: u32 = 1920;
const HEIGHT: u32 = 1080;
/// Five seconds at 30 frames a second.
const FRAMES: u64 = 150;
/// Each frame counts at its quickest, which leaves out the machine's other work.
const ROUNDS: usize = 5;

fn main() -> Result<(), Box<dyn Error>> {
    let pack = fanfare_compile::load("craft")?;
    let mut examples = pack::data(&pack).examples.iter();
    let example = examples.find(|example| example.name == "legendary");
    let script = Script::parse(&example.ok_or("craft has no example `legendary`")?.script)?;
    let mut playback = Playback::new(Engine::new(&pack), &script);
    let mut painter = Painter::new(&pack);

    let mut copied = vec![0; (WIDTH * HEIGHT * 4) as usize];
    let mut paints = [Duration::MAX; FRAMES as usize];
    let mut copies = paints;
    for _ in 0..ROUNDS {
        for (index, (paint, copy)) in (0..).zip(paints.iter_mut().zip(&mut copies)) {
            let frame = playback.seek(Time::from_millis(index * 1000 / 30));
            let start = Instant::now();
            let pixels = painter.paint(frame, WIDTH, HEIGHT)?;
            *paint = start.elapsed().min(*paint);

            let start = Instant::now();
            copied.copy_from_slice(pixels.premultiplied());
            black_box(&mut copied);
            *copy = start.elapsed().min(*copy);
        }
    }

    let mean = |times: &[Duration]| times.iter().sum::<Duration>() / FRAMES as u32;
    let copy = mean(&copies);
    let worst = paints.iter().copied().max().unwrap_or_default();
    println!("Painting the Legendary at {WIDTH} by {HEIGHT}; one frame copy takes {copy:.2?}");
    for (name, time) in [("mean", mean(&paints)), ("worst", worst)] {
        let ratio = time.div_duration_f64(copy);
        println!("  {name:<6}{ratio:>6.1} copies ({time:.2?})");
    }
    Ok(())
}
