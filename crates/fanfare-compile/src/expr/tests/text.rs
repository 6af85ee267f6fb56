use super::*;

#[test]
fn templates_nest_quotes_and_braces_and_never_reread_a_value() {
    let print = |source| scope().print(source, &["en"]);
    assert_eq!(print("{{{n}}} {'}' + \"{\"} { {a: 1}.a }"), "{3} }{ 1");
    assert_eq!(print(" {name}, it's {bonus}!"), " Ada {n}, it's !");
    assert_eq!(print(""), "");
    assert_eq!(print("{counter.upper().lower()}"), COUNTER.to_string());
}

#[test]
fn a_lone_textual_expression_keeps_its_type() {
    let ty = |source| template(source, &mut scope()).unwrap().ty;
    assert_eq!(ty("{grade}"), optional_if(true, rarity()));
    assert_eq!(ty("{grade} "), Type::Text);
    assert_eq!(ty("{bonus}"), Type::Text);
}

#[test]
fn broken_templates_are_faults() {
    let fault = |source| template(source, &mut scope()).unwrap_err();
    assert_eq!(fault("é }").span, 3..4);
    assert!(fault("a {n").remedy.contains("{{"));
    assert!(fault("{tally}").remedy.contains("join"));
    assert_eq!(fault("Hi {nmae}").span, 4..8);
}

#[test]
fn numbers_print_without_noise() {
    assert_prints(
        "0.1 + 0.2 => 0.3
        100.1 - 100 => 0.1
        37.66 => 37.66
        100.0 => 100
        -0.0000000000001 => 0
        1e21 => 1000000000000000000000
        fixed(1.005, 2) => 1.01
        fixed(2.5, 0) => 3
        fixed(-0.04, 1) => 0.0
        fixed(n, 2) => 3.00
        fixed(1e23, 1) => 100000000000000000000000.0
        0.000000123 => 0.000000123
        grouped(-123456) => -123,456
        grouped(999.999, 2) => 1,000.00",
    );
}

#[test]
fn numbers_print_in_the_viewers_manner() {
    let print = |tag| scope().print("{score} {grouped(score)}", &[tag, "en"]);
    assert_eq!(print("de"), "1234,5 1.234,5");
    assert_eq!(print("de-CH").replace('’', "'"), "1234.5 1'234.5");
    assert_eq!(print("fr-CA"), "1234,5 1\u{a0}234,5");
    assert_eq!(print("ja"), "1234.5 1,234.5");
    for tag in ["", "english", "en_US", "en-"] {
        assert!(locale(tag).is_err(), "{tag}");
    }
}

#[test]
fn an_initial_is_a_whole_grapheme() {
    assert_prints(
        "' e\\u0301a'.initial() => e\u{301}
        '👩‍👩‍👧 family'.initial() => 👩‍👩‍👧
        '🇳🇴🇸🇪'.initial() => 🇳🇴
        size('🇳🇴🇸🇪') => 2
        ''.initial() =>",
    );
}

fn coins() -> Names {
    let english = [("0", "none"), ("one", "{k} coin"), ("other", "{k} coins")];
    let polish = [("one", "a"), ("few", "b"), ("many", "c"), ("other", "d")];
    scope()
        .phrase("coin-count", "en", Some("k"), &english)
        .phrase("coin-count", "pl", Some("k"), &polish)
}

#[test]
fn a_phrase_takes_the_exact_number_and_then_the_plural_form() {
    let source = "{[0, 1, 2, 12, 22, 1001, 1022, 1.5].map(k, t.coin-count).join('|')}";
    assert_eq!(coins().print(source, &["pl", "en"]), "c|a|b|c|b|c|b|d");
    assert_eq!(
        coins().print(source, &["en", "pl"]),
        "none|1 coin|2 coins|12 coins|22 coins|1001 coins|1022 coins|1.5 coins"
    );
}

#[test]
fn a_fallback_phrase_counts_by_its_own_language() {
    let source = "{[1, 21].map(k, t.coin-count).join('|')}";
    for tags in [&["ru", "en"][..], &["ja"]] {
        assert_eq!(coins().print(source, tags), "1 coin|21 coins");
    }
}

#[test]
fn phrases_choose_by_text_and_use_each_other() {
    let mut names = scope()
        .phrase(
            "tier",
            "en",
            Some("rarity"),
            &[("common", "plain"), ("rare", "fine")],
        )
        .phrase(
            "found",
            "en",
            Some("yes"),
            &[("true", "A {t.tier} find"), ("other", "")],
        );
    assert_eq!(names.print("{t.found.upper()}", &["en"]), "A FINE FIND");
}

#[test]
fn a_fault_in_a_phrase_names_its_place() {
    let mut names = scope()
        .phrase("a", "en", None, &[("other", "{t.b}")])
        .phrase("b", "en", None, &[("other", "{t.a}")])
        .phrase("typo", "de", None, &[("other", "{scoer}")])
        .phrase("form", "en", Some("n"), &[("onr", ""), ("other", "")])
        .phrase("partial", "en", Some("rarity"), &[("rare", "")]);
    let mut fault = |source| template(source, &mut names).unwrap_err();
    assert!(fault("{t.a}").message.contains("a → b → a"));
    let typo = fault("x {t.typo}");
    assert_eq!(typo.span, 3..9);
    assert!(typo.message.contains("strings/de.toml:1") && typo.remedy.contains("`score`"));
    assert!(fault("{t.form}").remedy.contains("`one`"));
    assert!(fault("{t.partial}").remedy.contains("`other`"));
    assert!(fault("{t.partail}").remedy.contains("`partial`"));
}
