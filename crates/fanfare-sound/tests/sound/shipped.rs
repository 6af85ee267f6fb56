//! The sounds that ship, and those that the manual shows.

use fanfare_compile::files::Files;
use fanfare_core::pack::Pack;

use crate::support::*;

#[test]
fn every_shipped_sound_is_audible_and_starts_and_ends_at_rest() {
    for pack in fanfare_packs::names() {
        let data = compile(Files::builtin(&pack).unwrap(), &[]).unwrap();
        let names: Vec<String> = data.sounds.keys().cloned().collect();
        let pack = Pack::from(data);
        for name in names {
            let samples = channel(&pack, &name, 0);
            let offset = samples.iter().sum::<f32>() / samples.len() as f32;
            let ends = [samples[0], samples[samples.len() - 1], offset];
            assert!((0.01..=0.801).contains(&peak(&samples)), "{name}");
            assert!(peak(&ends) < 0.001, "{name}: {ends:?}");
        }
    }
}

#[test]
fn a_grander_reveal_is_louder() {
    let reveals = [
        "crude-thump",
        "common-crunch",
        "fine-chime",
        "masterwork-clang",
        "legendary-crack",
    ];
    let pack = compile(Files::builtin("craft").unwrap(), &reveals)
        .unwrap()
        .into();
    let levels = reveals.map(|name| {
        let mut samples = channel(&pack, name, 0);
        samples.resize(400 * 48, 0.0);
        decibels(rms(&samples))
    });
    assert!(
        levels.is_sorted_by(|less, more| less + 1.0 < *more),
        "{levels:?}"
    );
}

#[test]
fn the_recipes_in_the_manual_compile_and_sound() {
    let manual = std::fs::read_to_string("../../docs/sound.md").unwrap();
    let blocks = manual
        .split("```")
        .filter_map(|block| block.strip_prefix("toml"));
    let recipes: Vec<&str> = blocks.filter(|block| block.contains("[[voice]]")).collect();
    assert!(recipes.len() >= 2);
    for recipe in recipes {
        assert!(peak(&channel(&pack(recipe), "it", 0)) > 0.05);
    }
}
