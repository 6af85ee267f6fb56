//! Memory outlives the game, and stays small.

use fanfare_core::engine::{self, Engine};
use fanfare_core::fact::{Fact, Id};
use fanfare_core::hash::Hash;
use fanfare_core::input::Input;
use fanfare_core::memory::{Memory, MemoryError};
use serde_json::json;

use crate::fixture::PACK;
use crate::story::{drain, ms, play, play_on, words};

fn saved() -> Vec<u8> {
    let story = play("0 show a debut; 2000 show b epic set=1 session=s");
    story.playback.trace().memory.to_bytes()
}

#[test]
fn ids_sets_and_first_sights_are_restored() {
    let engine = Engine::new(&PACK).with_memory(Memory::from_bytes(&saved()).unwrap());
    let story = play_on(
        engine,
        "0 show a debut; 1 show c epic set=1 session=s; 2 show d debut; 3 skip",
    );
    assert_eq!(
        story.of("decision ended"),
        [
            "0 a dropped duplicate",
            "1 c epic badge set-limit",
            "2 d debut live earned",
            "3 d debut skipped"
        ]
    );
}

/// Players' save files hold these bytes: this value may never change.
#[test]
fn format_1_is_fixed() {
    assert_eq!(
        (saved().len(), Hash::default().bytes(&saved()).0),
        (80, 14_432_395_848_169_305_662)
    );
}

#[test]
fn any_damage_is_an_error_that_names_its_cause() {
    let whole = saved();
    for place in 0..whole.len() {
        assert_eq!(
            Memory::from_bytes(&whole[..place]),
            Err(MemoryError::Damaged)
        );
        let mut altered = whole.clone();
        altered[place] ^= 1;
        assert!(Memory::from_bytes(&altered).is_err());
    }
    assert_eq!(
        Memory::from_bytes(b"\0 something else"),
        Err(MemoryError::Foreign)
    );
    let mut newer = whole[..whole.len() - 8].to_vec();
    newer[8] = 2;
    newer.extend(Hash::default().bytes(&newer).0.to_le_bytes());
    assert!(matches!(
        Memory::from_bytes(&newer),
        Err(MemoryError::TooNew { format: 2, .. })
    ));
}

#[test]
fn the_latest_ten_thousand_outcomes_are_remembered() {
    let mut engine = Engine::new(&PACK);
    for id in (0..=10_000).chain([1, 0]) {
        engine.send(ms(0), Fact::new("show", &()).id(id)).unwrap();
    }
    let events = drain(&mut engine);
    assert_eq!(
        words(&events[10_001..], "decision"),
        ["0 1 dropped duplicate", "0 0 dropped no-rule"]
    );
}

#[test]
fn a_hundred_thousand_facts_leave_the_engine_bounded() {
    let mut engine = Engine::new(&PACK);
    let mut send = |numbers: std::ops::Range<u64>| {
        for number in numbers {
            let now = ms(number / 4);
            let fact = match number % 3 {
                0 => Fact::new("hit", &json!({ "amount": number })),
                1 => Fact::new("combo", &json!({ "count": number })),
                _ => Fact::new("order", &json!({ "buyer": "Bo" })),
            };
            engine.send(now, fact.id(number).set(number)).unwrap();
            engine.input(now, Input::move_anchor(&number.to_string(), [0.0; 2]));
            engine.input(now, Input::cancel_round(Id::new().round(number)));
            match number % 10_000 {
                1000 => engine.input(now, Input::Interrupt),
                4000 => engine.input(now, Input::Resume),
                _ => {}
            }
            drain(&mut engine);
        }
    };
    send(0..50_000);
    let growth = allocation_counter::measure(|| send(50_000..100_000)).bytes_current;
    assert!(growth < 50_000, "it grew by {growth} bytes");
    assert_eq!(engine::showing(&engine).len(), 256 + 2);
    assert!(engine.frame().text().count() <= 256 + 1 + 4);
    assert!(engine.memory().to_bytes().len() < 81_000);
}
