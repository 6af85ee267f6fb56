//! Tags, and the rule that only a pack's own words have any.

use fanfare_compile::compile;
use fanfare_core::display::{Op, Text};
use fanfare_core::engine::Engine;
use fanfare_core::frame::display_list;
use serde_json::json;

use crate::support::*;

fn first_text(engine: &Engine) -> Text {
    let frame = frame_at(engine, 500);
    let mut ops = display_list(&frame).ops.iter();
    let text = ops.find_map(|op| match op {
        Op::Text(text) => Some(text.clone()),
        _ => None,
    });
    text.unwrap()
}

fn rich(text: &str) -> String {
    format!("[[layer]]\nrich = true\ntext = \"{text}\"\n")
}

#[test]
fn tags_make_spans_that_take_from_the_tags_around_them() {
    let text = "a [SIZE=200%]b [color=#f00][size=50%][shake=2]c[/][/size][/color][/size] [[d]]";
    let engine = started(&pack_of(&rich(text)), json!({}));
    assert_eq!(text_at(&engine, 500), ["a b c [d]"]);
    let spans = first_text(&engine).style.spans.clone();
    let looks = spans
        .iter()
        .map(|it| (it.scale, it.fill.is_some(), it.motion[1]));
    let expected = [
        (2.0, false, 0.0),
        (2.0, true, 0.0),
        (1.0, true, 0.0),
        (1.0, true, 2.0),
    ];
    assert_eq!(Vec::from_iter(looks), expected);
}

#[test]
fn a_facts_text_is_never_markup_however_it_travels() {
    let part = "params = { words = 'text' }\n[[layer]]\ntext = '{words}'\nrich = true";
    // The last spells `size=900%` in the marks that stand for tags.
    let marks = "size=900%".bytes().flat_map(|byte| [byte >> 4, byte & 15]);
    let marks = marks.filter_map(|half| char::from_u32(0xfde0 + u32::from(half)));
    let forged = String::from_iter(marks.chain(['\u{fdd1}']));
    for name in ["[size=900%]X[/size]", "size=900%]X[/size", &forged] {
        for body in [
            rich("{name}"),
            rich("{'[' + name + ']'}"),
            rich("{t.greeting}"),
            rich("{[name, name].join('').upper()}"),
            format!("let = {{ kept = 'name' }}\n{}", rich("{kept}")),
            "[[layer]]\nuse = 'label'\nwith = { words = '{name}' }".to_owned(),
        ] {
            let pack = compile(files(&[
                ("moments/win.toml", &format!("{HEAD}{body}")),
                ("parts/label.toml", part),
                ("strings/en.toml", "greeting = 'Hi {name}'"),
            ]));
            let engine = started(&pack.unwrap(), json!({ "name": name }));
            assert!(first_text(&engine).style.spans.is_empty(), "{body}");
            let shown = text_at(&engine, 500)[0].to_lowercase();
            assert!(
                name == forged || shown.contains(&name.to_lowercase()),
                "{shown}"
            );
        }
    }
}

#[test]
fn a_packs_own_tags_survive_lets_parameters_sums_and_capitals() {
    let body = r#"
        let = { loud = "'[wave]' + name + '[/wave]'" }
        [[layer]]
        use = "label"
        with = { words = "[color=gold]hi[/color] {loud}" }
    "#;
    let part = "params = { words = 'text' }\n[[layer]]\ntext = '{words.upper()}'\nrich = true";
    let moment = format!("{HEAD}{body}");
    let pack = compile(files(&[
        ("moments/win.toml", &moment),
        ("parts/label.toml", part),
    ]));
    let engine = started(&pack.unwrap(), json!({}));
    assert_eq!(text_at(&engine, 500), ["HI ADA"]);
    assert_eq!(first_text(&engine).style.spans.len(), 2);
}

#[test]
fn speech_and_plain_layers_leave_tags_out_and_other_brackets_alone() {
    let moment = r#"
        rule = { on = "win" }
        result = { headline = "[color=gold]{name}[/color] won", detail = "[Boss] [wave] 3" }
        layer = [{ text = "{result.headline}" }, { text = "[color=nope]x" }]
    "#;
    let pack = compile(files(&[("moments/win.toml", moment)])).unwrap();
    let mut engine = started(&pack, json!({}));
    assert_eq!(text_at(&engine, 500), ["Ada won", "[color=nope]x"]);
    assert!(first_text(&engine).style.spans.is_empty());
    engine.tick(ms(500));
    let events = Vec::from_iter(std::iter::from_fn(|| engine.poll()));
    assert!(
        json!(events)
            .to_string()
            .contains("\"Ada won. [Boss] [wave] 3\"")
    );
}

#[test]
fn a_broken_tag_is_refused_with_its_remedy() {
    for (text, fault) in [
        (
            "[colour=gold]x[/colour]",
            "unknown tag `colour` | did you mean `color`?",
        ),
        ("Press [E]", "write `[[` for a bracket"),
        ("[wave]x", "never closed | add `[/wave]`"),
        ("x[/wave]", "closes nothing"),
        ("[wave][pulse]x[/wave][/pulse]", "write `[/pulse]` first"),
        (
            "[color]x[/color]",
            "needs a value | write it as `[color=gold]`",
        ),
        ("[color=gold x", "does not end with `]`"),
        ("[size=big]x[/size]", "`big` is not a number"),
        ("[color=gld]x[/color]", "gold"),
        ("[font=dispaly]x[/font]", "display"),
        ("[icon=coin]", "image `coin`"),
    ] {
        let found = fault_of(&rich(text));
        assert!(found.contains(fault), "{text}: {found}");
    }
}

#[test]
fn a_translations_broken_tag_names_its_file_and_line() {
    for german in ["\nwon = '[wave]Sieg'", "\nwon = '[color=gld]Sieg[/color]'"] {
        let found = problems(&[
            ("moments/win.toml", &format!("{HEAD}{}", rich("{t.won}"))),
            ("strings/en.toml", "won = '[wave]Won[/wave]'"),
            ("strings/de.toml", german),
        ]);
        assert!(
            found[0].to_string().contains("strings/de.toml:2"),
            "{}",
            found[0]
        );
    }
}

#[test]
fn too_many_tags_are_refused() {
    let text = String::from_iter((1..=256).map(|size| format!("[size={size}]x[/]")));
    let fault = fault_of(&format!("example = {{}}\n{}", rich(&text)));
    assert!(fault.contains("limit of 255 different tags"), "{fault}");
}
