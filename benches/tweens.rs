//! Sampling 1,000 tweens of 4 properties, beside GSAP doing the same in Node.

use std::fmt::Write;
use std::hint::black_box;
use std::time::Duration;

use fanfare::{Engine, Fact, Files, Time};
use fanfare_benches::{Outcome, quickest, rival};

const TWEENS: u32 = 1000;
const PROPERTIES: [(&str, f64, f64); 4] = [
    ("x", 0.0, 500.0),
    ("y", 0.0, 300.0),
    ("scale", 0.5, 2.0),
    ("opacity", 1.0, 0.2),
];
/// Of one second, all while the tweens run.
const SAMPLES: u32 = 500;
const ROUNDS: usize = 9;
const TURNS: usize = 5;

fn main() -> Outcome {
    let tween = |from, to, length| {
        format!("{{ from = {from}, to = {to}, for = '{length}ms', ease = 'out-cubic' }}")
    };
    let [mut curves, mut layers, mut unlike] = ["[curves]\n", "", ""].map(String::from);
    for index in 0..TWEENS {
        layers += "[[layer]]\ncircle = 9\n";
        unlike += "[[layer]]\ncircle = 9\n";
        for (name, from, to) in PROPERTIES {
            writeln!(curves, "{name}-{index} = {}", tween(from, to, 1000))?;
            writeln!(layers, "{name} = {}", tween(from, to, 1000))?;
            writeln!(unlike, "{name} = {}", tween(from, to, 1000 + index))?;
        }
    }
    let per_property = |time: Duration| time.as_secs_f64() * 1e9 / f64::from(SAMPLES * TWEENS * 4);
    // They take turns, so that each has a quiet spell of the machine.
    let mut best = [Duration::MAX; 4];
    for _ in 0..TURNS {
        let gsap = rival("gsap.js", &[&TWEENS.to_string(), &SAMPLES.to_string()])?;
        let gsap = *gsap.first().ok_or("GSAP gave no time")?;
        let times = [gsap, sample(&curves)?, sample(&layers)?, sample(&unlike)?];
        best = std::array::from_fn(|index| best[index].min(times[index]));
    }
    let [gsap, curves, layers, unlike] = best.map(per_property);
    println!("Sampling {TWEENS} tweens of 4 properties; GSAP takes {gsap:.1} ns a property");
    for (name, ours) in [
        ("as curves", curves),
        ("as layers, drawn", layers),
        ("each its own length", unlike),
    ] {
        println!(
            "  {name:<20}{:>5.1} times as fast ({ours:.1} ns)",
            gsap / ours
        );
    }
    Ok(())
}

fn sample(body: &str) -> Outcome<Duration> {
    let moment =
        format!("rule.on = 'go'\nresult.headline = 'Gone'\ntiming.duration = '2s'\n{body}");
    let pack = fanfare::compile(Files::from_iter([
        ("pack.toml", "format = 1"),
        ("facts/go.toml", ""),
        ("moments/go.toml", &moment),
    ]))?;
    let mut started = Engine::new(&pack);
    started.send(Time::ZERO, Fact::new("go", &serde_json::json!({})))?;
    let frame = started.frame();
    let drawn = fanfare_core::frame::display_list(frame).ops.len();
    assert_eq!(frame.curves().len() + 4 * drawn, 4 * TWEENS as usize);

    let mut engines = vec![started; ROUNDS];
    let mut engines = engines.iter_mut();
    quickest(ROUNDS, || {
        let engine = engines.next().ok_or("each round has an engine")?;
        for sample in 0..SAMPLES {
            engine.tick(Time::from_millis((sample * 1000 / SAMPLES).into()));
            black_box(engine.frame());
        }
        Ok(())
    })
}
