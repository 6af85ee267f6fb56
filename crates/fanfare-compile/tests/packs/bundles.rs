use fanfare_compile::load;
use fanfare_core::engine::Engine;
use fanfare_core::pack::{BundleError, Pack, data};
use fanfare_core::script::{Playback, Script};

use crate::support::*;

#[test]
fn every_built_in_example_plays_the_same_from_its_bundle() {
    for name in fanfare_packs::names() {
        let source = load(&name).unwrap();
        let bundled = Pack::from_bundle(&source.to_bundle()).unwrap();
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
