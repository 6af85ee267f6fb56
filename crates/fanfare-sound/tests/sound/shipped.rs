//! The sounds that ship, and those that the manual shows.

use fanfare_core::pack::PackData;

use crate::support::*;

/// A shipped pack's own sounds, without its moments.
fn sounds_of(pack: &str) -> PackData {
    let mut files = fanfare_compile::Files::default();
    files.insert("pack.toml", "format = 1");
    for path in fanfare_packs::paths(pack) {
        if path.starts_with("sounds/") {
            files.insert(&path, fanfare_packs::read(pack, &path).unwrap());
        }
    }
    compile(files).unwrap()
}

#[test]
fn every_sound_of_the_kits_is_audible_and_starts_and_ends_at_rest() {
    for data in ["base", "craft"].map(sounds_of) {
        assert!(data.sounds.len() >= 13);
        let names: Vec<String> = data.sounds.keys().cloned().collect();
        let pack = data.into_pack();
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
    let pack = sounds_of("craft").into_pack();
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
    let manual = std::fs::read_to_string("../../docs/guides/sound.md").unwrap();
    let blocks = manual
        .split("```")
        .filter_map(|block| block.strip_prefix("toml"));
    let recipes: Vec<&str> = blocks.filter(|block| block.contains("[[voice]]")).collect();
    assert!(recipes.len() >= 2);
    for recipe in recipes {
        assert!(peak(&channel(&pack(recipe), "it", 0)) > 0.05);
    }
}
