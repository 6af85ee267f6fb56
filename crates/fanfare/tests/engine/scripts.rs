//! Scripts as people save them, and events as hosts read them.

use fanfare_core::event::Event;
use fanfare_core::script::Script;
use serde_json::json;

use crate::story::{ms, play, script};

const EVERY_VERB: &str = "0 show é剣🎉 plain set=1 round=2 replay; 1 skip; 2 press; 3 release; 4 advance;
    5 activate {'action': 'next'}; 6 dismiss; 7 interrupt; 8 resume; 8 interrupt {'cause': 'menu'}; 8 resume {'cause': 'menu'}; 9 cancel; 10 cancel {'round': {'round': 2}};
    11 settings {'muted': true, 'volume': 0.5, 'locale': 'de'}; 13 move {'anchor': 'orc', 'x': 1, 'y': -2};
    14 viewport {'width': 390, 'height': 844, 'safe': {'top': 47}}; 15 look";

#[test]
fn a_script_reads_the_same_however_it_was_saved() {
    let expected = script(EVERY_VERB);
    let text = expected.to_string();
    let inputs: Vec<_> = expected.lines().iter().map(|line| json!(line)).collect();
    let marked = format!("\u{feff}{text}");
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let forms: [Vec<u8>; 11] = [
        text.clone().into(),
        marked.clone().into(),
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        format!("\n{}", text.replace('\n', "\n  \n")).into(),
        inputs
            .iter()
            .map(|input| format!("{input:#}\n"))
            .collect::<String>()
            .into(),
        json!(inputs).to_string().into(),
        format!("{:#}", json!(inputs)).into(),
        text.replace('\n', ",\n").into(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
    ];
    for bytes in forms {
        assert_eq!(Script::parse(bytes).unwrap(), expected);
    }
    assert_eq!(Script::parse(""), Ok(Script::default()));
}

#[test]
fn another_encoding_is_refused_with_its_remedy() {
    let latin: &[u8] = b"\n\n{\"caf\xe9\"}";
    let fault = |bytes| Script::parse(bytes).unwrap_err().to_string();
    assert_eq!(fault(latin), "line 3 is not UTF-8: save the file as UTF-8");
    assert!(fault(b"\xff\xfe\0\0{\0\0\0").contains("UTF-32"));
    assert!(fault(b"{\0}\0").contains("UTF-16 without a byte-order mark"));
    assert!(fault(b"\xff\xfe{\0}").starts_with("line 1 "));
}

#[test]
fn a_fault_in_an_indented_script_is_told_once_at_its_line() {
    for (text, start) in [
        (
            "[\n  {\n    'at': 0\n    'do': 'skip'\n  },\n  {'at': 1, 'do': 'skip'}\n]",
            "line 4: expected `,`",
        ),
        (
            "{\n'at': 0, // now\n'do': 'skip'\n}\n{'at': 1, 'do': 'skip'}",
            "line 2: JSON has no comments",
        ),
        (
            "[{'at': 0, 'do': 'skip'}, {'at': NaN}]",
            "line 1: expected value at column 34: a number must be finite",
        ),
        (
            "[\n{'at': 0, 'do': 'skip'},",
            "line 2: the array is cut off",
        ),
    ] {
        let fault = Script::parse(text.replace('\'', "\""))
            .unwrap_err()
            .to_string();
        assert!(
            fault.starts_with(start) && fault.lines().count() == 1,
            "{fault}"
        );
    }
}

#[test]
fn a_script_that_is_too_long_names_the_limit() {
    let fault = |text: String| Script::parse(text).unwrap_err().to_string();
    assert!(fault(" ".repeat(17 << 20)).contains("limit of 16 MB"));
    let skips = "{\"at\":0,\"do\":\"skip\"}\n".repeat(100_001);
    assert!(fault(skips).contains("limit of 100000 inputs"));
}

#[test]
fn every_fault_names_its_line_and_its_remedy() {
    let cases = [
        (
            "{'at': 9, 'do'",
            "write each input as one whole JSON object",
        ),
        ("[]", "an input must be an object, not a list"),
        ("```json", "remove the ``` lines"),
        ("// The opening", "no comments"),
        ("{'do': 'skip'}", "`at` is missing"),
        (
            "{'at': '1s', 'do': 'skip'}",
            "`at` must be a number of milliseconds",
        ),
        ("{'at': -1, 'do': 'skip'}", "from 0 to 4500000000000"),
        ("{'at': 1e300, 'do': 'skip'}", "from 0 to 4500000000000"),
        ("{'at': 4, 'do': 'skip'}", "put the lines in time order"),
        ("{'at': 9, 'do': 'skpi'}", "did you mean `skip`?"),
        (
            "{'at': 9, 'do': 'settings', 'mute': true}",
            "did you mean `muted`?",
        ),
        (
            "{'at': 9, 'do': 'settings', 'volume': 80}",
            "from 0 to 1, not 80",
        ),
        ("{'at': 9, 'do': 'fact', 'data': {}}", "`kind` is missing"),
        (
            "{'at': 9, 'do': 'fact', 'kind': 'a', 'id': {'rond': 1}}",
            "did you mean `round`?",
        ),
        (
            "{'at': 9, 'do': 'cancel', 'round': 1}",
            "must be an object, not 1",
        ),
    ];
    let lines = cases.map(|(line, _)| line.replace('\'', "\"")).join("\n");
    let faults = Script::parse(format!("{{\"at\": 5, \"do\": \"look\"}}\n\n{lines}"))
        .unwrap_err()
        .to_string();
    assert_eq!(faults.lines().count(), cases.len());
    for (index, fault) in faults.lines().enumerate() {
        assert!(
            fault.starts_with(&format!("line {}: ", index + 3)) && fault.contains(cases[index].1),
            "{fault}"
        );
    }
}

#[test]
fn events_have_their_documented_json() {
    let story = play("0 show a plain round=1; 200 look; 200 settings {'muted': true}; 200 show b");
    let events: Vec<_> = story.events.iter().map(|event| json!(event)).collect();
    let id = json!({ "round": "1", "outcome": "a" });
    let pulse = json!({ "at": 0.0, "duration": 30.0, "strength": 0.5, "sharpness": 0.5 });
    let digest = format!("{:016x}", story.digest(200));
    for expected in [
        json!({ "at": 0, "event": "decision", "id": id, "play": 1, "moment": "plain", "level": "result",
            "as": "live", "reason": "earned", "duration": 400 }),
        json!({ "at": 0, "event": "sound", "id": id, "play": 1, "name": "whoosh", "gain": 1.0, "pitch": 0.0, "pan": 0.0 }),
        json!({ "at": 200, "event": "haptic", "id": id, "play": 1, "name": "buzz", "pulses": [pulse] }),
        json!({ "at": 200, "event": "duck", "id": id, "play": 1, "gain": 0.4, "duration": 1000 }),
        json!({ "at": 200, "event": "frame", "text": ["plain a", "Next"], "actions": ["next"],
            "announce": "plain a", "digest": digest, "feedback": { "time_scale": 1.0, "game_time": 200.0,
            "camera": { "x": 0.0, "y": 0.0, "rotate": 0.0, "zoom": 1.0 }, "targets": {} } }),
        json!({ "at": 200, "event": "silence" }),
        json!({ "at": 200, "event": "decision", "id": { "outcome": "b" }, "play": 2, "moment": null,
            "level": null, "as": "dropped", "reason": "no-rule" }),
        json!({ "at": 400, "event": "ended", "id": id, "play": 1, "moment": "plain", "how": "finished" }),
    ] {
        assert!(
            events.contains(&expected),
            "{expected} is not in {events:#?}"
        );
    }
    assert_eq!(
        serde_json::from_value::<Vec<Event>>(events.into()).unwrap(),
        story.events
    );
}

#[test]
fn a_trace_runs_on_until_nothing_is_due() {
    let trace = play("100 combo a {'count': 1}").playback.trace();
    assert_eq!((trace.settled, trace.end), (ms(400), ms(2600)));
    assert_eq!(
        play("0 show a plain; 900 look").playback.trace().settled,
        ms(900)
    );
}
