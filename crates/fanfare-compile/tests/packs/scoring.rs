//! Running totals, lookups, repeating tweens, counters, curves and named types.

use fanfare_compile::compile;
use fanfare_core::engine::Engine;
use fanfare_core::language::{Digits, NumberFormat, ShortForms};
use fanfare_core::value::Value;
use serde_json::json;

use crate::support::*;

fn playing(body: &str) -> Engine {
    started(&pack_of(body), json!({ "friends": ["a", "bb", "ccc"] }))
}

fn printed(expression: &str) -> String {
    text_at(
        &playing(&format!("layer = [{{ text = \"{{{expression}}}\" }}]")),
        0,
    )
    .concat()
}

fn xs(body: &str, times: &[u32]) -> Vec<f64> {
    let engine = playing(body);
    let x = |time: &u32| positions(&frame_at(&engine, *time))[0].0 - 960.0;
    times.iter().map(x).collect()
}

#[test]
fn a_fold_gives_the_last_total_and_a_scan_each() {
    assert_eq!(printed("friends.fold(n, f, 10, n * size(f))"), "60");
    assert_eq!(
        printed("friends.scan(n, f, 10, n + size(f)).join(' ')"),
        "11 13 16"
    );
    assert_eq!(printed("[1, 2].fold(n, v, 1, n / 2 + v)"), "2.75");
    assert_eq!(printed("friends.take(0).fold(n, f, 7, n + 1)"), "7");
    let both = "[2, 3].fold(s, v, {sum: 0, product: 1}, {sum: s.sum + v, product: s.product * v})";
    assert_eq!(printed(&format!("{both}.product")), "6");
    let fault = fault_of("let = { total = \"friends.fold(n, f, 0, f)\" }");
    assert!(
        fault.contains("expected a whole number, but this is text"),
        "{fault}"
    );
}

#[test]
fn a_record_is_read_by_a_computed_key() {
    assert_eq!(printed(" {small: 1, large: 2.5}[size]"), "1");
    assert_eq!(
        printed(" {ada: 'yes'}[name] + ( {bo: 'no'}[name] ?? '!')"),
        "yes!"
    );
    assert_eq!(printed(" {'3': 'three'}[size(friends)]"), "three");
    let fault = fault_of("let = { n = \"{smal: 1, large: 2}[size]\" }");
    assert!(fault.contains("there is no `small`"), "{fault}");
}

#[test]
fn a_string_is_read_by_a_computed_key() {
    let strings = (
        "strings/en.toml",
        "size-small = 'Tiny {name}'\nwho-ada = 'Countess'",
    );
    let moment = |text: &str| format!("{HEAD}layer = [{{ text = \"{text}\" }}]");
    let known = moment("{t['who-' + name] ?? name}");
    let pack = compile(files(&[strings, ("moments/win.toml", &known)])).unwrap();
    assert_eq!(text_at(&started(&pack, json!({})), 0), ["Countess"]);
    assert_eq!(text_at(&started(&pack, json!({ "name": "Bo" })), 0), ["Bo"]);
    for (text, fault) in [
        ("{t['size-' + size]}", "unknown string `t.size-large`"),
        ("{t[name]}", "this key could name any string"),
    ] {
        assert_eq!(
            problems(&[strings, ("moments/win.toml", &moment(text))])[0].message,
            fault
        );
    }
}

#[test]
fn copies_of_a_tween_follow_each_other_or_are_staggered() {
    let layer = |more: &str| {
        let tween = "repeat = 'friends', as = 'f', let = { n = 'size(f)' }, to = 'n * 10'";
        format!("[[layer]]\ncircle = 1\nx = {{ {tween}, for = '100ms', ease = 'linear'{more} }}")
    };
    assert_eq!(xs(&layer(""), &[50, 150, 900]), [5.0, 15.0, 30.0]);
    let staggered = layer(", at = '100ms', stagger = '200ms', when = 'f_index < 2'");
    assert_eq!(
        xs(&staggered, &[50, 250, 350, 900]),
        [0.0, 10.0, 15.0, 20.0]
    );
    let punches = "[[layer]]\ncircle = 1\nx = { punch = 'it + 1', repeat = 2, for = '100ms' }";
    assert_eq!(xs(punches, &[20, 120, 220]), [1.0, 2.0, 0.0]);
}

#[test]
fn a_layer_reads_a_curve_without_its_own_names() {
    let layer = |x: &str| {
        let curve = "{ repeat = 1, to = 'far + index', for = '100ms', ease = 'linear' }";
        let head = format!("let = {{ far = 'score + 10' }}\ncurves = {{ push = {curve} }}");
        format!("{head}\n[[layer]]\ncircle = 1\nrepeat = 1\nlet = {{ far = 99 }}\n{x}")
    };
    assert_eq!(
        xs(&layer("x = { curve = 'push' }"), &[50, 200]),
        [5.0, 10.0]
    );
    assert_eq!(
        xs(&layer("x = [100, { curve = 'push', times = -2 }]"), &[50]),
        [90.0]
    );
    let engine = playing(&layer("scale = { curve = 'push' }"));
    assert_eq!(
        shapes(&frame_at(&engine, 50))[0]
            .place
            .transform
            .as_coeffs()[0],
        5.0
    );
    assert!(fault_of(&layer("x = { curve = 'psuh' }")).contains("`push`"));
    assert!(fault_of("curves = { a = { curve = 'a' } }").contains("cannot read another"));
}

fn counted(keys: &str, times: impl IntoIterator<Item = u32>) -> Vec<String> {
    let engine = playing(&format!("[[layer]]\ntext = '{{counter}}'\n{keys}"));
    let shown = |time| text_at(&engine, time).concat();
    times.into_iter().map(shown).collect()
}

#[test]
fn a_counter_goes_on_from_each_step() {
    let steps = "counter = [
        { from = 5, repeat = [10, 30], to = 'it', at = 100, stagger = 200, for = 100, ease = 'linear' },
        { to = 0, for = 100, ease = 'linear' },
    ]";
    assert_eq!(
        counted(steps, [0, 250, 350, 450, 900]),
        ["5", "10", "20", "15", "0"]
    );
    assert_eq!(
        counted("counter = { from = 4, repeat = 0, to = 9 }", [0, 900]),
        ["4", "4"]
    );
    assert_eq!(
        counted("counter = { to = -42, digits = 4 }", [900]),
        ["-0042"]
    );
    let short = "counter = { to = 4e6, short = true, for = 800, ease = 'linear' }";
    assert_eq!(counted(short, [0, 400, 900]), ["0", "2.0M", "4M"]);
}

#[test]
fn a_large_counter_changes_too_seldom_to_flash_and_ends_on_time() {
    for steps in [
        "to = 98765, for = 900",
        "repeat = 18, to = '(index + 1) * 98765 / 18', stagger = 50, for = 50, decimals = 0",
    ] {
        let changes = |size: u32| {
            let mut shown = counted(
                &format!("size = {size}\ncounter = {{ {steps} }}"),
                (0..=90).map(|n| n * 10),
            );
            assert_eq!(shown[90], "98765");
            shown.dedup();
            shown.len()
        };
        assert!(
            changes(60) > 50 && (4..=6).contains(&changes(240)),
            "{steps}"
        );
    }
}

#[test]
fn short_forms_never_claim_more_than_there_is() {
    let all = "[999, 1000, 1299, -12999, 999999, 1299999, 5e15].map(n, short(n)).join(' ')";
    assert_eq!(printed(all), "999 1K 1.2K -12.9K 999K 1.2M 5000T");
    assert_eq!(printed("short(1299999, 2)"), "1.29M");
    for (language, expected) in [
        ("de-Latn-DE", "1,2\u{a0}Mio."),
        ("ja-Jpan-JP", "129万"),
        ("zh-Hant-TW", "129萬"),
        ("fil-Latn-PH", "1.2M"),
    ] {
        let (mut out, format) = (String::new(), NumberFormat::of(language).unwrap());
        let number = Digits::new(&Value::Int(1_299_999), None).unwrap();
        ShortForms::of(language).write(&mut out, &number, &format, (None, false));
        assert_eq!(out, expected);
    }
}

#[test]
fn fields_name_the_packs_types() {
    let manifest = "format = 1
        [types]
        suit = ['hearts', 'spades']
        chips = { type = 'int', default = 5 }
        card = { suit = 'suit', chips = 'chips' }";
    let moment =
        format!("{HEAD}layer = [{{ repeat = 'cards', text = '{{it.suit}} {{it.chips}}' }}]");
    let pack = compile(files(&[
        ("pack.toml", manifest),
        (
            "facts/win.toml",
            "fields = { cards = 'card[]', trump = 'suit?' }",
        ),
        ("moments/win.toml", &moment),
    ]));
    let engine = started(&pack.unwrap(), json!({ "cards": [{ "suit": "hearts" }] }));
    assert_eq!(text_at(&engine, 0), ["hearts 5"]);
    for (types, fault) in [
        (
            "tree = { branches = 'tree[]' }",
            "the type `tree` holds itself",
        ),
        ("text = 'int'", "`text` is a built-in type"),
        ("card = { suit = 'siut' }", "there is no type `siut`"),
    ] {
        let manifest = format!("format = 1\ntypes = {{ {types} }}");
        assert_eq!(problems(&[("pack.toml", &manifest)])[0].message, fault);
    }
}
