use fanfare_core::expr::Op;

use super::*;
use crate::expr::{conjuncts, possible_texts};

#[test]
fn deep_or_long_sources_are_refused() {
    for piece in ["(", "[", "-", "n+", "n?", "abs(", "yes?1:", "{a:", "1+("] {
        let source = piece.repeat(2000) + "1";
        assert!(expression(&source, &mut scope()).is_err(), "{piece}");
    }
    assert!(fault(&"1".repeat(20_000)).message.contains("longer than"));
    assert_eq!(value(&["n"; 90].join("+")), Value::Int(270));
}

#[test]
fn names_that_recur_or_multiply_are_refused() {
    let mut names = scope();
    names.derived.push(("again".into(), "again + 1".into()));
    names
        .derived
        .push(("wide".into(), format!("[{}].sum()", "n,".repeat(999))));
    assert!(expression("again", &mut names).is_err());
    let fault = expression(&format!("[{}]", "wide,".repeat(99)), &mut names).unwrap_err();
    assert!(fault.message.contains("too large"));
}

#[test]
fn runaway_work_is_a_fault_if_constant_and_null_if_not() {
    for source in [
        "range(N * 1000000000000)",
        "range(N * 999).map(a, range(999).map(b, range(999)))",
        "[range(N * 999)].map(a, a.map(b, a))",
        "range(N * 9999).join(range(9999).join(''))",
        &format!("[string(N)]{}", ".map(s, s + s)".repeat(60)),
    ] {
        assert!(fault(&source.replace('N', "3")).message.contains("steps"));
        assert_eq!(value(&source.replace('N', "n")), Value::Null, "{source}");
    }
    assert_prints("range(n * 3000).sort_by(i, -i)[0] => 8999");
}

#[test]
fn jumbled_sources_never_panic() {
    let tokens: Vec<&str> =
        "n score name tally best rarity star-1 t . . , ( ) [ ] { } ' \" \\ \\u \
        é 1 .5 2s e ms + - * / ? : ?? == < in && ! null map( max( join( take( v votes \u{a0}"
            .split(' ')
            .chain([" "])
            .collect();
    let mut rng = fastrand::Rng::with_seed(1);
    let mut names = scope();
    let mut accepted = 0;
    for _ in 0..20_000 {
        let source: String = (0..rng.usize(1..7))
            .map(|_| tokens[rng.usize(..tokens.len())])
            .collect();
        assert!(
            conjuncts(&source)
                .into_iter()
                .all(|span| source.get(span).is_some())
        );
        for compile in [expression, template] {
            match compile(&source, &mut names) {
                Ok(typed) => accepted += usize::from(possible_texts(&typed).is_none()),
                Err(fault) => assert!(source.get(fault.span).is_some(), "{source}"),
            }
        }
    }
    assert!(accepted > 100);
}

fn damaged(rng: &mut fastrand::Rng, ops: &[Op], depth: usize) -> Expr {
    let constants = [
        Value::Int(i128::MIN),
        Value::Int(-1),
        Value::Int(i128::MAX),
        Value::Number(f64::MAX),
        Value::Number(0.5),
    ];
    match rng.usize(..if depth == 0 { 3 } else { 8 }) {
        0 => Expr::Const(constants[rng.usize(..constants.len())].clone()),
        1 => Expr::Slot(rng.usize(..20)),
        2 => Expr::Local(rng.usize(..2)),
        _ => {
            let arguments = (0..rng.usize(..4))
                .map(|_| damaged(rng, ops, depth - 1))
                .collect();
            Expr::Call(ops[rng.usize(..ops.len())], arguments)
        }
    }
}

#[test]
fn a_damaged_expression_is_refused_or_gives_a_finite_value() {
    use serde::Deserialize;
    use serde::de::value::{Error, U32Deserializer};

    let too_deep = format!(r#"[{{"slot":0}}{}]"#, r#",{"list":1}"#.repeat(9999));
    for json in [
        "[]",
        r#"[{"list":1}]"#,
        r#"[{"slot":0},{"slot":0}]"#,
        &too_deep,
    ] {
        assert!(serde_json::from_str::<Expr>(json).is_err());
    }
    let ops: Vec<Op> = (0..)
        .map_while(|index| Op::deserialize(U32Deserializer::<Error>::new(index)).ok())
        .collect();
    let mut rng = fastrand::Rng::with_seed(2);
    let names = scope();
    for _ in 0..10_000 {
        let value = names.run(&damaged(&mut rng, &ops, 3), &[]);
        assert!(value.as_number().is_none_or(f64::is_finite));
    }
}
