//! Peaks, loudness and haptics.

use crate::packs::*;

fn playing(recipe: &str, gain: f64) -> Source {
    let cue = format!("[[sound]]\nat = '200ms'\nplay = 'tone'\ngain = {gain}");
    with(pack_of(&cue), "sounds/tone.toml", recipe)
}

#[test]
fn a_peak_that_the_limiter_would_squash_is_caught() {
    let click = "[[voice]]\nnotes = 1000\ndecay = '20ms'";
    let finding = caught("true-peak", [3.0, 0.5], |gain| playing(click, gain));
    assert_eq!(finding.moment.as_deref(), Some("win"));
    assert!((200..=300).contains(&finding.at.unwrap()), "{finding}");
}

#[test]
fn loudness_is_metered_as_a_recipe_states_it() {
    let finding = caught("loudness", [-12, -15], |loudness| {
        playing(
            &format!("loudness = {loudness}\n[[voice]]\nnotes = 1000\nhold = '600ms'"),
            1.0,
        )
    });
    assert!(finding.message.contains("-12.0 LUFS"), "{finding}");
}

fn vibrating(pulses: String) -> Source {
    let source = pack_of("[[haptic]]\nplay = 'buzz'");
    with_manifest(source, &format!("[haptics]\nbuzz = [{pulses}]"))
}

#[test]
fn a_pattern_fits_the_ten_entries_of_a_browser() {
    caught("haptic-limit", [6, 5], |count| {
        let pulse = |index: u32| format!("{{ at = '{}ms', for = '20ms' }},", index * 50);
        vibrating((0..count).map(pulse).collect())
    });
}

#[test]
fn a_pattern_fits_the_five_seconds_of_a_gamepad() {
    caught("haptic-limit", [2001, 2000], |last| {
        vibrating(format!("{{ for = '3s' }}, {{ for = '{last}ms' }}"))
    });
}
