//! Warns of what a script's facts make a moment leave out, such as layers past a limit.
//!
//! The compiler refuses the same in a pack's own examples, but cannot know a game's facts.

use std::collections::BTreeSet;

use fanfare::{Engine, Script, Time};
use fanfare_core::timeline::{Anchors, Scene};
use fanfare_core::{engine, pack};

use crate::output;

pub fn warn(mut engine: Engine, script: &Script) {
    let pack = engine.pack().clone();
    let (mut warnings, anchors) = (BTreeSet::new(), Anchors::after(script));
    let mut note = |engine: &Engine| {
        let showing = engine::showing(engine);
        let scenes = showing.iter().map(|play| play.scene);
        let of = |scene: &Scene| [scene.warnings(), &scene.unknown_anchors(&anchors)].concat();
        for warning in scenes.flat_map(|scene| of(scene)) {
            let place = pack::data(&pack).places.get(warning.place);
            let place = place.map(|place| format!("{}:{}: ", place.file, place.line));
            warnings.insert(place.unwrap_or_default() + &warning.fault.to_string());
        }
    };
    for line in script.lines() {
        engine::run_queues(&mut engine, line.at, &mut note);
        engine.input(line.at, line.input.clone());
        while engine.poll().is_some() {}
        note(&engine);
    }
    engine::run_queues(&mut engine, Time::MAX, &mut note);
    warnings.iter().for_each(output::warning);
}
