//! Painting the Legendary at 1080p on one core, beside a memory copy of the frame and beside Skia.

use std::hint::black_box;
use std::time::{Duration, Instant};

use fanfare::{Painter, Time};
use fanfare_benches::{HEIGHT, Outcome, WIDTH, example, mean, rival, worst};

/// Five seconds at 30 frames a second.
const FRAMES: usize = 150;
/// Each frame counts at its quickest, which leaves out the machine's other work.
const ROUNDS: usize = 5;

fn main() -> Outcome {
    let times: Vec<u64> = (0..FRAMES as u64).map(|frame| frame * 1000 / 30).collect();
    let (paints, copy) = paint_and_copy(&times)?;
    println!("Painting the Legendary at {WIDTH} by {HEIGHT}; one frame copy takes {copy:.2?}");
    for (name, time) in [("mean", mean(&paints)), ("worst", worst(&paints))] {
        let ratio = time.div_duration_f64(copy);
        println!("  {name:<6}{ratio:>6.1} copies ({time:.2?})");
    }

    let skia = rival("skia.js", &[&serde_json::to_string(&times)?])?;
    for (name, ours, skia) in [
        ("mean", mean(&paints), mean(&skia)),
        ("worst", worst(&paints), worst(&skia)),
    ] {
        let ratio = skia.div_duration_f64(ours);
        println!("  {name:<6}{ratio:>6.1} times as fast as Skia ({skia:.2?})");
    }
    Ok(())
}

fn paint_and_copy(times: &[u64]) -> Outcome<(Vec<Duration>, Duration)> {
    let pack = fanfare::load("craft")?;
    let (mut playback, mut painter) = (example(&pack, "legendary")?, Painter::new(&pack));
    let mut copied = vec![0; (WIDTH * HEIGHT * 4) as usize];
    let mut paints = vec![Duration::MAX; times.len()];
    let mut copies = paints.clone();
    for _ in 0..ROUNDS {
        for (time, (paint, copy)) in times.iter().zip(paints.iter_mut().zip(&mut copies)) {
            let start = Instant::now();
            let frame = playback.seek(Time::from_millis(*time));
            let pixels = painter.paint(frame, WIDTH, HEIGHT)?;
            *paint = start.elapsed().min(*paint);

            let start = Instant::now();
            copied.copy_from_slice(pixels.premultiplied());
            black_box(&mut copied);
            *copy = start.elapsed().min(*copy);
        }
    }
    Ok((paints, mean(&copies)))
}
