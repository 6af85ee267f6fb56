//! What happens while a moment plays, and after it settles.

use fanfare_core::engine::Engine;
use fanfare_core::input::Input;
use fanfare_core::viewport::Viewport;

use crate::fixture::PACK;
use crate::story::{ms, play};

const CUES: &str = "marker sound haptic duck silence ended";

#[test]
fn a_moment_is_revealed_then_settles_and_stays() {
    let story = play("0 show a heavy");
    assert_eq!(
        story.at(500, CUES),
        ["a reveal", "a chime", "a buzz", "a duck"]
    );
    assert_eq!(story.at(1000, CUES), ["a settle", "a heavy finished"]);
    assert_eq!(story.of("announce"), ["500 a heavy a"]);
    assert_eq!(
        [499, 500, 900_000].map(|at| story.text(at)),
        ["", "heavy a", "heavy a"]
    );
    assert_eq!([499, 500].map(|at| story.actions(at).len()), [0, 1]);
    assert_eq!(story.engine(499).announcement(), None);
}

#[test]
fn the_same_words_are_announced_again_for_a_new_outcome() {
    let story = play("0 order a {'buyer': 'Bo'}; 900 order b {'buyer': 'Bo'}");
    assert_eq!(
        story.of("announce"),
        ["0 a Bo|small|1||0", "900 b Bo|small|1||0"]
    );
}

#[test]
fn what_is_due_comes_before_the_input_of_that_time() {
    assert_eq!(
        play("0 show a heavy; 1000 skip").of("ended silence"),
        ["1000 a heavy finished"]
    );
}

#[test]
fn a_skip_at_any_time_lands_where_a_finish_does_and_keeps_the_payoff() {
    let whole = play("0 show a heavy");
    for at in [0, 1, 499, 500, 501, 999] {
        let story = play(&format!("0 show a heavy; {at} skip"));
        let reveal = at.min(500);
        assert_eq!(
            story.of("marker"),
            [format!("{reveal} a reveal"), format!("{at} a settle")]
        );
        assert_eq!(
            story.of("sound"),
            ["0 a whoosh".into(), format!("{reveal} a chime")]
        );
        assert_eq!(story.of("announce").len(), 1);
        for later in [0, 250] {
            assert_eq!(story.digest(at + later), whole.digest(1000 + later));
        }
    }
    assert_eq!(
        play("0 show a heavy; 100 skip").at(100, CUES),
        [
            "a reveal",
            "a settle",
            "a silence",
            "a chime",
            "a heavy skipped"
        ]
    );
}

#[test]
fn a_skip_reaches_every_stage_and_no_response() {
    let story = play("0 show a heavy banner tap; 10 skip");
    assert_eq!(
        story.of("ended"),
        [
            "10 a heavy skipped",
            "10 a banner skipped",
            "100 a tap finished"
        ]
    );
}

#[test]
fn a_first_sight_ignores_skips_until_one_play_has_finished() {
    let story =
        play("0 show a debut; 10 cancel; 20 show b debut; 30 skip; 2000 show c debut; 2010 skip");
    assert_eq!(
        story.of("ended"),
        [
            "10 a debut cancelled",
            "1020 b debut finished",
            "2010 c debut skipped"
        ]
    );
    let hurried = play("0 settings {'always_skippable': true}; 0 show a debut; 30 skip");
    assert_eq!(hurried.of("ended"), ["30 a debut skipped"]);
}

#[test]
fn a_long_press_skips_and_shows_its_progress() {
    let story = play("0 show a epic; 100 press; 599 release; 1000 press; 1200 press");
    assert_eq!(story.of("ended"), ["1500 a epic skipped"]);
    let unpressed = play("0 show a epic");
    assert_ne!(story.digest(400), unpressed.digest(400));
    assert_eq!(story.digest(599), unpressed.digest(599));
    assert_eq!(
        play("0 show a debut; 100 press").digest(400),
        play("0 show a debut").digest(400)
    );
}

#[test]
fn advance_jumps_to_the_next_step_with_its_markers_and_payoff() {
    let chest = "0 chest a {'items': ['plain', 'plain']}";
    let whole = play(chest);
    assert_eq!(whole.of("ended"), ["1800 a chest finished"]);
    let story = play(&format!(
        "{chest}; 10 advance; 20 advance; 30 advance; 40 advance"
    ));
    assert_eq!(
        story.at(20, CUES)[..4],
        ["a reveal", "a settle", "a silence", "a chime"]
    );
    assert_eq!(
        [10, 20, 30].map(|at| story.digest(at)),
        [500, 1000, 1500].map(|at| whole.digest(at))
    );
    assert_eq!(story.of("marker").len(), whole.of("marker").len());
    assert_eq!(story.of("ended"), ["330 a chest finished"]);
    assert_eq!(
        play("0 show a plain; 10 advance").of("ended"),
        ["400 a plain finished"]
    );
}

#[test]
fn advance_waits_for_a_step_at_its_first_sight() {
    let story = play("0 chest a {'items': ['debut', 'debut']}; 600 advance; 1700 advance");
    assert_eq!(
        story.of("silence ended"),
        ["1700 a silence", "2000 a chest finished"]
    );
}

#[test]
fn a_skipped_sequence_plays_each_payoff_once() {
    let story = play("0 chest a {'items': ['plain', 'plain', 'plain']}; 10 skip");
    assert_eq!(story.of("sound"), ["10 a chime"]);
}

#[test]
fn an_action_is_taken_once_and_only_while_on_offer() {
    let next = "activate {'action': 'next'}";
    let story = play(&format!(
        "0 show a debut; 100 {next}; 550 activate {{'action': 'other'}}; 600 {next}; 610 {next}"
    ));
    assert_eq!(
        story.of("action ended"),
        ["600 a next", "600 a debut skipped"]
    );
    assert_eq!(
        [599, 600].map(|at| story.engine(at).frame().buttons().len()),
        [1, 0]
    );
    assert_eq!([700, 800].map(|at| story.text(at)), ["debut a", ""]);
}

#[test]
fn dismiss_waits_for_settling_then_plays_the_exit_under_what_comes_next() {
    let story = play("0 show a heavy; 100 dismiss; 2000 dismiss; 2050 combo b {'count': 1}");
    assert_eq!(story.at(2000, CUES), ["a pop"]);
    assert_eq!(
        [1999, 2100, 2200].map(|at| story.text(at)),
        ["heavy a", "heavy a, Streak 0>1", "Streak 0>1"]
    );
}

#[test]
fn mute_is_at_once_and_changes_no_picture_or_haptic() {
    let story = play("0 show a heavy; 100 settings {'muted': true}; 700 settings {'muted': false}");
    assert_eq!(
        story.of("sound duck silence haptic"),
        ["0 a whoosh", "100 - silence", "500 a buzz"]
    );
    assert_eq!(story.digest(600), play("0 show a heavy").digest(600));
}

#[test]
fn each_setting_applies_in_the_middle_of_a_moment() {
    let usual = play("0 show a heavy");
    let with = |input: &str| play(&format!("0 show a heavy; 100 {input}"));
    assert_eq!(
        with("settings {'haptics': false}").of("haptic settings"),
        ["100 - settings"]
    );
    assert_eq!(with("settings {'haptics': true}").events, usual.events);
    for input in [
        "settings {'shake': 0}",
        "settings {'high_contrast': true}",
        "viewport {'width': 9, 'height': 16}",
    ] {
        assert_ne!(with(input).digest(510), usual.digest(510), "{input}");
        assert_eq!(with(input).of(CUES), usual.of(CUES));
    }
    assert_eq!(with("settings {'shake': 0}").digest(600), usual.digest(600));
}

#[test]
fn a_new_locale_rewords_plays_and_badges() {
    let combos = "0 combo a {'count': 1}; 10 combo b {'count': 2, 'player': 'Bo'}";
    let story = play(&format!(
        "{combos}; 50 settings {{'locale': 'de-AT'}}; 60 settings {{'locale': ''}}"
    ));
    assert_eq!(
        [50, 60].map(|at| story.text(at)),
        ["Serie 0>2, Serie 0>1", "Streak 0>2, Streak 0>1"]
    );
}

#[test]
fn reduced_motion_opens_settled_and_decides_the_same() {
    let script = "0 show a heavy; 100 show b plain; 9000 dismiss";
    let (full, story) = (
        play(script),
        play(&format!("0 settings {{'reduced_motion': true}}; {script}")),
    );
    assert_eq!(story.at(0, CUES), ["a reveal", "a settle", "a chime"]);
    assert_eq!(story.of("decision ended"), full.of("decision ended"));
    assert_eq!(
        [100, 510, 2000].map(|at| story.digest(at)),
        [full.digest(2000); 3]
    );
    assert_eq!(
        (story.actions(0), story.text(9000)),
        (full.actions(1000), String::new())
    );
    assert_eq!(story.engine(0).announcement(), Some("heavy a"));
}

#[test]
fn reduced_motion_keeps_the_sound_of_a_response() {
    let story = play("0 settings {'reduced_motion': true}; 0 hit a {'amount': 3}");
    assert_eq!(story.of("sound ended"), ["0 a tick", "700 a hit finished"]);
    assert_eq!([699, 700].map(|at| story.text(at)), ["3", ""]);
}

#[test]
fn a_result_that_reduced_motion_has_shown_is_never_hidden_again() {
    let story = play(
        "0 show a epic; 100 settings {'reduced_motion': true}; 200 settings {'reduced_motion': false}",
    );
    assert_eq!(
        story.at(100, CUES),
        ["a reveal", "a settle", "a silence", "a chime"]
    );
    assert_eq!(
        (story.text(300), story.at(1000, CUES).len()),
        ("epic a".into(), 0)
    );
}

#[test]
fn a_play_follows_its_anchor_and_labels_its_curves() {
    let hit = "0 hit a {'amount': 3, 'target': 'orc'}";
    let moved = |anchor: &str| {
        play(&format!(
            "{hit}; 50 move {{'anchor': '{anchor}', 'x': 9, 'y': 9}}"
        ))
    };
    assert_ne!(moved("orc").digest(50), play(hit).digest(50));
    assert_eq!(moved("elf").digest(50), play(hit).digest(50));
    let mut engine = play(hit).engine(30);
    let curve = &engine.frame().curves()[0];
    assert!(
        (curve.play, &*curve.name) == (1, "recoil") && curve.value != 0.0,
        "{curve:?}"
    );
}

#[test]
fn a_digest_ignores_play_numbers_and_the_size_of_the_screen() {
    let other = play("0 viewport {'width': 1366.4, 'height': 768.6}; 0 show z; 0 show a heavy");
    assert_eq!(other.digest(20), play("0 show a heavy").digest(20));
    assert_ne!(
        play("0 show b heavy").digest(20),
        play("0 show a heavy").digest(20)
    );
}

#[test]
fn the_stage_fits_inside_the_safe_insets() {
    let viewport = Viewport::new(540.0, 1200.0).safe(100.0, 0.0, 20.0, 0.0);
    assert_eq!((viewport.is_portrait(), viewport.scale()), (true, 0.5));
    assert_eq!(viewport.to_viewport([0.0, 0.0]), [0.0, 160.0]);
    assert_eq!(viewport.to_stage([540.0, 1120.0]), [1080.0, 1920.0]);
    for odd in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        let mut engine = Engine::new(&PACK);
        engine.input(
            ms(0),
            Input::Viewport(Viewport::new(odd, 9.0).safe(odd, 99.0, 99.0, odd)),
        );
        let corner = engine.viewport().to_stage([0.0, 0.0]);
        assert!(corner.iter().all(|edge| edge.is_finite()), "{odd}");
    }
}
