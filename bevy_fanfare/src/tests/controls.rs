use accesskit::{Action, Live, NodeId, Role, TreeId};
use bevy::a11y::{AccessibilityNode, ActionRequest};
use bevy::input::ButtonState::{self, Pressed, Released};
use bevy::input::mouse::MouseButtonInput;
use bevy::input::touch::TouchPhase;

use super::*;
use crate::overlay::Overlay;

const AGAIN: Vec2 = Vec2::new(110.0, 160.0);
const HOME: Vec2 = Vec2::new(210.0, 160.0);

fn mouse(game: &mut Game, state: ButtonState, at: Vec2) {
    game.window().1.set_cursor_position(Some(at));
    let input = MouseButtonInput {
        button: MouseButton::Left,
        state,
        window: game.window().0,
    };
    game.world_mut().write_message(input);
    game.step(0);
}

fn tap_key(game: &mut Game, key_code: KeyCode) {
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
    for phase in [TouchPhase::Started, TouchPhase::Ended] {
        let input = TouchInput {
            phase,
            position: AGAIN,
            window: game.window().0,
            force: None,
            id: 1,
        };
        game.world_mut().write_message(input);
        game.step(0);
    }
    assert_eq!(game.field("action"), ["again"]);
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
