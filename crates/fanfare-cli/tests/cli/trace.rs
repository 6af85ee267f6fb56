use serde_json::{Value, json};

use crate::support::{Desk, assert_says, fact};

fn events(lines: &str) -> Vec<Value> {
    lines
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

#[test]
fn json_has_one_event_a_line_until_all_has_settled() {
    let events = events(&Desk::new().ok("trace PACK --example patches --json"));
    let time_of = |kind: &str| &events.iter().find(|event| event["event"] == kind).unwrap()["at"];
    assert_eq!(events[0]["event"], "decision");
    assert_eq!(
        [time_of("sound"), time_of("haptic"), time_of("ended")],
        [250, 250, 400]
    );
}

#[test]
fn the_table_says_why_each_moment_played_or_did_not() {
    let desk = Desk::new();
    desk.script(&[
        fact(0, "a", "cheer"),
        fact(100, "a", "cheer"),
        fact(12_500, "b", "cheer"),
        fact(13_000, "c", "nothing"),
    ]);
    let table = desk.ok("trace PACK --script script.jsonl");
    let reasons = [
        "cheer (highlight, 800 ms): its rule matched",
        "an outcome with this id was already presented",
        "cheer began only 12.5 s ago [cooldown]",
        "no moment's rule matched",
    ];
    assert_says(&table, &reasons);
    assert!(!table.contains("rule fails"));
}

#[test]
fn explain_names_the_one_condition_that_failed() {
    let desk = Desk::new();
    let mut cheer = fact(0, "a", "cheer");
    cheer["data"]["art"] = json!("board");
    desk.script(&[cheer]);
    let table = desk.ok("trace PACK --script script.jsonl --explain");
    assert_says(
        &table,
        &["cheer needs art == null\n", "disc needs what == 'disc'\n"],
    );
}

#[test]
fn a_facts_text_cannot_steer_the_terminal() {
    let desk = Desk::new();
    desk.script(&[fact(0, "\u{1b}[2J", "disc")]);
    let table = desk.ok("trace PACK --script script.jsonl");
    assert!(!table.contains('\u{1b}') && table.contains("[2J"));
}

#[test]
fn a_rejection_is_status_one_and_a_broken_line_is_two() {
    let desk = Desk::new();
    desk.script(&[fact(0, "a", "disk"), fact(10, "a", "disc")]);
    let table = desk.run("trace PACK --script script.jsonl", 1).stdout;
    assert_says(
        &String::from_utf8_lossy(&table),
        &["rejected", "disc finished"],
    );
    desk.write(
        "script.jsonl",
        format!("{}\n\n{{\"at\": 5", fact(0, "a", "disc")),
    );
    assert_says(
        &desk.refusal("trace PACK --script script.jsonl"),
        &["script.jsonl", "line 3"],
    );
}

#[test]
fn memory_carries_over_and_a_damaged_one_is_kept() {
    let desk = Desk::new();
    desk.script(&[fact(0, "a", "disc")]);
    let words = "trace PACK --script script.jsonl --json --memory save.bin";
    assert_eq!(events(&desk.ok(words))[0]["reason"], "earned");
    assert_eq!(events(&desk.ok(words))[0]["reason"], "duplicate");
    desk.write("save.bin", "not memory");
    assert_says(&desk.refusal(words), &["memory", "save.bin"]);
    assert_eq!(desk.read("save.bin"), b"not memory");
}

#[test]
fn a_viewer_gets_a_badge_for_what_is_meant_for_the_stage() {
    let events = events(&Desk::new().ok("trace PACK --example cheer --json --viewer maya"));
    assert_eq!(
        [&events[0]["as"], &events[0]["reason"]],
        ["badge", "viewer"]
    );
}

#[test]
fn a_fact_that_takes_a_moment_past_a_limit_is_warned_of() {
    let desk = Desk::new();
    for folder in ["facts", "moments"] {
        std::fs::create_dir(desk.path(folder)).unwrap();
    }
    desk.write("pack.toml", "format = 1");
    desk.write("facts/hit.toml", "fields.count = 1");
    let moment = "rule.on = 'hit'\nresult.headline = 'Hit'\nlayer = [{ repeat = 'count' }]";
    desk.write("moments/hit.toml", moment);
    desk.script(&[json!({ "at": 0, "do": "fact", "kind": "hit", "data": { "count": 5000 } })]);
    for command in ["trace .", "render . --size 16x9 -o a.png"] {
        let said = desk
            .run(&format!("{command} --script script.jsonl"), 0)
            .stderr;
        let phrases = ["moments/hit.toml:3", "limit of 1000"];
        assert_says(&String::from_utf8_lossy(&said), &phrases);
    }
}

#[test]
fn an_empty_script_gets_a_warning_and_a_huge_one_is_refused() {
    let (desk, words) = (Desk::new(), "trace PACK --script script.jsonl");
    desk.write("script.jsonl", "\n");
    let said = String::from_utf8(desk.run(words, 0).stderr).unwrap();
    assert_says(&said, &["script.jsonl has no inputs"]);
    desk.write("script.jsonl", " ".repeat(17 << 20));
    assert_says(&desk.refusal(words), &["limit of 16 MB"]);
}
