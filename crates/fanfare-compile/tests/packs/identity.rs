use fanfare_compile::edit::{Colors, describe, insert_layer, move_layer, remove_layer};
use fanfare_core::frame::display_list;
use fanfare_core::pack::data;
use fanfare_core::style::Palette;
use serde_json::json;

use crate::support::{fault_of, frame_at, pack_of, positions, started};

const LAYERS: &str = r#"
# The card.
[[layer]]
id = "card"
rect = 300

[[layer]]
parent = "card"
circle = 20

[[sound]]
play = "chime"

[[layer]]
particles = 12 # a burst
[layer.enter]
scale = 0.5

[[layer]]
star = 40
shake = { for = "1s" }
"#;

/// Where the particles are, and the star, which is the last shape.
fn chance(body: &str) -> (Vec<[f32; 2]>, (f64, f64)) {
    let frame = frame_at(&started(&pack_of(body), json!({})), 400);
    let particles = display_list(&frame).particles.iter().map(|one| one.center);
    let mut shapes = positions(&frame).into_iter();
    let shaken = shapes.find(|at| *at != (960.0, 540.0));
    (particles.collect(), shaken.unwrap())
}

fn identities(body: &str) -> Vec<String> {
    let (palette, home) = (&Palette::new(), "");
    let layers = describe(body, Colors { palette, home }).unwrap().layers;
    layers.into_iter().map(|layer| layer.identity).collect()
}

#[test]
fn an_edit_to_one_layer_leaves_the_particles_and_shake_of_the_others() {
    let before = chance(LAYERS);
    assert_eq!(before.0.len(), 12);
    let by_hand = format!("[[layer]]\nrect = 9\n{LAYERS}");
    assert_ne!(chance(&by_hand), before, "positions seed these layers");

    let inserted = insert_layer(LAYERS, "rect = 9", Some("card")).unwrap();
    let moved = move_layer(&inserted, "card", None).unwrap();
    let raised = move_layer(&moved, "/particles#1", Some("/rect#1")).unwrap();
    let removed = remove_layer(&raised, "card").unwrap();
    for text in [&inserted, &moved, &raised, &removed] {
        assert_eq!(chance(text), before, "{text}");
        assert!(text.contains("particles = 12 # a burst\nseed = 2\n[layer.enter]"));
    }
    assert_eq!(
        identities(&raised),
        [
            "/particles#1",
            "/rect#1",
            "/star#1",
            "card",
            "card/circle#1"
        ]
    );
    assert_eq!(identities(&removed), ["/particles#1", "/rect#1", "/star#1"]);
    assert_eq!(raised.matches("seed").count(), 2, "only where chance shows");
}

#[test]
fn a_new_layer_never_takes_the_seed_of_another() {
    let text = insert_layer(
        LAYERS,
        "particles = 12\nenter.scale = 0.5",
        Some("/particles#1"),
    );
    let (particles, _) = chance(&text.unwrap());
    assert_eq!(particles[12..], chance(LAYERS).0);
    assert_ne!(particles[..12], particles[12..]);
}

#[test]
fn a_layer_can_be_named_or_renamed_and_keep_its_look() {
    let burst =
        |keys: &str| chance(&LAYERS.replace("particles =", &format!("{keys}\nparticles =")));
    assert_eq!(burst("id = 'sparks'\nseed = 2"), burst(""));
    assert_eq!(
        burst("id = 'embers'\nseed = 'sparks'"),
        burst("id = 'sparks'")
    );
    assert_ne!(burst("id = 'embers'"), burst("id = 'sparks'"));
    assert!(fault_of("[[layer]]\nseed = 0.5").contains("a whole number or a text"));
}

#[test]
fn each_op_leads_back_to_the_identity_of_its_layer() {
    let pack = pack_of(LAYERS);
    let frame = frame_at(&started(&pack, json!({})), 400);
    let places = display_list(&frame).layers.iter().flatten();
    let drawn: Vec<_> = places
        .filter_map(|place| data(&pack).places[*place].layer.clone())
        .collect();
    assert_eq!(drawn, ["card", "card/circle#1", "/particles#1", "/star#1"]);
    assert_eq!(drawn, identities(LAYERS));
}

#[test]
fn the_line_that_names_the_schema_outlives_the_first_layer() {
    let text = "#:schema part.json\n[[layer]]\nrect = 1\n[[layer]]\nstar = 1\n";
    let left = remove_layer(text, "/rect#1").unwrap();
    assert_eq!(left, "#:schema part.json\n[[layer]]\nstar = 1\n");
}
