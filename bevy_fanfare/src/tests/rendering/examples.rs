//! Every built-in example in Bevy's renderer, beside the CPU painter.

use fanfare::{Engine, Memory, Playback, Script};
use fanfare_core::pack::data;

use super::*;

/// Of a whole frame, text included.
const LEAST_DECIBELS: f64 = 34.0;

/// Plays a script on the shared stage, and scores two of its frames.
fn scores(screen: &mut Screen, painter: &Painter, script: &Script) -> [f64; 2] {
    let engine = Engine::new(screen.fanfare().engine().unwrap().pack());
    let length = Playback::new(engine, script).trace().settled.as_millis();
    screen.send(Input::Cancel);
    screen.step(2000);
    screen.fanfare().restore(Memory::default());
    screen.step(0);
    let lines = script.lines().iter();
    let mut lines = (lines.filter(|line| !matches!(line.input, Input::Viewport(_)))).peekable();
    let mut now = 0;
    [length * 2 / 5, length * 19 / 20].map(|at| {
        let mut until = |at: u64| at.saturating_sub(std::mem::replace(&mut now, at));
        while let Some(line) = lines.next_if(|line| line.at.as_millis() + 17 <= at) {
            screen.send(line.input.clone());
            screen.step(until(line.at.as_millis()));
        }
        screen.step(until(at.saturating_sub(17)));
        let shot = screen.shot(until(at));
        screen.decibels(painter.clone(), &shot, 0)
    })
}

#[test]
#[ignore = "slow: run `cargo xtask rehearse pictures`"]
fn bevy_draws_every_example_as_the_painter_does() {
    if !has_a_driver() {
        return;
    }
    let mut screen = Screen::new(SHARED, FanfarePlugin::new("game"));
    screen.reset(1.0);
    screen.camera(Camera2d);
    (0..4).for_each(|_| screen.step(0));
    let mut all = Vec::new();
    for name in fanfare_packs::names() {
        screen.fanfare().load_builtin(&name);
        screen.wait(|game| game.fanfare().engine().unwrap().pack().name() == name);
        let (painter, pack) = (screen.painter(), fanfare::load(&name).unwrap());
        for example in &data(&pack).examples {
            let script = Script::parse(&example.script).unwrap();
            let scores = scores(&mut screen, &painter, &script);
            all.extend(scores.map(|score| (score, format!("{name}/{}", example.name))));
        }
    }
    let count = all.len();
    // An empty stage is the same to the last bit.
    all.retain(|(score, _)| score.is_finite());
    all.sort_by(|one, other| one.0.total_cmp(&other.0));
    let (shown, median) = (all.len(), all[all.len() / 2].0);
    println!(
        "Bevy: {shown} of {count} frames, median {median:.1} dB, worst {:.1?}",
        &all[..4]
    );
    assert!(shown > count * 3 / 4 && all[0].0 >= LEAST_DECIBELS);
}
