//! How the cost grows with ten times as much of one thing.

use std::hint::black_box;
use std::time::{Duration, Instant};

use fanfare::{Engine, Fact, Pack, Painter, Time};
use fanfare_benches::{Outcome, pack_of};
use serde_json::json;

/// Each case counts at its quickest, which leaves out the machine's other work.
const ROUNDS: usize = 7;

fn main() -> Outcome {
    println!("Ten times as many, as a multiple of the time and of the peak memory");
    let arcade = fanfare::load("arcade")?;
    let mut painter = Painter::new(&arcade);
    compare("damage numbers, engine", 20, |count| {
        damage_numbers(&arcade, count, None)
    })?;
    compare("damage numbers, painted", 20, |count| {
        damage_numbers(&arcade, count, Some(&mut painter))
    })?;
    compare("layers", 150, |count| {
        let layer = "[[layer]]\ncircle = 9\nx = { to = 500, for = '1s' }\n";
        play(&pack_of(1, &layer.repeat(count))?, 1)
    })?;
    compare("particles", 500, |count| {
        play(
            &pack_of(1, &format!("[[layer]]\nparticles = {count}\nlife = '1s'"))?,
            1,
        )
    })?;
    compare("moments", 100, |count| {
        play(&pack_of(count, "[[layer]]\ncircle = 9")?, 1)
    })?;
    let plain = pack_of(1, "[[layer]]\ncircle = 9")?;
    compare("facts", 500, |count| play(&plain, count))
}

fn compare(name: &str, usual: usize, mut case: impl FnMut(usize) -> Outcome) -> Outcome {
    let mut measure = |count| -> Outcome<(Duration, u64)> {
        let mut quickest = Duration::MAX;
        for _ in 0..ROUNDS {
            let start = Instant::now();
            case(count)?;
            quickest = quickest.min(start.elapsed());
        }
        let peak = allocation_counter::measure(|| drop(case(count))).bytes_max;
        Ok((quickest, peak))
    };
    let ((few, few_bytes), (many, many_bytes)) = (measure(usual)?, measure(10 * usual)?);
    let (time, memory) = (
        many.div_duration_f64(few),
        many_bytes as f64 / few_bytes as f64,
    );
    println!(
        "  {name:<26}{usual:>4} to {:<5}{time:>5.1} ({many:.2?}){memory:>6.1}",
        10 * usual
    );
    Ok(())
}

/// So many at once, through their whole life at 60 frames a second.
fn damage_numbers(pack: &Pack, count: usize, mut painter: Option<&mut Painter>) -> Outcome {
    let mut engine = Engine::new(pack);
    // However many there are, they are spread over the same 200 places.
    for index in (0..200).step_by(200 / count) {
        let hit =
            json!({"amount": 100 + index, "x": 100 + index % 20 * 90, "y": 200 + index / 20 * 80});
        engine.send(Time::ZERO, Fact::new("damage", &hit))?;
    }
    for frame in 0..=42 {
        step(&mut engine, frame * 1000 / 60);
        if let Some(painter) = &mut painter {
            black_box(painter.paint(engine.frame(), 1920, 1080)?);
        }
    }
    Ok(())
}

/// Sends a fact every second, and draws each at 60 frames a second.
fn play(pack: &Pack, facts: usize) -> Outcome {
    let mut engine = Engine::new(pack);
    for second in 0..facts as u64 {
        let roll = Fact::new("roll", &json!({})).id(second.to_string());
        engine.send(Time::from_millis(second * 1000), roll)?;
        for frame in 0..60 {
            step(&mut engine, second * 1000 + frame * 1000 / 60);
        }
    }
    Ok(())
}

fn step(engine: &mut Engine, milliseconds: u64) {
    engine.tick(Time::from_millis(milliseconds));
    while engine.poll().is_some() {}
    black_box(engine.frame());
}
