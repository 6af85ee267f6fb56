//! Virtual time, less what hit stops and slow motion take.

use bevy::prelude::*;
use bevy::time::{TimeSystems, update_virtual_time};

use crate::Fanfare;

pub fn plugin(app: &mut App) {
    app.init_resource::<Before>().add_systems(
        First,
        (remember.before(TimeSystems), tick.after(TimeSystems)),
    );
}

/// Virtual time, before Bevy moved it on for this frame.
#[derive(Resource, Default)]
struct Before(Time<Virtual>);

fn remember(time: Res<Time<Virtual>>, mut before: ResMut<Before>) {
    before.0 = *time;
}

/// A speed set a frame ahead would round a hit stop to whole frames. This takes the step again
/// instead, at its average speed, and leaves the game's own speed and pause as they were.
fn tick(
    real: Res<Time<Real>>,
    before: Res<Before>,
    mut fanfare: ResMut<Fanfare>,
    mut game: ResMut<Time<Virtual>>,
    mut current: ResMut<Time>,
) {
    let Some(passed) = fanfare.tick(real.elapsed().into()) else {
        return;
    };
    // The engine counts whole microseconds.
    if !fanfare.virtual_time || passed.as_micros() >= real.delta().as_micros() {
        return;
    }
    let speed = before.0.relative_speed_f64();
    *game = before.0;
    game.set_relative_speed_f64(speed * passed.div_duration_f64(real.delta()));
    update_virtual_time(&mut current, &mut game, &real);
    game.set_relative_speed_f64(speed);
}
