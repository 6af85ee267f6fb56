use fanfare_core::display::Paint;
use fanfare_core::input::Input;
use serde_json::json;

use crate::support::*;

fn curve(source: &str, times: &[u32]) -> Vec<f64> {
    let engine = started(&pack_of(source), json!({}));
    times
        .iter()
        .map(|time| (frame_at(&engine, *time).curves()[0].value * 1000.0).round() / 1000.0)
        .collect()
}

#[test]
fn tweens_in_a_list_follow_each_other() {
    let source = r#"curves.v = [
        10,
        { to = 20, at = "100ms", for = "100ms", ease = "linear" },
        { to = 0, for = "0.2s", ease = "linear" },
    ]"#;
    assert_eq!(
        curve(source, &[0, 100, 150, 200, 300, 400, 900]),
        [10.0, 10.0, 15.0, 20.0, 10.0, 0.0, 0.0]
    );
}

#[test]
fn a_tween_of_no_length_jumps() {
    assert_eq!(
        curve(
            "curves.v = { from = 1, to = 2, at = 100, for = 0 }",
            &[99, 100, 500]
        ),
        [1.0, 2.0, 2.0]
    );
}

#[test]
fn a_yoyo_comes_back_and_a_loop_runs_on_after_settling() {
    let twice = r#"curves.v = { to = 10, for = 100, ease = "linear", times = 2, yoyo = true }"#;
    assert_eq!(
        curve(twice, &[50, 100, 175, 200, 900]),
        [5.0, 10.0, 2.5, 0.0, 0.0]
    );
    let endless = r#"curves.v = { to = 10, for = 100, ease = "linear", loop = true }"#;
    assert_eq!(curve(endless, &[50, 5025]), [5.0, 2.5]);
}

#[test]
fn waves_add_to_the_value_and_leave_nothing_behind() {
    assert_eq!(
        curve("curves.v = [5, { punch = 2, for = 500 }]", &[0, 100, 500]),
        [5.0, 7.0, 5.0]
    );
    assert_eq!(
        curve("curves.v = { sine = 3, period = 400 }", &[100, 300, 4100]),
        [3.0, -3.0, 3.0]
    );
    assert_eq!(
        curve("curves.v = { rate = 10, for = \"2s\" }", &[500, 9000]),
        [5.0, 20.0]
    );
    let wobble = curve(
        "curves.v = { wobble = 10, hz = 5, for = 400 }",
        &[50, 150, 400],
    );
    assert!(
        wobble[0] > 5.0 && wobble[1] < -2.0 && wobble[2] == 0.0,
        "{wobble:?}"
    );
}

#[test]
fn slowed_time_slows_motion_and_keeps_the_beats() {
    let slow = "slow = [{ during = \"200..600\", rate = 0.5 }]\n";
    assert_eq!(
        curve(
            &format!("{slow}curves.v = {{ rate = 1000 }}"),
            &[200, 600, 800]
        ),
        [200.0, 400.0, 600.0]
    );
    let tween = format!("{slow}curves.v = {{ to = 800, for = \"1s\", ease = \"linear\" }}");
    assert_eq!(curve(&tween, &[600, 1000]), [400.0, 800.0]);
}

#[test]
fn what_hangs_on_the_exit_waits_for_the_dismissal() {
    let pack = pack_of(
        r#"layer = [{ circle = 9, x = { to = 400, at = "exit", for = 400, ease = "linear" } }]"#,
    );
    let mut engine = started(&pack, json!({}));
    assert_eq!(positions(&frame_at(&engine, 50_000)), [(960.0, 540.0)]);
    engine.input(ms(2000), Input::Dismiss);
    assert_eq!(positions(&frame_at(&engine, 2100)), [(1060.0, 540.0)]);
    assert_eq!(shapes(&frame_at(&engine, 2300))[0].place.opacity, 0.5);
    assert!(frame_at(&engine, 2400).is_empty());
}

#[test]
fn halfway_from_red_to_clear_blue_is_red_at_half_alpha() {
    let pack = pack_of(
        r##"layer = [{ circle = 9, fill = { from = "#f00", to = "#00f/0", for = 200, ease = "linear" } }]"##,
    );
    let Paint::Solid(color) = shapes(&frame_at(&started(&pack, json!({})), 100))[0].paint else {
        panic!()
    };
    assert_eq!([color.r, color.g, color.b, color.a], [1.0, 0.0, 0.0, 0.5]);
}

#[test]
fn a_counter_never_passes_its_target_and_ends_on_it() {
    for ease in [
        "linear",
        "out-back",
        "out-elastic",
        "spring(0.8)",
        "in-back",
    ] {
        let pack = pack_of(&format!(
            r#"layer = [{{ text = "{{counter}}", counter = {{ to = "score", ease = "{ease}" }} }}]"#
        ));
        for target in [37.66, 870.0, 0.07, -12.5] {
            let engine = started(&pack, json!({"score": target}));
            for time in (0..600).step_by(7) {
                let shown: f64 = text_at(&engine, time)[0].parse().unwrap();
                assert!(
                    (0.0..=1.0).contains(&(shown / target)),
                    "{ease}: {shown} of {target}"
                );
            }
            assert_eq!(text_at(&engine, 600), [target.to_string()]);
        }
    }
}

#[test]
fn slow_letters_and_counters_are_complete_in_the_settled_frame() {
    let pack = pack_of(
        r#"layer = [{ text = "A long way to {counter}", letters = "900ms", counter = { to = 50, for = "5s" } }]"#,
    );
    let engine = started(&pack, json!({}));
    assert_eq!(text_at(&engine, 1000), ["A long way to 50"]);
    assert_ne!(
        frame_at(&engine, 990).digest(),
        frame_at(&engine, 1000).digest()
    );
    assert_eq!(
        frame_at(&engine, 1000).digest(),
        frame_at(&engine, 9000).digest()
    );
}

#[test]
fn a_counter_is_exact_to_64_bits() {
    let pack = pack_of(
        r#"layer = [{ text = "{counter} gold", counter = { to = "big", grouped = true } }]"#,
    );
    assert_eq!(
        text_at(&started(&pack, json!({"big": u64::MAX})), 900),
        ["18,446,744,073,709,551,615 gold"]
    );
}

#[test]
fn a_hundred_overlapping_shakes_stay_in_bounds_and_end_at_zero() {
    let shakes: Vec<String> = (0..100)
        .map(|at| format!("{{ at = {}, px = 4 }}", at * 3))
        .collect();
    let pack = pack_of(&format!(
        "layer = [{{ id = \"a\", shake = [{0}] }}, {{ parent = \"a\", circle = 9, shake = [{0}] }}]",
        shakes.join(", ")
    ));
    let engine = started(&pack, json!({}));
    let reach = |time| {
        positions(&frame_at(&engine, time))
            .iter()
            .map(|(x, y)| (x - 960.0).hypot(y - 540.0))
            .sum::<f64>()
    };
    let farthest = (0..450).map(reach).fold(0.0, f64::max);
    assert!((3.0..=4.001).contains(&farthest), "{farthest}");
    assert_eq!(reach(450), 0.0);
}

#[test]
fn a_settled_stage_asks_for_no_frames_unless_it_has_an_idle_loop() {
    let wakes = |motion: &str| {
        let mut engine = started(
            &pack_of(&format!("layer = [{{ circle = 9, x = {motion} }}]")),
            json!({}),
        );
        engine.tick(ms(5000));
        while engine.poll().is_some() {}
        engine.frame();
        engine.next_wake().is_some()
    };
    assert!(!wakes("{ to = 5 }"));
    assert!(wakes("{ sine = 5 }"));
}
