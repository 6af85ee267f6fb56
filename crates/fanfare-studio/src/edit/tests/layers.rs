use fanfare::{Engine, Fact, Time};
use fanfare_core::frame::display_list;
use serde_json::json;

use super::{Desk, WIN, assert_has};
use crate::edit::beat::candidates;
use crate::text::{Document, Raw};

const LAYERS: &str = "\
# The card.
[[layer]]
id = \"card\"
rect = 300

[[layer]]
parent = \"card\"
particles = 3

[[layer]]
particles = 12 # a burst

[[layer]]
star = 40
mask = \"card\"
";

/// Where each particle is, whatever the order in which they are drawn.
fn particles(desk: &Desk) -> Vec<[u32; 2]> {
    let mut engine = Engine::new(&desk.project.compiled().unwrap().pack);
    let fact = Fact::new("win", &json!({"player": "Maya"})).id("one");
    engine.send(Time::ZERO, fact).unwrap();
    engine.tick(Time::from_millis_f64(300.0).unwrap());
    let all = &display_list(engine.frame()).particles;
    let mut places = Vec::from_iter(all.iter().map(|one| one.center.map(f32::to_bits)));
    places.sort_unstable();
    places
}

#[test]
fn an_edit_to_one_layer_leaves_the_particles_of_the_others() {
    let desk = Desk::with(&LAYERS.replace("mask = \"card\"\n", ""), &[]);
    let (before, ids) = (particles(&desk), desk.layers(WIN));
    assert_eq!(before.len(), 15);
    let [card, _, burst, star] = ids[..] else {
        panic!()
    };
    let rect = desk.apply(json!({"op": "add_layers", "layers": [{"rect": 9}], "before": card}))[0];
    for op in [
        json!({"op": "move_layer", "layer": card}),
        json!({"op": "move_layer", "layer": star, "parent": burst}),
        json!({"op": "rename", "path": ["layer", {"id": card}], "to": "board"}),
        json!({"op": "remove", "path": ["layer", {"id": rect}]}),
    ] {
        desk.apply(op);
        assert_eq!(particles(&desk), before, "{}", desk.text(WIN));
    }
    assert_eq!(desk.layers(WIN), [burst, star, card, ids[1]]);
    assert_has(
        &desk.text(WIN),
        &[
            "[[layer]]\nid = \"particles\"\nparticles = 12 # a burst\nseed = 2\n\n",
            "[[layer]]\nparent = \"particles\"\nstar = 40\n\n# The card.\n[[layer]]\nid = \"board\"",
        ],
    );

    desk.apply(json!({"op": "copy_layer", "layer": card}));
    let mut with_copy = particles(&desk);
    with_copy.dedup();
    assert_eq!(with_copy.len(), 18, "a copy has chance of its own");
    assert!(before.iter().all(|place| with_copy.contains(place)));
    assert_has(
        &desk.text(WIN),
        &["id = \"board-2\"", "parent = \"board-2\""],
    );
}

#[test]
fn a_layer_takes_its_children_and_its_masks_with_it() {
    let desk = Desk::with(LAYERS, &[]);
    let ids = desk.layers(WIN);
    let circle = json!({"op": "move_layer", "layer": ids[0], "parent": ids[1]});
    assert_has(&desk.refusal(circle), &["inside itself"]);
    let remove = json!({"op": "remove", "path": ["layer", {"id": ids[0]}]});
    desk.apply(remove.clone());
    let left =
        "wins\"\n\n[[layer]]\nparticles = 12 # a burst\nseed = 2\n\n[[layer]]\nstar = 40\n\n[ex";
    assert_has(&desk.text(WIN), &[left]);
    assert_has(&desk.refusal(remove), &["it has been removed"]);
}

#[test]
fn a_part_takes_what_its_layers_read() {
    let body = "[let]\nwide = \"score * 10\"\n\n[beats]\nreveal = \"300ms\"\n\n\
        # The name.\n[[layer]]\ntext = \"{result.headline} {player}\"\nenter = \"beats.reveal\"\n\n\
        [[layer]]\nrect = \"wide\"\n\n[[layer]]\nstar = 9\n";
    let desk = Desk::with(body, &[]);
    let ids = desk.layers(WIN);
    let made = desk.apply(json!({"op": "make_part", "layers": &ids[..2], "name": "plate"}));
    assert_eq!(desk.layers(WIN), [made[0], ids[2]]);
    let part = "[params]\nheadline = \"text\"\nplayer = \"text\"\nreveal = \"time\"\nscore = \"int\"\n\n\
        [let]\nwide = \"score * 10\"\n\n\
        # The name.\n[[layer]]\ntext = \"{headline} {player}\"\nenter = \"reveal\"\n\n\
        [[layer]]\nrect = \"wide\"\n";
    assert_eq!(desk.text("parts/plate.toml"), part);
    assert_has(
        &desk.text(WIN),
        &["use = \"plate\"\nwith = { headline = \"{result.headline}\" }\n"],
    );
}

#[test]
fn a_library_is_imported_by_its_first_use() {
    let desk = Desk::with("", &[]);
    for _ in 0..2 {
        desk.apply(json!({"op": "add_layers", "layers": [{"use": "juice/confetti"}]}));
        assert_eq!(
            desk.text("pack.toml"),
            "format = 1\nimports = [\"juice\"]\n"
        );
    }
    assert_has(
        &desk.text(WIN),
        &["id = \"confetti\"\n", "id = \"confetti-2\"\n"],
    );
}

#[test]
fn a_moved_beat_keeps_its_form() {
    let cases: [(&str, f64, &[&str]); 5] = [
        ("1.4s", 120.0, &["1.52s", "1.4s + 120ms"]),
        ("star1", -40.0, &["star1 - 40ms"]),
        ("a + 100 ms", -300.0, &["a - 200ms"]),
        ("a - 650ms", 50.0, &["a - 600ms"]),
        (
            "b ? 3s : 2s",
            500.0,
            &["b ? 3s : 2.5s", "b ? 3.5s : 2s", "(b ? 3s : 2s) + 500ms"],
        ),
    ];
    for (written, shift, expected) in cases {
        let file = Document::parse(&format!("beats.hit.at = '{written}'")).unwrap();
        let (_, found) = candidates(file.value(), "hit", shift).unwrap();
        let expected = Vec::from_iter(expected.iter().map(|time| Raw::from(*time)));
        assert_eq!(found[..expected.len()], expected);
    }
}
