use fanfare_core::decode;
use fanfare_core::style::Palette;
use serde_json::json;

use super::*;

const MOMENT: &str = "\
# Kept.
[beats]
reveal   = \"1.4s\"  # kept too

[[layer]]
id = 'ring' # the ring
circle = 240
stroke = \"gold/50%\"
scale = [0.9, { to = 1, at = \"reveal\" }]  # swells

# The next.
[[layer]]
enter.at = \"reveal\"
";

fn path(steps: serde_json::Value) -> Vec<Segment> {
    serde_json::from_value(steps).unwrap()
}

#[test]
fn a_change_touches_only_its_value() {
    let changed = set(
        MOMENT,
        &path(json!(["layer", 0, "scale", 1, "to"])),
        &json!(1.25),
    );
    assert_eq!(changed.unwrap(), MOMENT.replace("to = 1,", "to = 1.25,"));
}

#[test]
fn a_new_key_follows_the_last_of_its_table() {
    for line_end in ["\n", "\r\n"] {
        let text = MOMENT.replace('\n', line_end);
        let inline = set(
            &text,
            &path(json!(["layer", 0, "scale", 1, "ease"])),
            &json!("linear"),
        );
        assert_eq!(
            inline.unwrap(),
            text.replace("\" }]", "\", ease = \"linear\" }]")
        );
        let own_line = set(&text, &path(json!(["layer", 0, "x"])), &json!(-20));
        let expected = text.replace("# swells", &format!("# swells{line_end}x = -20"));
        assert_eq!(own_line.unwrap(), expected);
    }
}

#[test]
fn a_new_key_joins_a_table_of_dotted_keys() {
    let changed = set(MOMENT, &path(json!(["layer", 1, "enter", "x"])), &json!(9));
    assert_eq!(changed.unwrap(), format!("{MOMENT}enter.x = 9\n"));
}

#[test]
fn what_cannot_be_written_in_place_is_refused() {
    for steps in [
        json!(["layer", 0, "scale"]),
        json!(["layer", 7, "x"]),
        json!([]),
    ] {
        let fault = set(MOMENT, &path(steps), &json!(1)).unwrap_err();
        assert!(fault.contains("edit the file"), "{fault}");
    }
}

#[test]
fn a_moved_beat_keeps_its_form() {
    let cases: [(&str, f64, &[&str]); 7] = [
        ("300", 20.0, &["320"]),
        ("\"1.4s\"", 120.0, &["\"1.52s\"", "\"1.4s + 120ms\""]),
        ("\"star1\"", -40.0, &["\"star1 - 40ms\""]),
        ("\"a + 100 ms\"", -300.0, &["\"a - 200ms\""]),
        ("\"a - 650ms\"", 50.0, &["\"a - 600ms\""]),
        (
            "{ at = \"90ms\", when = \"b\" }",
            10.0,
            &["{ at = \"100ms\", when = \"b\" }"],
        ),
        (
            "\"b ? 3s : 2s\"",
            500.0,
            &[
                "\"b ? 3s : 2.5s\"",
                "\"b ? 3.5s : 2s\"",
                "\"(b ? 3s : 2s) + 500ms\"",
            ],
        ),
    ];
    let file = |time: &str| format!("[beats]\nhit = {time} # why\n");
    for (written, shift, expected) in cases {
        let candidates = moved_beat(&file(written), "hit", shift).unwrap();
        let expected: Vec<String> = expected.iter().map(|time| file(time)).collect();
        assert_eq!(candidates[..expected.len()], expected);
    }
}

#[test]
fn a_file_keeps_its_encoding() {
    let marked = "\u{feff}a = 'é'";
    let little: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big: Vec<u8> = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for bytes in [marked.as_bytes(), &marked.as_bytes()[3..], &little, &big] {
        assert_eq!(encode_like(bytes, &decode::text(bytes).unwrap()), bytes);
    }
}

#[test]
fn a_layer_is_described_by_the_grammar() {
    let palette = Palette::from([("gold".to_owned(), "#ffcc00".to_owned())]);
    let description = describe(
        MOMENT,
        super::Colors {
            palette: &palette,
            home: "",
        },
    )
    .unwrap();
    assert_eq!(description.beats["reveal"], "1.4s");
    let ring = &description.layers[0];
    assert_eq!(
        (ring.name.as_str(), ring.kind, ring.line),
        ("ring", "circle", 5)
    );
    assert_eq!(ring.table.fields[2].swatch.as_deref(), Some("#ffcc0080"));
    let tween = &ring.table.fields[3].fields[1];
    assert_eq!(tween.fields[1].control, Control::Time);
    assert_eq!(
        tween.fields[0].path,
        path(json!(["layer", 0, "scale", 1, "to"]))
    );
    assert!(
        tween
            .absent
            .iter()
            .any(|field| field.control == Control::Ease)
    );
}
