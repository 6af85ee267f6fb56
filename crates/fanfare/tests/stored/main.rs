//! Packs, bundles and memory from every released format still open whole.

use std::fs;
use std::path::{Path, PathBuf};

use fanfare::{Engine, EventKind, Memory, Mixer, Pack, Painter, Playback, Reason, Script, Time};
use serde_json::{Value, json};

fn formats() -> Vec<PathBuf> {
    let here = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored");
    let paths = fs::read_dir(here)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let folders: Vec<_> = paths.filter(|path| path.is_dir()).collect();
    assert!(!folders.is_empty());
    folders
}

fn packs(folder: &Path) -> [Pack; 2] {
    ["pack", "pack.fanfare"].map(|name| fanfare::load(folder.join(name)).unwrap())
}

fn playback(folder: &Path, engine: Engine) -> Playback {
    let script = Script::parse(fs::read(folder.join("script.jsonl")).unwrap()).unwrap();
    Playback::new(engine.with_viewer("Ada"), &script)
}

/// A later version may add fields, and may not lose or change one.
fn assert_keeps(new: &Value, old: &Value, path: &str) {
    match (new, old) {
        (Value::Object(_), Value::Object(old)) => {
            for (key, old) in old {
                assert_keeps(&new[key], old, &format!("{path}.{key}"));
            }
        }
        (Value::Array(new), Value::Array(old)) => {
            assert_eq!(new.len(), old.len(), "{path}");
            for (index, (new, old)) in new.iter().zip(old).enumerate() {
                assert_keeps(new, old, &format!("{path}[{index}]"));
            }
        }
        _ => assert_eq!(new, old, "{path}"),
    }
}

#[test]
fn the_pack_and_the_bundle_give_the_events_that_they_gave() {
    for folder in formats() {
        let lines = fs::read_to_string(folder.join("events.jsonl")).unwrap();
        let read = |line| serde_json::from_str::<Value>(line).unwrap();
        let expected = lines.lines().map(read).collect();
        for pack in packs(&folder) {
            let mut events = playback(&folder, Engine::new(&pack)).trace().events;
            // Format 1's release had no such event, and hosts ignore kinds that they do not know.
            events.retain(|event| !matches!(event.kind, EventKind::Left { .. }));
            assert_keeps(&json!(events), &expected, "events");
        }
    }
}

#[test]
fn the_bundle_looks_and_sounds_as_its_pack_does() {
    for folder in formats() {
        let [from_source, from_bundle] = packs(&folder).map(|pack| {
            let (mut playback, mut mixer) =
                (playback(&folder, Engine::new(&pack)), Mixer::new(&pack));
            for event in &playback.trace().events {
                mixer.handle(event);
            }
            let mut samples = vec![0.0; 2 * 48_000];
            mixer.fill(&mut samples);
            let frame = playback.seek(Time::from_millis(1000));
            let pixels = Painter::new(&pack)
                .paint(frame, 480, 270)
                .unwrap()
                .to_straight();
            (pixels, samples, frame.curves().to_vec())
        });
        assert!(from_source == from_bundle);
        let (pixels, samples, curves) = from_bundle;
        assert!(pixels.contains(&255) && samples.iter().any(|sample| *sample > 0.01));
        assert_eq!(curves.len(), 8);
    }
}

#[test]
fn no_field_of_the_bundle_is_lost_on_opening() {
    let contents = |bundle: &[u8]| {
        const HEADER: usize = 24;
        let mut values = serde_json::Deserializer::from_slice(&bundle[HEADER..]).into_iter();
        values.next().unwrap().unwrap()
    };
    for folder in formats() {
        let old = fs::read(folder.join("pack.fanfare")).unwrap();
        let pack = Pack::from_bundle(&old).unwrap();
        assert_keeps(&contents(&pack.to_bundle()), &contents(&old), "pack");
        assert_eq!(pack.name(), "pack");
        assert_eq!(pack.locales().collect::<Vec<_>>(), ["en", "fr"]);
        assert!(
            pack.licenses()
                .any(|(_, text)| text.contains("public domain"))
        );
    }
}

#[test]
fn saved_memory_still_knows_what_was_presented() {
    for folder in formats() {
        let [pack, _] = packs(&folder);
        let saved = Memory::from_bytes(&fs::read(folder.join("memory")).unwrap()).unwrap();
        assert_eq!(saved, playback(&folder, Engine::new(&pack)).trace().memory);

        let again = playback(&folder, Engine::new(&pack).with_memory(saved)).trace();
        let EventKind::Decision { reason, .. } = again.events[0].kind else {
            panic!("the script opens with a fact");
        };
        assert_eq!(reason, Reason::Duplicate);
    }
}
