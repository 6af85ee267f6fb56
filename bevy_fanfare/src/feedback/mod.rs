//! What moments ask of the game's camera, clock and objects.

mod camera;
mod clock;
#[cfg(feature = "sprite")]
mod sprite;
mod target;

use bevy::prelude::*;
pub use camera::FanfareCamera;
pub use camera::send_camera;
pub use target::FanfareTarget;

use crate::{FanfareSystems, Phase};

pub fn plugin(app: &mut App) {
    // A still stage can hold the camera or a target aside, so these do not sleep with it.
    let apply = (camera::shake, target::drive).chain();
    app.add_plugins(clock::plugin)
        .add_systems(PostUpdate, apply.after(Phase::Play).in_set(FanfareSystems));
    #[cfg(feature = "sprite")]
    app.add_plugins(sprite::plugin);
}
