//! Random transactions, whose undoing restores every byte.

use std::collections::BTreeMap;

use fanfare::Files;
use fastrand::Rng;
use serde_json::{Value as Json, json};

use super::Desk;
use crate::edit::{has_layers, split};
use crate::saving::Direction;

const TRANSACTIONS: usize = 40;

/// The starter pack, with a file of each kind saved as another editor would.
fn pack() -> Files {
    let starter = Files::builtin("starter").unwrap();
    let saved = starter.iter().map(|(path, bytes)| {
        let text = String::from_utf8_lossy(bytes).replace("\r\n", "\n");
        let bytes = match split(path).0 {
            "moments" => format!("\u{feff}{}", text.trim_end().replace('\n', "\r\n")).into_bytes(),
            "facts" => Vec::from_iter(
                format!("\u{feff}{text}")
                    .encode_utf16()
                    .flat_map(u16::to_le_bytes),
            ),
            _ => text.into_bytes(),
        };
        (path, bytes)
    });
    saved.collect()
}

fn op(desk: &Desk, random: &mut Rng) -> Json {
    let paths = Vec::from_iter(desk.bytes().into_keys());
    let any = random.choice(&paths).unwrap();
    let bodies = Vec::from_iter(paths.iter().filter(|path| has_layers(path)));
    let Some(file) = random.choice(bodies) else {
        return json!({"op": "create_file", "file": "parts/new.toml", "value": {}});
    };
    let layers = desk.layers(file);
    let [layer, other] = [(); 2].map(|()| random.choice(&layers).copied());
    let (number, name) = (random.i32(-400..400), format!("n{}", random.u16(..)));
    let beside = |file: &str| format!("{}/{name}.toml", split(file).0);
    let key = |key: &str| json!(["layer", {"id": layer}, key]);
    let mut op = match random.u8(..14) {
        0 => json!({"op": "set", "path": key("y"), "value": number}),
        1 => json!({"op": "set", "path": key("portrait"), "value": {"x": number}}),
        2 => json!({"op": "insert", "path": key("scale"), "value": {"to": 2, "for": "90ms"}}),
        3 => json!({"op": "remove", "path": key("enter")}),
        4 => json!({"op": "remove", "path": ["layer", {"id": layer}]}),
        5 => json!({"op": "add_layers", "layers": [{"particles": 5}], "parent": layer}),
        6 => json!({"op": "move_layer", "layer": layer, "before": other}),
        7 => json!({"op": "move_layer", "layer": layer, "parent": other}),
        8 => json!({"op": "copy_layer", "layer": layer}),
        9 => json!({"op": "make_part", "layers": [layer], "name": name}),
        10 => json!({"op": "rename", "path": ["beats", "reveal"], "to": name}),
        11 => json!({"op": "copy_file", "to": beside(file)}),
        12 => json!({"op": "rename_file", "file": any, "to": beside(any)}),
        _ => json!({"op": "delete_file", "file": any}),
    };
    if op["file"].is_null() {
        op["file"] = json!(file);
    }
    op
}

#[test]
fn undoing_random_transactions_restores_every_byte_and_id() {
    for seed in 0..3 {
        let (desk, random) = (Desk::of(&pack()), &mut Rng::with_seed(seed));
        let state = || {
            let bytes = desk.bytes();
            let bodies = bytes.keys().filter(|path| has_layers(path));
            let ids = BTreeMap::from_iter(bodies.map(|path| (path.clone(), desk.layers(path))));
            (bytes, ids)
        };
        let mut states = vec![state()];
        for _ in 0..TRANSACTIONS {
            let ops = Json::from_iter((0..random.u8(1..3)).map(|_| op(&desk, random)));
            let outcome = desk.try_ops(ops.clone());
            let is_new = Some(&state()) != states.last();
            match outcome {
                Ok(_) => states.extend(is_new.then(state)),
                Err(fault) => {
                    assert!(!is_new, "seed {seed}: {ops} was refused, and still wrote");
                    assert!(
                        !fault.to_string().contains("edit the file"),
                        "{fault:#}: {ops}"
                    );
                }
            }
        }
        assert!(
            states.len() > TRANSACTIONS / 3,
            "seed {seed}: too few were accepted"
        );
        for expected in states.iter().rev().skip(1) {
            desk.project.step_history(Direction::Undo).unwrap();
            assert!(state() == *expected, "seed {seed}: an undo differs");
        }
        assert!(desk.project.step_history(Direction::Undo).is_err());
        for expected in &states[1..] {
            desk.project.step_history(Direction::Redo).unwrap();
            assert!(state() == *expected, "seed {seed}: a redo differs");
        }
    }
}
