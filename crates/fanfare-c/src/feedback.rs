//! What moments ask of the game's camera, clock and objects, as C reads it.

use std::ffi::c_char;
use std::ptr::null;

use fanfare::{Engine, Target};

use crate::Fanfare;
use crate::boundary::{guard, handle, text};
use crate::list::{List, Strings};

/// What to lay over the pose that the game gives one of its objects.
#[repr(C)]
pub struct FanfareTarget {
    /// What the game calls it.
    pub name: *const c_char,
    /// Stage units to the right.
    pub x: f64,
    /// Stage units down.
    pub y: f64,
    /// A factor on its width.
    pub scale_x: f64,
    /// A factor on its height.
    pub scale_y: f64,
    /// Degrees clockwise.
    pub rotate: f64,
    /// A factor on its alpha.
    pub opacity: f64,
    /// How far to mix it toward the colour below, from 0 to 1.
    pub flash: f64,
    /// Of the flash, in sRGB from 0 to 1.
    pub red: f64,
    /// Of the flash.
    pub green: f64,
    /// Of the flash.
    pub blue: f64,
}

/// The one answer of every moment on show, at the latest time that the engine was given.
#[repr(C)]
pub struct FanfareFeedback {
    /// Stage units that the camera moves to the right. The picture goes the other way.
    pub camera_x: f64,
    /// Stage units that it moves down.
    pub camera_y: f64,
    /// Degrees that it turns clockwise.
    pub camera_rotate: f64,
    /// A factor: above 1 is closer.
    pub camera_zoom: f64,
    /// The speed of the game's clock at this instant, from 0 in a hit stop to 1.
    pub time_scale: f64,
    /// A clock that loses what hit stops and slow motion take, and never goes back.
    pub game_time: f64,
    /// How far that clock moved between the last two ticks: step the game by this.
    pub game_delta: f64,
    /// The objects that the moments on show name, in the order of their names.
    pub targets: *const *const FanfareTarget,
    /// The length of `targets`.
    pub target_count: usize,
}

/// Feedback, and what its pointers point to.
pub(crate) struct HeldFeedback {
    feedback: FanfareFeedback,
    _strings: Strings,
    _targets: List<FanfareTarget>,
}

/// A target, and its name.
pub(crate) struct HeldTarget(FanfareTarget, #[expect(dead_code)] Strings);

impl FanfareTarget {
    fn new(name: *const c_char, target: Target) -> Self {
        let [red, green, blue] = target.color;
        Self {
            name,
            x: target.x,
            y: target.y,
            scale_x: target.scale_x,
            scale_y: target.scale_y,
            rotate: target.rotate,
            opacity: target.opacity,
            flash: target.flash,
            red,
            green,
            blue,
        }
    }
}

impl HeldFeedback {
    fn new(engine: &mut Engine) -> Self {
        let (game_delta, feedback) = (engine.game_delta(), engine.feedback());
        let (camera, mut strings) = (feedback.camera(), Strings::default());
        let targets: List<_> = (feedback.targets())
            .map(|(name, target)| FanfareTarget::new(strings.hold(name), target))
            .collect();
        Self {
            feedback: FanfareFeedback {
                camera_x: camera.x,
                camera_y: camera.y,
                camera_rotate: camera.rotate,
                camera_zoom: camera.zoom,
                time_scale: feedback.time_scale(),
                game_time: feedback.game_time().as_micros() as f64 / 1000.0,
                game_delta: game_delta.as_micros() as f64 / 1000.0,
                targets: targets.start(),
                target_count: targets.count(),
            },
            _strings: strings,
            _targets: targets,
        }
    }
}

/// What the game's camera, clock and objects do now. It draws nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fanfare_feedback(fanfare: *mut Fanfare) -> *const FanfareFeedback {
    guard(null(), || {
        let fanfare = unsafe { handle(fanfare) }?;
        let held = HeldFeedback::new(&mut fanfare.engine);
        Ok(&raw const fanfare.feedback.insert(held).feedback)
    })
}

/// What one of the game's objects does now. One that no moment names is at rest.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fanfare_target(
    fanfare: *mut Fanfare,
    name: *const c_char,
) -> *const FanfareTarget {
    guard(null(), || {
        let (fanfare, name) = unsafe { (handle(fanfare)?, text(name, "name")?) };
        let (target, mut strings) = (fanfare.engine.feedback().target(name), Strings::default());
        let held = HeldTarget(FanfareTarget::new(strings.hold(name), target), strings);
        Ok(&raw const fanfare.target.insert(held).0)
    })
}
