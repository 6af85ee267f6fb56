//! Flights, paths, trails, strokes and the game's world.

use fanfare::{Engine, Input, Time, WorldCamera};
use fanfare_core::display::{Op, Style};
use fanfare_core::timeline::Anchors;
use serde_json::json;

use crate::art::{list_at, pack, started, try_pack};
use crate::{GRAY, assert_near, assert_refused, at, paint};

fn with_anchors(layers: &str) -> Engine {
    let mut engine = started(&pack(layers), json!({}));
    engine.input(Time::ZERO, Input::move_anchor("chest", [200.0, 800.0]));
    engine.input(Time::ZERO, Input::move_anchor("purse", [1000.0, 800.0]));
    engine
}

/// Of the last op: its place on the stage, its degrees and its scale.
fn pose(engine: &mut Engine, milliseconds: u64) -> [f64; 4] {
    let list = list_at(engine, milliseconds);
    let [cos, sin, _, _, x, y] = list.items().last().unwrap().transform.as_coeffs();
    [x, y, sin.atan2(cos).to_degrees(), sin.hypot(cos)].map(f64::round)
}

/// How far left and right a frame's strips reach.
fn reach(engine: &mut Engine, milliseconds: u64) -> Option<[f32; 2]> {
    let points = list_at(engine, milliseconds).points;
    Some([points.last()?, points.first()?].map(|point| point.center[0].round()))
}

#[test]
fn a_flight_arcs_to_where_its_anchor_now_is_whatever_holds_it() {
    let fly = "fly = { from = 'chest', to = 'purse', for = '1s', ease = 'linear', arc = 200, face = true }";
    for parent in ["x = 0", "x = 77, isolate = true"] {
        let layers = format!("{{ id = 'p', {parent} }}, {{ parent = 'p', circle = 9, {fly} }}");
        let mut engine = with_anchors(&layers);
        assert_eq!(pose(&mut engine, 0), [200.0, 800.0, -45.0, 1.0]);
        assert_eq!(pose(&mut engine, 500), [600.0, 600.0, 0.0, 1.0]);
        engine.input(engine.now(), Input::move_anchor("purse", [30.0, 40.0]));
        assert_eq!(pose(&mut engine, 2000)[..2], [30.0, 40.0]);
    }
}

#[test]
fn flights_follow_each_other_and_an_unknown_anchor_is_named() {
    let fly = "[{ to = 'purse' }, { to = 'prse' }, { to = 'bag', fallback = [5, 6] }]";
    let mut engine = with_anchors(&format!("{{ circle = 9, x = 40, fly = {fly} }}"));
    let seen = [0, 600, 1200, 1800].map(|time| pose(&mut engine, time)[..2].to_vec());
    assert_eq!(
        seen,
        [
            [1000.0, 540.0],
            [1000.0, 800.0],
            [1000.0, 800.0],
            [5.0, 6.0]
        ]
    );
    let mut anchors = Anchors::default();
    anchors.hear(Time::ZERO, &Input::move_anchor("purse", [0.0; 2]));
    let unknown = fanfare_core::engine::showing(&engine)[0]
        .scene
        .unknown_anchors(&anchors);
    assert_eq!(unknown.len(), 1);
    assert_eq!(
        unknown[0].fault.remedy.as_deref(),
        Some("did you mean `purse`?")
    );
}

#[test]
fn a_layer_goes_along_a_path_at_an_even_pace() {
    let along = "along = { path = 'M0 0 H300 V100', for = '400ms', ease = 'linear', face = true }";
    let mut engine = with_anchors(&format!("{{ circle = 9, {along} }}"));
    assert_eq!(pose(&mut engine, 100), [1060.0, 540.0, 0.0, 1.0]);
    assert_eq!(pose(&mut engine, 350), [1260.0, 590.0, 90.0, 1.0]);
    assert_eq!(pose(&mut engine, 900), [1260.0, 640.0, 90.0, 1.0]);
}

#[test]
fn a_trail_reaches_back_along_its_parents_way_and_then_catches_up() {
    let parent = "{ id = 'p', x = { from = 0, to = 500, for = '500ms', ease = 'linear' } }";
    let mut engine = with_anchors(&format!("{parent}, {{ parent = 'p', trail = '200ms' }}"));
    assert_eq!(reach(&mut engine, 400), Some([1160.0, 1372.0]));
    assert!(reach(&mut engine, 650).is_some());
    assert_eq!(reach(&mut engine, 710), None);
}

#[test]
fn a_trail_follows_an_anchor_and_keeps_the_engine_awake_until_it_has_gone() {
    let mut engine = with_anchors("{ trail = '160ms', follow = 'chest' }");
    for step in 0..=20 {
        let point = [200.0 + 10.0 * step as f64, 800.0];
        engine.input(
            Time::from_millis(10_000 + 16 * step),
            Input::move_anchor("chest", point),
        );
    }
    assert_eq!(reach(&mut engine, 10_320), Some([300.0, 412.0]));
    while engine.poll().is_some() {}
    assert_eq!(engine.next_wake(), Some(engine.now()));
    assert_eq!(reach(&mut engine, 10_500), None);
    assert_ne!(engine.next_wake(), Some(engine.now()));
}

#[test]
fn a_ribbon_tapers_and_changes_colour_with_no_seam_where_it_bends() {
    let keys = "width = [0, 200, 0], color = 'linear(#f00, #00f)'";
    let straight = paint(
        &pack(&format!("{{ ribbon = 'M-800 0 H800', {keys} }}")),
        0,
        384,
    );
    assert_near(at(&straight, 0, 90), [128, 0, 128], "its middle");
    assert_near(at(&straight, -600, 0), [223, 0, 32], "near its start");
    assert_eq!(at(&straight, -600, 60), GRAY);
    let ring = "{ ribbon = 'M-400 0 A400 400 0 0 1 400 0', width = 100, color = '#f00' }";
    let bent = paint(&pack(ring), 0, 384);
    for degrees in 0..180 {
        let (sin, cos) = f64::from(degrees).to_radians().sin_cos();
        let found = at(&bent, (400.0 * cos) as i32, (-400.0 * sin) as i32);
        assert_near(found, [255, 0, 0], "along it");
    }
}

#[test]
fn strokes_are_drawn_in_turn_whatever_the_order_of_their_fields() {
    let pack = pack("{ strokes = 'drawing', trim = { from = 0, for = '1s', ease = 'linear' } }");
    let line = |width, points| json!({ "color": "white", "width": width, "points": points });
    let drawing = [
        line(3, vec![0, 0, 460, 0]),
        line(5, vec![0, 9, 480, 9]),
        line(7, vec![4, 4]),
    ];
    let mut engine = started(&pack, json!({ "drawing": drawing }));
    let seen = [0, 250, 750, 1000].map(|time| {
        let stroke = |op: &Op| match op {
            Op::Shape(shape) if let Style::Stroke(stroke) = shape.style => {
                (stroke.width, stroke.dash.map(|[on, ..]| on.round()))
            }
            _ => unreachable!(),
        };
        list_at(&mut engine, time)
            .ops
            .iter()
            .map(stroke)
            .collect::<Vec<_>>()
    });
    assert_eq!(seen[0], []);
    assert_eq!(seen[1], [(3.0, Some(250.0))]);
    assert_eq!(seen[2], [(3.0, None), (5.0, Some(270.0))]);
    assert_eq!(seen[3], [(3.0, None), (5.0, None), (7.0, None)]);
    assert_refused(
        try_pack("", "layer = [{ strokes = 'x' }]"),
        &["list of strokes", "`points`"],
    );
}

#[test]
fn the_points_of_a_stroke_can_be_pairs_or_records() {
    let drawn = [
        "[1, 2, 30, 40]",
        "[[1, 2], [30, 40]]",
        "[{ y = 2, x = 1 }, { y = 40, x = 30 }]",
    ]
    .map(|points| pack(&format!("{{ strokes = [{{ points = {points} }}] }}")))
    .map(|pack| started(&pack, json!({})).frame().clone());
    assert!(
        drawn
            .iter()
            .all(|it| !it.is_empty() && it.digest() == drawn[0].digest())
    );
}

#[test]
fn the_world_is_the_stage_until_a_camera_looks_at_it() {
    for layer in ["world = [3, 2], y = 0", "follow = 'hero'"] {
        let mut engine = with_anchors(&format!("{{ circle = 9, {layer} }}"));
        engine.input(Time::ZERO, Input::move_in_world("hero", [3.0, 2.0]));
        assert_eq!(pose(&mut engine, 0), [3.0, 2.0, 0.0, 1.0]);
        let camera = WorldCamera::at([1.0, 1.0]).unit(100.0).y_up(true).zoom(2.0);
        engine.input(Time::ZERO, camera);
        assert_eq!(pose(&mut engine, 0), [1360.0, 340.0, 0.0, 2.0]);
        engine.input(Time::ZERO, camera.rotate(90.0));
        engine.input(Time::ZERO, camera.zoom(f64::NAN));
        assert_eq!(pose(&mut engine, 0), [760.0, 140.0, -90.0, 2.0]);
    }
}

#[test]
fn a_camera_reads_back_from_json_and_needs_a_zoom_above_zero() {
    let read = |json| serde_json::from_value::<Input>(json).map_err(|fault| fault.to_string());
    let camera = WorldCamera::at([1.0, 2.0])
        .zoom(3.0)
        .rotate(4.0)
        .unit(5.0)
        .y_up(true);
    for input in [camera.into(), Input::move_in_world("hero", [1.0, 2.0])] {
        assert_eq!(read(json!(input)), Ok(input));
    }
    let fault = read(json!({ "do": "camera", "x": 0, "y": 0, "zoom": 0 })).unwrap_err();
    assert!(fault.contains("`zoom` must be a number above 0"), "{fault}");
}
