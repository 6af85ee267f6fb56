use std::fs;

use fanfare::Files;
use fanfare_core::pack;
use serde_json::json;

use super::{Desk, WIN, assert_has};
use crate::edit::{Editor, Op};
use crate::saving::Direction;

const PICTURE: &[u8] =
    br#"<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><circle r="4"/></svg>"#;

#[test]
fn a_transaction_over_several_files_lands_whole_or_not_at_all() {
    let desk = Desk::with(
        "[[layer]]\nuse = \"dot\"\n",
        &[("parts/dot.toml", "[[layer]]\ncircle = 9\n")],
    );
    let delete = json!({"op": "delete_file", "file": "parts/dot.toml"});
    assert_has(
        &desk.refusal(delete),
        &["this would break moments/win.toml", "no part `dot`"],
    );

    let elsewhere = desk.text(WIN) + "# Mine.\n";
    fs::write(desk.folder.path().join(WIN), &elsewhere).unwrap();
    let rename = json!({"op": "rename_file", "file": "parts/dot.toml", "to": "parts/spot.toml"});
    assert_has(&desk.refusal(rename.clone()), &[WIN, "changed elsewhere"]);
    let (ids, before) = (desk.layers(WIN), desk.bytes());
    desk.project.reload();
    desk.apply(rename);
    assert_eq!(desk.text(WIN), elsewhere.replace("dot", "spot"));
    assert_eq!(desk.layers(WIN), ids);
    desk.project.step_history(Direction::Undo).unwrap();
    assert!(desk.bytes() == before);
}

#[test]
fn a_new_file_needs_a_plain_name_that_is_free() {
    let desk = Desk::with("", &[]);
    for (file, reason) in [
        ("parts/../../out.toml", "cannot be a name"),
        ("parts/.hidden.toml", "cannot be a name"),
        ("parts/nul.toml", "Windows"),
        ("/tmp/out.toml", "no place"),
        ("facts/WIN.toml", "already facts/win.toml"),
        ("parts/confetti.toml", "already"),
    ] {
        assert_has(
            &desk.refusal(json!({"op": "create_file", "file": file, "value": {}})),
            &[reason],
        );
    }
}

#[test]
fn an_upload_is_kept_only_if_the_pack_can_use_it() {
    let desk = Desk::with("", &[]);
    let before = desk.bytes();
    for (name, reason) in [
        ("notes.txt", "add a picture"),
        ("gem.png", "gem.png was not added"),
        ("type.ttf", "type.ttf was not added"),
        ("hit.wav", "hit.wav was not added"),
        ("../.svg", "cannot be a name"),
    ] {
        let fault = desk
            .project
            .upload(name, b"not what it says")
            .err()
            .unwrap();
        assert_has(&format!("{fault:#}"), &[reason]);
        assert!(desk.bytes() == before);
    }
    for _ in 0..2 {
        desk.project.upload("../My Gem (1).SVG", PICTURE).unwrap();
    }
    let images = desk
        .bytes()
        .into_keys()
        .filter(|path| path.starts_with("images/"));
    assert_eq!(
        Vec::from_iter(images),
        ["images/my-gem-1-2.svg", "images/my-gem-1.svg"]
    );
}

#[test]
fn an_inherited_moment_is_deleted_by_leaving_it_out() {
    let parent = Desk::with("", &[]);
    let manifest = format!(
        "format = 1\nextends = '{}'\n",
        parent.folder.path().display()
    );
    let desk = Desk::of(&Files::from_iter([("pack.toml", &manifest)]));
    let rename = json!({"op": "rename_file", "to": "moments/cheer.toml"});
    assert_has(&desk.refusal(rename), &["belongs to the pack"]);
    desk.apply(json!({"op": "delete_file"}));
    assert_eq!(desk.text("pack.toml"), manifest + "remove = [\"win\"]\n");
}

#[test]
fn a_draft_swaps_one_composition_and_looks_as_a_whole_compile_does() {
    let part = ("parts/dot.toml", "[[layer]]\ncircle = 9\n");
    let desk = Desk::with(
        "[[layer]]\nuse = \"dot\"\n\n[[layer]]\nuse = \"confetti\"\n",
        &[part],
    );
    let saved = desk.project.compiled().unwrap();
    let frame = |pack: &fanfare::Pack| {
        let mut engine = fanfare::Engine::new(pack);
        let fact = fanfare::Fact::new("win", &json!({"player": "Maya"})).id("one");
        engine.send(fanfare::Time::ZERO, fact).unwrap();
        engine.tick(fanfare::Time::from_millis_f64(200.0).unwrap());
        let list = fanfare_core::frame::display_list(engine.frame());
        let places = list.layers.iter().flatten();
        let drawn = Vec::from_iter(places.map(|it| &pack::data(pack).places[*it].layer));
        format!("{:?} {:?} {drawn:?}", list.ops, list.particles)
    };
    for (op, swapped) in [
        (
            json!({"op": "set", "file": WIN, "path": ["layer", 0, "x"], "value": 50}),
            1,
        ),
        (
            json!({"op": "set", "file": part.0, "path": ["layer", 0, "circle"], "value": 50}),
            1,
        ),
        // The pack has left this part out.
        (
            json!({"op": "set", "file": WIN, "path": ["layer", 1, "use"], "value": "sparks"}),
            0,
        ),
    ] {
        let mut editor = Editor::new(&saved);
        editor
            .apply_all(&[serde_json::from_value::<Op>(op).unwrap()])
            .unwrap();
        let changes = editor.changes();
        let drafted = crate::draft::compile(&saved, &changes).unwrap();
        let (draft, answer) = (&drafted.compiled, drafted.answer(&saved, &changes).unwrap());
        let head = serde_json::Deserializer::from_slice(&answer[4..]);
        let head: serde_json::Value = head.into_iter().next().unwrap().unwrap();
        assert_eq!(head["swapped"].as_array().map_or(0, Vec::len), swapped);
        let whole = fanfare::compile(crate::edit::changed(saved.files.clone().unwrap(), &changes));
        assert_eq!(frame(&draft.pack), frame(&whole.unwrap()));
        assert_ne!(frame(&draft.pack), frame(&saved.pack));
    }
}
