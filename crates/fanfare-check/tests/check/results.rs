//! Results in all their forms, and what the examples reach.

use crate::packs::*;

fn showing(layer: &str) -> Source {
    pack_of(&format!("{HEADLINE}[[layer]]\n{layer}"))
}

#[test]
fn the_settled_frame_shows_the_facts_of_the_headline_in_any_wording() {
    let mended = "text = '{score} points to {name}'\nupper = true";
    let wrong = "text = '{name} wins 120'";
    let gone = "text = '{result.headline}'\nleave = { at = '100ms', for = '100ms' }";
    let finding = caught("result-hidden", [wrong, mended], showing);
    assert!(finding.message.contains("\"12\""), "{finding}");
    caught("result-hidden", [gone, mended], showing);
}

#[test]
fn only_a_moment_beside_the_stage_may_leave_its_result_unshown() {
    caught("result-hidden", ["", "level = 'response'"], pack_of);
    let blank = format!("[result]\nheadline = \"{{score > 50 ? name : ''}}\"\n{CAPTION}");
    caught("result-hidden", [&*blank, CAPTION], pack_of);
}

#[test]
fn reduced_motion_shows_all_the_settled_text() {
    let finding = caught("result-differs", ["100ms", "500ms"], |still| {
        sound_but_for(&format!(
            "[timing]\nstill = '{still}'\n[[layer]]\ntext = 'A record'\nenter = '200ms'"
        ))
    });
    assert!(finding.message.contains("reduced-motion"), "{finding}");
}

#[test]
fn the_spoken_form_tells_the_same_facts() {
    let finding = caught(
        "result-differs",
        ["Well done, {name}", "{name} has {score}"],
        |spoken| pack_of(&format!("{HEADLINE}spoken = '{spoken}'\n{CAPTION}")),
    );
    assert!(finding.message.contains("spoken"), "{finding}");
}

#[test]
fn the_badge_tells_the_same_facts() {
    let finding = caught("result-differs", ["detail", "headline"], |shown| {
        let badge = format!(
            "[params]\nheadline = 'text'\ndetail = 'text'\nindex = 'int'\nmore = 'int'\n\
             [[layer]]\ntext = '{{{shown}}}'"
        );
        with(sound_but_for(""), "parts/badge.toml", &badge)
    });
    assert!(finding.message.contains("badge"), "{finding}");
}

#[test]
fn a_moment_that_no_example_reaches_is_named() {
    let finding = caught("unreached-moment", ["score > 50", "score > 5"], |when| {
        pack_of(&format!("when = '{when}'"))
    });
    assert_eq!(finding.file, "moments/win.toml");
}

#[test]
fn a_highlight_needs_a_plain_result_with_its_actions() {
    let grand = moment(&format!(
        "level = 'highlight'\n{HEADLINE}actions = ['next']"
    ));
    let beside = |plain: &str| with(pack_of(plain), "moments/grand.toml", &grand);
    let keeping = format!("{HEADLINE}actions = ['next']");
    let finding = caught("lost-action", [HEADLINE, &keeping], beside);
    assert_eq!(finding.moment.as_deref(), Some("grand"));
    caught(
        "lost-action",
        [&format!("when = 'score > 50'\n{keeping}"), &keeping],
        |plain| beside(plain),
    );
}

#[test]
fn an_example_too_long_to_watch_is_refused() {
    caught("broken-example", [3_600_000, 60_000], |at| {
        let script = format!(r#"{{"at": {at}, "do": "skip"}}"#);
        with(sound_but_for(""), "examples/late.jsonl", &script)
    });
}

#[test]
fn what_cannot_be_staged_in_another_language_is_reported() {
    let finding = caught("staging", [100_000, 2], |count| {
        let copies = format!("t.yes == 'oui' ? {count} : 1");
        let source = sound_but_for(&format!("[[layer]]\ncircle = 9\nrepeat = \"{copies}\""));
        let source = with(source, "strings/en.toml", "yes = 'yes'");
        with(source, "strings/fr.toml", "yes = 'oui'")
    });
    assert_eq!(finding.view, ["landscape", "locale fr"]);
}
