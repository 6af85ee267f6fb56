use super::*;

fn game_time(game: &Game) -> f64 {
    let elapsed = game.world().resource::<Time<Virtual>>().elapsed();
    assert_eq!(game.world().resource::<Time>().elapsed(), elapsed);
    elapsed.as_secs_f64() * 1000.0
}

#[test]
fn a_hit_stop_takes_the_same_virtual_time_at_any_frame_rate_and_speed() {
    let mut game = Game::in_a_window("game");
    let cases = [
        (7, 1.0, true),
        (35, 1.0, true),
        (140, 0.5, true),
        (35, 1.0, false),
    ];
    for (step, speed, is_followed) in cases {
        game.fanfare().virtual_time = is_followed;
        let mut time = game.world_mut().resource_mut::<Time<Virtual>>();
        time.set_relative_speed_f64(speed);
        game.send(hit());
        game.step(0);
        let start = game_time(&game);
        (0..1400 / step).for_each(|_| game.step(step));
        let expected = if is_followed { 1340.0 } else { 1400.0 } * speed;
        let passed = game_time(&game) - start;
        assert!((passed - expected).abs() < 1e-4, "{passed} at {step}");
        let time = game.world().resource::<Time<Virtual>>();
        assert_eq!(time.relative_speed_f64(), speed);
    }
}

#[test]
fn a_target_moves_as_the_screen_sees_it_and_leaves_nothing_behind() {
    let mut game = Game::in_a_window("game");
    let mirrored = Transform::from_scale(Vec3::new(-2.0, 2.0, 1.0));
    let parent = game.world_mut().spawn(mirrored).id();
    let (own, color) = (
        Transform::from_xyz(0.1, 0.3, 0.0),
        Color::srgba(0.2, 0.4, 0.6, 0.9),
    );
    let drivers = (
        FanfareTarget::new("slime"),
        FanfareCurve::new("slide").translate(Vec3::X),
    );
    let sprite = Sprite::from_color(color, Vec2::ONE);
    let slime = game
        .world_mut()
        .spawn((own, sprite, drivers, ChildOf(parent)))
        .id();
    game.add_systems(
        Update,
        move |slime: Single<(&Transform, &Sprite, Has<Children>)>| {
            assert_eq!((*slime.0, slime.1.color, slime.2), (own, color, false));
        },
    );
    let seen = |game: &Game| *game.world().get::<GlobalTransform>(slime).unwrap();
    game.step(0);
    let at_rest = seen(&game);

    game.send(hit());
    game.step(0);
    game.step(100);
    let moved = seen(&game).translation() - at_rest.translation();
    assert!(
        moved.distance(Vec3::new(-2.0 * 25.0, -40.0, 0.0)) < 1e-3,
        "{moved}"
    );
    assert_eq!(seen(&game).affine().x_axis.x, -4.0);
    let target: &FanfareTarget = game.world().get(slime).unwrap();
    assert_eq!(target.value().flash, 0.5);

    game.step(150);
    let sprite: &Sprite = game.world().get(slime).unwrap();
    assert_eq!(sprite.color.alpha(), 0.45);
    let right = seen(&game).affine().x_axis.normalize();
    assert!(
        right.distance(Vec3A::Y) < 1e-4,
        "left, turned clockwise, is not {right}"
    );

    game.step(1000);
    assert_eq!(seen(&game), at_rest);
}
