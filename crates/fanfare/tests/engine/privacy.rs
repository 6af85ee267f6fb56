//! A secret reaches its owner's screen, and nothing else.

use fanfare_compile::Files;
use fanfare_core::engine::{Engine, showing};
use fanfare_core::fact::Fact;
use fastrand::Rng;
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

#[test]
fn an_error_never_quotes_a_secret_or_hints_at_it() {
    let [one, other] = ["'spyy'", "'creww'"].map(|role| told(role, Some("Maya")).of("rejected"));
    assert_eq!(one, other);
    assert!(
        one[0].contains("the private field `role` is not valid"),
        "{one:?}"
    );
}

/// Layers by which a secret might reach the room, if staging let it.
const TEMPTATIONS: &[&str] = &[
    "{ id = 'a', text = '{secret}', private = true }, { parent = 'a', use = 'sting' }",
    "{ id = 'b', text = '{secret}', private = true }, { parent = 'b', button = 'next' }",
    "{ id = 'c', text = '{secret}', private = true }, { parent = 'c', play = 'guest', markers = true, repeat = 2, sequence = 0 }",
    "{ text = '{secret}', private = true, letters = { at = '600ms', each = '40ms' } }",
    "{ text = \"{secret == 'spy' ? counter : ''}\", private = true, counter = { to = 9, at = '1s' } }",
    "{ text = '{secret}', private = true, x = { to = 9, for = '2s' }, font = 'display' }",
    "{ text = '{range(1900000 * size(secret ?? \"\")).size()}', private = true }, { use = 'sting' }",
    "{ use = 'whisper', with = { words = '{secret}' } }",
    "{ text = '{weight}', private = true }",
];

#[test]
fn two_secrets_give_their_owner_the_same_events() {
    for seed in 0..24 {
        let mut rng = Rng::with_seed(seed);
        let mut layers = TEMPTATIONS.to_vec();
        rng.shuffle(&mut layers);
        let timing = rng.choice(["", "beats.settle = '700ms'"]).unwrap();
        let moment = format!(
            "rule = {{ on = 'deal', key = 'hand' }}\n{timing}
             result = {{ headline = 'Dealt', private = '{{secret}}', actions = ['next'] }}
             layer = [{}]",
            layers[..3].join(", ")
        );
        let files = Files::from_iter([
            ("pack.toml", "format = 1"),
            ("facts/deal.toml", "private_to = 'player'
              fields = { player = 'text', secret = { type = 'text?', private = true } }
              derived.weight = 'range(size(secret ?? \"\") * 9000).size()'"),
            ("facts/other.toml", "fields = {}"),
            ("moments/deal.toml", &moment),
            ("moments/guest.toml", "rule.on = 'other'\nresult.headline = 'A'\nbeats.reveal = '90ms'"),
            ("parts/sting.toml", "sound = [{ play = 'pop', at = '800ms' }]\nhaptic = [{ play = 'tap' }]
              duck = [{}]\nslow = [{}]\ncurves.kick = { wobble = 9 }"),
            ("parts/whisper.toml", "params.words = { type = 'text', private = true }
              layer = [{ id = 'a', text = '{words}', private = true }, { parent = 'a', use = 'sting' }]"),
        ]);
        let pack = fanfare_compile::compile(files).unwrap();
        let verb = rng
            .choice([
                "skip",
                "advance",
                "interrupt",
                "activate {'action': 'next'}",
            ])
            .unwrap();
        let (at, is_calm) = (rng.u16(..900), rng.bool());
        let long = format!("'{}'", "z".repeat(300));
        let heard = ["null", "''", "' '", "'spy'", &long].map(|secret| {
            let fact = format!("{{'player': 'Maya', 'secret': {secret}}}");
            let script = format!(
                "0 settings {{'reduced_motion': {is_calm}}}; 0 deal a {fact}; {at} {verb}; 950 resume; 1000 deal b {fact}"
            );
            let mut story = play_on(Engine::new(&pack).with_viewer("Maya"), &script);
            // A screen reader is meant to speak the secret.
            story.events.retain(|event| json!(event)["event"] != "announce");
            let mut engine = story.engine(1100);
            let curves: Vec<f64> = engine.frame().curves().iter().map(|curve| curve.value).collect();
            let warnings: Vec<_> = showing(&engine).iter().map(|play| play.scene.warnings().to_vec()).collect();
            (story.actions(1100), story.events, curves, warnings)
        });
        assert!(heard.iter().all(|one| *one == heard[0]), "seed {seed}");
        assert!(
            !heard[0]
                .1
                .iter()
                .any(|event| json!(event)["event"] == "rejected")
        );
    }
}
