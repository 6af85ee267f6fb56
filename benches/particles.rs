//! Sampling 10,000 sprite particles, beside a bare loop that moves, turns and fades as many.

use std::hint::black_box;
use std::time::Duration;

use fanfare::{Engine, Fact, Files, Time};
use fanfare_benches::{Outcome, quickest};
use fanfare_core::display::Particle;
use fanfare_core::style::Color;

const PARTICLES: usize = 10_000;
/// Of one second, through which every particle lives.
const SAMPLES: u32 = 200;
const ROUNDS: usize = 15;

const SPRITE: &str =
    "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 8 8'><circle cx='4' cy='4' r='4'/></svg>";
const SHARED: &str = "sprite = 'chip'\nsize = [8, 24]\nspeed = [100, 900]\ngravity = 600\n\
    drag = 1\nspin = [-300, 300]\nfade = [0, 0.9]\n";

struct Bare {
    start: [f32; 2],
    velocity: [f32; 2],
    size: f32,
    spin: f32,
    life: f32,
    color: Color,
}

fn main() -> Outcome {
    let each = |time: Duration| time.as_secs_f64() * 1e9 / f64::from(SAMPLES) / PARTICLES as f64;
    let bare = each(bare()?);
    println!("Sampling {PARTICLES} sprite particles; a bare loop takes {bare:.2} ns for each");
    let (plain, gradient) = ("color = ['#ffc850', 'white']", "color = ['gold', 'white']");
    let thrown = format!("particles = {PARTICLES}\nlife = ['1.1s', '2s']");
    let burst = format!("{thrown}\n{plain}");
    let stirred = format!("{burst}\nturbulence = 40\nfloor = 300\ntumble = 2");
    let stream = format!("stream = {PARTICLES}\nwarm = true\nlife = '1s'\n{plain}");
    for (name, keys) in [
        ("a burst", burst),
        ("half of it in a gradient", format!("{thrown}\n{gradient}")),
        ("with eddies and a floor", stirred),
        ("a stream", stream),
    ] {
        let ours = each(sample(&keys)?);
        println!("  {name:<26}{:>6.1} times that ({ours:.2} ns)", ours / bare);
    }
    Ok(())
}

fn bare() -> Outcome<Duration> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut between = |least: f32, most: f32| least + (most - least) * random.f32();
    let all: Vec<_> = (0..PARTICLES)
        .map(|_| Bare {
            start: [between(-9.0, 9.0), between(-9.0, 9.0)],
            velocity: [between(-900.0, 900.0), between(-900.0, 900.0)],
            size: between(8.0, 24.0),
            spin: between(-5.0, 5.0),
            life: between(1.1, 2.0),
            color: Color::WHITE,
        })
        .collect();
    let mut drawn = Vec::with_capacity(PARTICLES);
    quickest(ROUNDS, || {
        for sample in 0..SAMPLES {
            let time = black_box(sample as f32 / SAMPLES as f32);
            let fallen = [0.0, 300.0 * time * time];
            drawn.clear();
            drawn.extend(black_box(&all).iter().map(|it| Particle {
                center: [0, 1].map(|axis| it.start[axis] + it.velocity[axis] * time + fallen[axis]),
                length: it.size,
                width: it.size,
                angle: it.spin * time,
                color: it.color.faded(1.0 - time / it.life),
                frame: 0,
            }));
            black_box(&drawn);
        }
        Ok(())
    })
}

fn sample(keys: &str) -> Outcome<Duration> {
    let head = "rule.on = 'go'\nresult.headline = 'Gone'\ntiming.duration = '2s'";
    let moment = format!("{head}\n[[layer]]\n{SHARED}{keys}");
    let pack = fanfare::compile(Files::from_iter([
        ("pack.toml", "format = 1"),
        ("facts/go.toml", ""),
        ("images/chip.svg", SPRITE),
        ("moments/go.toml", &moment),
    ]))?;
    let mut started = Engine::new(&pack);
    started.send(Time::ZERO, Fact::new("go", &serde_json::json!({})))?;
    started.tick(Time::from_millis(1));
    let drawn = fanfare_core::frame::display_list(started.frame());
    assert!(drawn.particles.len() > PARTICLES * 99 / 100);

    let mut engines = vec![started; ROUNDS];
    let mut engines = engines.iter_mut();
    quickest(ROUNDS, || {
        let engine = engines.next().ok_or("each round has an engine")?;
        for sample in 1..=SAMPLES {
            engine.tick(Time::from_millis((sample * 1000 / SAMPLES).into()));
            black_box(engine.frame());
        }
        Ok(())
    })
}
