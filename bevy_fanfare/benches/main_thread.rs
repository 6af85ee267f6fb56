//! What the plugin adds to a frame of Bevy's main thread, beside one memory copy of a 1080p frame.
//!
//! That is all of its work on the CPU: sampling, meshing, and rasterising what the atlas lacks.
//! Each time is a mean of that thread's CPU time.
//! Systems run on the main thread alone, so that all their work counts.

use std::hint::black_box;
use std::time::Duration;

use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::input::InputPlugin;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy::window::PrimaryWindow;
use bevy_fanfare::prelude::*;
use cpu_time::ThreadTime;
use serde_json::json;

const FRAME: Duration = Duration::from_micros(16_667);
/// Five seconds, which is the whole of a Legendary.
const FRAMES: usize = 300;

fn main() {
    let (mut bare, mut twin) = (app(None), app(None));
    let mut game = app(Some(FanfarePlugin::builtin("craft")));
    while game.world().resource::<Fanfare>().engine().is_none() {
        assert_eq!(game.world().resource::<Fanfare>().fault(), None);
        game.update();
        std::thread::sleep(FRAME);
    }
    let (source, mut target) = (vec![1_u8; 1920 * 1080 * 4], vec![2_u8; 1920 * 1080 * 4]);
    let [copies] = time([&mut || black_box(&mut target).copy_from_slice(black_box(&source))]);
    let copy = mean(&copies);
    println!("A copy takes {copy:.0} µs. Added to a frame of an app with nothing else in it:");
    let report = |name: &str, micros: f64| {
        println!("  {name:<22}{micros:>7.1} µs{:>7.3} copies", micros / copy);
    };

    let [without, again, empty] = time([&mut || bare.update(), &mut || twin.update(), &mut || {
        game.update()
    }]);
    report("nothing, as a control", mean(&again) - mean(&without));
    report("an empty stage", mean(&empty) - mean(&without));

    let data = json!({ "item": "Dawnbreaker", "band": "legendary", "art": "dawnbreaker" });
    let fact = FanfareInput::from(Fact::new("craft", &data));
    game.world_mut().write_message(fact);
    let [playing] = time([&mut || game.update()]);
    assert!(!game.world().resource::<Fanfare>().frame().is_empty());
    report("a Legendary", mean(&playing) - mean(&without));
    let worst = playing.iter().copied().fold(0.0, f64::max);
    report("its worst frame", worst - mean(&without));
    let (usual, spread) = (mean(&without), deviation(&without));
    println!("That app's own frames take {usual:.1} µs, with a standard deviation of {spread:.1}.");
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

/// The microseconds of each frame of each piece of work. They take turns, each at a game's pace.
fn time<const N: usize>(mut works: [&mut dyn FnMut(); N]) -> [Vec<f64>; N] {
    let mut times = [(); N].map(|()| Vec::with_capacity(FRAMES));
    for _ in 0..FRAMES {
        for (work, times) in works.iter_mut().zip(&mut times) {
            std::thread::sleep(FRAME);
            let start = ThreadTime::now();
            work();
            times.push(start.elapsed().as_secs_f64() * 1e6);
        }
    }
    times
}

fn mean(times: &[f64]) -> f64 {
    times.iter().sum::<f64>() / times.len() as f64
}

fn deviation(times: &[f64]) -> f64 {
    let usual = mean(times);
    let squares: Vec<f64> = times.iter().map(|time| (time - usual).powi(2)).collect();
    mean(&squares).sqrt()
}
