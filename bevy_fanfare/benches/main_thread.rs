//! What the plugin adds to a frame of Bevy's main thread, beside one memory copy of a 1080p frame.
//!
//! Each time is a mean, of CPU time on Linux and of elapsed time elsewhere.
//! Systems run on the main thread alone, so that all their work counts.

use std::hint::black_box;
use std::time::{Duration, Instant};

use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::input::InputPlugin;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy::window::PrimaryWindow;
use bevy_fanfare::prelude::*;
use serde_json::json;

const FRAME: Duration = Duration::from_micros(16_667);
/// Five seconds, which is the whole of a Legendary.
const FRAMES: usize = 300;

fn main() {
    let (mut bare, mut game) = (app(None), app(Some(FanfarePlugin::new("craft"))));
    while game.world().resource::<Fanfare>().engine().is_none() {
        assert_eq!(game.world().resource::<Fanfare>().fault(), None);
        game.update();
        std::thread::sleep(FRAME);
    }
    let (source, mut target) = (vec![1_u8; 1920 * 1080 * 4], vec![2_u8; 1920 * 1080 * 4]);
    let copy = time(|| black_box(&mut target).copy_from_slice(black_box(&source)));
    let without = time(|| bare.update());
    let empty = time(|| game.update());

    let data = json!({ "item": "Dawnbreaker", "band": "legendary", "art": "dawnbreaker" });
    let fact = FanfareInput::from(Fact::new("craft", &data));
    game.world_mut().write_message(fact);
    let playing = time(|| game.update());
    assert!(!game.world().resource::<Fanfare>().frame().is_empty());

    println!("A copy takes {copy:.3} ms, and a frame without the plugin {without:.3} ms. It adds:");
    for (name, millis) in [
        ("an empty stage", empty - without),
        ("a Legendary", playing - without),
    ] {
        println!("{name:<16}{millis:>7.3} ms{:>7.2} copies", millis / copy);
    }
}

fn app(plugin: Option<FanfarePlugin>) -> App {
    let assets = AssetPlugin {
        watch_for_changes_override: Some(false),
        ..default()
    };
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TransformPlugin, InputPlugin, assets))
        .insert_resource(TimeUpdateStrategy::ManualDuration(FRAME));
    if let Some(plugin) = plugin {
        app.add_plugins(plugin);
    }
    let window = Window {
        resolution: (1920, 1080).into(),
        ..default()
    };
    app.world_mut().spawn((window, PrimaryWindow));
    for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
    app
}

/// Milliseconds for each call, at a game's pace.
fn time(mut work: impl FnMut()) -> f64 {
    std::thread::sleep(FRAME);
    let (before, mut elapsed) = (cpu_time(), Duration::ZERO);
    for _ in 0..FRAMES {
        let start = Instant::now();
        work();
        elapsed += start.elapsed();
        std::thread::sleep(FRAME);
    }
    let spent = cpu_time().zip(before).map(|(after, before)| after - before);
    spent.unwrap_or(elapsed).as_secs_f64() * 1e3 / FRAMES as f64
}

/// This thread's own, which other work on the machine barely changes.
fn cpu_time() -> Option<Duration> {
    let figures = std::fs::read_to_string("/proc/thread-self/schedstat").ok()?;
    let nanos = figures.split(' ').next()?.parse().ok();
    nanos.filter(|nanos| *nanos > 0).map(Duration::from_nanos)
}
