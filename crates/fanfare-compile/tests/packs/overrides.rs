use fanfare_core::pack::data;
use serde_json::json;

use crate::imports::{BLUE, GREEN, RED, colors, fault, game, images, sent};
use crate::support::*;

const USE: &str = "layer = [{ use = 'kit/dot' }]";

fn dot(changes: &str) -> String {
    format!("[override.parts.'kit/dot']\n{changes}")
}

#[test]
fn a_layer_is_changed_by_its_id_its_identity_or_its_position() {
    for (changes, wanted) in [
        ("layer.dot.fill = 'accent'", [GREEN, RED]),
        ("layer.'/circle#1'.fill = '#00f'", [RED, BLUE]),
        ("layer.2.fill = 'accent'", [RED, GREEN]),
        ("layer.dot.fill = '{color}'", [RED, RED]),
        ("params.color = 'accent'", [GREEN, RED]),
        (
            "layer.2.when = false\nadd.layer = [{ circle = 4, fill = 'accent' }]",
            [RED, GREEN],
        ),
    ] {
        let engine = sent(&game(&dot(changes), USE, &[]), "win", json!({}));
        assert_eq!(colors(&engine), wanted, "{changes}");
    }
}

#[test]
fn what_an_override_replaces_leaves_the_bundle() {
    let changes = "params.art = 'coin'\nsound.ping = { play = 'tick', at = 20 }";
    let pack = game(&dot(changes), USE, &[]);
    let engine = sent(&pack, "win", json!({}));
    assert_eq!(images(&engine), ["coin"]);
    assert_eq!(cues(&engine), ["tick@20"]);
    assert_eq!(Vec::from_iter(data(&pack).images.keys()), ["coin"]);
    assert_eq!(Vec::from_iter(data(&pack).sounds.keys()), ["tick"]);
}

#[test]
fn values_of_moments_facts_and_sounds_are_changed_one_by_one() {
    let manifest = "include = ['kit/hit']\n\
        [override.moments.'kit/hit']\nresult.detail = '{t.cheer}'\nbeats.reveal = '40ms'\nunset = ['sound']\n\
        [override.facts.'kit/hit']\nfields.tint = 'accent'";
    let strings = ("game/strings/en.toml", "cheer = 'Ours'");
    let mut engine = sent(&game(manifest, "", &[strings]), "hit", json!({}));
    assert_eq!(colors(&engine), [GREEN]);
    assert_eq!(cues(&engine), ["reveal@40"]);
    engine.tick(ms(50));
    assert_eq!(engine.announcement(), Some("Hooray. Ours"));

    let pack = game(
        "override.sounds.'kit/ping'.voice.pop.play = 'tick'",
        USE,
        &[],
    );
    assert_eq!(
        Vec::from_iter(data(&pack).sounds.keys()),
        ["kit/ping", "tick"]
    );
}

#[test]
fn an_inherited_part_is_changed_as_an_imported_one_is() {
    let manifest =
        "format = 1\n[override.parts.sparks]\nparams.amount = 7.5\nparams.color = '#00f'";
    let pack = fanfare_compile::compile(files(&[("pack.toml", manifest)])).unwrap();
    let parts = &data(&pack).catalogue.as_ref().unwrap().parts;
    let sparks = parts.iter().find(|part| part.name == "sparks").unwrap();
    let defaults: Vec<_> = sparks
        .params
        .iter()
        .map(|it| it.default.clone().unwrap())
        .collect();
    assert_eq!(
        (defaults[0].as_number(), defaults[2].as_text()),
        (Some(7.5), Some("#00f"))
    );
}

#[test]
fn a_fault_of_an_override_is_reported_where_it_is_written() {
    for (changes, wanted) in [
        (
            "layer.dto.fill = 'white'",
            "there is no layer `dto` | did you mean `dot`?",
        ),
        (
            "layer.dot.fil = 'white'",
            "a circle has no key `fil` | did you mean `fill`?",
        ),
        (
            "layer.dot.fill = 'acent'",
            "unknown colour `acent` | did you mean `accent`?",
        ),
        (
            "layer.dot.unset = ['fil']",
            "there is no key to unset called `fil` | did you mean `fill`?",
        ),
        (
            "params.szie = 3",
            "there is no `szie` to give a default | did you mean `size`?",
        ),
        (
            "layer = [{ circle = 3 }]",
            "this would drop every layer | change one with",
        ),
        ("layer.dot = false", "expected a table"),
        (
            "[override.parts.'kit/dto']",
            "there is no part `kit/dto` to override | did you mean `kit/dot`?",
        ),
    ] {
        let fault = fault(&dot(changes), USE, &[]);
        assert!(
            fault.starts_with(&format!("pack.toml:5 {wanted}")),
            "{fault}"
        );
    }
}
