use accesskit::{Action, Live, NodeId, Role, TreeId};
use bevy::a11y::{AccessibilityNode, ActionRequest};
use bevy::input::ButtonState::{self, Pressed, Released};
use bevy::input::gamepad::{RawGamepadButtonChangedEvent, RawGamepadEvent};
use bevy::input::mouse::MouseButtonInput;
use bevy::input::touch::TouchPhase;
use bevy::window::WindowEvent;

use super::*;
use crate::overlay::Overlay;

const AGAIN: Vec2 = Vec2::new(110.0, 160.0);
const HOME: Vec2 = Vec2::new(210.0, 160.0);

pub fn mouse(game: &mut Game, state: ButtonState, at: Vec2) {
    game.window().1.set_cursor_position(Some(at));
    let input = MouseButtonInput {
        button: MouseButton::Left,
        state,
        window: game.window().0,
    };
    game.world_mut().write_message(input);
    game.world_mut().write_message(WindowEvent::from(input));
    game.step(0);
}

fn touch(game: &mut Game, phase: TouchPhase, position: Vec2) {
    let input = TouchInput {
        phase,
        position,
        window: game.window().0,
        force: None,
        id: 1,
    };
    game.world_mut().write_message(input);
    game.world_mut().write_message(WindowEvent::from(input));
    game.step(0);
}

pub fn tap_key(game: &mut Game, key_code: KeyCode) {
    for state in [Pressed, Released] {
        let input = bevy::input::keyboard::KeyboardInput {
            key_code,
            logical_key: bevy::input::keyboard::Key::Dead(None),
            state,
            text: None,
            repeat: false,
            window: game.window().0,
        };
        game.world_mut().write_message(input);
        game.step(0);
    }
}

#[test]
fn a_click_chooses_a_button_only_if_it_begins_and_ends_there() {
    let mut game = Game::new();
    game.play(400);
    mouse(&mut game, Pressed, AGAIN);
    mouse(&mut game, Released, HOME);
    assert!(game.field("action").is_empty());
    mouse(&mut game, Pressed, HOME);
    mouse(&mut game, Released, HOME);
    assert_eq!(game.field("action"), ["home"]);
}

#[test]
fn a_touch_chooses_a_button() {
    let mut game = Game::new();
    game.play(400);
    touch(&mut game, TouchPhase::Started, AGAIN);
    touch(&mut game, TouchPhase::Ended, AGAIN);
    assert_eq!(game.field("action"), ["again"]);
}

/// How many frames the game has seen a press in, by any of the ways that Bevy tells it.
#[derive(Resource, Default)]
struct Presses(usize);

fn count_presses(
    mouse: Res<ButtonInput<MouseButton>>,
    keys: Res<ButtonInput<KeyCode>>,
    touches: Res<Touches>,
    gamepad: Single<&Gamepad>,
    mut messages: MessageReader<WindowEvent>,
    mut presses: ResMut<Presses>,
) {
    let is_press = |message: &&WindowEvent| match message {
        WindowEvent::MouseButtonInput(input) => input.button == MouseButton::Left,
        WindowEvent::TouchInput(input) => input.phase != TouchPhase::Canceled,
        _ => false,
    };
    let is_seen = messages.read().filter(is_press).count() > 0
        || mouse.get_pressed().chain(mouse.get_just_released()).count() > 0
        || keys.get_pressed().chain(keys.get_just_released()).count() > 0
        || touches.iter().chain(touches.iter_just_released()).count() > 0
        || gamepad.pressed(GamepadButton::South);
    presses.0 += usize::from(is_seen);
}

#[test]
fn a_press_that_chooses_an_action_never_reaches_the_game_and_any_other_does() {
    let devices: [fn(&mut Game, Entity); 4] = [
        |game, _| {
            mouse(game, Pressed, AGAIN);
            mouse(game, Released, AGAIN);
        },
        |game, _| {
            for phase in [TouchPhase::Started, TouchPhase::Moved, TouchPhase::Ended] {
                touch(game, phase, AGAIN);
            }
        },
        |game, _| tap_key(game, KeyCode::Space),
        |game, pad| {
            for value in [1.0, 0.0] {
                let change = RawGamepadButtonChangedEvent::new(pad, GamepadButton::South, value);
                game.world_mut()
                    .write_message(RawGamepadEvent::from(change));
                game.step(0);
            }
        },
    ];
    let mut game = Game::new();
    let pad = game.world_mut().spawn(Gamepad::default()).id();
    game.init_resource::<Presses>()
        .add_systems(Update, count_presses);
    for (index, press) in devices.into_iter().enumerate() {
        game.insert_resource(Presses(0));
        game.play(400);
        press(&mut game, pad);
        assert_eq!(game.field("action"), vec!["again"; index + 1]);
        assert_eq!(game.world().resource::<Presses>().0, 0, "device {index}");
        game.step(1000);
        press(&mut game, pad);
        assert!(game.world().resource::<Presses>().0 > 0, "device {index}");
    }
}

#[test]
fn holding_the_pointer_skips_but_the_click_that_earned_the_moment_does_not() {
    let mut game = Game::new();
    // The press begins on one moment, and is 500 ms old during the next.
    let hold_through_a_moment = |game: &mut Game| {
        mouse(game, Pressed, Vec2::ONE);
        game.step(300);
        game.play(1000);
        mouse(game, Released, Vec2::ONE);
    };
    hold_through_a_moment(&mut game);
    hold_through_a_moment(&mut game);
    assert_eq!(game.field("how"), ["finished", "skipped"]);
}

#[test]
fn keys_move_a_ring_and_choose_unless_they_are_turned_off() {
    let mut game = Game::new();
    game.play(400);
    game.fanfare().keyboard = false;
    tap_key(&mut game, KeyCode::Enter);
    assert_eq!(game.world().resource::<Overlay>().ring, Vec4::ZERO);

    game.fanfare().keyboard = true;
    for (key, button) in [(KeyCode::Tab, AGAIN), (KeyCode::ArrowLeft, HOME)] {
        tap_key(&mut game, key);
        let ring = game.world().resource::<Overlay>().ring;
        assert!(ring.xy().distance(button * 2.0) < 2.0, "{ring}");
    }
    tap_key(&mut game, KeyCode::Enter);
    assert_eq!(game.field("action"), ["home"]);
}

#[test]
fn a_key_chooses_an_action_that_has_no_button() {
    let moment = "rule.on = 'win'\nresult = { headline = 'Won', actions = ['onward'] }";
    let mut files = fanfare::Files::from_folder(format!("{SHARED}/pack")).unwrap();
    files.insert("moments/win.toml", moment);
    let mut game = Game::new();
    game.fanfare().install(&fanfare::compile(files).unwrap());
    game.play(5000);
    tap_key(&mut game, KeyCode::Enter);
    assert_eq!(game.field("action"), ["onward"]);
}

#[test]
fn a_gamepad_moves_and_chooses() {
    let mut game = Game::new();
    game.play(400);
    let entity = game.world_mut().spawn_empty().id();
    let right = GamepadButton::DPadRight;
    for button in [right, right, GamepadButton::South] {
        let mut gamepad = Gamepad::default();
        gamepad.digital_mut().press(button);
        game.world_mut().entity_mut(entity).insert(gamepad);
        game.world_mut().run_schedule(PostUpdate);
    }
    game.step(0);
    assert_eq!(game.field("action"), ["home"]);
}

#[test]
fn a_screen_reader_hears_each_result_and_can_choose_an_action() {
    let nodes = |game: &mut Game, role| -> Vec<_> {
        let mut nodes = game.world_mut().query::<(Entity, &AccessibilityNode)>();
        let nodes = nodes.iter(game.world());
        let nodes = nodes.filter(|(_, node)| node.role() == role);
        nodes.map(|(id, node)| (id, node.0.clone())).collect()
    };
    let mut game = Game::new();
    game.play(400);
    let first = nodes(&mut game, Role::Label).remove(0);
    assert_eq!(first.1.value(), Some("Ada wins"));
    assert_eq!(first.1.live(), Some(Live::Polite));
    game.play(400);
    let told = nodes(&mut game, Role::Label);
    assert!(told.len() == 1 && told[0].0 != first.0);

    let buttons = nodes(&mut game, Role::Button);
    let home = buttons.iter().find(|node| node.1.label() == Some("Home"));
    let click = accesskit::ActionRequest {
        action: Action::Click,
        target_tree: TreeId::ROOT,
        target_node: NodeId(home.unwrap().0.to_bits()),
        data: None,
    };
    game.world_mut().write_message(ActionRequest(click));
    game.step(0);
    game.step(0);
    game.step(1000);
    assert_eq!(game.field("action"), ["home"]);
    assert!(nodes(&mut game, Role::Button).is_empty());
}
