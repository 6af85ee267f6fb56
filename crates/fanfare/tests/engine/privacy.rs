//! A secret reaches its owner's screen, and nothing else.

use fanfare_core::engine::Engine;
use fanfare_core::fact::Fact;
use serde_json::json;

use crate::fixture::PACK;
use crate::story::{Story, play_on};

fn told(role: &str, viewer: Option<&str>) -> Story {
    let engine = Engine::new(&PACK);
    let engine = viewer.into_iter().fold(engine, Engine::with_viewer);
    let fact = format!("0 role a {{'player': 'Maya', 'role': {role}}}");
    play_on(
        engine,
        &format!("{fact}; 50 look; 900 look; 900 show b plain"),
    )
}

#[test]
fn the_owner_reads_the_secret_and_hears_the_same_for_each() {
    let [spy, crew] = ["'spy'", "'crew'"].map(|role| told(role, Some("Maya")));
    assert_eq!(spy.text(500), "Maya knows, spy");
    assert_eq!(spy.at(0, "announce"), ["a Maya knows. You are spy"]);
    let felt = "decision marker sound haptic ended";
    assert_eq!(spy.of(felt), crew.of(felt));
}

#[test]
fn for_anyone_else_a_secret_changes_nothing_even_when_it_is_not_valid() {
    for viewer in [None, Some("Theo")] {
        for role in ["'crew'", "null", "'jester'", "[7]"] {
            assert_eq!(told(role, viewer).events, told("'spy'", viewer).events);
        }
    }
    assert_eq!(told("'spy'", None).text(500), "Maya knows");
    assert_eq!(
        told("'spy'", Some("Theo")).at(0, "decision"),
        ["a dropped viewer"]
    );
}

#[test]
fn a_server_strips_a_fact_for_each_viewer() {
    let data = json!({ "player": "Maya", "role": "spy", "note": "is the spy" });
    let fact = Fact::new("role", &data).id("a");
    let sent = |viewer| json!(fact.for_viewer(&PACK, viewer).unwrap());
    assert_eq!(
        sent(Some("Maya"))["data"],
        json!({ "player": "Maya", "role": "spy" })
    );
    assert_eq!(
        sent(None),
        json!({ "kind": "role", "id": { "outcome": "a" }, "data": { "player": "Maya" } })
    );
    assert_eq!(sent(Some("Theo")), json!(null));
    let public = Fact::new("order", &json!({ "buyer": "Bo" }));
    assert_eq!(
        public.for_viewer(&PACK, Some("Theo")),
        Ok(Some(public.clone()))
    );
}

#[test]
fn a_misspelt_secret_is_an_error_and_not_a_leak() {
    let fact = Fact::new("role", &json!({ "player": "Maya", "rloe": "spy" }));
    let fault = fact.for_viewer(&PACK, None).unwrap_err();
    assert!(fault.to_string().contains("`role` is missing"), "{fault}");
}
