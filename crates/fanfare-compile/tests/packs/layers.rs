use fanfare_core::display::{Group, Op, Style};
use fanfare_core::frame::display_list;
use fanfare_core::viewport::Viewport;
use serde_json::json;

use crate::support::*;

fn placed(layers: &str) -> Vec<(f64, f64)> {
    positions(&frame_at(&started(&pack_of(layers), json!({})), 500))
}

#[test]
fn a_child_moves_turns_and_fades_with_its_parent() {
    let pack = pack_of(
        r#"layer = [{ id = "a", x = 100, rotate = 90, scale = 2, opacity = 0.5 }, { parent = "a", circle = 9, x = 10, opacity = 0.5 }]"#,
    );
    let frame = frame_at(&started(&pack, json!({})), 0);
    assert_eq!(positions(&frame), [(1060.0, 560.0)]);
    assert_eq!(shapes(&frame)[0].place.opacity, 0.25);
}

#[test]
fn layouts_are_centred() {
    assert_eq!(
        placed("layer = [{ circle = 9, repeat = 2, row = 100 }]"),
        [(910.0, 540.0), (1010.0, 540.0)]
    );
    assert_eq!(
        placed("layer = [{ circle = 9, repeat = 3, grid = [100, 40], columns = 2 }]"),
        [(910.0, 520.0), (1010.0, 520.0), (960.0, 560.0)]
    );
    assert_eq!(
        placed("layer = [{ circle = 9, repeat = 4, ring = [200, 100] }]"),
        [
            (960.0, 440.0),
            (1160.0, 540.0),
            (960.0, 640.0),
            (760.0, 540.0)
        ]
    );
}

#[test]
fn portrait_keys_and_anchors_follow_the_viewport_mid_moment() {
    let pack = pack_of(
        r#"layer = [
            { circle = 9, repeat = 2, row = 100, portrait = { column = 50 } },
            { circle = 9, anchor = "bottom-left" },
        ]"#,
    );
    let mut engine = started(&pack, json!({}));
    engine.input(
        ms(100),
        Viewport::new(1080.0, 2120.0).safe(0.0, 0.0, 30.0, 0.0),
    );
    assert_eq!(
        positions(&frame_at(&engine, 200)),
        [(540.0, 935.0), (540.0, 985.0), (0.0, 2005.0)]
    );
}

#[test]
fn staggered_copies_enter_in_turn() {
    let pack = pack_of(
        r#"layer = [{ text = "{friend_index}: {friend}", repeat = "friends", as = "friend", stagger = "200ms", enter = "100ms" }]"#,
    );
    let engine = started(&pack, json!({"friends": ["Bo", "Cy"]}));
    assert!(text_at(&engine, 99).is_empty());
    assert_eq!(text_at(&engine, 299), ["0: Bo"]);
    assert_eq!(text_at(&engine, 350), ["0: Bo", "1: Cy"]);
}

#[test]
fn a_flip_shows_one_side_at_a_time_and_lies_flat_at_rest() {
    let pack = pack_of(
        r#"layer = [
            { id = "card", flip = { from = 180, to = 360, at = 100, for = 400, ease = "linear" } },
            { parent = "card", text = "face" },
            { parent = "card", text = "back", side = "back" },
        ]"#,
    );
    let engine = started(&pack, json!({}));
    let is_turned = |time| {
        matches!(
            display_list(&frame_at(&engine, time)).ops[0],
            Op::Group(Group::Flip(_), _)
        )
    };
    let seen = [0, 290, 310, 600].map(|time| (text_at(&engine, time).join(""), is_turned(time)));
    let expected = [
        ("back", false),
        ("back", true),
        ("face", true),
        ("face", false),
    ];
    assert_eq!(
        seen,
        expected.map(|(side, turned)| (side.to_owned(), turned))
    );
}

#[test]
fn a_trim_draws_that_share_of_the_outline() {
    let pack = pack_of(
        r#"layer = [{ path = "M0 0 L{score} 0", stroke = "white", trim_start = 0.25, trim = 0.75 }]"#,
    );
    let frame = frame_at(&started(&pack, json!({"score": 200})), 0);
    let Style::Stroke(stroke) = shapes(&frame)[0].style else {
        panic!()
    };
    let [on, off, offset] = stroke.dash.unwrap();
    assert_eq!((on, on + off - offset), (100.0, 50.0));
}

#[test]
fn a_particle_follows_the_closed_form_of_drag_and_gravity() {
    let pack = pack_of(
        r#"layer = [{ particles = 1, speed = 1000, direction = 0, spread = 0, drag = 2, gravity = 400, life = "2s" }]"#,
    );
    let [x, y] = display_list(&frame_at(&started(&pack, json!({})), 500)).particles[0].center;
    let carried = (1.0 - (-1.0_f32).exp()) / 2.0;
    assert!(
        (x - 1000.0 * carried).abs() < 0.01 && (y - 200.0 * (0.5 - carried)).abs() < 0.01,
        "{x} {y}"
    );
}

#[test]
fn a_stream_keeps_its_population_for_ever() {
    let engine = started(
        &pack_of(r#"layer = [{ stream = 50, life = "2s", fade = 0 }]"#),
        json!({}),
    );
    for time in [2500, 3_600_000] {
        let alive = display_list(&frame_at(&engine, time)).particles.len();
        assert!((98..=102).contains(&alive), "{alive}");
    }
}

#[test]
fn particles_do_not_depend_on_the_facts_data() {
    let pack = pack_of("layer = [{ particles = 30 }]");
    let digest = |name| frame_at(&started(&pack, json!({"name": name})), 300).digest();
    assert_eq!(digest("Ada"), digest("Bo"));
}

#[test]
fn a_button_is_on_offer_once_it_enters_and_never_shakes() {
    let moment = r#"
        rule.on = "win"
        result = { headline = "Won", actions = ["play-again"] }
        layer = [{ id = "all", shake = { for = "2s", grow = true } }, { parent = "all", button = "play-again", enter = "200ms" }]
    "#;
    let mut engine = started(
        &fanfare_compile::compile(files(&[("moments/win.toml", moment)])).unwrap(),
        json!({}),
    );
    engine.tick(ms(199));
    assert_eq!(engine.actions().count(), 0);
    engine.tick(ms(460));
    assert_eq!(engine.actions().collect::<Vec<_>>(), ["play-again"]);
    assert_eq!(text_at(&engine, 460), ["Play again"]);
    assert_eq!(positions(engine.frame()), [(960.0, 540.0)]);
}

#[test]
fn a_fact_cannot_blow_a_scene_up() {
    let pack = pack_of(
        r#"layer = [{ id = "a", repeat = "big" }, { id = "b", parent = "a", repeat = "big" }, { parent = "b", circle = 1, repeat = "big" }]"#,
    );
    let engine = started(&pack, json!({"big": 1_000_000_000}));
    assert_eq!(shapes(&frame_at(&engine, 0)).len(), 0);
    assert_eq!(text_at(&engine, 0), ["Won"]);
}
