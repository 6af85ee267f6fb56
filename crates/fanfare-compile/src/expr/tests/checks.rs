use super::*;
use crate::expr::{conjuncts, convert, possible_texts};

#[test]
fn a_fault_marks_its_place_and_gives_a_remedy() {
    for (source, marked, remedy) in [
        ("1 + scoer", "scoer", "`score`"),
        ("tally-popp + 1", "tally-popp", "`tally-pop`"),
        ("stage.widht", "stage.widht", "`width`"),
        ("stge.width", "stge.width", "`stage.width`"),
        ("best.vote", "vote", "`votes`"),
        ("tally.votes", "tally", ".map("),
        ("flor(score)", "flor", "`floor`"),
        ("clamp(n, 1)", "clamp(n, 1)", "clamp(x, low, high)"),
        ("tally.map(v.votes)", ".", "list.map(x, value)"),
        ("rarity == 'rate'", "'rate'", "`Rare`"),
        ("rarity in ['comon']", "['comon']", "`common`"),
        ("rarity > 'common'", "rarity", "index_of"),
        ("n = 1", "=", "=="),
        ("yes and yes", "and", "&&"),
        ("n && yes", "n", "has("),
        ("name + n", "n", "string("),
        ("tally[n / 2]", "n / 2", "round"),
        ("yes ? 1 : 'a'", "'a'", "same kind"),
        ("3px", "px", "`ms`"),
        ("'open", "'open", "end it"),
        ("(1 + ", "", "write a number"),
    ] {
        let fault = fault(source);
        assert_eq!(&source[fault.span.clone()], marked, "{source}: {fault:?}");
        assert!(fault.remedy.contains(remedy), "{source}: {fault:?}");
    }
}

#[test]
fn privacy_survives_every_operation() {
    for source in [
        "secret > 1 ? 'a' : 'b'",
        "true ? 1 : secret",
        "tally.filter(v, v.votes > secret).size()",
        "[secret].map(x, 0)",
        "{a: secret, b: 1}.b",
        "has(secret)",
        "[hand][0].card",
        "hand == {seat: 1, card: 'ace'}",
        "{seat: 1, card: 'ace'} in [hand]",
        "(yes ? {seat: 2, card: ''} : hand).card",
    ] {
        assert!(compiled(source).private.is_some(), "{source}");
    }
    for source in ["hand.seat", "hand != null", "[1].map(secret, secret)"] {
        assert_eq!(compiled(source).private, None, "{source}");
    }
    let mut names = scope().phrase("hint", "en", Some("secret"), &[("other", "x")]);
    let hint = convert(template("{t.hint}", &mut names).unwrap(), &Type::Color).unwrap();
    assert_eq!(hint.private.unwrap(), ["secret", "t.hint"]);
    let open = Type::Record(vec![Field::new("card", Type::Text)]);
    assert_eq!(
        convert(compiled("hand"), &open).unwrap().private.unwrap(),
        ["card"]
    );
}

#[test]
fn records_convert_by_name_with_defaults() {
    let wanted = list_of(Type::Record(vec![
        Field {
            default: Some(Value::Int(9)),
            ..Field::new("size", Type::Number)
        },
        Field::new("votes", Type::Int),
    ]));
    let converted = |source| convert(compiled(source), &wanted);
    let run = |source| scope().run(&converted(source).unwrap().expr, &["en"]);
    assert_eq!(run("tally.take(1)"), value("[{a: 9, b: 2}]"));
    assert_eq!(
        run("[{votes: n}, {votes: 1, size: 2}]"),
        value("[{a: 9, b: 3}, {a: 2, b: 1}]")
    );
    assert!(
        converted("[{votes: 1, sise: 2}]")
            .unwrap_err()
            .1
            .contains("`size`")
    );
    assert!(
        converted("[{size: 2}]")
            .unwrap_err()
            .0
            .contains("`votes` is missing")
    );
}

#[test]
fn scalars_convert_only_where_nothing_is_lost() {
    let converted = |source, ty: Type| convert(compiled(source), &ty).map(|typed| typed.expr);
    assert_eq!(
        converted("4 / 2", Type::Int),
        Ok(Expr::Const(Value::Int(2)))
    );
    assert_eq!(
        converted("'RARE'", rarity()),
        Ok(Expr::Const(Value::text("Rare")))
    );
    assert!(converted("bonus", Type::Number).is_ok());
    assert!(converted("score", Type::Int).is_err());
    assert!(converted("yes ? 'rare' : 'epic'", rarity()).is_err());
}

#[test]
fn a_colour_has_a_decimal_point_in_every_locale() {
    let text = template("gold/{n / 4}", &mut scope()).unwrap();
    let colour = convert(text, &Type::Color).unwrap();
    assert_eq!(scope().run(&colour.expr, &["de"]), Value::text("gold/0.75"));
}

#[test]
fn possible_texts_sees_through_choices() {
    let possible = |source: &str| {
        let typed = convert(template(source, &mut scope()).unwrap(), &Type::Image).unwrap();
        possible_texts(&typed).map(|texts| texts.join(" "))
    };
    for (source, texts) in [
        ("gold", "gold"),
        ("{rarity}", "common Rare"),
        ("{grade ?? 'none'}", "common Rare none"),
        ("{yes ? 'a' : null}", "a"),
        ("{['a', 'b', 'a'][n]}", "a b"),
        ("{[{ink: 'a', n: n}, {ink: 'b', n: 0}][n].ink}", "a b"),
        ("{['a', 'b'].map(x, x + '!')[n]}", "a! b!"),
        (
            "{rarity.lower()}-{yes ? 1 : 2}",
            "common-1 common-2 rare-1 rare-2",
        ),
        ("{'gem-' + drops[0]}", "gem-common gem-Rare"),
    ] {
        assert_eq!(possible(source).as_deref(), Some(texts), "{source}");
    }
    for source in [
        "{name}",
        "star-{n}",
        "{yes ? 'a' : name}",
        &"{rarity}".repeat(40),
    ] {
        assert_eq!(possible(source), None, "{source}");
    }
}

#[test]
fn conjuncts_split_only_a_conjunction() {
    let parts = |source: &'static str| -> Vec<&str> {
        conjuncts(source)
            .into_iter()
            .map(|span| &source[span])
            .collect()
    };
    assert_eq!(
        parts(" a ?? b && (c || d && e)&&f == '&& é' "),
        ["a ?? b", "(c || d && e)", "f == '&& é'"]
    );
    assert_eq!(parts("a && b || c"), ["a && b || c"]);
    assert_eq!(parts("a && b ? c : d"), ["a && b ? c : d"]);
}
