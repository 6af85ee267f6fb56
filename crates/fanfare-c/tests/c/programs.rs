use std::fs;

use fanfare::{Engine, Playback, Script};
use tempfile::TempDir;

use crate::toolchain::{SHARED, STATIC, build, is_installed, root, run, system};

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
    let folder = TempDir::new().unwrap();
    let bundle = folder.path().join("test.fanfare");
    let pack = fanfare::load(root().join("crates/fanfare/tests/hosts/pack")).unwrap();
    fs::write(&bundle, pack.to_bundle()).unwrap();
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
    let page = fs::read_to_string(root().join("docs/c.md")).unwrap();
    let (_, rest) = page.split_once("```c\n").unwrap();
    let folder = TempDir::new().unwrap();
    let source = folder.path().join("manual.c");
    fs::write(&source, rest.split_once("```").unwrap().0).unwrap();
    let program = build(source, STATIC, "");
    assert!(run(&mut system(&program.path)).contains("Dawnbreaker"));
}

#[test]
fn the_sdl_example_builds_and_explains_a_missing_pack() {
    if !is_installed("sdl2-config") {
        return;
    }
    let flags = run(system("sdl2-config").args(["--cflags", "--libs"]));
    let program = build("examples/c/reveal.c", SHARED, &flags);
    let output = system(&program.path).arg("crafts").output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("there is no pack `crafts`"));
}
