//! The command and the library as they are built for Windows, beside this system's.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use fanfare::{Engine, Files, Playback, Script};
use fanfare_core::pack::data;
use tempfile::TempDir;

use crate::toolchain::{SHARED, build, run, system};

/// As Notepad may save them: with a byte-order mark and Windows line ends.
fn save(files: &Files, folder: &Path) {
    for (name, bytes) in files.iter() {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        match str::from_utf8(bytes) {
            Ok(text) => fs::write(path, format!("\u{feff}{}", text.replace('\n', "\r\n"))),
            Err(_) => fs::write(path, bytes),
        }
        .unwrap();
    }
}

#[test]
#[ignore = "needs the builds that `cargo xtask rehearse windows` makes"]
fn every_example_has_equal_events_under_wine() {
    let built = PathBuf::from(std::env::var_os("FANFARE_WINDOWS").unwrap());
    let desk = TempDir::new().unwrap();
    let script_file = desk.path().join("script.jsonl");
    let windows = |program: &str, arguments: &[&str]| {
        let mut command = system("wine");
        command.arg(built.join(program)).args(arguments);
        command.stdin(fs::File::open(&script_file).unwrap());
        run(command.current_dir(desk.path())).replace("\r\n", "\n")
    };
    // With no program open, Wine spends seconds stopping and starting between each two.
    let mut idle = system("wine");
    idle.arg("cmd").stdin(Stdio::piped());
    let mut idle = (idle.stdout(Stdio::piped()).stderr(Stdio::null()).spawn()).unwrap();
    // Once it prompts, Wine's services are up, and hold no other program's output open.
    idle.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    fs::write(&script_file, "").unwrap();
    let native = build("crates/fanfare-c/tests/c/trace.c", SHARED, "");
    let mut count = 0;
    for name in fanfare_packs::names() {
        let folder = desk.path().join("Zoë's packs").join(&name);
        save(&Files::builtin(&name).unwrap(), &folder);
        // Each pack's bundle replaces the last one's.
        let (source, bundle) = (format!(r"Zoë's packs\{name}"), r".\game.fanfare");
        windows(
            "fanfare.exe",
            &["build", &source, "--with-examples", "-o", bundle],
        );

        let pack = fanfare::load(&name).unwrap();
        let own_bundle = desk.path().join("own.fanfare");
        fs::write(&own_bundle, pack.to_bundle()).unwrap();
        for example in &data(&pack).examples {
            let script = Script::parse(&example.script).unwrap();
            let mut engine = Engine::new(&pack);
            if let Some(viewer) = &example.viewer {
                engine = engine.with_viewer(viewer);
            }
            let events = Playback::new(engine, &script).trace().events;
            let as_line = |event| serde_json::to_string(event).unwrap() + "\n";
            let trace = ["trace", bundle, "--json", "--example", &example.name];
            let expected: String = events.iter().map(as_line).collect();
            assert_eq!(windows("fanfare.exe", &trace), expected, "{}", example.name);

            // A look adds the frame's digest to the events.
            let end = script.lines().last().unwrap().at.as_millis() + 200;
            let look = format!(
                "{}\n{{\"at\":{end},\"do\":\"look\"}}\n",
                script.to_string().trim()
            );
            fs::write(&script_file, look).unwrap();
            let input = fs::File::open(&script_file).unwrap();
            let expected = run(system(&native.path).arg(&own_bundle).stdin(input));
            assert!(expected.contains("digest"));
            assert_eq!(
                windows("trace.exe", &[bundle]),
                expected,
                "{}",
                example.name
            );
            count += 1;
        }
    }
    idle.wait().unwrap();
    println!("{count} examples have equal events under Wine");
}
