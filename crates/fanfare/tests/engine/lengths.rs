//! How long a moment lasts, and what it shows when that is too short or its fact too large.

use fanfare_compile::Files;
use fanfare_core::engine::Engine;

use crate::story::{Story, play_on};

const CALM: &str = "0 settings {'reduced_motion': true};";
const LATE_SCORE: &str =
    "layer = [{ text = '{counter}', counter = { to = 900, at = '2s', for = '1s' } }]";
const TICKS: &str = "sound = [{ play = 'tick', repeat = 'cards', stagger = '300ms' }]";

/// `guest` is the body of the moment of that name, which only the first can play.
fn play_with_guest(body: &str, guest: &str, script: &str) -> Story {
    let moment = |when, body| {
        format!(
            "rule.on = 'hand'\nrule.when = '{when}'\nresult.headline = '{{cards}} cards'\n{body}"
        )
    };
    let files = Files::from_iter([
        ("pack.toml", "format = 1"),
        ("facts/hand.toml", "fields.cards = 3"),
        ("moments/tally.toml", &moment("cards > 0", body)),
        ("moments/guest.toml", &moment("cards < 0", guest)),
    ]);
    play_on(
        Engine::new(&fanfare_compile::compile(files).unwrap()),
        script,
    )
}

fn play(body: &str, script: &str) -> Story {
    play_with_guest(body, "", script)
}

#[test]
fn a_moment_with_no_settle_lasts_as_long_as_its_motion() {
    for (body, length) in [
        ("", 500),
        ("beats.reveal = '100ms'", 100),
        (LATE_SCORE, 3000),
        (TICKS, 600),
        (
            "beats.reveal = '100ms'\nlayer = [{ x = { to = 9, at = 'reveal', for = '1s', times = 2 } }]",
            2100,
        ),
        ("layer = [{ particles = 5, life = '2s' }]", 2000),
        ("layer = [{ show = '..4s' }]", 4000),
        (
            "layer = [{ x = { sine = 9, at = '700ms' }, y = { to = 1, loop = true } }]",
            700,
        ),
        (
            "layer = [{ leave = 'exit', x = { to = 9, at = 'exit' } }]",
            500,
        ),
    ] {
        let ended = play(body, "0 hand a").of("ended");
        assert_eq!(ended, [format!("{length} a tally finished")], "{body}");
    }
    assert_eq!(
        play(TICKS, "0 hand a").of("sound"),
        ["0 a tick", "300 a tick", "600 a tick"]
    );
}

#[test]
fn a_step_with_no_settle_lasts_as_long_as_its_motion() {
    let sequence = "layer = [{ play = 'guest', repeat = 2, sequence = 0 }]";
    let story = play_with_guest(
        sequence,
        &format!("{LATE_SCORE}\nsound = [{{ play = 'tick' }}]"),
        "0 hand a",
    );
    assert_eq!(
        story.of("sound ended"),
        ["0 a tick", "3000 a tick", "6200 a tally finished"]
    );
}

#[test]
fn reduced_motion_shows_final_values_wherever_the_moment_settles() {
    for timing in [
        "",
        "beats.settle = '200ms'",
        "timing = { duration = '4s', hold = 0 }",
    ] {
        let story = play(
            &format!("{timing}\n{LATE_SCORE}"),
            &format!("{CALM} 0 hand a"),
        );
        assert_eq!(story.text(10), "900", "{timing}");
    }
    let late = "beats.settle = '200ms'
        layer = [{ circle = 9, x = { to = 300, at = '1s' } }, { text = 'Bonus', enter = '2s' }]";
    let calm = play(late, &format!("{CALM} 0 hand a"));
    assert_eq!(calm.digest(10), play(late, "0 hand a").digest(9000));
    assert_eq!(calm.of("ended"), ["200 a tally finished"]);
}

#[test]
fn reduced_motion_keeps_words_that_would_leave() {
    for timing in ["", "beats.settle = '200ms'"] {
        let toast = format!(
            "{timing}\nlayer = [{{ text = 'Won', y = {{ to = -90, for = '4s' }}, leave = '3s' }}]"
        );
        assert_eq!(play(&toast, &format!("{CALM} 0 hand a")).text(10), "Won");
    }
}

#[test]
fn a_fact_past_a_limit_shows_its_plain_result_and_its_buttons() {
    let body = "result.actions = ['keep']\nbeats = { reveal = '1s', settle = '2s' }
        layer = [{ repeat = 'cards', text = '{index + 1} of {copies}' }, { button = 'keep', label = 'Keep all' }]";
    assert_eq!(
        play(body, "0 hand a {'cards': 1}").text(0),
        "1 of 1, Keep all"
    );
    let story = play(body, "0 hand a {'cards': 1040}");
    assert_eq!(story.text(0), "1040 cards, Keep all");
    assert_eq!(story.engine(0).frame().buttons().len(), 1);
    assert_eq!(
        story.of("marker ended"),
        ["500 a reveal", "500 a settle", "500 a tally finished"]
    );
}

#[test]
fn a_sequence_past_a_limit_still_fires_the_markers_of_every_step() {
    let sequence = "layer = [{ play = 'guest', repeat = 'cards', sequence = 0, markers = true }]";
    let guest = "beats.settle = '1s'\nlayer = [{ circle = 1, repeat = 500 }]";
    let story = play_with_guest(sequence, guest, "0 hand a {'cards': 90}");
    assert_eq!(
        (story.text(0), story.of("marker").len()),
        ("90 cards".into(), 90)
    );
}

#[test]
fn reduced_motion_does_not_show_a_timer_as_run_out() {
    let timer = "timing = { duration = '200ms', hold = '1s' }
        layer = [{ circle = 9, x = { from = 90, to = 0, during = '200ms..1.2s' } }]";
    let calm = play(timer, &format!("{CALM} 0 hand a"));
    assert_eq!(calm.digest(10), play(timer, "0 hand a").digest(200));
}
