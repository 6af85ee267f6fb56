//! The plugin in an app with no window on screen. These are unit tests: each binary links all of Bevy.

mod controls;
mod feedback;
mod link;
#[cfg(target_os = "linux")]
mod long_play;
mod outputs;
mod packs;
mod rendering;
mod scripts;
#[expect(dead_code, reason = "its `main` opens a window")]
#[path = "../../examples/tiles.rs"]
mod tiles;

use std::path::Path;
use std::time::{Duration, Instant};

use bevy::input::InputPlugin;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy::window::PrimaryWindow;
use fanfare::Event;
use serde_json::json;

use crate::prelude::*;
use crate::sound::Sound;

const SHARED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../crates/fanfare/tests/hosts");

/// An app whose real time moves only when it is told to.
#[derive(Deref, DerefMut)]
struct Game {
    #[deref]
    app: App,
    events: Vec<Event>,
}

impl Game {
    fn loading(assets: impl AsRef<Path>, pack: &str) -> Self {
        Self::with_plugin(assets, FanfarePlugin::new(pack))
    }

    fn with_plugin(assets: impl AsRef<Path>, plugin: FanfarePlugin) -> Self {
        let assets = AssetPlugin {
            file_path: assets.as_ref().display().to_string(),
            watch_for_changes_override: Some(true),
            ..default()
        };
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, TransformPlugin, InputPlugin, assets))
            .add_plugins(plugin)
            .init_asset::<Sound>();
        Self {
            app,
            events: Vec::new(),
        }
    }

    /// The test pack, in a window of 320 by 180 at twice that many pixels.
    fn new() -> Self {
        Self::in_a_window("pack")
    }

    fn in_a_window(pack: &str) -> Self {
        let mut game = Self::loading(SHARED, pack);
        let mut window = Window::default();
        window.resolution.set_scale_factor(2.0);
        window.resolution.set(320.0, 180.0);
        game.world_mut().spawn((window, PrimaryWindow));
        game.wait_for_pack();
        game
    }

    fn fanfare(&mut self) -> Mut<'_, Fanfare> {
        self.world_mut().resource_mut()
    }

    fn window(&mut self) -> (Entity, Mut<'_, Window>) {
        let world = self.world_mut();
        let mut windows = world.query::<(Entity, &mut Window)>();
        windows.single_mut(world).unwrap()
    }

    fn send(&mut self, input: impl Into<FanfareInput>) {
        self.world_mut().write_message(input.into());
    }

    fn take<M: Message>(&mut self) -> Vec<M> {
        let mut messages = self.world_mut().resource_mut::<Messages<M>>();
        messages.drain().collect()
    }

    fn step(&mut self, millis: u64) {
        let step = TimeUpdateStrategy::ManualDuration(Duration::from_millis(millis));
        self.insert_resource(step).update();
        let events = self.take::<FanfareEvent>();
        self.events.extend(events.into_iter().map(|event| event.0));
    }

    /// Runs frames at one time, while other threads work.
    #[track_caller]
    fn wait(&mut self, is_done: impl Fn(&mut Self) -> bool) {
        let start = Instant::now();
        self.step(0);
        while !is_done(self) {
            assert!(start.elapsed() < Duration::from_secs(180), "it never came");
            std::thread::sleep(Duration::from_millis(20));
            self.step(0);
        }
    }

    fn wait_for_pack(&mut self) {
        self.wait(|game| game.fanfare().engine().is_some() || game.fanfare().fault().is_some());
        assert_eq!(self.fanfare().fault(), None);
    }

    /// Starts the test pack's moment, and runs it for that long.
    fn play(&mut self, millis: u64) {
        self.send(win());
        self.step(0);
        self.step(millis);
    }

    /// That field of each event so far that has it.
    fn field(&self, name: &str) -> Vec<String> {
        let field = |event| Some(json!(event)[name].as_str()?.to_owned());
        self.events.iter().filter_map(field).collect()
    }
}

fn hit() -> Fact {
    Fact::new("hit", &json!({ "target": "slime" }))
}

fn win() -> Fact {
    Fact::new("win", &json!({ "name": "Ada", "art": "face" }))
}
