use bevy::input::gamepad::GamepadRumbleRequest;
use bevy::window::RequestRedraw;

use super::*;
use crate::overlay::Overlay;

#[test]
fn a_still_stage_is_not_meshed_again_and_lets_the_app_sleep() {
    let mut game = Game::new();
    let is_meshed = |game: &mut Game| {
        let picture = &mut game.world_mut().resource_mut::<Overlay>().picture;
        std::mem::take(&mut picture.is_new)
    };
    game.play(400);
    game.wait(|game| game.take::<RequestRedraw>().is_empty());
    assert!(is_meshed(&mut game));
    game.step(16);
    assert!(!is_meshed(&mut game) && game.take::<RequestRedraw>().is_empty());

    game.window().1.resolution.set(100.0, 200.0);
    game.step(16);
    assert!(is_meshed(&mut game));
    assert!(game.fanfare().engine().unwrap().viewport().is_portrait());
}

#[test]
fn a_curve_moves_only_the_entities_of_its_fact_and_leaves_nothing_behind() {
    let mut game = Game::new();
    let own = Transform::from_xyz(0.1, 0.0, 0.0);
    let slide = FanfareCurve::new("slide").translate(Vec3::Y * 2.0);
    let drivers = [slide.clone().of("a"), slide.clone().of("b"), slide];
    let entities = drivers.map(|driver| game.world_mut().spawn((own, driver)).id());
    let heights = |game: &Game| {
        entities.map(|entity| {
            assert_eq!(game.world().get(entity), Some(&own));
            let seen: &GlobalTransform = game.world().get(entity).unwrap();
            seen.translation().y
        })
    };
    game.send(win().id("a"));
    game.step(0);
    game.step(100);
    assert_eq!(heights(&game), [50.0, 0.0, 50.0]);
    let driver: &FanfareCurve = game.world().get(entities[0]).unwrap();
    assert_eq!(driver.value(), Some(25.0));
    game.send(Input::Cancel);
    game.step(0);
    assert_eq!(heights(&game), [0.0; 3]);
}

#[test]
fn sound_reaches_bevy_and_a_mute_stops_it_at_once() {
    let mut game = Game::new();
    let sounds = game.world().resource::<Assets<Sound>>();
    let mut samples = sounds.iter().next().unwrap().1.decoder();
    let mut peak = |millis: usize| {
        let samples = samples.by_ref().take(millis * 96);
        samples.map(f32::abs).fold(0.0, f32::max)
    };
    game.play(0);
    assert!(peak(50) > 0.01);
    game.send(SettingsChange::new().muted(true));
    game.step(50);
    peak(15);
    assert_eq!(peak(100), 0.0);
}

#[test]
fn pulses_rumble_on_time_unless_they_are_stopped_or_stale() {
    let mut game = Game::new();
    game.world_mut().spawn(Gamepad::default());
    let after = |game: &mut Game, millis| -> Vec<_> {
        game.step(millis);
        let describe = |request| match request {
            GamepadRumbleRequest::Add {
                duration,
                intensity: motors,
                ..
            } => format!("{duration:?} {} {}", motors.strong_motor, motors.weak_motor),
            GamepadRumbleRequest::Stop { .. } => "stop".to_owned(),
        };
        game.take().into_iter().map(describe).collect()
    };
    game.send(win());
    assert_eq!(after(&mut game, 0), ["60ms 0.5 0"]);
    assert!(after(&mut game, 190).is_empty());
    assert_eq!(after(&mut game, 10), ["60ms 0 0.5"]);
    assert!(after(&mut game, 1000).is_empty());

    game.send(win());
    assert_eq!(after(&mut game, 0).len(), 1);
    assert!(after(&mut game, 5000).is_empty());

    for stop in [Input::Skip, SettingsChange::new().haptics(false).into()] {
        game.send(win());
        assert_eq!(after(&mut game, 0).len(), 1);
        game.send(stop);
        assert_eq!(after(&mut game, 10), ["stop"]);
        assert!(after(&mut game, 200).is_empty());
    }
}

#[test]
fn every_short_tap_spans_a_tick_of_gilrs_and_close_ones_do_not_add_up() {
    let tap = |at| format!("{{ at = '{at}ms', for = '12ms', strength = 0.5, sharpness = 0 }}");
    let taps = [0, 30, 100].map(tap).join(",");
    let mut files = fanfare::Files::from_folder(format!("{SHARED}/pack")).unwrap();
    files.insert("pack.toml", format!("format = 1\nhaptics.knock = [{taps}]"));
    let mut game = Game::new();
    game.fanfare().install(&fanfare::compile(files).unwrap());
    game.world_mut().spawn(Gamepad::default());
    game.send(win());
    let mut levels = [0.0_f32; 200];
    for now in (0..140).step_by(10) {
        game.step(if now == 0 { 0 } else { 10 });
        for request in game.take() {
            if let GamepadRumbleRequest::Add {
                duration,
                intensity,
                ..
            } = request
            {
                let span = &mut levels[now..][..duration.as_millis() as usize];
                span.iter_mut()
                    .for_each(|level| *level += intensity.strong_motor);
            }
        }
    }
    assert!(levels.iter().all(|level| *level <= 0.5));
    for start in [0, 100] {
        assert_eq!(levels[start..][..51], [0.5; 51]);
    }
}
