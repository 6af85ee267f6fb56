//! [Fanfare](fanfare), the moment engine for games, as a plugin for Bevy 0.19.
//!
//! Add a [`FanfarePlugin`], write a [`FanfareInput`] when something has happened, and read each
//! [`FanfareEvent`]. The plugin draws the moment over the game, plays its sound, rumbles gamepads,
//! tells screen readers, and lets the player choose its actions.
//!
//! | To | Use |
//! |---|---|
//! | Let moments shake the camera | [`FanfareCamera`] |
//! | Let them push, squash and flash an entity | [`FanfareTarget`] |
//! | Move the game's own entities by a curve | [`FanfareCurve`] |
//! | Save memory, fill slots, change the pack or the render scale | [`Fanfare`] |
//! | Read events in the frame that they happen | [`FanfareSystems`] |

// For the example, which the tests play.
#[cfg(test)]
extern crate self as bevy_fanfare;

mod access;
mod controls;
mod curve;
mod feedback;
mod intercept;
#[cfg(feature = "link")]
mod link;
mod moved;
mod overlay;
mod pack;
mod rumble;
#[cfg(feature = "audio")]
mod sound;
mod stage;
#[cfg(test)]
mod tests;

use bevy::camera::CameraUpdateSystems;
use bevy::prelude::*;
pub use curve::FanfareCurve;
pub use fanfare;
pub use feedback::{FanfareCamera, FanfareTarget};
#[cfg(feature = "link")]
pub use link::StudioLink;
use pack::Source;
pub use stage::Fanfare;
use stage::is_awake;

/// What most games need. None of it clashes with Bevy's prelude.
pub mod prelude {
    pub use fanfare::{EventKind, Fact, Input, SettingsChange};

    pub use crate::{
        Fanfare, FanfareCamera, FanfareCurve, FanfareEvent, FanfareInput, FanfarePlugin,
        FanfareSystems, FanfareTarget,
    };
}

#[cfg(doctest)]
#[doc = include_str!("../../docs/hosts/bevy.md")]
struct Manual;

/// Plays a pack over the primary window. Add it after `DefaultPlugins`.
#[derive(Clone, Debug)]
pub struct FanfarePlugin {
    pack: Source,
    viewer: Option<String>,
}

impl FanfarePlugin {
    /// Plays the asset at `path`: a pack's folder, or a `.fanfare` bundle.
    pub fn new(path: impl Into<String>) -> Self {
        Self {
            pack: Source::Asset(path.into()),
            viewer: None,
        }
    }

    /// Plays one of the packs that are built in.
    #[cfg(feature = "compile")]
    pub fn builtin(name: impl Into<String>) -> Self {
        Self {
            pack: Source::Builtin(name.into()),
            viewer: None,
        }
    }

    /// Makes this one player's phone, and not the shared stage.
    #[must_use]
    pub fn with_viewer(mut self, player: impl Into<String>) -> Self {
        self.viewer = Some(player.into());
        self
    }
}

impl Plugin for FanfarePlugin {
    fn build(&self, app: &mut App) {
        assert!(
            app.world().contains_resource::<AssetServer>(),
            "FanfarePlugin needs Bevy's assets: add it after DefaultPlugins or AssetPlugin"
        );
        let phases = (Phase::Listen, Phase::Play, Phase::Present.run_if(is_awake)).chain();
        app.add_message::<FanfareInput>()
            .add_message::<FanfareEvent>()
            .insert_resource(Fanfare::new(self.pack.clone(), self.viewer.clone()))
            .configure_sets(PostUpdate, phases.in_set(FanfareSystems))
            .configure_sets(
                PostUpdate,
                FanfareSystems
                    .after(CameraUpdateSystems)
                    .before(TransformSystems::Propagate),
            )
            .add_plugins((
                pack::plugin,
                stage::plugin,
                intercept::plugin,
                controls::plugin,
                moved::plugin,
                curve::plugin,
                feedback::plugin,
                overlay::OverlayPlugin,
                #[cfg(feature = "audio")]
                sound::plugin,
                rumble::plugin,
                access::plugin,
            ));
    }
}

/// A message to the engine: a fact, a change of settings or any other [`Input`](fanfare::Input).
///
/// Make one with `.into()`. Those written while the first pack loads wait for it.
#[derive(Message, Clone, Debug, PartialEq, Deref)]
pub struct FanfareInput(fanfare::Input);

impl<T: Into<fanfare::Input>> From<T> for FanfareInput {
    fn from(input: T) -> Self {
        Self(input.into())
    }
}

/// A message from the engine. Its `at` is a time on `Time<Real>`.
#[derive(Message, Clone, Debug, PartialEq, Deref)]
pub struct FanfareEvent(fanfare::Event);

/// Where the plugin reads inputs and writes events: in `PostUpdate`, before transforms propagate.
#[derive(SystemSet, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct FanfareSystems;

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Phase {
    Listen,
    Play,
    /// Skipped while the stage is empty.
    Present,
}
