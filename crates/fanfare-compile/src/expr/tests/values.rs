use super::*;

#[test]
fn arithmetic_follows_precedence_and_divides_really() {
    assert_prints(
        "1 + 2 * n - 4 => 3
        10 - n - 2 => 5
        -n * -(1 + 1) => 6
        7 / 2 => 3.5
        -7 % n => -1
        5.5 % 2 => 1.5
        n / 0 == null && n % 0 == null && sqrt(-n) == null => true
        yes || n > 5 && false => true
        n < 2 ? 'few' : n < 4 ? 'some' : 'many' => some
        n >= 3 && n <= 3.0 && !(n > 3) && 'a' < 'b' => true",
    );
}

#[test]
fn whole_numbers_are_exact_to_64_bits_and_then_become_floats() {
    assert_eq!(
        value("18446744073709551612 + n"),
        Value::Int(u64::MAX.into())
    );
    assert_eq!(value("-9223372036854775808"), Value::Int(i64::MIN.into()));
    assert_eq!(
        value("18446744073709551613 + n"),
        Value::Number(2_f64.powi(64))
    );
    assert_prints(
        "9007199254740993 == 9007199254740992 => false
        9007199254740993 > 9007199254740992.0 => true
        grouped(18446744073709551615) => 18,446,744,073,709,551,615
        1e308 * 10 == null => true",
    );
}

#[test]
fn times_are_milliseconds_however_they_are_written() {
    for time in ["1.4s", "1400ms", "1400 ms", "1.4 S", "1400MS", "1400.0ms"] {
        assert_eq!(value(time), Value::Int(1400), "{time}");
    }
    for ms in 0..2000 {
        let seconds = format!("{}.{:03}s", ms / 1000, ms % 1000);
        assert_eq!(compiled(&seconds).expr, Expr::Const(Value::Int(ms)));
    }
    assert_eq!(value(".5ms"), Value::Number(0.5));
}

#[test]
fn the_longest_known_hyphenated_name_wins() {
    assert_prints(
        "star-1 + 200ms => 700
        star - 1 => 9
        star-2*n => 4
        star-1-n => 497
        star-1.5 => 8.5
        star-1s => -990
        star-max(1, 2) => 8
        tally-pop => 900
        beats.star-1-1 => 500
        stage.width/2 => 960
        tally[0].votes-1 => 1
        {top-left: n}.top-left => 3",
    );
}

#[test]
fn absent_values_pass_through() {
    assert_prints(
        "has(bonus) || has(best.votes) || bonus != null => false
        has(n) => true
        bonus + 1 ?? 9 => 9
        bonus ?? 4 > n => true
        best.choice ?? 'nobody' => nobody
        ('by ' + best.choice) ?? 'found' => found
        bonus < 1 || bonus >= 1 => false
        (yes ? null : true) ? 1 : 2 => 2
        max(bonus, 2) => 2
        floor(bonus) =>
        tally[n].choice =>
        tally[-1].choice =>
        grade == name => false",
    );
    assert_eq!(compiled("best.votes * 2").ty, optional_if(true, Type::Int));
    assert_eq!(compiled("best.votes ?? 0").ty, Type::Int);
}

#[test]
fn equality_is_by_value() {
    assert_prints(
        "[1, n] == [1.0, 3] => true
        [1, n] == [1] => false
        tally[0] == {votes: 2, choice: 'tea'} => true
        tally != [] => true
        rarity == 'RARE' && 'rare' == rarity => true
        rarity == (yes ? 'rare' : name) => true
        drops == ['rare'] && 'RARE' in drops => true
        rarity in ['COMMON', 'rare'] => true
        ['common', 'rare'].index_of(rarity) => 1
        name == name.upper() => false",
    );
}

#[test]
fn macros_and_list_methods_work() {
    assert_prints(
        "tally.filter(v, v.votes > n).map(v, v.choice).join('+') => jam+pie
        tally.all(v, v.votes > 1) && !tally.exists(v, v.votes > 5) => true
        tally.map(v, v.votes).sum() => 12
        tally.max_by(v, v.votes).choice => jam
        tally.min_by(v, v.choice).votes => 5
        tally.sort_by(v, -v.votes).take(9).map(v, v.choice).join(' ') => jam pie tea
        [2, bonus, 1].sort_by(x, x).map(x, x ?? 0).join('') => 120
        range(n).map(n, range(n).map(k, n * 10 + k).join(',')).join(';') => ;10;20,21
        ([0.5] + range(n)).join(' ') => 0.5 0 1 2
        size(tally) + tally.size() + size(range(-1)) + [].sum() => 6
        range(n).index_of(7) => -1
        min(range(n)) + max(1, 2.5, n) => 3
        [{a: 1}, {a: 2, b: n}].map(r, r.b ?? r.a).join('') => 13",
    );
}

#[test]
fn number_functions_work() {
    assert_prints(
        "[clamp(9, 0, n), clamp(-1, 0, n), clamp(1.5, 0, n), abs(-n)].join(' ') => 3 0 1.5 3
        [floor(-1.5), ceil(1.2), round(2.5), round(-2.5)].join(' ') => -2 2 3 -3
        [sqrt(16), pow(2, n), log10(1000), mix(10, 20, 0.25)].join(' ') => 4 8 3 12.5
        [sin(30), cos(60), atan2(1, -1)].join(' ') => 0.5 0.5 135
        cos(90) == 0 && sin(-90) == -1 => true
        random(1) == random(1.0) && random(1) != random(2) => true
        range(100).all(i, random(i) >= 0 && random(i) < 1) => true",
    );
    assert_eq!(compiled("round(score) + size(name)").ty, Type::Int);
    assert_eq!(compiled("n / 1").ty, Type::Number);
}

#[test]
fn only_what_is_the_same_everywhere_is_folded() {
    let is_constant = |source| matches!(compiled(source).expr, Expr::Const(_));
    for source in [
        "range(4).map(i, i * i).sum()",
        "'a' + string(1)",
        "false && yes",
    ] {
        assert!(is_constant(source), "{source}");
    }
    for source in ["random(1)", "string(1.5)", "grouped(1000)", "[1].map(i, n)"] {
        assert!(!is_constant(source), "{source}");
    }
}
