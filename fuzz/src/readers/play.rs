//! Uses a pack as a game does.

use fanfare::{
    Engine, Event, Frame, Input, Pack, Playback, Script, SettingsChange, Time, Viewport,
};
use fanfare_core::demo::Demo;
use fanfare_core::pack::data;

/// Milliseconds at which frames are drawn.
const LOOKS: [u64; 6] = [0, 90, 450, 1300, 3100, 70_000];
const MOST_EXAMPLES: usize = 3;

/// Plays a pack's first examples, and shows `watch` a frame of each.
pub fn examples(pack: &Pack, mut watch: impl FnMut(&Frame)) -> Vec<Event> {
    let mut events = Vec::new();
    for example in data(pack).examples.iter().take(MOST_EXAMPLES) {
        let Ok(inputs) = Script::parse(&example.script) else {
            continue;
        };
        let engine = match &example.viewer {
            Some(viewer) => Engine::new(pack).with_viewer(viewer),
            None => Engine::new(pack),
        };
        let mut playback = Playback::new(engine.clone(), &inputs);
        let midway = Time::from_millis(LOOKS[3]);
        let mut demo = Demo::new(pack, example).with_stand_ins(&playback);
        watch(demo.around(playback.seek(midway), midway));
        events.extend(script(engine, &inputs));
    }
    events
}

/// Plays a script to its end, and then again with a restless player.
pub fn script(engine: Engine, script: &Script) -> Vec<Event> {
    let mut playback = Playback::new(engine, script);
    let events = playback.trace().events;
    for millis in LOOKS {
        playback.seek(Time::from_millis(millis)).digest();
        if millis == LOOKS[1] {
            fidget(playback.engine().clone(), script);
        }
    }
    events
}

fn fidget(mut engine: Engine, script: &Script) {
    let again = script.lines().first().map(|line| line.input.clone());
    let inputs = [
        Input::Press,
        Viewport::new(390.0, 844.0).into(),
        Input::Advance,
        Input::Interrupt,
        again.unwrap_or(Input::Look),
        Input::Resume,
        SettingsChange::new().reduced_motion(true).into(),
        Input::Skip,
        Input::Dismiss,
    ];
    for input in inputs {
        engine.input(Time::from_millis(engine.now().as_millis() + 60), input);
        engine.frame();
        engine.next_wake();
    }
}

/// One JSON object a line.
pub fn story(events: &[Event]) -> String {
    let line = |event| serde_json::to_string(event).expect("every event has JSON") + "\n";
    events.iter().map(line).collect()
}
