//! What each fact becomes, and why.

use fanfare_core::engine::{self, Engine};
use fanfare_core::fact::Fact;
use serde_json::json;

use crate::fixture::{PACK, pack_with};
use crate::story::{play, play_on};

/// The decisions of the script's last time.
fn last(shorthand: &str) -> Vec<String> {
    let story = play(shorthand);
    let at = shorthand
        .rsplit(';')
        .next()
        .unwrap()
        .split_whitespace()
        .next();
    story.at(at.unwrap().parse().unwrap(), "decision")
}

#[test]
fn an_outcome_is_presented_once() {
    assert_eq!(
        last("0 show a plain; 40 show a plain"),
        ["a dropped duplicate"]
    );
    assert_eq!(
        last("0 show a plain; 900000 show a heavy"),
        ["a dropped duplicate"]
    );
    for other in ["round=2", "game=2", "session=2"] {
        assert_eq!(
            last(&format!("0 show a plain; 900 show a plain {other}")),
            ["a plain live earned"]
        );
    }
}

#[test]
fn a_fact_without_an_outcome_is_always_new() {
    let fact = "fact {'kind': 'show', 'id': {'round': 1}, 'data': {'moments': ['plain']}}";
    assert_eq!(
        last(&format!("0 {fact}; 900 {fact}")),
        ["- plain live earned"]
    );
}

#[test]
fn a_fact_that_matches_nothing_is_dropped_and_explained() {
    assert_eq!(last("0 show a"), ["a dropped no-rule"]);
    let failure = |data| {
        let rules = engine::explain(&Engine::new(&PACK), &Fact::new("show", &data)).unwrap();
        assert_eq!(rules[0].moment, "finale");
        rules
            .into_iter()
            .find(|rule| rule.moment == "plain")
            .unwrap()
            .failed
    };
    assert_eq!(failure(json!({})).unwrap(), "'plain' in moments");
    assert_eq!(
        failure(json!({ "moments": ["plain"], "barred": true })).unwrap(),
        "!barred"
    );
    assert_eq!(failure(json!({ "moments": ["plain"] })), None);
}

#[test]
fn the_grandest_wins_and_the_other_ceremonies_coalesce() {
    assert_eq!(
        last("0 show a light plain clap cheer epic tap"),
        [
            "a tap live earned",
            "a cheer badge coalesced",
            "a clap badge coalesced",
            "a epic live earned"
        ]
    );
    assert_eq!(last("0 show a light heavy plain"), ["a heavy live earned"]);
}

#[test]
fn ceremonies_are_spaced_from_the_start_of_the_last_live_one() {
    let spaced = ["b cheer badge cooldown", "b plain live earned"];
    assert_eq!(last("0 show a epic; 59999 show b cheer plain"), spaced);
    assert_eq!(
        last("0 show a cheer; 50000 show b cheer; 60000 show c cheer"),
        ["c cheer live earned"]
    );
    assert_eq!(
        engine::cooldown(&play("0 show a cheer").engine(45_000)),
        15_000.0
    );
}

#[test]
fn a_set_has_one_signature_in_its_session() {
    let after_first = |second: &str| last(&format!("0 show a epic set=1; 90000 show b {second}"));
    assert_eq!(
        after_first("epic cheer set=1"),
        ["b epic badge set-limit", "b cheer live earned"]
    );
    for other in ["set=2", "set=1 session=2", ""] {
        assert_eq!(
            after_first(&format!("epic {other}")),
            ["b epic live earned"]
        );
    }
    let unspent = "0 show a cheer; 5000 show b epic set=1; 60000 show c epic set=1";
    assert_eq!(last(unspent), ["c epic live earned"]);
}

#[test]
fn the_policy_is_the_packs() {
    let pack = pack_with("policy = { spacing = '3s', signatures_per_set = 2 }");
    let script = "0 show a epic set=1; 3000 show b epic set=1; 6000 show c epic set=1";
    assert_eq!(
        play_on(Engine::new(&pack), script).of("decision"),
        [
            "0 a epic live earned",
            "3000 b epic live earned",
            "6000 c epic badge set-limit"
        ]
    );
}

#[test]
fn a_moment_keeps_its_own_gap() {
    let too_soon = ["b sparing badge too-soon", "b plain live earned"];
    assert_eq!(
        last("0 show a sparing; 4999 show b sparing plain"),
        too_soon
    );
    assert_eq!(
        last("0 show a sparing; 5000 show b sparing"),
        ["b sparing live earned"]
    );
    let softer = ["b thud dropped too-soon", "b tap live earned"];
    assert_eq!(last("0 show a thud tap; 500 show b thud tap"), softer);
}

#[test]
fn rank_is_level_then_weight_then_newness() {
    let pack = pack_with("policy.spacing = '0s'");
    for (live, challenger, wins) in [
        ("plain", "plain", true),
        ("plain", "light", false),
        ("plain", "heavy", true),
        ("epic", "light", true),
        ("light", "epic", false),
        ("cheer", "epic", true),
        ("epic", "cheer", false),
        ("cheer", "clap", false),
        ("plain", "cheer plain", true),
        ("heavy", "cheer plain", false),
        ("cheer plain", "light", true),
        ("debut", "debut", false),
        ("debut", "heavy", true),
        ("debut", "cheer heavy", true),
        ("ending", "heavy", false),
        ("ending", "finale", true),
        ("finale", "heavy", false),
        ("finale", "finale", true),
    ] {
        let story = play_on(
            Engine::new(&pack),
            &format!("0 show a {live}; 50 show b {challenger}"),
        );
        let decision = story.at(50, "decision").pop().unwrap();
        let expected = if wins {
            "live earned"
        } else {
            "badge outranked"
        };
        assert!(
            decision.ends_with(expected),
            "{challenger} against {live}: {decision}"
        );
        assert_eq!(story.at(50, "ended").len(), usize::from(wins));
    }
}

#[test]
fn a_result_that_is_stopped_is_told_once() {
    assert_eq!(
        last("0 show a heavy; 50 show b plain light"),
        ["b plain badge outranked"]
    );
}

#[test]
fn a_first_sight_is_protected_only_until_one_has_finished() {
    assert_eq!(
        last("0 show a debut; 2000 show b debut; 2100 show c debut"),
        ["c debut live earned"]
    );
}

#[test]
fn a_settled_modal_holds_its_round_until_dismissed() {
    let settled = "0 show a ending round=1";
    assert_eq!(
        last(&format!("{settled}; 5000 show b heavy round=1")),
        ["b heavy badge outranked"]
    );
    assert_eq!(
        last(&format!("{settled}; 500 show b heavy round=2")),
        ["b heavy badge outranked"]
    );
    assert_eq!(
        last(&format!("{settled}; 5000 show b light round=2")),
        ["b light live earned"]
    );
    assert_eq!(
        last(&format!(
            "{settled}; 5000 dismiss; 5001 show b light round=1"
        )),
        ["b light live earned"]
    );
}

#[test]
fn only_the_viewer_stops_a_finale() {
    assert_eq!(
        last("0 show a epic set=1; 500 show b finale set=1"),
        ["b finale live earned"]
    );
    let phone = play_on(
        Engine::new(&PACK).with_viewer("Maya"),
        "0 show a finale plain",
    );
    assert_eq!(
        phone.at(0, "decision"),
        ["a finale badge viewer", "a plain live earned"]
    );
}

#[test]
fn a_superseded_moment_fires_its_markers_and_leaves_a_badge() {
    let story = play("0 show a epic; 300 show b plain");
    assert_eq!(
        story.at(300, "marker silence sound ended decision"),
        [
            "a reveal",
            "a settle",
            "a silence",
            "a epic superseded",
            "b plain live earned",
            "b whoosh"
        ]
    );
    assert_eq!(story.text(4299), "plain b, epic a");
    assert_eq!(story.text(4300), "plain b");
}

#[test]
fn a_settled_result_that_is_replaced_just_goes() {
    let story = play("0 show a heavy; 2000 show b light");
    assert_eq!(story.at(2000, "silence ended"), [""; 0]);
    assert_eq!(story.text(2400), "light b");
}

#[test]
fn badges_keep_their_place_and_merge_into_a_count() {
    let start = "0 show a ending; 1000 show b plain; 2000 show c plain";
    let story = play(&format!(
        "{start}; 3000 show d plain; 3100 show e plain; 3200 show f plain"
    ));
    let text = story.text(3200);
    assert!(
        text.starts_with("ending a, plain d, plain e, plain f, ") && text.contains('2'),
        "{text}"
    );
    assert_eq!(story.text(6000), "ending a, plain d, plain e, plain f");
    assert_eq!(story.at(1000, "sound haptic announce"), ["b plain b"]);
    let alone = play("0 show a ending; 2000 show c plain");
    assert_eq!(play(start).text(5500), alone.text(5500));
    assert_ne!(play(start).digest(5500), alone.digest(5500));
}

#[test]
fn channels_and_responses_play_beside_the_stage() {
    let story = play("0 show a tap; 10 show b banner; 20 show c ending; 30 show d tap");
    assert!(
        story
            .of("ended")
            .iter()
            .all(|ended| ended.ends_with("finished"))
    );
    assert_eq!(story.text(90), "tap a, tap d");
    assert_eq!(story.text(2000), "ending c, banner b");
    assert_eq!(
        last("0 show a banner plain"),
        ["a plain live earned", "a banner live earned"]
    );
}

#[test]
fn past_the_cap_the_oldest_response_ends() {
    let hits: Vec<_> = (0..257)
        .map(|n| format!("{n} hit h{n} {{'amount': {n}}}"))
        .collect();
    let story = play(&hits.join(";"));
    assert_eq!(
        story.of("ended")[..2],
        ["256 h0 hit superseded", "701 h1 hit finished"]
    );
    assert_eq!(story.engine(256).frame().text().count(), 256);
    assert_eq!(
        (story.text(956), story.of("announce").len()),
        (String::new(), 0)
    );
}

#[test]
fn a_decoration_gives_way_to_everything() {
    for live in ["plain", "tap", "banner", "mist"] {
        assert_eq!(
            last(&format!("0 show a {live}; 50 show b mist")),
            ["b mist dropped outranked"]
        );
    }
    assert_eq!(
        play("0 show a plain; 400 show b mist").text(2000),
        "mist b, plain a"
    );
    let story = play("0 show a mist; 50 show b light");
    assert_eq!(story.at(50, "ended"), ["a mist superseded"]);
    assert_eq!(story.text(1000), "light b");
}

#[test]
fn a_key_updates_in_place_and_reads_the_previous_fact() {
    let story = play("0 combo a {'count': 1}; 100 combo b {'count': 2}; 1000 combo c {'count': 3}");
    assert_eq!(
        [50, 150, 3299, 3500].map(|at| story.text(at)),
        ["Streak 0>1", "Streak 1>2", "Streak 2>3", ""]
    );
    let other_key = play("0 combo a {'count': 1}; 100 combo b {'count': 2, 'player': 'Bo'}");
    assert_eq!(other_key.text(150), "Streak 0>2, Streak 0>1");
}

#[test]
fn a_replay_is_still_and_silent_and_starts_no_spacing() {
    let story = play("0 show a cheer plain tap replay; 5000 show b cheer");
    assert_eq!(
        story.at(0, "decision marker sound haptic duck ended"),
        ["a cheer still replay"]
    );
    assert_eq!(
        (story.text(0), story.actions(0)),
        ("cheer a".into(), vec!["next".into()])
    );
    assert_eq!(story.digest(0), story.digest(4000));
    assert_eq!(story.at(5000, "decision"), ["b cheer live earned"]);
}

#[test]
fn a_replay_never_covers_what_is_live_newer_or_protected() {
    for (before, expected) in [
        ("0 show a plain", "a plain still replay"),
        ("900 show a plain", "a dropped duplicate"),
        ("0 show b plain", "a plain still replay"),
        ("0 show b plain; 1 show a light", "a plain still replay"),
        ("0 show a plain; 500 show b plain", "a plain badge replay"),
        ("900 show b plain", "a plain badge replay"),
        ("0 show b ending", "a plain badge replay"),
    ] {
        assert_eq!(
            last(&format!("{before}; 1000 show a plain replay")),
            [expected],
            "{before}"
        );
    }
    assert_eq!(
        last("0 show a ending; 5000 show a ending replay"),
        ["a ending still replay"]
    );
}

#[test]
fn an_outcome_that_is_only_a_badge_fires_one_set_of_markers_at_once() {
    let story = play("0 show a heavy; 100 show b cheer plain; 200 show c plain replay");
    assert_eq!(
        story.at(100, "marker sound haptic"),
        ["b reveal", "b settle"]
    );
    assert_eq!(story.of("marker").len(), 4);
    assert_eq!(
        play("0 show a epic cheer").of("marker"),
        ["1000 a reveal", "2000 a settle"]
    );
}

#[test]
fn a_second_ending_replaces_one_that_has_settled() {
    assert_eq!(
        play("0 show a ending; 9000 show b ending").text(20_000),
        "ending b"
    );
    let old = play("0 show a ending; 2000 show b ending; 4000 show a ending replay");
    assert_eq!(old.text(20_000), "ending b");
}
