//! Keeps a press that chooses an action from the game.
//!
//! Bevy cannot remove a message, so each is rewritten before any system has read it: to the release
//! of a button or a key that does not exist, or to a cancelled touch.

use bevy::ecs::message::MessageMutator;
use bevy::input::gamepad::{RawGamepadEvent, gamepad_event_processing_system};
use bevy::input::keyboard::{Key, KeyboardInput, NativeKey, NativeKeyCode};
use bevy::input::mouse::MouseButtonInput;
use bevy::input::touch::TouchPhase;
use bevy::input::{ButtonState, InputSystems};
use bevy::prelude::*;
use bevy::time::TimeSystems;
use bevy::window::{PrimaryWindow, WindowEvent};

use crate::Fanfare;

pub const CONFIRM_KEYS: [KeyCode; 3] = [KeyCode::Enter, KeyCode::NumpadEnter, KeyCode::Space];

pub fn plugin(app: &mut App) {
    let gamepads = intercept_gamepads.before(gamepad_event_processing_system);
    app.init_resource::<Intercepted>()
        .add_message::<MouseButtonInput>()
        .add_message::<TouchInput>()
        .add_message::<KeyboardInput>()
        .add_message::<WindowEvent>()
        .add_message::<RawGamepadEvent>()
        // Picking reads the window's messages just after the time is set.
        .add_systems(First, intercept_window.before(TimeSystems))
        .add_systems(PreUpdate, gamepads.in_set(InputSystems));
}

/// What was kept from the game in this frame.
#[derive(Resource, Default)]
pub struct Intercepted {
    pub down: Option<Vec2>,
    pub up: Option<Vec2>,
    pub confirm: bool,
}

/// The presses under way that began on an action.
#[derive(Default)]
struct Held {
    mouse: bool,
    touches: Vec<u64>,
    keys: Vec<KeyCode>,
}

struct Filter<'a> {
    fanfare: &'a Fanfare,
    window: (Entity, &'a Window),
    intercepted: &'a mut Intercepted,
}

impl Filter<'_> {
    fn begins_on_action(&mut self, window: Entity, point: Option<Vec2>) -> bool {
        let is_heard = self.fanfare.pointer && window == self.window.0;
        let is_on = |point: &Vec2| self.fanfare.action_at(*point, self.window.1).is_some();
        let point = point.filter(|point| is_heard && is_on(point));
        self.intercepted.down = point.or(self.intercepted.down);
        point.is_some()
    }

    fn mouse(&mut self, input: &mut MouseButtonInput, held: &mut Held) {
        if input.button != MouseButton::Left {
            return;
        }
        let cursor = self.window.1.cursor_position();
        let is_ours = if input.state.is_pressed() {
            held.mouse = self.begins_on_action(input.window, cursor);
            held.mouse
        } else {
            std::mem::take(&mut held.mouse)
        };
        if is_ours {
            if !input.state.is_pressed() {
                self.intercepted.up = cursor;
            }
            (input.button, input.state) = (MouseButton::Other(u16::MAX), ButtonState::Released);
        }
    }

    fn touch(&mut self, input: &mut TouchInput, held: &mut Held) {
        if input.phase == TouchPhase::Started {
            held.touches.retain(|id| *id != input.id);
            if self.begins_on_action(input.window, Some(input.position)) {
                held.touches.push(input.id);
            }
        }
        if !held.touches.contains(&input.id) {
            return;
        }
        if input.phase == TouchPhase::Ended {
            self.intercepted.up = Some(input.position);
        }
        if matches!(input.phase, TouchPhase::Ended | TouchPhase::Canceled) {
            held.touches.retain(|id| *id != input.id);
        }
        input.phase = TouchPhase::Canceled;
    }

    fn key(&mut self, input: &mut KeyboardInput, held: &mut Held) {
        let key = input.key_code;
        if input.state.is_pressed() && !input.repeat {
            held.keys.retain(|other| *other != key);
            if self.fanfare.keyboard && CONFIRM_KEYS.contains(&key) && self.fanfare.has_action() {
                held.keys.push(key);
                self.intercepted.confirm = true;
            }
        }
        if held.keys.contains(&key) {
            input.key_code = KeyCode::Unidentified(NativeKeyCode::Unidentified);
            input.logical_key = Key::Unidentified(NativeKey::Unidentified);
            (input.state, input.text) = (ButtonState::Released, None);
        }
    }
}

/// Bevy writes each input twice: alone, and in order with the window's other messages.
#[expect(clippy::too_many_arguments, reason = "they are a system's parameters")]
fn intercept_window(
    fanfare: Res<Fanfare>,
    window: Single<(Entity, &Window), With<PrimaryWindow>>,
    mut intercepted: ResMut<Intercepted>,
    mut held: Local<[Held; 2]>,
    mut mouse: MessageMutator<MouseButtonInput>,
    mut touches: MessageMutator<TouchInput>,
    mut keys: MessageMutator<KeyboardInput>,
    mut all: MessageMutator<WindowEvent>,
) {
    let mut filter = Filter {
        fanfare: &fanfare,
        window: *window,
        intercepted: &mut intercepted,
    };
    let [alone, in_order] = &mut *held;
    mouse.read().for_each(|input| filter.mouse(input, alone));
    touches.read().for_each(|input| filter.touch(input, alone));
    keys.read().for_each(|input| filter.key(input, alone));
    for message in all.read() {
        match message {
            WindowEvent::MouseButtonInput(input) => filter.mouse(input, in_order),
            WindowEvent::TouchInput(input) => filter.touch(input, in_order),
            WindowEvent::KeyboardInput(input) => filter.key(input, in_order),
            _ => {}
        }
    }
}

fn intercept_gamepads(
    fanfare: Res<Fanfare>,
    mut intercepted: ResMut<Intercepted>,
    mut messages: MessageMutator<RawGamepadEvent>,
) {
    for message in messages.read() {
        if let RawGamepadEvent::Button(change) = message
            && change.button == GamepadButton::South
            && change.value > 0.5
            && fanfare.gamepad
            && fanfare.has_action()
        {
            (change.value, intercepted.confirm) = (0.0, true);
        }
    }
}
