//! What a frame holds beside its picture, as C reads it.

use std::ffi::c_char;
use std::ptr::null;

use fanfare::{Engine, Time};

use crate::Fanfare;
use crate::boundary::{guard, handle};
use crate::list::{List, Strings, start_of};

/// An action on offer, and where it is drawn, in stage units.
#[repr(C)]
pub struct FanfareButton {
    /// What to `activate`.
    pub action: *const c_char,
    /// The words on it.
    pub label: *const c_char,
    /// Its left edge.
    pub x: f64,
    /// Its top edge.
    pub y: f64,
    /// Its width.
    pub width: f64,
    /// Its height.
    pub height: f64,
}

/// A named value that a moment animates, for the game to apply to its own objects.
#[repr(C)]
pub struct FanfareCurve {
    /// The number that sending the fact returned.
    pub play: i64,
    /// Its name in the pack.
    pub name: *const c_char,
    /// Its value now.
    pub value: f64,
}

/// The stage, at the latest time that the engine was given.
#[repr(C)]
pub struct FanfareFrame {
    /// Nothing is drawn, so painting can be skipped.
    pub is_empty: bool,
    /// When the engine next needs a tick: now while the picture moves, and INFINITY when
    /// nothing will change until the next input.
    pub next_wake: f64,
    /// The stage's left edge, in the viewport's units.
    pub stage_x: f64,
    /// The stage's top edge, in the viewport's units.
    pub stage_y: f64,
    /// The length of one stage unit. A pointer at `x` is at `(x - stage_x) / stage_scale`.
    pub stage_scale: f64,
    /// Each action on offer, also one that has no button.
    pub actions: *const *const c_char,
    /// The length of `actions`.
    pub action_count: usize,
    /// The buttons that are drawn, back to front.
    pub buttons: *const *const FanfareButton,
    /// The length of `buttons`.
    pub button_count: usize,
    /// The curves of every moment on show.
    pub curves: *const *const FanfareCurve,
    /// The length of `curves`.
    pub curve_count: usize,
}

/// A frame, and what its pointers point to.
pub(crate) struct HeldFrame {
    frame: FanfareFrame,
    _strings: Strings,
    _actions: Vec<*const c_char>,
    _buttons: List<FanfareButton>,
    _curves: List<FanfareCurve>,
}

impl HeldFrame {
    fn new(engine: &mut Engine) -> Self {
        let (viewport, next_wake) = (engine.viewport(), engine.next_wake());
        let [stage_x, stage_y] = viewport.to_viewport([0.0, 0.0]);
        let mut strings = Strings::default();
        let actions: Vec<_> = engine
            .actions()
            .map(|action| strings.hold(action))
            .collect();
        let frame = engine.frame();
        let buttons = frame.buttons().iter().map(|button| {
            let [x, y, width, height] = button.area;
            FanfareButton {
                action: strings.hold(&button.action),
                label: strings.hold(&button.label),
                x,
                y,
                width,
                height,
            }
        });
        let buttons: List<_> = buttons.collect();
        let curves = frame.curves().iter().map(|curve| FanfareCurve {
            play: curve.play.cast_signed(),
            name: strings.hold(&curve.name),
            value: curve.value,
        });
        let curves: List<_> = curves.collect();
        Self {
            frame: FanfareFrame {
                is_empty: frame.is_empty(),
                next_wake: next_wake.map_or(f64::INFINITY, Time::as_millis_f64),
                stage_x,
                stage_y,
                stage_scale: viewport.scale(),
                actions: start_of(&actions),
                action_count: actions.len(),
                buttons: buttons.start(),
                button_count: buttons.count(),
                curves: curves.start(),
                curve_count: curves.count(),
            },
            _strings: strings,
            _actions: actions,
            _buttons: buttons,
            _curves: curves,
        }
    }
}

/// The buttons and curves that are on the stage now.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fanfare_frame(fanfare: *mut Fanfare) -> *const FanfareFrame {
    guard(null(), || {
        let fanfare = unsafe { handle(fanfare) }?;
        let held = HeldFrame::new(&mut fanfare.engine);
        Ok(&raw const fanfare.frame.insert(held).frame)
    })
}
