//! Allowances, filters and progress.

use std::ops::ControlFlow;

use fanfare_check::{Checker, FindingKind, Passes, Report};

use crate::packs::*;

const TOO_LONG: &str = "[timing]\nduration = '600ms'";

fn allowing(added: &str, allowance: &str) -> Report {
    let allowance = format!("[[allow]]\nreason = 'It is the ending'\n{allowance}");
    let checker = Checker::new(&compile(&with_manifest(sound_but_for(added), &allowance)));
    let checker = checker.only("length").unwrap();
    checker.only("unused-allowance").unwrap().run()
}

#[test]
fn a_sound_pack_passes_every_check() {
    let report = Checker::new(&compile(&sound_but_for(""))).run();
    assert!(report.findings.is_empty(), "{report}");
    assert_eq!(report.examples, ["win"]);
}

#[test]
fn an_allowed_finding_is_shown_with_its_reason_and_passes() {
    let report = allowing(TOO_LONG, "finding = 'length'\nmoment = 'win'");
    assert!(report.passed(), "{report}");
    assert_eq!(
        report.findings[0].allowed.as_deref(),
        Some("It is the ending")
    );
}

#[test]
fn an_allowance_for_another_moment_covers_nothing() {
    let report = allowing(TOO_LONG, "finding = 'length'\nmoment = 'loss'");
    let kinds: Vec<FindingKind> = report.faults().map(|fault| fault.kind).collect();
    assert_eq!(kinds, [FindingKind::Length, FindingKind::UnusedAllowance]);
}

#[test]
fn an_unused_or_misspelt_allowance_is_a_fault() {
    let unused = &allowing("", "finding = 'length'").findings[0];
    assert_eq!(
        (unused.kind, unused.line),
        (FindingKind::UnusedAllowance, 2)
    );
    let misspelt = &allowing("", "finding = 'lenght'").findings[0];
    assert!(misspelt.remedy.contains("`length`"), "{misspelt}");
}

#[test]
fn an_allowance_is_not_called_unused_when_its_finding_was_not_sought() {
    assert!(allowing("", "finding = 'flash'").passed());
}

#[test]
fn one_example_can_be_checked_alone() {
    let source = with(
        pack_of(TOO_LONG),
        "examples/idle.jsonl",
        r#"{"at": 0, "do": "skip"}"#,
    );
    let checker = Checker::new(&compile(&source));
    let report = checker.clone().example("idle").unwrap().run();
    assert!(report.passed(), "{report}");
    assert_eq!(report.examples, ["idle"]);
    let fault = checker.example("idel").unwrap_err().to_string();
    assert!(fault.contains("`idle`"), "{fault}");
}

#[test]
fn progress_counts_to_its_total_and_can_end_the_check() {
    let checker = Checker::new(&compile(&sound_but_for("")))
        .only("length")
        .unwrap();
    let mut seen = Vec::new();
    let finished = checker.run_with(|progress| {
        seen.push((progress.done, progress.total));
        ControlFlow::<()>::Continue(())
    });
    assert!(finished.is_continue());
    assert_eq!(seen, [(1, 2), (2, 2)]);
    let stopped = checker.run_with(|_| ControlFlow::Break("stop"));
    assert_eq!(stopped.break_value(), Some("stop"));
}

#[test]
fn the_manual_describes_every_finding() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/guides/checks.md");
    let manual = std::fs::read_to_string(path).unwrap();
    for kind in FindingKind::ALL {
        assert!(
            manual.contains(&format!("| `{}` |", kind.name())),
            "{kind:?}"
        );
    }
}

#[test]
fn what_has_passed_is_known_again_and_an_edit_is_still_found() {
    let passes = Passes::default();
    let check = |added: &str, passes: &Passes| {
        let checker = Checker::new(&compile(&sound_but_for(added)));
        checker.remembering(passes).run()
    };
    let pulse = |reach: &str| {
        format!("[[layer]]\nground = 'white'\nopacity = {{ sine = {reach}, period = '200ms' }}")
    };
    assert!(check(&pulse("0.01"), &passes).passed());
    let saved = passes.to_bytes();
    assert!(!saved.is_empty());

    let read = Passes::from_bytes(&saved);
    assert!(check(&pulse("0.01"), &read).passed());
    assert_eq!(read.to_bytes().len(), saved.len());
    for _ in 0..2 {
        let kinds: Vec<_> = check(&pulse("1"), &read)
            .faults()
            .map(|it| it.kind)
            .collect();
        assert!(kinds.contains(&FindingKind::Flash), "{kinds:?}");
    }
}

#[test]
fn a_changed_picture_is_checked_again_though_the_frames_name_the_same() {
    let passes = Passes::default();
    let passes_with = |side: u32| {
        let layer = "[[layer]]\nimage = 'tile'\nopacity = { sine = 1, period = '200ms' }";
        let svg = format!(
            "<svg xmlns='http://www.w3.org/2000/svg' width='600' height='600'>\
             <rect width='{side}' height='{side}' fill='white'/></svg>"
        );
        let pack = compile(&with(sound_but_for(layer), "images/tile.svg", &svg));
        let checker = Checker::new(&pack).only("flash").unwrap();
        checker.remembering(&passes).run().passed()
    };
    assert_eq!([passes_with(20), passes_with(600)], [true, false]);
}
