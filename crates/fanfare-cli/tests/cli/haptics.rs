use serde_json::{Value, json};

use crate::support::{Desk, fact};

fn android(script: &[Value]) -> [Value; 2] {
    let desk = Desk::new();
    desk.script(script);
    desk.ok("render PACK --script script.jsonl -o a.android.json");
    let waveform = desk.json("a.android.json");
    ["timings", "amplitudes"].map(|key| waveform[key].clone())
}

/// Core Haptics ignores a key that it does not know, so the whole file is compared.
#[test]
fn ahap_has_apples_keys_and_counts_in_seconds() {
    let desk = Desk::new();
    desk.ok("render PACK --example patches -o a.ahap");
    let parameters = |intensity: f64, sharpness: f64| {
        json!([
            { "ParameterID": "HapticIntensity", "ParameterValue": intensity },
            { "ParameterID": "HapticSharpness", "ParameterValue": sharpness },
        ])
    };
    let tap = json!({
        "Time": 0.25,
        "EventType": "HapticTransient",
        "EventParameters": parameters(0.5, 0.9),
    });
    let rumble = json!({
        "Time": 0.35,
        "EventType": "HapticContinuous",
        "EventDuration": 0.2,
        "EventParameters": parameters(1.0, 0.2),
    });
    let expected = json!({ "Version": 1.0, "Pattern": [{ "Event": tap }, { "Event": rumble }] });
    assert_eq!(desk.json("a.ahap"), expected);
}

#[test]
fn an_android_waveform_starts_off_even_when_the_pulse_is_at_once() {
    let later = android(&[fact(0, "a", "patches")]);
    assert_eq!(later, [json!([250, 20, 80, 200]), json!([0, 128, 0, 255])]);
    assert_eq!(
        android(&[fact(0, "a", "nudge")]),
        [json!([0, 4000]), json!([0, 51])]
    );
}

/// Android throws on a waveform whose timings are all zero.
#[test]
fn a_script_with_no_haptics_is_a_moment_of_rest() {
    assert_eq!(android(&[fact(0, "a", "disc")]), [json!([1]), json!([0])]);
}

#[test]
fn overlapping_pulses_take_the_stronger_and_still_alternate() {
    let [timings, amplitudes] = android(&[fact(0, "a", "nudge"), fact(1000, "b", "patches")]);
    assert_eq!(timings, json!([0, 1250, 0, 20, 0, 80, 0, 200, 0, 2450]));
    assert_eq!(amplitudes, json!([0, 51, 0, 128, 0, 51, 0, 255, 0, 51]));
}

#[test]
fn a_cancel_or_the_setting_stops_the_motor_and_a_mute_does_not() {
    for (input, felt) in [
        (json!({ "at": 300, "do": "cancel" }), 300),
        (
            json!({ "at": 300, "do": "settings", "haptics": false }),
            300,
        ),
        (json!({ "at": 300, "do": "settings", "muted": true }), 4000),
    ] {
        let [timings, _] = android(&[fact(0, "a", "nudge"), input]);
        assert_eq!(timings, json!([0, felt]));
    }
}
