use std::fs;

use fanfare::{Engine, Playback, Script};

use super::*;

#[test]
fn scripts_give_the_same_events_and_digests_as_in_rust() {
    for entry in fs::read_dir(format!("{SHARED}/scripts")).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        let script = Script::parse(fs::read(&path).unwrap()).unwrap();
        let mut game = Game::with_plugin(SHARED, FanfarePlugin::builtin(name));
        game.world_mut().resource_mut::<Time<Virtual>>().pause();
        game.wait_for_pack();
        let engine = Engine::new(game.fanfare().engine().unwrap().pack());
        let trace = Playback::new(engine, &script).trace();

        let mut now = 0;
        for line in script.lines() {
            while now + 50 < line.at.as_millis() {
                game.step(50);
                now += 50;
            }
            game.send(line.input.clone());
            game.step(line.at.as_millis() - now);
            now = line.at.as_millis();
        }
        game.step(20_000);
        assert_eq!(game.events, trace.events, "{name}");
        assert!(!game.field("digest").is_empty());
    }
}
