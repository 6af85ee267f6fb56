//! What holds for every script. Each failure prints its seed.

use std::collections::{BTreeMap, BTreeSet};

use fanfare_core::engine::Engine;
use fanfare_core::event::{EventKind, Form};
use fanfare_core::input::Input;
use fanfare_core::pack::{self, Level};
use fanfare_core::time::Time;
use fastrand::Rng;

use crate::fixture::{MOMENTS, PACK};
use crate::story::{ms, play, play_on, script};

const LENGTH: u64 = 8000;

/// A busy script, in which every `SECRET` is still to be filled in.
fn random_script(seed: u64) -> String {
    let mut rng = Rng::with_seed(seed);
    let mut times: Vec<u64> = (0..60).map(|_| 50 * rng.u64(..LENGTH / 50)).collect();
    times.sort_unstable();
    let lines = times
        .iter()
        .map(|at| format!("{at} {};", random_input(&mut rng)));
    lines.collect()
}

fn random_input(rng: &mut Rng) -> String {
    let (round, replay) = (rng.u8(..4), if rng.u8(..6) == 0 { "replay" } else { "" });
    let id = format!(
        "o{} round={round} set={} {replay}",
        rng.u8(..12),
        rng.u8(..2)
    );
    let moment = |rng: &mut Rng| rng.choice(MOMENTS).unwrap().0;
    match rng.u8(..26) {
        0..10 => format!("show {id} {} {}", moment(rng), moment(rng)),
        10 => format!("combo {id} {{'count': {round}}}"),
        11 => format!("hit {id} {{'amount': {round}, 'target': 'orc'}}"),
        12 => format!("chest {id} {{'items': ['plain', 'debut']}}"),
        13 => format!("role {id} {{'player': 'Maya', 'role': SECRET}}"),
        14 => format!("settings {{'muted': {}}}", rng.bool()),
        15 => {
            let switches = [
                "reduced_motion",
                "always_skippable",
                "high_contrast",
                "haptics",
            ];
            format!(
                "settings {{'{}': {}}}",
                rng.choice(switches).unwrap(),
                rng.bool()
            )
        }
        16 if rng.bool() => format!("cancel {{'round': {{'round': {round}}}}}"),
        16 => format!("viewport {{'width': 2, 'height': {round}}}"),
        17 => format!("move {{'anchor': 'orc', 'x': {round}, 'y': 0}}"),
        18 => "activate {'action': 'next'}".to_owned(),
        19 => rng
            .choice(["cancel", "interrupt", "interrupt"])
            .unwrap()
            .to_owned(),
        _ => {
            let verbs = [
                "skip", "press", "release", "advance", "dismiss", "resume", "resume", "look",
            ];
            rng.choice(verbs).unwrap().to_owned()
        }
    }
}

fn scripts(count: u64) -> impl Iterator<Item = (u64, String)> {
    (0..count).map(|seed| (seed, random_script(seed).replace("SECRET", "'spy'")))
}

#[test]
fn a_stage_has_one_live_moment_and_each_ends_once_and_never_returns() {
    let moments = &pack::data(&PACK).moments;
    let mut reasons = BTreeSet::new();
    for (seed, script) in scripts(300) {
        let (mut live, mut played) = (BTreeMap::new(), BTreeSet::new());
        for event in play(&script).events {
            match event.kind {
                EventKind::Decision {
                    moment: Some(name),
                    form: Form::Live,
                    ..
                } => {
                    let moment = moments.iter().find(|moment| moment.name == *name).unwrap();
                    let stage = (moment.level >= Level::Result).then_some(&moment.channel);
                    assert!(
                        stage.is_none() || live.values().all(|other| *other != stage),
                        "seed {seed}"
                    );
                    let id = event.id.unwrap();
                    assert!(
                        played.insert((
                            id.round,
                            id.outcome,
                            stage,
                            moment.level == Level::Response
                        )),
                        "seed {seed}"
                    );
                    live.insert((event.play, name), stage);
                }
                EventKind::Decision { reason, .. } => _ = reasons.insert(format!("{reason:?}")),
                EventKind::Ended { moment, .. } => {
                    assert!(live.remove(&(event.play, moment)).is_some(), "seed {seed}");
                }
                _ => {}
            }
        }
        assert!(live.is_empty(), "seed {seed}");
    }
    assert_eq!(
        reasons.len(),
        10,
        "the scripts should reach every reason but `viewer` and `no-rule`: {reasons:?}"
    );
}

#[test]
fn nothing_sounds_while_muted_and_nothing_happens_in_a_pause() {
    for (seed, shorthand) in scripts(150) {
        let (mut engine, mut pauses) = (Engine::new(&PACK), 0_u32);
        let check = |engine: &mut Engine, is_paused: bool| {
            while let Some(event) = engine.poll() {
                let is_heard =
                    matches!(event.kind, EventKind::Sound { .. } | EventKind::Duck { .. });
                let is_felt = matches!(
                    event.kind,
                    EventKind::Haptic { .. } | EventKind::Announce { .. }
                );
                assert!(!(is_heard && engine.settings().muted), "seed {seed}");
                assert!(!(is_paused && (is_heard || is_felt)), "seed {seed}");
            }
            assert!(!is_paused || engine.frame().is_empty(), "seed {seed}");
        };
        for line in script(&shorthand).lines() {
            engine.tick(line.at);
            check(&mut engine, pauses > 0);
            engine.input(line.at, line.input.clone());
            pauses = match line.input {
                Input::Interrupt => pauses + 1,
                Input::Resume => pauses.saturating_sub(1),
                _ => pauses,
            };
            check(&mut engine, pauses > 0);
        }
    }
}

#[test]
fn events_and_frames_do_not_depend_on_the_cadence() {
    for (seed, script) in scripts(20) {
        let story = play(&script);
        let mut rng = Rng::with_seed(seed);
        // In microseconds; 0 is a step of any length.
        let step = [33_333, 16_667, 6944, 4167, 0][seed as usize % 5];
        let (mut stepped, mut events, mut now) = (story.playback.clone(), Vec::new(), 0);
        for meeting in (0..LENGTH + 20_000).step_by(1000) {
            while now < meeting * 1000 {
                now = (now + if step == 0 { rng.u64(..90_000) } else { step }).min(meeting * 1000);
                stepped.tick(Time::from_micros(now));
                events.extend(std::iter::from_fn(|| stepped.poll()));
                stepped.seek(Time::from_micros(now));
            }
            if (1..=LENGTH).contains(&meeting) {
                assert_eq!(
                    stepped.seek(ms(meeting)).digest(),
                    story.digest(meeting),
                    "seed {seed}"
                );
            }
        }
        assert_eq!(events, story.events, "seed {seed}");
    }
}

#[test]
fn a_frame_is_the_same_played_or_sought_in_any_order() {
    for (seed, script) in scripts(15) {
        let mut playback = play(&script).playback;
        let times = (0..=LENGTH).step_by(250);
        let mut played: Vec<_> = times
            .map(|at| (at, playback.seek(ms(at)).digest()))
            .collect();
        Rng::with_seed(seed).shuffle(&mut played);
        for (at, digest) in played {
            assert_eq!(
                playback.seek(ms(at)).digest(),
                digest,
                "seed {seed} at {at}"
            );
        }
    }
}

#[test]
fn nothing_changes_before_the_next_wake() {
    for (seed, shorthand) in scripts(60) {
        let mut engine = Engine::new(&PACK);
        for line in script(&shorthand).lines() {
            let wake = engine.next_wake().unwrap_or(Time::MAX).min(line.at);
            if wake > engine.now() {
                let digest = engine.frame().digest();
                engine.tick(Time::from_micros(wake.as_micros() - 1));
                assert_eq!(
                    (engine.poll(), engine.frame().digest()),
                    (None, digest),
                    "seed {seed}"
                );
            }
            engine.input(line.at, line.input.clone());
            while engine.poll().is_some() {}
        }
    }
}

#[test]
fn presentation_settings_change_no_decision() {
    for (seed, script) in scripts(60) {
        // An action is on offer sooner in reduced motion, and taking one changes what follows.
        let script = script.replace("'next'", "'none'");
        let calm =
            format!("0 settings {{'reduced_motion': true, 'muted': true, 'shake': 0}}; {script}");
        assert_eq!(
            play(&calm).of("decision ended"),
            play(&script).of("decision ended"),
            "seed {seed}"
        );
    }
}

#[test]
fn a_private_field_changes_nothing_for_anyone_else() {
    for seed in 0..30 {
        for engine in [Engine::new(&PACK), Engine::new(&PACK).with_viewer("Theo")] {
            let [spy, crew, invalid] = ["'spy'", "'crew'", "7"].map(|secret| {
                let mut story = play_on(
                    engine.clone(),
                    &random_script(seed).replace("SECRET", secret),
                );
                let times = (0..=LENGTH).step_by(50);
                let digests: Vec<_> = times
                    .map(|at| story.playback.seek(ms(at)).digest())
                    .collect();
                (story.events, digests)
            });
            assert!(spy == crew && spy == invalid, "seed {seed}");
        }
    }
}

#[test]
fn a_result_fires_its_reveal_once_however_it_is_shown() {
    for (seed, script) in scripts(200) {
        // Nothing cancelled fires, a replay has fired before, and other lanes fire their own.
        let left_out = [
            "cancel", "replay", "banner", "tap", "thud", "mist", "chest", "combo", "hit", "role",
        ];
        let lines = script
            .split(';')
            .filter(|line| !left_out.iter().any(|word| line.contains(word)));
        let script = lines.collect::<Vec<_>>().join(";") + &"; 9000 resume".repeat(20);
        let mut reveals = BTreeMap::new();
        for event in play(&script).events {
            match event.kind {
                EventKind::Decision {
                    moment: Some(_), ..
                } => _ = reveals.entry(event.play).or_insert(0),
                EventKind::Marker { name, .. } if &*name == "reveal" => {
                    *reveals.entry(event.play).or_insert(0) += 1
                }
                _ => {}
            }
        }
        assert!(reveals.values().all(|count| *count == 1), "seed {seed}");
    }
}
