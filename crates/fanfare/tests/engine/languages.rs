//! Plurals, numbers, capitals and the choice of strings, and counters that use them.

use fanfare_compile::{Files, compile};
use fanfare_core::display::Op;
use fanfare_core::engine::Engine;
use fanfare_core::fact::Fact;
use fanfare_core::frame::display_list;
use fanfare_core::language::{Digits, NumberFormat, Plural};
use fanfare_core::pack::Pack;
use fanfare_core::settings::SettingsChange;
use fanfare_core::value::Value;
use icu_decimal::DecimalFormatter;
use icu_decimal::input::Decimal;
use icu_locale::Locale;
use icu_plurals::PluralRules;
use serde_json::json;

use crate::story::{drain, ms, words};

const LOCALES: &str = "ar ar-EG bn br cy de de-CH en-IN es es-MX fa fi fil fr ga he hi hr is ja lt lv \
    mk mr mt my ne pl pt pt-PT ro ru si sl sv uk zh-u-nu-hanidec";

/// A pack whose one moment has these layers, with one `line` of strings for each tag.
fn pack(layers: &str, strings: &[(&str, &str)]) -> Pack {
    let moment = format!(
        "rule = {{ on = 'show' }}\nresult = {{ headline = '{{name}} won' }}\n\
         beats = {{ settle = '1s' }}\ntiming = {{ duration = '3s' }}\n[[layer]]\n{layers}"
    );
    let fields = "[fields]\nn = 0.0\nname = { type = 'text', default = 'Ada' }";
    let mut files = Files::from_iter([
        ("pack.toml", "format = 1"),
        ("facts/show.toml", fields),
        ("moments/show.toml", &moment),
    ]);
    for (tag, line) in strings {
        files.insert(&format!("strings/{tag}.toml"), format!("line = {line}"));
    }
    compile(files).unwrap()
}

fn started(pack: &Pack, locale: &str, data: serde_json::Value) -> Engine {
    let mut engine = Engine::new(pack);
    engine.input(ms(0), SettingsChange::new().locale(locale));
    engine.send(ms(0), Fact::new("show", &data)).unwrap();
    engine
}

fn text_at(engine: &mut Engine, at: u64) -> String {
    engine.tick(ms(at));
    engine.frame().text().collect::<Vec<_>>().join("|")
}

fn shown(pack: &Pack, locale: &str, n: f64) -> String {
    text_at(&mut started(pack, locale, json!({ "n": n })), 1500)
}

fn some_digits(random: &mut fastrand::Rng) -> Digits {
    let scale = 10_f64.powi(random.i32(0..9));
    let whole = (random.u64(..10_u64.pow(random.clone().u32(1..8))) as f64) * scale;
    let number = [whole, -whole, whole / 100.0, whole / 1e7][random.usize(..4)];
    let places = [None, None, Some(random.usize(..6))][random.usize(..3)];
    Digits::new(&Value::Number(number), places).unwrap()
}

#[test]
fn numbers_and_plurals_are_those_of_the_cldr() {
    let mut random = fastrand::Rng::with_seed(1);
    for tag in LOCALES.split_whitespace() {
        let locale: Locale = tag.parse().unwrap();
        let formatter = DecimalFormatter::try_new((&locale).into(), Default::default()).unwrap();
        let rules = PluralRules::try_new_cardinal(locale.into()).unwrap();
        let format = NumberFormat::of(tag).unwrap();
        for _ in 0..400 {
            let digits = some_digits(&mut random);
            let number: Decimal = digits.as_str().parse().unwrap();
            let expected = formatter.format(&number).to_string();
            assert_eq!(format.print(&digits, true), expected, "{tag}");
            assert_eq!(
                format!("{:?}", Plural::of(&digits, tag)),
                format!("{:?}", rules.category_for(&number)),
                "{number} in {tag}"
            );
        }
    }
}

#[test]
fn a_string_takes_the_plural_of_its_own_language() {
    let forms =
        "{ by = 'n', zero = 'zero', one = 'one', few = 'few', many = 'many', other = 'other' }";
    let strings = ["en", "lt", "ar", "lv", "ro", "fr", "ja", "qya"].map(|tag| (tag, forms));
    let pack = pack("text = '{t.line}'", &strings);
    for (locale, n, form) in [
        ("lt", 22.0, "few"),
        ("lt", 111.0, "other"),
        ("ar", 103.0, "few"),
        ("ar", 250.0, "many"),
        ("lv", 111.0, "zero"),
        ("ro", 102.0, "few"),
        ("fr", 1.5, "one"),
        ("fr", 2e6, "many"),
        ("ja", 1.0, "other"),
        ("qya", 1.0, "one"),
        ("ru", 21.0, "other"),
    ] {
        assert_eq!(shown(&pack, locale, n), form, "{n} in {locale}");
    }
}

#[test]
fn a_viewer_gets_the_nearest_strings() {
    let tags = "en zh-Hant zh-Hans es es-419 pt-BR pt-PT no he sr sr-Latn de-AT fr-x-pirate";
    let lines = Vec::from_iter(tags.split(' ').map(|tag| (tag, format!("'{tag}'"))));
    let strings = Vec::from_iter(lines.iter().map(|(tag, line)| (*tag, line.as_str())));
    let pack = pack("text = '{t.line}'", &strings);
    for pair in "zh-TW:zh-Hant zh-HK:zh-Hant zh-CN:zh-Hans zh:zh-Hans ZH_tw.UTF-8:zh-Hant es-ES:es \
        es:es es-MX:es-419 pt:pt-BR pt-AO:pt-PT nb-NO:no iw:he sr-ME:sr-Latn sr-RS:sr de:de-AT \
        fr:en fr-x-pirate:fr-x-pirate es-MX-u-nu-latn:es-419 ko:en C:en é:en -:en"
        .split_whitespace()
    {
        let (viewer, expected) = pair.split_once(':').unwrap();
        assert_eq!(shown(&pack, viewer, 0.0), expected, "{viewer}");
    }
}

#[test]
fn numbers_follow_the_viewers_region_whichever_strings_the_pack_has() {
    let strings = ["en", "es", "fa"].map(|tag| (tag, "'{grouped(n)}'"));
    let pack = pack("text = '{t.line}'", &strings);
    for (locale, expected) in [
        ("es-ES", "1.234.567,5"),
        ("es-MX", "1,234,567.5"),
        ("en-IN", "12,34,567.5"),
        ("de", "1.234.567,5"),
        ("fa", "۱٬۲۳۴٬۵۶۷٫۵"),
        ("bn", "12,34,567.5"),
    ] {
        assert_eq!(shown(&pack, locale, 1_234_567.5), expected, "{locale}");
    }
}

#[test]
fn capitals_and_digits_are_the_viewers_but_names_and_comparisons_are_the_same_for_all() {
    let layers = r#"text = "{t.line} {name.upper()} {n}"
        upper = true
        when = "name.upper() == 'IDIL' && string(n) == '12' && name.lower() + '!' in ['idil!']""#;
    let strings = [
        ("en", "'i'"),
        ("tr", "'i'"),
        ("fa", "''"),
        ("el", "'ήλιος'"),
    ];
    let pack = pack(layers, &strings);
    for (locale, expected) in [
        ("en", "I IDIL 12"),
        ("tr", "İ IDİL 12"),
        ("az", "I IDIL 12"),
        ("fa", " IDIL ۱۲"),
        ("el", "ΗΛΙΟΣ IDIL 12"),
    ] {
        let mut engine = started(&pack, locale, json!({ "n": 12, "name": "Idil" }));
        assert_eq!(text_at(&mut engine, 1500), expected);
    }
}

#[test]
fn an_inserted_value_is_isolated_for_layout_and_clean_for_the_game() {
    for (template, name, expected) in [
        ("{name} won {n}!", "אא", "<אא> won 0!"),
        ("{name + ' won'}", "אא", "<אא> won"),
        ("{[name, 'Bo'].join(', ')}", "אא", "<אא>, <Bo>"),
        ("אא {name} {n}:{n}", "Bo!", "אא <Bo!> 0:0"),
        (
            "{name} won",
            "\u{2069}\u{202e}a\u{2068}",
            "<\u{202e}a<>> won",
        ),
        ("ل{name}", "علي", "لعلي"),
        ("{name} won", "Zoë", "Zoë won"),
    ] {
        let pack = pack(&format!("text = \"{template}\""), &[]);
        let mut engine = started(&pack, "", json!({ "name": name }));
        assert_eq!(text_at(&mut engine, 1500), expected.replace(['<', '>'], ""));
        let list = display_list(engine.frame());
        let marked = list.ops.iter().find_map(|op| match op {
            Op::Text(text) => Some(&list.chars[text.marked.clone()]),
            _ => None,
        });
        let marked = marked.unwrap().replace('\u{2068}', "<");
        assert_eq!(marked.replace('\u{2069}', ">"), expected);
        let announced = words(&drain(&mut engine), "announce").concat();
        assert!(announced.ends_with(" won") && !announced.contains('\u{2068}'));
    }
}

#[test]
fn a_counter_ends_on_its_target_as_a_template_prints_it() {
    let layers = "text = '{counter} {grouped(n)}'\ncounter = { to = 'n', grouped = true }";
    let pack = pack(layers, &[]);
    assert_eq!(shown(&pack, "", 1.1 + 2.2), "3.3 3.3");
    assert_eq!(shown(&pack, "", 114.99999999999999), "115 115");
    for n in [
        1.5e21,
        1e23,
        -4.25e300,
        f64::MAX,
        1e-7,
        -0.5,
        123_456_789_012.34,
    ] {
        let mut engine = started(&pack, "de", json!({ "n": n }));
        let mut last = 0.0_f64;
        for at in (0..700).step_by(50) {
            let text = text_at(&mut engine, at);
            let (counter, _) = text.split_once(' ').unwrap();
            let now: f64 = counter.replace('.', "").replace(',', ".").parse().unwrap();
            assert!(last.abs() <= now.abs() && now.abs() <= n.abs(), "{text}");
            last = now;
        }
        let text = text_at(&mut engine, 1500);
        let (counter, printed) = text.split_once(' ').unwrap();
        assert_eq!(counter, printed);
    }
}

#[test]
fn a_plural_follows_a_running_counter_without_allocating() {
    let polish = "{ by = 'counter', 0 = 'nic', one = '{counter} punkt', few = '{counter} punkty', \
        many = '{counter} punktów', other = '{name}: {counter} punktu' }";
    let layers = "text = '{t.line}'\ncounter = { to = 'n', for = '1s', ease = 'linear' }";
    let pack = pack(layers, &[("pl", polish)]);
    let mut engine = started(&pack, "pl", json!({ "n": 25 }));
    assert_eq!(
        [0, 40, 80, 200, 880, 1000].map(|at| text_at(&mut engine, at)),
        [
            "nic",
            "1 punkt",
            "2 punkty",
            "5 punktów",
            "22 punkty",
            "25 punktów"
        ]
    );

    for n in [1_234_567_890.125, -1e300] {
        let mut engine = started(&pack, "pl", json!({ "n": n, "name": "אא" }));
        text_at(&mut engine, 0);
        let allocations = allocation_counter::measure(|| {
            for at in (1..900).step_by(16) {
                engine.tick(ms(at));
                assert_eq!(engine.frame().text().count(), 1);
            }
        });
        assert_eq!(allocations.count_total, 0);
    }
}
