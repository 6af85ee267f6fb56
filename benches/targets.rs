//! How the cost of feedback grows with its targets, and whether it allocates.

use std::hint::black_box;
use std::time::Duration;

use fanfare::{Engine, Fact, Files, Pack, Time};
use fanfare_benches::{Outcome, time};
use serde_json::json;

const HIT: &str = "
    rule = { on = 'hit', level = 'response' }
    timing.duration = '2s'
    camera = [{ x = { wobble = 14, hz = 20, for = '1s' } }]
    time = [{ rate = 0, for = '60ms' }]
    [[target]]
    name = '{target}'
    x = { from = 20, to = 0, for = '1s' }
    scale = { punch = 0.2, for = '1s' }
    flash = { from = 1, to = 0, for = '1s' }
";
const FRAMES: u32 = 60;

fn main() -> Outcome {
    let pack = fanfare::compile(Files::from_iter([
        ("pack.toml", "format = 1"),
        ("facts/hit.toml", "fields.target = 'text'"),
        ("moments/hit.toml", HIT),
    ]))?;
    // In turn, so that the machine's other work falls on both alike.
    let [mut few, mut many] = [Duration::MAX; 2];
    for _ in 0..50 {
        for (best, count) in [(&mut few, 20), (&mut many, 200)] {
            let mut engine = all_hit(&pack, count)?;
            let taken = time(|| {
                play(&mut engine);
                Ok(())
            })?;
            *best = (taken / FRAMES).min(*best);
        }
    }
    let mut engine = all_hit(&pack, 200)?;
    let allocations = allocation_counter::measure(|| play(&mut engine)).count_total;
    let ratio = many.div_duration_f64(few);
    println!("A frame's feedback takes {few:.1?} for 20 targets, and {many:.1?} for 200");
    println!(
        "That is {ratio:.1} times as long, and {FRAMES} frames make {allocations} allocations"
    );
    Ok(())
}

fn all_hit(pack: &Pack, targets: usize) -> Outcome<Engine> {
    let mut engine = Engine::new(pack);
    for index in 0..targets {
        let hit = json!({ "target": format!("enemy-{index}") });
        engine.send(Time::ZERO, Fact::new("hit", &hit))?;
    }
    while engine.poll().is_some() {}
    black_box(engine.feedback());
    Ok(engine)
}

fn play(engine: &mut Engine) {
    for frame in 1..=FRAMES {
        engine.tick(Time::from_micros((frame * 1_000_000 / FRAMES).into()));
        for target in engine.feedback().targets() {
            black_box(target);
        }
    }
}
