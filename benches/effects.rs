//! What groups and effects cost at 1080p on one core, beside a memory copy of the frame.

use std::hint::black_box;
use std::time::{Duration, Instant};

use fanfare::{Engine, Fact, Painter, Time};
use fanfare_benches::{HEIGHT, Outcome, WIDTH, pack_of};

/// Each case counts at its quickest frame, which leaves out the machine's other work.
const FRAMES: u64 = 40;
/// No two frames of it are alike, so its group is drawn anew each time.
const CHANGING: &str = "{ from = '#ff0000', to = '#0000ff', for = '1s', ease = 'linear' }";
const EFFECTS: [&str; 11] = [
    "blur = 12",
    "tint = '#ff8000'",
    "flash = '#ffffff', amount = 0.5",
    "outline = 12",
    "dissolve = 0.4, burn = '#ff8000'",
    "saturate = 0",
    "shadow = 12",
    "bloom = 24",
    "pixelate = 12",
    "split = 8",
    "ripple = 10",
];

fn main() -> Outcome {
    println!("A whole frame that is a blur of the full stage, in frame copies");
    for sigma in [0.5, 1.0, 1.5, 2.0, 4.0, 6.0, 12.0, 50.0, 200.0, 500.0] {
        let copies = copies(&format!(
            "id = 'all'\neffects = [{{ blur = {sigma} }}]\n\
             [[layer]]\nparent = 'all'\nground = '#203040'\n\
             [[layer]]\nparent = 'all'\nstar = 500\nfill = {CHANGING}"
        ))?;
        println!("  sigma {sigma:<6}{copies:>6.1}");
    }

    println!("An effect on a square, in frame copies: 400 wide, 800 wide, and 800 wide but still");
    for effect in EFFECTS {
        let square = |side, fill| {
            copies(&format!(
                "rect = {side}\nfill = {fill}\neffects = [{{ {effect} }}]"
            ))
        };
        let (small, large) = (square(400, CHANGING)?, square(800, CHANGING)?);
        let (name, still) = (effect.split(' ').next(), square(800, "'#ff0000'")?);
        let (name, growth) = (name.unwrap_or_default(), large / small);
        println!("  {name:<10}{small:>6.2}{large:>6.2} ({growth:.1}×){still:>6.2}");
    }
    Ok(())
}

/// The cost of a frame of this layer.
fn copies(layer: &str) -> Outcome<f64> {
    let pack = pack_of(1, &format!("timing.duration = '1s'\n[[layer]]\n{layer}"))?;
    let (mut engine, mut painter) = (Engine::new(&pack), Painter::new(&pack));
    engine.send(Time::ZERO, Fact::new("roll", &serde_json::json!({})))?;
    let mut copied = vec![0; (WIDTH * HEIGHT * 4) as usize];
    let (mut paint, mut copy) = (Duration::MAX, Duration::MAX);
    for frame in 0..FRAMES {
        let start = Instant::now();
        engine.tick(Time::from_millis(frame * 1000 / FRAMES));
        let pixels = painter.paint(engine.frame(), WIDTH, HEIGHT)?;
        paint = paint.min(start.elapsed());

        let start = Instant::now();
        copied.copy_from_slice(pixels.premultiplied());
        black_box(&mut copied);
        copy = copy.min(start.elapsed());
    }
    Ok(paint.div_duration_f64(copy))
}
