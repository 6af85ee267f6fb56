use std::fs;

use fanfare::{Engine, Playback, Script};
use tempfile::TempDir;

use crate::toolchain::{SHARED, STATIC, build, bundles, is_installed, root, run, samples, system};

#[test]
fn scripts_give_the_same_events_and_digests_as_in_rust() {
    let program = build("crates/fanfare-c/tests/c/trace.c", SHARED, "");
    let scripts = fs::read_dir(root().join("crates/fanfare/tests/hosts/scripts")).unwrap();
    for path in scripts.map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap();
        let script = Script::parse(fs::read(&path).unwrap()).unwrap();
        let engine = Engine::new(&fanfare::load(name).unwrap());
        let events = Playback::new(engine, &script).trace().events;
        let as_line = |event| serde_json::to_string(event).unwrap() + "\n";
        let expected: String = events.iter().map(as_line).collect();
        assert!(expected.contains(r#""as":"live""#) && expected.contains("digest"));

        let source = fs::File::open(&path).unwrap();
        assert_eq!(run(system(&program.path).arg(name).stdin(source)), expected);
    }
}

#[test]
fn every_function_works_and_refuses_bad_arguments_cleanly_under_valgrind() {
    let program = build("crates/fanfare-c/tests/c/api.c", SHARED, "");
    let folder = bundles();
    let bundle = folder.path().join("pack.fanfare");
    // Valgrind would spend its time on the system's fonts, which no check needs.
    let no_fonts = folder.path().join("fonts.conf");
    fs::write(&no_fonts, "<fontconfig/>").unwrap();

    let mut command = system(&program.path);
    if is_installed("valgrind") {
        command = system("valgrind");
        command.args(["--quiet", "--error-exitcode=1", "--leak-check=full"]);
        command.arg("--suppressions=crates/fanfare-c/tests/c/valgrind.supp");
        command.arg(&program.path);
    }
    let output = run(command.arg(bundle).env("FONTCONFIG_FILE", no_fonts));
    assert_eq!(output, "passed\n");
}

#[test]
fn the_manual_runs_on_the_static_library() {
    let folder = TempDir::new().unwrap();
    let source = folder.path().join("manual.c");
    fs::write(&source, &samples("docs/hosts/c.md", "c")[0]).unwrap();
    let program = build(source, STATIC, "");
    assert!(run(&mut system(&program.path)).contains("Dawnbreaker"));
}
