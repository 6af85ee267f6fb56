//! Channels that stack or queue, and the event of a play that has left.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use fanfare::{Engine, EventKind, Files, Form, Pack};
use fastrand::Rng;

use crate::story::{Story, play_on};

const MANIFEST: &str = "
    format = 1
    channels.toast = { mode = 'stack', max = 2, depth = 2, step = [0, 100] }
    channels.line = { mode = 'queue' }
";

fn files(manifest: &str) -> Files {
    let mut files = Files::from_iter([("pack.toml", manifest)]);
    for (name, rule, hold) in [
        ("toast", "channel = 'toast'", ", hold = '1s'"),
        ("line", "channel = 'line'", ""),
        ("main", "level = 'result'", ""),
    ] {
        let actions = if name == "line" { "" } else { "'ok'" };
        let moment = format!(
            "rule = {{ on = '{name}', key = '{{key}}', {rule} }}
             result = {{ headline = '{name}', actions = [{actions}] }}
             timing = {{ duration = '400ms'{hold} }}
             beats.reveal = '100ms'
             [[layer]]
             text = '{{key}} after {{previous.key ?? 0}}'"
        );
        let button = "\n[[layer]]\nbutton = 'ok'\nanchor = 'top'";
        let button = if name == "toast" { button } else { "" };
        files.insert(&format!("moments/{name}.toml"), moment + button);
        files.insert(&format!("facts/{name}.toml"), "fields.key = 'int'");
    }
    files
}

static PACK: LazyLock<Pack> = LazyLock::new(|| fanfare::compile(files(MANIFEST)).unwrap());

/// `0 toast 3` is the outcome `3`, whose key is 3 too.
fn play(shorthand: &str) -> Story {
    let keyed = |line: &str| match line.split_whitespace().nth(2).map(str::parse::<u32>) {
        Some(Ok(key)) if !line.contains('{') => format!("{line} {{'key': {key}}};"),
        _ => format!("{line};"),
    };
    play_on(
        Engine::new(&PACK),
        &String::from_iter(shorthand.split(';').map(keyed)),
    )
}

/// How far below the first place each toast is.
fn places(story: &Story, at: u64) -> Vec<f64> {
    let tops = |at| {
        Vec::from_iter(
            story
                .engine(at)
                .frame()
                .buttons()
                .iter()
                .map(|it| it.area[1]),
        )
    };
    Vec::from_iter(tops(at).iter().map(|top| top - tops(0)[0]))
}

#[test]
fn a_stack_closes_up_smoothly_and_the_next_takes_the_last_place() {
    let script = "0 toast 1; 500 toast 2; 600 toast 3";
    let story = play(script);
    assert_eq!(
        story.of("decision left"),
        [
            "0 1 toast live earned",
            "500 2 toast live earned",
            "600 3 toast queued full",
            "1600 1 toast",
            "1600 3 toast live earned",
            "2100 2 toast",
            "3200 3 toast",
        ]
    );
    assert_eq!(places(&story, 1000), [0.0, 100.0]);
    assert_eq!(places(&story, 1600), [100.0, 200.0]);
    assert_eq!(places(&story, 1720), [12.5, 112.5]);
    assert_eq!(places(&story, 1840), [0.0, 100.0]);
    let mut sliding = story.engine(2150);
    assert_eq!(sliding.next_wake(), Some(sliding.now()));
    assert_eq!(sliding.frame().buttons().len(), 1);

    let reduced = play(&format!("0 settings {{'reduced_motion': true}}; {script}"));
    assert_eq!(places(&reduced, 1400), [0.0, 100.0]);
    assert_eq!(reduced.text(1400), "2 after 0, Ok, 3 after 0, Ok");
}

#[test]
fn past_its_depth_a_result_is_counted_spoken_and_fires_its_markers() {
    let story = play("0 toast 1; 0 toast 2; 0 toast 3; 0 toast 4; 10 toast 5; 10 toast 6");
    assert_eq!(
        story.at(10, "decision marker announce")[..3],
        ["5 toast merged overflow", "5 reveal", "5 toast"]
    );
    assert!(story.text(20).contains("2 more"), "{}", story.text(20));
}

#[test]
fn a_key_updates_a_play_in_its_place_and_one_that_waits_in_its_turn() {
    let story = play(
        "0 toast 1; 0 toast 2; 0 toast 3; 0 toast 4; 10 toast x {'key': 1}; 20 toast y {'key': 3}",
    );
    assert_eq!(story.text(30), "1 after 1, Ok, 2 after 0, Ok");
    assert_eq!(places(&story, 30), [0.0, 100.0]);
    assert_eq!(
        story.at(20, "decision marker"),
        [
            "3 toast merged coalesced",
            "3 reveal",
            "y toast queued full"
        ]
    );
    assert_eq!(story.text(1700), "3 after 3, Ok, 4 after 0, Ok");
}

#[test]
fn a_queue_waits_through_an_interruption_and_a_cancel_tells_those_that_wait() {
    let story = play("0 line 1; 0 line 2; 50 interrupt; 60 line 3; 1000 resume; 6000 cancel");
    assert_eq!(
        story.of("decision"),
        [
            "0 1 line live earned",
            "0 2 line queued full",
            "60 3 line held interrupted",
            "1000 1 line still resumed",
            "1000 3 line queued full",
            "5200 2 line live earned",
            "6000 3 line dropped cancelled",
        ]
    );
    assert_eq!(
        (story.text(500), story.text(6000)),
        (String::new(), String::new())
    );
}

#[test]
fn skip_and_dismiss_can_name_one_channel() {
    let story = play(
        "0 main 1; 0 line 2; 0 line 3; 10 skip {'channel': 'line'}; 20 dismiss {'channel': 'line'}; \
         30 skip {'channel': ''}; 40 skip {'channel': 'lien'}",
    );
    assert_eq!(
        story.of("ended left rejected")[..4],
        [
            "10 2 line skipped",
            "30 1 main skipped",
            "40 - there is no channel `lien`: did you mean `line`?",
            "220 2 line",
        ]
    );
}

#[test]
fn a_faulty_channel_is_refused_with_its_remedy() {
    for (from, to, words) in [
        ("mode = 'queue'", "mode = 'queue', max = 3", "depth"),
        ("mode = 'queue'", "mode = 'qeue'", "did you mean `queue`"),
        ("max = 2", "max = 65", "64"),
        ("channels.toast", "channels.toasts", "write `toasts`"),
    ] {
        let fault = fanfare::compile(files(&MANIFEST.replace(from, to))).unwrap_err();
        assert!(fault.to_string().contains(words), "{fault}");
    }
}

fn random_script(seed: u64) -> String {
    let mut rng = Rng::with_seed(seed);
    let mut at = 0;
    let line = |id| {
        at += rng.u64(..300);
        let kind = rng.choice(["toast", "toast", "line", "main"]).unwrap();
        let input = match rng.u8(..20) {
            0 => format!("settings {{'reduced_motion': {}}}", rng.bool()),
            1 => format!("settings {{'speed': {}}}", rng.u8(1..4)),
            2 => "cancel".to_owned(),
            3 => "interrupt {'cause': 'menu'}".to_owned(),
            4..7 => "resume {'cause': 'menu'}".to_owned(),
            7 => rng.choice(["skip", "dismiss"]).unwrap().to_owned(),
            8 => format!("{kind} {} replay {{'key': 9}}", rng.u32(..=id)),
            _ => format!("{kind} {id} {{'key': {}}}", rng.u8(..8)),
        };
        format!("{at} {input};")
    };
    String::from_iter((0..50).map(line)) + "20000 resume {'cause': 'menu'}; 200000 cancel"
}

#[test]
fn nothing_waits_for_ever_and_all_that_is_shown_leaves_once() {
    for seed in 0..60 {
        let (mut shown, mut last_forms) = (BTreeMap::new(), BTreeMap::new());
        for event in play(&random_script(seed)).events {
            match event.kind {
                EventKind::Decision {
                    moment: Some(moment),
                    form,
                    ..
                } => {
                    if matches!(form, Form::Live | Form::Still) {
                        shown.insert(event.play, moment.clone());
                    }
                    if &*moment != "main" {
                        last_forms.insert(event.play, form);
                    }
                }
                EventKind::Left { .. } => {
                    assert!(shown.remove(&event.play).is_some(), "seed {seed}")
                }
                _ => {}
            }
            let count = |name: &str| shown.values().filter(|moment| ***moment == *name).count();
            assert!(count("toast") <= 2 && count("line") <= 1, "seed {seed}");
        }
        assert!(shown.is_empty(), "seed {seed}");
        let is_lost = |form: &Form| matches!(form, Form::Queued | Form::Held | Form::Badge);
        assert!(!last_forms.values().any(is_lost), "seed {seed}");
    }
}
