//! The pointer, the keyboard and gamepads, turned into `activate`, `press` and `release`.

use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use fanfare::Input;

use crate::intercept::{CONFIRM_KEYS, Intercepted};
use crate::{Fanfare, Phase};

pub fn plugin(app: &mut App) {
    app.init_resource::<Focus>()
        .add_systems(PostUpdate, listen.in_set(Phase::Listen));
}

/// Which action a key or a gamepad would choose.
#[derive(Resource, Default)]
pub struct Focus {
    index: usize,
    /// Its ring shows while the player uses keys or a gamepad, and not the pointer.
    is_visible: bool,
}

impl Focus {
    pub fn ringed<'a>(&self, fanfare: &'a Fanfare) -> Option<&'a fanfare::Button> {
        let button = fanfare.frame.buttons().get(self.index);
        button.filter(|_| self.is_visible)
    }
}

#[derive(SystemParam)]
struct Devices<'w, 's> {
    window: Query<'w, 's, &'static Window, With<PrimaryWindow>>,
    mouse: Option<Res<'w, ButtonInput<MouseButton>>>,
    touches: Option<Res<'w, Touches>>,
    keys: Option<Res<'w, ButtonInput<KeyCode>>>,
    gamepads: Query<'w, 's, &'static Gamepad>,
}

/// What the player did in one frame, on whichever device.
#[derive(Default)]
struct Gesture {
    down: Option<Vec2>,
    up: Option<Vec2>,
    confirm: bool,
    step: isize,
    is_held: bool,
    used_keys: bool,
}

impl Devices<'_, '_> {
    fn gesture(&self, fanfare: &Fanfare, intercepted: &Intercepted) -> Gesture {
        let mut gesture = Gesture {
            down: intercepted.down,
            up: intercepted.up,
            confirm: intercepted.confirm,
            used_keys: intercepted.confirm,
            ..default()
        };
        if fanfare.pointer {
            self.read_pointer(&mut gesture);
        }
        if let Some(keys) = self.keys.as_deref().filter(|_| fanfare.keyboard) {
            read_keys(keys, &mut gesture);
        }
        for gamepad in self.gamepads.iter().filter(|_| fanfare.gamepad) {
            read_gamepad(gamepad, &mut gesture);
        }
        gesture
    }

    fn read_pointer(&self, gesture: &mut Gesture) {
        if let (Some(mouse), Ok(window)) = (&self.mouse, self.window.single()) {
            let cursor = window.cursor_position();
            let down = cursor.filter(|_| mouse.just_pressed(MouseButton::Left));
            let up = cursor.filter(|_| mouse.just_released(MouseButton::Left));
            (gesture.down, gesture.up) = (gesture.down.or(down), gesture.up.or(up));
            gesture.is_held |= mouse.pressed(MouseButton::Left);
        }
        if let Some(touches) = &self.touches {
            let (down, up) = (
                touches.iter_just_pressed().next(),
                touches.iter_just_released().next(),
            );
            gesture.down = gesture.down.or(down.map(|touch| touch.position()));
            gesture.up = gesture.up.or(up.map(|touch| touch.position()));
            gesture.is_held |= touches.iter().next().is_some();
        }
    }

    fn action_at(&self, fanfare: &Fanfare, point: Vec2) -> Option<Arc<str>> {
        fanfare.action_at(point, self.window.single().ok()?)
    }
}

fn read_keys(keys: &ButtonInput<KeyCode>, gesture: &mut Gesture) {
    use KeyCode::*;
    gesture.is_held |= keys.any_pressed(CONFIRM_KEYS);
    for key in keys.get_just_pressed() {
        gesture.used_keys = true;
        gesture.confirm |= CONFIRM_KEYS.contains(key);
        gesture.step += match key {
            Tab if keys.any_pressed([ShiftLeft, ShiftRight]) => -1,
            ArrowLeft | ArrowUp => -1,
            Tab | ArrowRight | ArrowDown => 1,
            _ => 0,
        };
    }
}

fn read_gamepad(gamepad: &Gamepad, gesture: &mut Gesture) {
    use GamepadButton::*;
    gesture.is_held |= gamepad.pressed(South);
    for button in gamepad.get_just_pressed() {
        gesture.used_keys = true;
        gesture.confirm |= *button == South;
        gesture.step += match button {
            DPadLeft | DPadUp => -1,
            DPadRight | DPadDown => 1,
            _ => 0,
        };
    }
}

/// What the press that is under way began on.
#[derive(Default)]
struct Hold {
    action: Option<Arc<str>>,
    is_on_stage: bool,
}

/// It runs before the frame's facts arrive, so the click that earns a moment never acts on it.
fn listen(
    devices: Devices,
    mut hold: Local<Hold>,
    mut focus: ResMut<Focus>,
    mut intercepted: ResMut<Intercepted>,
    mut fanfare: ResMut<Fanfare>,
) {
    let gesture = devices.gesture(&fanfare, &std::mem::take(&mut *intercepted));
    let buttons = fanfare.frame.buttons();
    // The first key only shows where the focus is.
    let step = if focus.is_visible { gesture.step } else { 0 };
    focus.is_visible = gesture.down.is_none() && (focus.is_visible || gesture.used_keys);
    focus.index = (focus.index.cast_signed() + step)
        .rem_euclid(buttons.len().max(1).cast_signed())
        .cast_unsigned();

    let mut chosen = None;
    let mut presses_stage = false;
    if let Some(point) = gesture.down {
        hold.action = devices.action_at(&fanfare, point);
        presses_stage = hold.action.is_none();
    }
    if let Some(point) = gesture.up {
        let under = devices.action_at(&fanfare, point);
        chosen = under.filter(|under| hold.action.as_ref() == Some(under));
        hold.action = None;
    }
    if gesture.confirm {
        let focused = buttons.get(focus.index).map(|button| button.action.clone());
        // An action can be on offer with no button.
        chosen = focused.or_else(|| fanfare.engine()?.actions().next().map(Arc::from));
        presses_stage = chosen.is_none();
    }

    if let Some(action) = chosen {
        fanfare.inputs.push_back(Input::activate(&action));
    }
    if presses_stage && !fanfare.frame.is_empty() {
        hold.is_on_stage = true;
        fanfare.inputs.push_back(Input::Press);
    }
    if hold.is_on_stage && !gesture.is_held {
        hold.is_on_stage = false;
        fanfare.inputs.push_back(Input::Release);
    }
}
