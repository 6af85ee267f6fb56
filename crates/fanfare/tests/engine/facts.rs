//! Facts are checked against their declared fields.

use std::collections::BTreeMap;

use fanfare_core::engine::Engine;
use fanfare_core::fact::{Fact, Id};
use serde::Serialize;
use serde_json::json;

use crate::fixture::PACK;
use crate::story::{drain, ms, play, words};

/// What the receipt says (buyer, size, price, tip and total), or why the order was rejected.
fn order(data: impl Serialize) -> Result<String, String> {
    let mut engine = Engine::new(&PACK);
    match engine.send(ms(0), Fact::new("order", &data)) {
        Ok(_) => Ok(engine.announcement().unwrap().to_owned()),
        Err(rejected) => Err(rejected.to_string()),
    }
}

#[test]
fn a_games_own_type_is_a_fact() {
    #[derive(Serialize)]
    enum Size {
        Large,
    }
    #[derive(Serialize)]
    struct Order {
        buyer: &'static str,
        size: Size,
        price: u64,
        tip: Option<f64>,
    }
    let fact = Order {
        buyer: "Bo",
        size: Size::Large,
        price: u64::MAX,
        tip: None,
    };
    assert_eq!(order(fact).unwrap(), "Bo|large|18446744073709551615||0");
}

#[test]
fn null_is_absent_and_a_whole_float_is_whole() {
    let lines = json!([{ "item": "tea", "count": 2.0 }, { "item": "bun", "count": 3 }]);
    let data = json!({ "buyer": "Bo", "size": null, "price": 3.0, "tip": 1, "lines": lines });
    assert_eq!(order(data).unwrap(), "Bo|small|3|1|5");
}

#[test]
fn text_is_only_ever_text() {
    let buyer = "{price} <b>&amp;</b> %s \\n";
    assert_eq!(
        order(json!({ "buyer": buyer })).unwrap(),
        format!("{buyer}|small|1||0")
    );
    assert_eq!(
        order(json!({ "buyer": "\u{fdd0}" })).unwrap(),
        "\u{fffd}|small|1||0"
    );
}

#[test]
fn a_fault_names_its_field_and_its_remedy() {
    let line = json!({ "item": "tea", "count": 6 });
    for (field, value, message) in [
        ("buyer", json!(null), "`buyer` is missing: give text"),
        ("buyer", json!(7), "`buyer` must be text, not 7"),
        (
            "buyer",
            json!("a".repeat(10_001)),
            "`buyer` is longer than the limit of 10000 characters",
        ),
        (
            "byuer",
            json!("Bo"),
            "unknown field `byuer`: did you mean `buyer`?",
        ),
        (
            "size",
            json!("larg"),
            "`size` cannot be \"larg\": did you mean `large`?",
        ),
        (
            "gift",
            json!([]),
            "`gift` must be true or false, not a list",
        ),
        ("price", json!(-1), "`price` must be at least 0, not -1"),
        (
            "price",
            json!(1.5),
            "`price` must be a whole number of up to 64 bits, not 1.5",
        ),
        ("tip", json!(1.5), "`tip` must be from 0 to 1, not 1.5"),
        (
            "lines",
            json!(vec![&line; 4]),
            "`lines` must have at most 3 items, not 4",
        ),
        (
            "lines",
            json!(vec![0; 1001]),
            "`lines` has 1001 items, and the limit is 1000",
        ),
        (
            "lines",
            json!([line, { "item": "bun" }]),
            "`lines[1].count` is missing: give a whole number of up to 64 bits",
        ),
        (
            "lines",
            json!([{ "itme": "bun" }]),
            "unknown field `lines[0].itme`: did you mean `item`?",
        ),
        (
            "lines",
            json!([line, line]),
            "12 is more than the 10 in stock",
        ),
    ] {
        let mut data = json!({ "buyer": "Bo" });
        data[field] = value;
        assert_eq!(order(data).unwrap_err(), format!("fact `order`: {message}"));
    }
}

#[test]
fn data_of_the_wrong_shape_is_rejected() {
    assert!(order([1, 2]).unwrap_err().contains("must be an object"));
    assert!(
        order(BTreeMap::from([([1], 2)]))
            .unwrap_err()
            .contains("cannot be serialised")
    );
    assert_eq!(
        play("0 ordre a").of("rejected"),
        ["0 a unknown kind of fact `ordre`: did you mean `order`?"]
    );
}

#[test]
fn a_rejected_fact_changes_nothing_and_keeps_its_id_unused() {
    let mut engine = Engine::new(&PACK);
    assert!(engine.send(ms(0), Fact::new("order", &()).id("a")).is_err());
    assert_eq!(engine.send(ms(1), Fact::new("show", &()).id("a")), Ok(1));
    let events = words(&drain(&mut engine), "rejected decision");
    assert_eq!(
        events,
        [
            "0 a fact `order`: `buyer` is missing: give text",
            "1 a dropped no-rule"
        ]
    );
}

#[test]
fn the_parts_of_an_id_are_kept_apart_and_a_number_is_its_digits() {
    let mut engine = play("0 fact {'kind': 'show', 'id': {'round': 7, 'outcome': 8.0}}").engine(0);
    let same = Id::new().round("7").outcome(8);
    for id in [
        same,
        Id::new().game(7).outcome(8),
        Id::from(78),
        Id::new().round("").outcome(78),
    ] {
        engine.send(ms(0), Fact::new("show", &()).id(id)).unwrap();
    }
    assert_eq!(
        words(&drain(&mut engine), "decision"),
        [
            "0 8 dropped duplicate",
            "0 8 dropped no-rule",
            "0 78 dropped no-rule",
            "0 78 dropped no-rule"
        ]
    );
}

#[test]
fn a_number_that_is_not_finite_is_rejected_and_not_taken_for_absent() {
    #[derive(serde::Serialize)]
    struct Order {
        buyer: &'static str,
        price: f32,
        tip: Option<f64>,
    }
    let send = |price, tip| {
        let fact = Fact::new(
            "order",
            &Order {
                buyer: "Bo",
                price,
                tip,
            },
        );
        let sent = Engine::new(&PACK).send(ms(0), fact);
        sent.map_err(|fault| fault.to_string())
    };
    assert_eq!(send(1.0, None), Ok(1));
    assert_eq!(
        send(1.0, Some(f64::NAN)).unwrap_err(),
        "fact `order`: `tip` must be a finite number, not NaN"
    );
    assert!(
        send(f32::NEG_INFINITY, None)
            .unwrap_err()
            .ends_with("not -Infinity")
    );
    let files = [
        ("pack.toml", "format = 1"),
        ("facts/win.toml", "fields.share = 0.5"),
        (
            "moments/win.toml",
            "rule.on = 'win'\nresult.headline = 'A'\nexample.share = inf",
        ),
    ];
    let fault = fanfare::compile(files.into_iter().collect()).unwrap_err();
    assert!(
        fault.to_string().contains("`share` must be a finite"),
        "{fault}"
    );
}
