//! `check`.

use serde_json::Value;

use crate::support::{Desk, assert_says};

const MOMENT: &str = "\
[rule]
on = 'win'
[result]
headline = 'Won'
[timing]
duration = '900ms'
[example]
";

fn desk_with_pack(moment: &str) -> Desk {
    let desk = Desk::new();
    for folder in ["game/facts", "game/moments"] {
        std::fs::create_dir_all(desk.path(folder)).unwrap();
    }
    desk.write("game/pack.toml", "format = 1");
    desk.write("game/facts/win.toml", "[fields]");
    desk.write("game/moments/win.toml", moment);
    desk
}

fn json_of(desk: &Desk, words: &str, status: i32) -> Value {
    serde_json::from_slice(&desk.run(words, status).stdout).unwrap()
}

#[test]
fn a_fault_is_exit_1_with_its_name_place_and_remedy() {
    let desk = desk_with_pack(MOMENT);
    let text = String::from_utf8(desk.run("check game --only length", 1).stdout).unwrap();
    assert_says(
        &text,
        &[
            "fault[length]",
            "game/moments/win.toml:1",
            "900 ms",
            "remedy:",
        ],
    );
    let report = json_of(&desk, "check game --only length --json", 1);
    assert_eq!(report["passed"], false);
    assert_eq!(report["findings"][0]["name"], "length");
    assert_says(
        &desk.ok("check game --only shake-stage,loudness"),
        &["no fault"],
    );
}

#[test]
fn a_pack_that_does_not_compile_is_a_fault_and_a_missing_one_is_not() {
    let desk = desk_with_pack(&MOMENT.replace("headline", "haedline"));
    let report = json_of(&desk, "check game --json", 1);
    assert_eq!(report["problems"][0]["file"], "game/moments/win.toml");
    assert_says(&desk.refusal("check nowhere"), &["no pack"]);
}

#[test]
fn a_misspelt_filter_is_refused() {
    let desk = desk_with_pack(MOMENT);
    assert_says(&desk.refusal("check game --only lenght"), &["`length`"]);
    assert_says(&desk.refusal("check game --example wim"), &["`win`"]);
}
