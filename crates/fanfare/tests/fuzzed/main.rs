//! The fuzzer's readers, on their seeds and on the inputs that once broke them.

#[path = "../../../../fuzz/src/readers/mod.rs"]
mod readers;

use readers::{Verdict, bundle, expression, fact, memory, mutate, pack, script};

fn sample(seeds: Vec<Vec<u8>>) -> Vec<Vec<u8>> {
    let step = seeds.len().div_ceil(8);
    seeds.into_iter().step_by(step).collect()
}

/// Seeds that are refused, or that play nothing, would leave the fuzzer at the door.
#[track_caller]
fn assert_mostly_play(seeds: Vec<Vec<u8>>, run: fn(&[u8]) -> Verdict) {
    let sample = sample(seeds);
    let plays = |seed: &[u8]| run(seed).is_ok_and(|story| story.contains("\"decision\""));
    let played = sample.iter().filter(|seed| plays(seed)).count();
    assert!(2 * played > sample.len(), "{played} of {}", sample.len());
}

#[test]
fn the_seeds_reach_the_engine() {
    let packs = sample(pack::seeds());
    pack::run(&packs[0]).unwrap();
    assert_mostly_play(bundle::seeds_from(&packs), bundle::run);
    assert_mostly_play(packs, pack::run);
    assert_mostly_play(fact::seeds(), fact::run);
    assert_mostly_play(script::seeds(), script::run);
    assert_mostly_play(memory::seeds(), memory::run);
    let seeds = expression::seeds();
    assert!(seeds.iter().any(|seed| expression::run(seed).is_ok()));
}

#[test]
fn the_seeds_of_what_no_built_in_pack_has_all_play() {
    let seeds = pack::rare();
    assert!(seeds.len() > 20);
    for seed in seeds {
        let (told, text) = (pack::run(&seed), String::from_utf8_lossy(&seed));
        assert!(
            told.as_ref().is_ok_and(|it| it.contains("\"decision\"")),
            "{told:?}\n{text:.300}"
        );
    }
}

#[test]
fn a_swap_of_values_leaves_json_well_formed() {
    let json = br#"{"a": [2.5, "b"], "c": 7}"#;
    let swapped = (0..50).filter_map(|seed| mutate::swap_values(json, seed));
    let changed: Vec<_> = swapped.filter(|swapped| swapped != json).collect();
    assert!(changed.len() > 20);
    for json in changed {
        assert!(serde_json::from_slice::<serde_json::Value>(&json).is_ok());
    }
}
