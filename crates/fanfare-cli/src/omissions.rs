//! Warns of what a script's facts make a moment leave out, such as layers past a limit.
//!
//! The compiler refuses the same in a pack's own examples, but cannot know a game's facts.

use std::collections::BTreeSet;

use fanfare::{Engine, Script};
use fanfare_core::{engine, pack};

use crate::output;

pub fn warn(mut engine: Engine, script: &Script) {
    let pack = engine.pack().clone();
    let mut warnings = BTreeSet::new();
    for line in script.lines() {
        engine.input(line.at, line.input.clone());
        while engine.poll().is_some() {}
        let showing = engine::showing(&engine);
        for warning in showing.iter().flat_map(|play| play.scene.warnings()) {
            let place = pack::data(&pack).places.get(warning.place);
            let place = place.map(|place| format!("{}:{}: ", place.file, place.line));
            warnings.insert(place.unwrap_or_default() + &warning.fault.to_string());
        }
    }
    warnings.iter().for_each(output::warning);
}
