//! Odd clocks, stalls, idleness and handlers that answer back.

use std::time::Duration;

use fanfare_core::engine::Engine;
use fanfare_core::fact::Fact;
use fanfare_core::input::Input;
use fanfare_core::time::Time;
use serde_json::json;

use crate::fixture::PACK;
use crate::story::{drain, ms, play, words};

fn show(moment: &str) -> Fact {
    Fact::new("show", &json!({ "moments": [moment], "name": "a" }))
}

fn playing(moment: &str, at: Time) -> Engine {
    let mut engine = Engine::new(&PACK);
    engine.send(at, show(moment).id("a")).unwrap();
    engine
}

#[test]
fn odd_times_clamp_and_nan_is_refused() {
    assert_eq!(Time::from_secs_f64(f64::NAN), None);
    assert_eq!(Time::from_secs_f64(-1.0), Some(Time::ZERO));
    assert_eq!(Time::from_secs_f64(f64::INFINITY), Some(Time::MAX));
    assert_eq!(Time::from_secs_f64(0.7), Some(ms(700)));
    assert_eq!(
        [
            ms(u64::MAX),
            Duration::MAX.into(),
            Time::MAX + Duration::MAX
        ],
        [Time::MAX; 3]
    );
    let mut at_the_end = playing("heavy", Time::MAX);
    assert_eq!(words(&drain(&mut at_the_end), "ended").len(), 1);
}

#[test]
fn time_never_runs_backwards() {
    let mut engine = playing("heavy", ms(5000));
    engine.tick(ms(5100));
    engine.input(ms(0), Input::Skip);
    assert_eq!(
        words(&drain(&mut engine), "ended"),
        ["5100 a heavy skipped"]
    );
}

#[test]
fn a_clock_finer_than_milliseconds_keeps_every_beat_in_step() {
    let mut engine = playing("plain", Time::from_micros(1500));
    engine.tick(ms(900));
    assert_eq!(
        drain(&mut engine).last().unwrap().at,
        Time::from_micros(401_500)
    );
}

#[test]
fn after_a_stall_each_marker_comes_once_and_no_sound_is_fresh() {
    let mut engine = playing("heavy", ms(0));
    engine.tick(ms(60_000));
    let events = drain(&mut engine);
    let fresh = |now| {
        let fresh: Vec<_> = events
            .iter()
            .filter(|event| !event.is_stale(ms(now)))
            .cloned()
            .collect();
        words(&fresh, "marker sound haptic duck")
    };
    assert_eq!(fresh(5000), ["500 a reveal", "1000 a settle"]);
    assert_eq!(fresh(520).len(), 5);
    assert_eq!(engine.frame().digest(), play("0 show a heavy").digest(1000));
}

#[test]
fn a_handler_that_answers_any_event_still_gets_one_ending_for_each_play() {
    for answer in [
        Input::Skip,
        Input::Cancel,
        Input::Interrupt,
        show("heavy").into(),
    ] {
        for answered in 0..9 {
            let (mut engine, mut events) = (playing("heavy", ms(0)), Vec::new());
            for now in (0..3000).step_by(100).map(ms) {
                engine.tick(now);
                while let Some(event) = engine.poll() {
                    if events.len() == answered {
                        engine.input(event.at, answer.clone());
                    }
                    events.push(event);
                }
            }
            assert_eq!(
                words(&events, "ended").len(),
                words(&events, "decision").len()
            );
        }
    }
}

#[test]
fn a_still_stage_asks_for_no_call() {
    let wake = |script: &str, at| play(script).engine(at).next_wake();
    assert_eq!(wake("", 0), None);
    assert_eq!(wake("0 show a heavy", 300), Some(ms(300)));
    assert_eq!(wake("0 show a heavy", 1000), None);
    assert_eq!(wake("0 show a heavy; 0 show b plain", 1000), Some(ms(4000)));
    assert_eq!(wake("0 show a heavy; 2000 dismiss", 2100), Some(ms(2100)));
    assert_eq!(wake("0 show a heavy; 100 interrupt", 100), None);
    assert_eq!(
        wake("0 settings {'reduced_motion': true}; 0 show a heavy", 0),
        Some(ms(1000))
    );
}

#[test]
fn a_playing_step_allocates_nothing() {
    let mut engine = play("0 show a heavy banner; 0 show b plain; 0 hit c {'amount': 1}").engine(0);
    let run = |engine: &mut Engine, start: u64| {
        for now in (start..start + 1200).step_by(8) {
            engine.tick(ms(now));
            while engine.poll().is_some() {}
            engine.frame();
            engine.next_wake();
        }
    };
    // The first play grows the frame's buffers and stages the badge.
    run(&mut engine, 0);
    engine.send(ms(1200), show("heavy")).unwrap();
    engine
        .send(ms(1200), Fact::new("hit", &json!({ "amount": 2 })))
        .unwrap();
    assert_eq!(
        allocation_counter::measure(|| run(&mut engine, 1200)).count_total,
        0
    );
}

#[test]
fn no_shipped_moment_allocates_after_its_first_frame() {
    for pack in fanfare_packs::names().iter().map(fanfare::load) {
        let pack = pack.unwrap();
        for example in &fanfare_core::pack::data(&pack).examples {
            let script = fanfare::Script::parse(&example.script).unwrap();
            let mut playback = fanfare::Playback::new(Engine::new(&pack), &script);
            let trace = playback.trace();
            // A badge is staged when it appears, which can be long after its fact.
            let is_badge = |event: &fanfare::Event| json!(event)["as"] == "badge";
            if trace.events.iter().any(is_badge) {
                continue;
            }
            let last_input = script.lines().last().unwrap().at;
            playback.seek(last_input);
            let allocations = allocation_counter::measure(|| {
                for now in (last_input.as_millis()..trace.settled.as_millis() + 500).step_by(33) {
                    playback.seek(ms(now));
                }
            });
            assert_eq!(allocations.count_total, 0, "{}", example.name);
        }
    }
}

#[test]
fn an_engine_can_be_cloned_to_another_thread() {
    let mut engine = playing("heavy", ms(0));
    let mut copy = engine.clone();
    let digest = std::thread::spawn(move || copy.frame().digest())
        .join()
        .unwrap();
    assert_eq!(digest, engine.frame().digest());
}

#[test]
fn a_moment_goes_on_when_the_clock_starts_again() {
    let mut engine = playing("heavy", ms(60_000));
    engine.tick(ms(60_200));
    drain(&mut engine);
    engine.tick(ms(0));
    engine.tick(ms(100));
    assert_eq!((engine.now(), engine.next_wake()), (ms(100), Some(ms(100))));
    assert_eq!(engine.frame().digest(), play("0 show a heavy").digest(300));
    engine.tick(ms(800));
    assert_eq!(
        words(&drain(&mut engine), "marker"),
        ["300 a reveal", "800 a settle"]
    );
}

#[test]
fn a_small_step_back_is_no_restart() {
    let mut engine = playing("heavy", ms(5000));
    for now in [5400, 5300, 5400, 6000] {
        engine.tick(ms(now));
    }
    assert_eq!(
        words(&drain(&mut engine), "ended"),
        ["6000 a heavy finished"]
    );
}
