//! Pauses and cancellations.

use fanfare_core::input::Input;

use crate::story::play;

const ALL: &str = "decision marker sound haptic duck silence ended announce";

#[test]
fn an_interrupted_moment_comes_back_still_with_its_markers() {
    let story = play("0 show a heavy; 100 interrupt; 4000 resume; 4100 resume");
    assert_eq!(
        story.of(ALL)[2..],
        [
            "100 a silence",
            "100 a heavy cancelled",
            "100 - silence",
            "4000 a heavy still resumed",
            "4000 a reveal",
            "4000 a settle",
            "4000 a heavy a",
        ]
    );
    assert!(story.engine(100).frame().is_empty() && story.actions(3000).is_empty());
    assert_eq!(
        [4000, 9000].map(|at| story.digest(at)),
        [play("0 show a heavy").digest(1000); 2]
    );
}

#[test]
fn the_newest_held_result_is_shown_and_earlier_ones_are_badges() {
    let story = play(
        "0 show a heavy; 100 interrupt; 200 show b plain; 300 show c light tap mist; 900 resume",
    );
    assert_eq!(
        story.at(300, ALL),
        [
            "c tap dropped interrupted",
            "c light held interrupted",
            "c mist dropped interrupted"
        ]
    );
    assert_eq!(
        story.at(900, "decision"),
        [
            "a heavy badge resumed",
            "b plain badge resumed",
            "c light still resumed"
        ]
    );
    assert_eq!(story.text(900), "light c, heavy a, plain b");
}

#[test]
fn each_channel_resumes_its_own_result() {
    let story = play(
        "0 show a banner tap; 10 interrupt; 20 show b plain; 30 combo c {'count': 1}; 40 combo d {'count': 2}; 900 resume",
    );
    assert_eq!(story.text(900), "plain b, banner a, Streak 1>2");
    assert_eq!(story.text(3100), "plain b, banner a");
}

#[test]
fn a_pause_does_not_cost_a_modal_moment_its_stage() {
    let paused = "0 show a ending; 100 interrupt";
    assert_eq!(
        play(&format!("{paused}; 200 show b heavy; 900 resume")).text(900),
        "ending a, heavy b"
    );
    assert_eq!(
        play(&format!("{paused}; 200 show b finale; 900 resume")).text(900),
        "finale b, ending a"
    );
}

#[test]
fn a_reconnect_in_a_pause_loses_no_marker_and_adds_no_badge() {
    let story = play("0 show a heavy; 600 interrupt; 700 show a heavy replay; 900 resume");
    assert_eq!(story.of("marker"), ["500 a reveal", "900 a settle"]);
    assert_eq!(story.text(900), "heavy a");
}

#[test]
fn inputs_in_a_pause_do_not_reach_what_it_hides() {
    let inputs = "1100 dismiss; 1100 activate {'action': 'next'}; 1100 skip; 1900 press";
    let story = play(&format!(
        "0 show a plain; 1000 interrupt; {inputs}; 2000 resume; 2000 show b banner"
    ));
    assert_eq!(
        story.of("action ended"),
        ["400 a plain finished", "3000 b banner finished"]
    );
    assert_eq!(story.text(3000), "plain a, banner b");
}

#[test]
fn badges_do_not_age_in_a_pause() {
    let story = play("0 show a heavy; 0 show b plain; 3000 interrupt; 60000 resume");
    assert_eq!(
        [60_999, 61_000].map(|at| story.text(at)),
        ["heavy a, plain b", "heavy a"]
    );
}

#[test]
fn cancel_leaves_nothing_shown_held_or_due() {
    let story = play("0 show a epic clap tap; 10 cancel");
    assert_eq!(
        story.at(10, "ended"),
        ["a epic cancelled", "a tap cancelled"]
    );
    assert_eq!(story.of(ALL).last().unwrap(), "10 - silence");
    assert!(story.engine(10).frame().is_empty());
    let held =
        play("0 interrupt; 1 show a plain; 2 show b plain; 3 cancel; 4 show c plain; 5 resume");
    assert_eq!(
        (held.at(4, ALL), held.text(5)),
        (vec!["c plain held interrupted".into()], "plain c".into())
    );
}

#[test]
fn cancel_clears_the_spacing_and_keeps_the_memory() {
    let story = play("0 show a epic set=1; 10 cancel; 20 show a epic; 20 show b epic cheer set=1");
    assert_eq!(
        story.at(20, "decision"),
        [
            "a dropped duplicate",
            "b epic badge set-limit",
            "b cheer live earned"
        ]
    );
}

#[test]
fn a_cancelled_round_goes_alone_and_stays_cancelled() {
    let story = play(
        "0 show a epic clap round=1; 0 show b banner round=2; 10 cancel {'round': {'round': 1}};
         2000 show c plain round=1; 2000 show a plain replay round=1; 2000 show d cheer round=2",
    );
    assert_eq!(story.at(10, ALL), ["a silence", "a epic cancelled"]);
    assert_eq!(story.text(1000), "banner b");
    assert_eq!(
        story.at(2000, "decision"),
        [
            "c dropped cancelled",
            "a dropped cancelled",
            "d cheer badge cooldown"
        ]
    );
}

#[test]
fn an_empty_round_does_not_drop_every_later_fact() {
    assert_eq!(
        play("0 cancel {'round': {}}; 1 show a plain").of("decision"),
        ["1 a plain live earned"]
    );
}

#[test]
fn each_interruption_needs_its_own_resume() {
    let story =
        play("0 resume; 0 show a heavy; 100 interrupt; 200 interrupt; 300 resume; 400 resume");
    assert_eq!([300, 400].map(|at| story.text(at)), ["", "heavy a"]);
}

#[test]
fn a_named_interruption_counts_once_and_ends_only_by_its_name() {
    let [focus, menu] = ["{'cause': 'focus'}", "{'cause': 'menu'}"];
    let story = play(&format!(
        "0 show a heavy; 100 interrupt {focus}; 100 interrupt {focus}; 100 interrupt {menu};
         200 resume; 200 resume {menu}; 200 resume {menu}; 300 resume {focus}"
    ));
    assert_eq!([200, 300].map(|at| story.text(at)), ["", "heavy a"]);
    let open: Vec<_> = story.engine(200).interruptions().collect();
    assert_eq!(open, [Input::interrupt_for("focus")]);
}

#[test]
fn a_second_ending_in_a_pause_replaces_the_first() {
    let story = play("0 show a ending; 2000 interrupt; 3000 show b ending; 4000 resume");
    assert_eq!(story.text(4000), "ending b");
}

#[test]
fn held_results_that_become_badges_fire_the_markers_that_they_owe() {
    let story =
        play("0 show a heavy; 600 interrupt; 700 show b plain; 800 show c plain; 900 resume");
    assert_eq!(
        story.at(900, "marker"),
        ["a settle", "b reveal", "b settle", "c reveal", "c settle"]
    );
    let flood: String = (0..300)
        .map(|index| format!("1 show o{index} plain;"))
        .collect();
    assert_eq!(
        play(&format!("0 interrupt; {flood} 2 resume"))
            .of("marker")
            .len(),
        600
    );
}
