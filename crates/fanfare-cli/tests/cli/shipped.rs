//! Every pack that ships passes `check`, with no allowance.
//!
//! Looking for flashes in all of them takes longer than CI may, so `cargo xtask rehearse checks` does.

use std::process::Stdio;

use fanfare::check::FindingKind;
use fanfare::{Input, Script};
use fanfare_core::pack::data;
use serde_json::json;

use crate::support::Desk;

fn shipped() -> Vec<String> {
    let mut names = fanfare_packs::names();
    names.push(fanfare_packs::STARTER.to_owned());
    names
}

#[test]
fn every_shipped_pack_passes_the_quick_checks() {
    let is_quick = |kind: &&_| !matches!(kind, FindingKind::Flash | FindingKind::FlashRepeated);
    let quick = FindingKind::ALL.iter().filter(is_quick);
    let quick = Vec::from_iter(quick.map(|kind| kind.name())).join(",");
    for name in shipped() {
        assert!(data(&fanfare::load(&name).unwrap()).allowances.is_empty());
        Desk::new().ok(&format!("check {name} --only {quick}"));
    }
}

#[test]
fn a_fade_that_is_cut_off_by_the_end_of_watching_is_no_flash() {
    Desk::new().ok("check party --only flash-repeated --example nailed-it");
}

#[test]
#[ignore = "slow: run `cargo xtask rehearse checks`"]
fn no_shipped_pack_flashes() {
    let findings = |name: String| {
        let desk = Desk::new();
        let mut check = desk.command(&format!("check {name} --only flash,flash-repeated"));
        let output = check.output().unwrap();
        (!output.status.success()).then(|| [output.stdout, output.stderr].concat())
    };
    let said = Vec::from_iter(shipped().into_iter().filter_map(findings));
    assert!(
        said.is_empty(),
        "{}",
        String::from_utf8_lossy(&said.concat())
    );
}

#[test]
#[ignore = "slow: run `cargo xtask rehearse checks`"]
fn a_recording_of_each_preset_sent_ten_times_a_second_does_not_flash() {
    let desk = Desk::new();
    for name in ["juice", "juice-pixel"] {
        let pack = fanfare::load(name).unwrap();
        assert!(data(&pack).examples.len() >= 20);
        for example in &data(&pack).examples {
            desk.write("barrage.jsonl", barrage(&example.script));
            let mut render = desk.command(&format!(
                "render {name} --script barrage.jsonl --length 5s -o -"
            ));
            let mut render = render.stdout(Stdio::piped()).spawn().unwrap();
            let mut flash = desk.command("flash - --raw 1920x1080 --fps 60");
            let verdict = flash.stdin(render.stdout.take().unwrap()).output().unwrap();
            assert!(render.wait().unwrap().success());
            let said = String::from_utf8_lossy(&verdict.stdout);
            assert!(verdict.status.success(), "{name}/{}: {said}", example.name);
        }
    }
}

/// The script's first fact, fifty times in five seconds.
fn barrage(script: &str) -> String {
    let script = Script::parse(script).unwrap();
    let is_fact = |input: &&Input| matches!(input, Input::Fact(_));
    let fact = script.lines().iter().map(|line| &line.input).find(is_fact);
    let mut line = json!(fact.unwrap());
    let send = |count: u32| {
        (line["at"], line["id"]) = (json!(100 * count), json!(format!("sent-{count}")));
        format!("{line}\n")
    };
    (0..50).map(send).collect()
}
