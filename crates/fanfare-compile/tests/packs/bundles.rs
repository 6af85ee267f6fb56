use fanfare_compile::{Contents, Examples, load, trim};
use fanfare_core::bundle::BundleError;
use fanfare_core::engine::Engine;
use fanfare_core::hash::Hash;
use fanfare_core::pack::{Pack, data};
use fanfare_core::script::{Playback, Script};

use crate::support::*;

#[test]
fn every_built_in_example_plays_the_same_from_its_bundle() {
    for name in fanfare_packs::names() {
        let source = load(&name).unwrap();
        let contents = Contents {
            examples: Examples::WithPictures,
            ..Contents::default()
        };
        let bundled = Pack::from_bundle(&trim(&source, &contents).unwrap().to_bundle()).unwrap();
        for example in &data(&source).examples {
            let script = Script::parse(&example.script).unwrap();
            let [one, other] = [&source, &bundled].map(|pack| {
                let mut playback = Playback::new(Engine::new(pack), &script);
                (
                    [150, 700, 3100].map(|time| playback.seek(ms(time)).digest()),
                    playback.trace().events,
                )
            });
            assert_eq!(one, other, "{name}: {}", example.name);
        }
    }
}

#[test]
fn a_damaged_bundle_says_so() {
    let bundle = pack_of("").to_bundle();
    let open = |bytes: &[u8]| Pack::from_bundle(bytes).map(drop).unwrap_err();
    assert_eq!(open(b"format = 1"), BundleError::Foreign);
    let newer = open(&[&bundle[..8], &[9, 0, 0, 0], &bundle[12..]].concat());
    assert!(matches!(newer, BundleError::TooNew { format: 9, .. }));
    for length in [8, 15, 22, bundle.len() - 1] {
        assert!(matches!(
            open(&bundle[..length]),
            BundleError::Damaged { .. }
        ));
    }
}

/// A bundle as another version would write it.
fn bundle_of(format: u32, json: &str, version: &str) -> Vec<u8> {
    let chunk = |text: &str| [&(text.len() as u32).to_le_bytes(), text.as_bytes()].concat();
    let chunks = [chunk(json), chunk(version)].concat();
    let checksum = Hash::default().bytes(&chunks).0.to_le_bytes();
    [b"FANFARE\0", &format.to_le_bytes()[..], &checksum, &chunks].concat()
}

#[test]
fn a_newer_bundle_names_the_version_that_it_needs() {
    let fault = |bytes: Vec<u8>| Pack::from_bundle(&bytes).unwrap_err().to_string();
    let (ours, _) = env!("CARGO_PKG_VERSION").rsplit_once('.').unwrap();
    let bundle = pack_of("").to_bundle();
    assert!(bundle.ends_with(ours.as_bytes()));
    // The first release reads the format alone, and asks for an update if it is over 1.
    assert!(bundle[8] > 1);

    assert!(Pack::from_bundle(&bundle_of(2, "{}", "0.0")).is_ok());
    for (format, json, version) in [(2, "{}", "0.100"), (7, "no longer JSON", "40.2")] {
        let said = fault(bundle_of(format, json, version));
        assert!(
            said.contains(&format!("needs Fanfare {version} or later")),
            "{said}"
        );
    }
    for layer in [r#"{"kind": "hologram"}"#, r#"{"hologram": true}"#] {
        let json = format!(r#"{{"compositions": [{{"layers": [{layer}]}}]}}"#);
        let said = fault(bundle_of(2, &json, ours));
        assert!(said.contains("needs a later Fanfare"), "{said}");
    }
    let said = fault(bundle_of(2, r#"{"holograms": []}"#, ours));
    assert!(said.contains("which knows `holograms`"), "{said}");
}

#[test]
fn a_bundle_with_a_key_that_this_version_lacks_is_refused() {
    let props = r#"[["enter", {"table": [["swoosh", {"list": []}]]}]]"#;
    let json =
        format!(r#"{{"compositions": [{{"layers": [{{"kind": "rect", "props": {props}}}]}}]}}"#);
    let said = Pack::from_bundle(&bundle_of(2, &json, "0.0")).unwrap_err();
    assert!(said.to_string().contains("which knows `swoosh`"), "{said}");
}
