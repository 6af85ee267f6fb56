//! Pictures and translations that a pack lacks, and motion that it leaves no time for.

use crate::packs::*;

const HEART: &str =
    "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'><circle r='4'/></svg>";

fn with_art(name: &str, layer: &str) -> Source {
    let moment = pack_of(&format!("[[layer]]\n{layer}"))[0]
        .1
        .replace("Ada", name);
    with(
        vec![("moments/win.toml", moment)],
        "images/heart.svg",
        HEART,
    )
}

#[test]
fn a_misspelt_picture_is_a_fault_and_a_slot_is_only_named() {
    let named = |name| {
        let source = with_art(name, "image = '{name}'\nshow = '..100ms'");
        with(
            source,
            "facts/win.toml",
            "fields = { name = 'image', score = 'int' }",
        )
    };
    for name in ["haert", "heart.svg"] {
        let finding = caught("missing-image", [name, "heart"], named);
        assert!(finding.message.contains(name) && finding.remedy.contains("`heart`"));
        assert_eq!(finding.allowed, None);
    }
    assert!(
        caught("missing-image", ["avatar", "heart"], named)
            .allowed
            .is_some()
    );
    let computed = |name| with_art(name, "image = 'he{name}'");
    assert!(
        caught("missing-image", ["rat", "art"], computed)
            .message
            .contains("herat")
    );
}

fn translated(strings: &str) -> Source {
    let source = with(sound_but_for(""), "strings/en.toml", "victory = 'Victory'");
    let source = with(source, "strings/de-AT.toml", "");
    with(
        source,
        "strings/de.toml",
        &format!("more-results = 'Mehr'\n{strings}"),
    )
}

#[test]
fn a_translation_is_held_against_the_language_of_the_pack() {
    let mended = "victory = '{t.article} Sieg'\narticle = 'Der'";
    let misspelt = caught("unknown-string", ["victroy = 'Sieg'", mended], translated);
    assert_eq!((&*misspelt.file, misspelt.line), ("strings/de.toml", 2));
    assert_eq!(misspelt.remedy, "did you mean `victory`?");
    assert!(
        caught("missing-string", ["", mended], translated)
            .message
            .contains("`victory`")
    );
}

#[test]
fn a_settle_that_cuts_motion_off_is_named() {
    for late in [
        "[[layer]]\ntext = '{counter}'\ncounter = { to = 9, at = '300ms', for = '150ms' }",
        "[[layer]]\ncircle = 9\nx = { to = 90, for = '450ms' }",
        "[[sound]]\nplay = 'tick'\nat = '450ms'",
    ] {
        let settling = |at| sound_but_for(&format!("[beats]\nsettle = {at}\n{late}"));
        let finding = caught("late-motion", [200, 450], settling);
        assert!(finding.message.contains("until 450 ms"), "{finding}");
    }
    let ornament = "[beats]\nsettle = 200\n[[layer]]\nparticles = 9\nlife = '2s'";
    passes("late-motion", &sound_but_for(ornament));
}
