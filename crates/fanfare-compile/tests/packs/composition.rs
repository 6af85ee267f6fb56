use fanfare_compile::compile;
use fanfare_core::input::Input;
use serde_json::json;

use crate::support::*;

const STAMP: &str = r#"
params = { name = "text", mark = { type = "text", default = "!" } }
beats.hit = "100ms"
layer = [{ text = "{name}{mark}", show = "hit.." }]
sound = [{ play = "pop", at = "hit" }]
"#;

const SMALL: &str = r#"
rule = { on = "win", when = "size == 'small' && size(friends) == 0" }
result.headline = "Small"
timing.exit = "100ms"
beats = { reveal = "200ms", settle = "500ms" }
layer = [{ particles = 40 }, { text = "{name}", show = "reveal.." }]
sound = [{ play = "tick" }, { play = "chime", at = "reveal" }]
"#;

#[test]
fn a_part_runs_from_its_own_start_and_takes_namesakes() {
    let moment = format!(
        r#"{HEAD} layer = [{{ use = "stamp", at = "300ms" }}, {{ use = "stamp", with = {{ mark = "?" }} }}]"#
    );
    let pack = compile(files(&[
        ("moments/win.toml", &moment),
        ("parts/stamp.toml", STAMP),
    ]))
    .unwrap();
    let engine = started(&pack, json!({}));
    assert_eq!(text_at(&engine, 399), ["Ada?"]);
    assert_eq!(text_at(&engine, 400), ["Ada!", "Ada?"]);
    assert_eq!(cues(&engine), ["pop@100", "pop@400"]);
}

#[test]
fn beats_and_lets_come_in_any_order_and_share_names_with_fields() {
    let pack = pack_of(
        r#"
        let = { late = "beats.score + 50ms" }
        beats = { star-1 = "score + 100ms", score = "100ms + data.score" }
        layer = [{ text = "{score}", show = "late.." }]
        "#,
    );
    let engine = started(&pack, json!({"score": 7}));
    assert_eq!(cues(&engine), ["score@107", "star-1@207"]);
    assert_eq!(
        (text_at(&engine, 156).len(), text_at(&engine, 157)),
        (0, vec!["7".to_owned()])
    );
}

#[test]
fn an_absent_beat_takes_all_that_hangs_on_it() {
    let pack = pack_of(
        r#"
        beats.bonus = { at = "300ms", when = "lucky" }
        layer = [{ text = "Bonus", enter = "bonus" }, { text = "Plain", show = "..bonus" }]
        sound = [{ play = "coin", at = "bonus + 10ms" }]
        "#,
    );
    let [plain, lucky] = [false, true].map(|lucky| started(&pack, json!({"lucky": lucky})));
    assert_eq!(
        (text_at(&plain, 900), cues(&plain).len()),
        (vec!["Plain".to_owned()], 0)
    );
    assert_eq!(text_at(&lucky, 900), ["Bonus"]);
    assert_eq!(cues(&lucky), ["bonus@300", "coin@310"]);
}

#[test]
fn a_played_moment_is_itself_frame_for_frame_until_it_is_cut() {
    let large = r#"
        rule = { on = "win", when = "size == 'large'" }
        result.headline = "Large"
        layer = [{ play = "small", with = { size = "small" }, show = "..150ms" }]
    "#;
    let pack = compile(files(&[
        ("moments/small.toml", SMALL),
        ("moments/large.toml", large),
    ]))
    .unwrap();
    let [alone, played] = ["small", "large"].map(|size| started(&pack, json!({"size": size})));
    assert!(!frame_at(&alone, 149).is_empty());
    assert_eq!(
        frame_at(&played, 149).digest(),
        frame_at(&alone, 149).digest()
    );
    assert!(frame_at(&played, 150).is_empty());
    assert_eq!(cues(&played), ["tick@0"]);
}

#[test]
fn skipping_a_sequence_sounds_only_its_heaviest_payoff() {
    let step = |size: &str, weight: u8, sound: &str| {
        format!(
            "rule = {{ on = 'win', when = \"size == '{size}' && !lucky\", weight = {weight} }}
            result.headline = 'Step'
            sound = [{{ play = '{sound}', at = 100, payoff = true }}]"
        )
    };
    let parade = r#"
        rule = { on = "win", when = "lucky" }
        result.headline = "Parade"
        beats.settle = { after = "each" }
        layer = [{ id = "each", repeat = ["small", "large", "small"], play = "{it == 'small' ? 'small' : 'large'}", sequence = 0 }]
    "#;
    let pack = compile(files(&[
        ("moments/small.toml", &step("small", 1, "tick")),
        ("moments/large.toml", &step("large", 2, "clang")),
        ("moments/parade.toml", parade),
    ]));
    let mut engine = started(&pack.unwrap(), json!({"lucky": true}));
    engine.input(ms(10), Input::Skip);
    assert_eq!(cues(&engine), ["settle@10", "clang@10"]);
}

#[test]
fn a_badge_waits_for_its_outcomes_reveal_and_never_echoes_it() {
    let ceremony = |weight: u8, headline: &str| {
        format!(
            "rule = {{ on = 'win', level = 'highlight', weight = {weight} }}\nresult.headline = '{headline}'\nbeats = {{ reveal = 700, settle = 900 }}"
        )
    };
    let pack = compile(files(&[
        ("moments/winner.toml", &ceremony(2, "Won")),
        ("moments/echo.toml", &ceremony(1, "Won")),
        ("moments/aside.toml", &ceremony(0, "Also")),
    ]));
    let engine = started(&pack.unwrap(), json!({}));
    assert_eq!(
        (text_at(&engine, 699).len(), engine.announcement()),
        (0, None)
    );
    assert_eq!(text_at(&engine, 700), ["Also"]);
}

#[test]
fn a_sequence_plays_each_in_turn_and_advance_cuts_a_step_short() {
    let parade = r#"
        rule = { on = "win", when = "size(friends) > 0" }
        result.headline = "Parade"
        beats = { shown = { after = "each" }, settle = "shown + 200ms" }

        [[layer]]
        id = "each"
        repeat = "friends"
        play = "small"
        with = { name = "{it}", friends = [] }
        at = "300ms"
        sequence = "100ms"
    "#;
    let pack = compile(files(&[
        ("moments/small.toml", SMALL),
        ("moments/parade.toml", parade),
    ]))
    .unwrap();
    let mut engine = started(&pack, json!({"friends": ["Bo", "Cy"]}));
    assert_eq!(
        cues(&engine),
        [
            "tick@300",
            "chime@500",
            "tick@900",
            "chime@1100",
            "shown@1500",
            "settle@1700"
        ]
    );
    assert_eq!(
        [800, 1200, 1700].map(|time| text_at(&engine, time).join("")),
        ["Bo", "Cy", ""]
    );
    engine.input(ms(10), Input::Advance);
    engine.input(ms(20), Input::Advance);
    assert_eq!(text_at(&engine, 230), ["Cy"]);
}
