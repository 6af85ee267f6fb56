use fanfare::Files;
use serde_json::json;

use super::{Desk, WIN, assert_has};
use crate::edit::split;

const BODY: &str = "\
[beats]
score = \"300ms\" # as the field is called
score-shown = \"score + 1s\"

[[layer]]
text = \"score: {score} {t.points}\"
fill = \"linear(gold, #601d, golden)/50%\"
x = { to = \"score-1\", during = \"score..score-shown\" }

[[layer]]
use = \"stamp\"

[[layer]]
repeat = 2
let = { score = \"index\" }
circle = \"score\"
";

fn desk() -> Desk {
    let line = "{\"at\": 0, \"do\": \"fact\", \"kind\": \"win\", \"data\": {\"player\": \"A\", \"score\": 1}}\r\n";
    let manifest = "format = 1\n[palette]\ngold = \"#fc0\"\ngolden = \"gold/90%\"\n\
        [ladders.all]\nmoments = [\"win\"]\n";
    let others = [
        ("pack.toml", manifest),
        (
            "parts/stamp.toml",
            "[params]\nscore = \"int\"\n\n[[layer]]\nstar = \"score\"\n",
        ),
        (
            "strings/en.toml",
            "points = { by = \"score\", other = \"{score} points\" }\n",
        ),
        ("examples/win.jsonl", line),
        (
            "examples/two.toml",
            "[[input]]\ndo = \"fact\"\nkind = \"win\"\ndata = { player = \"A\", score = 2 }\n",
        ),
    ];
    Desk::with(BODY, &others)
}

fn rename(desk: &Desk, file: &str, path: &[&str], to: &str) {
    desk.apply(json!({"op": "rename", "file": file, "path": path, "to": to}));
}

#[test]
fn a_beat_is_renamed_only_where_it_is_meant() {
    let desk = desk();
    let before = desk.text(WIN);
    rename(&desk, WIN, &["beats", "score"], "hit");
    let expected = (before.replace("score = \"300ms", "hit = \"300ms"))
        .replace("\"score + 1s", "\"hit + 1s")
        .replace("score..", "hit..");
    assert_eq!(desk.text(WIN), expected);
    for (to, reason) in [("player", "something else"), ("a b", "cannot be a name")] {
        let refusal = desk.refusal(json!({"op": "rename", "path": ["beats", "hit"], "to": to}));
        assert_has(&refusal, &[reason]);
    }
}

#[test]
fn a_field_is_renamed_in_moments_strings_examples_and_what_parts_are_given() {
    let desk = desk();
    rename(&desk, "facts/win.toml", &["fields", "score"], "total");
    let moment = [
        "score: {total} {t.points}",
        "to = \"total-1\", during = \"score..score-shown\"",
        "use = \"stamp\"\nwith = { score = \"total\" }",
        "circle = \"score\"",
    ];
    assert_has(&desk.text(WIN), &moment);
    assert_has(
        &desk.text("strings/en.toml"),
        &["by = \"total\", other = \"{total} points\""],
    );
    assert_has(&desk.text("examples/two.toml"), &["total = 2"]);
    assert_has(&desk.text("examples/win.jsonl"), &["\"total\":1}}\r\n"]);

    rename(&desk, "parts/stamp.toml", &["params", "score"], "size");
    assert_has(&desk.text(WIN), &["with = { size = \"total\" }"]);
    assert_has(&desk.text("parts/stamp.toml"), &["star = \"size\""]);
}

#[test]
fn a_string_that_others_read_too_keeps_the_name_that_it_reads() {
    let desk = desk();
    let layers = [json!({"text": "{t.points}"})];
    desk.apply(json!({"op": "add_layers", "file": "parts/stamp.toml", "layers": layers}));
    let strings = desk.text("strings/en.toml");
    rename(&desk, "parts/stamp.toml", &["params", "score"], "size");
    assert_eq!(desk.text("strings/en.toml"), strings);
    assert_has(
        &desk.text("parts/stamp.toml"),
        &["[let]\nscore = \"size\"\n"],
    );
}

#[test]
fn colours_strings_and_files_are_renamed_wherever_they_are_named() {
    let desk = desk();
    rename(&desk, "pack.toml", &["palette", "gold"], "sun");
    rename(&desk, "strings/en.toml", &["points"], "tally");
    for (file, to) in [
        ("parts/stamp.toml", "parts/seal.toml"),
        ("facts/win.toml", "facts/victory.toml"),
        (WIN, "moments/cheer.toml"),
    ] {
        desk.apply(json!({"op": "rename_file", "file": file, "to": to}));
    }
    let moment = [
        "linear(sun, #601d, golden)",
        "{t.tally}",
        "use = \"seal\"",
        "on = \"victory\"",
    ];
    assert_has(&desk.text("moments/cheer.toml"), &moment);
    assert_has(
        &desk.text("pack.toml"),
        &["golden = \"sun/90%\"", "[\"cheer\"]"],
    );
    assert_has(&desk.text("examples/cheer.jsonl"), &["\"victory\""]);
    assert!(!desk.bytes().contains_key(WIN));
}

/// The compiler is the judge: any reference that was missed is a fault.
#[test]
fn every_beat_of_a_shipped_pack_can_be_renamed() {
    let desk = Desk::of(&Files::builtin("craft").unwrap());
    let compiled = desk.project.compiled().unwrap();
    let mut ops = Vec::new();
    for (file, source) in compiled.sources.iter().filter(|(_, it)| it.file.is_own) {
        let document = source
            .document()
            .ok()
            .filter(|_| split(file).0 == "moments");
        for beat in document.iter().flat_map(|it| it.value().keys_in("beats")) {
            // The engine gives this one a meaning.
            if beat != "settle" {
                let to = format!("{beat}-now");
                ops.push(json!({"op": "rename", "file": file, "path": ["beats", beat], "to": to}));
            }
        }
    }
    assert!(ops.len() > 10);
    desk.try_ops(ops.into()).unwrap();
}
