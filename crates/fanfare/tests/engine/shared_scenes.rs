//! Engines that build each scene once between them, as those of a check do.

use std::sync::Arc;

use fanfare::{Engine, Fact, Id, Time, Viewport};
use fanfare_core::engine::{SharedScenes, showing};
use serde_json::json;

#[test]
fn a_scene_is_shared_only_by_engines_that_would_build_the_same() {
    let (pack, scenes) = (fanfare::load("craft").unwrap(), SharedScenes::default());
    let play = |(item, outcome, width): (&str, u64, f64), is_sharing: bool| {
        let mut engine = Engine::new(&pack);
        if is_sharing {
            scenes.join(&mut engine);
        }
        engine.input(Time::ZERO, Viewport::new(width, 1500.0));
        let fact = Fact::new("craft", &json!({ "item": item, "band": "legendary" }));
        engine
            .send(Time::ZERO, fact.id(Id::new().outcome(outcome)))
            .unwrap();
        engine.tick(Time::from_millis(3000));
        (engine.frame().digest(), showing(&engine)[0].scene.clone())
    };
    let ways = [
        ("Cup", 1, 2000.0),
        ("Axe", 1, 2000.0),
        ("Cup", 2, 2000.0),
        ("Cup", 1, 900.0),
    ];
    for way in ways {
        let [alone, first, second] = [false, true, true].map(|is_sharing| play(way, is_sharing));
        assert_eq!([first.0, second.0], [alone.0; 2], "{way:?}");
        assert!(Arc::ptr_eq(&first.1, &second.1));
    }
}
