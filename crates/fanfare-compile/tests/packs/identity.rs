use fanfare_compile::edit::layers;
use fanfare_core::frame::display_list;
use fanfare_core::pack::data;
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
    layers(body)
        .into_iter()
        .map(|layer| layer.identity)
        .collect()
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
