use std::io::Write;

use fanfare_core::display::TextStyle;
use fanfare_core::pack::{Blob, PackData};
use fanfare_paint::Painter;

use crate::support::*;

/// Paints text that needs a system font, if this machine has one for it.
fn with_system_font(text: &str, font: &str) -> Option<Painted> {
    let painted = paint_text(text, style(60.0, 560.0));
    if painted.report.texts[0].missing.is_empty() {
        return Some(painted);
    }
    assert!(std::env::var_os("CI").is_none(), "{font} is not installed");
    // `println!` would be hidden, as the test passes.
    writeln!(std::io::stderr(), "skipped: {font} is not installed").ok();
    None
}

fn staggered(text: &str, count: u16) -> Painted {
    let style = TextStyle {
        tracking: 0.2,
        ..style(60.0, 560.0)
    };
    paint(&label(text, style, |text| arrive(text, count)))
}

/// How many stretches of ink lie side by side.
fn pieces(painted: &Painted) -> usize {
    let inked: Vec<bool> = (0..600)
        .map(|x| (0..200).any(|y| painted.at(x, y)[3] > 127))
        .collect();
    inked.windows(2).filter(|pair| !pair[0] && pair[1]).count()
}

#[test]
fn arabic_joins_and_arrives_by_word_from_the_right() {
    const TWO_WORDS: &str = "جميل حليب";
    if with_system_font(TWO_WORDS, "Noto Sans Arabic").is_none() {
        return;
    }
    let (first, both) = (staggered(TWO_WORDS, 1), staggered(TWO_WORDS, 2));
    assert_eq!((pieces(&first), pieces(&both)), (1, 2));
    assert_eq!(first.inked().x1, both.inked().x1);
    assert!(first.inked().x0 > both.inked().x0 + 60.0);
}

#[test]
fn hebrew_arrives_by_letter_from_the_right() {
    if with_system_font("שלום", "Noto Sans Hebrew").is_some() {
        let first = staggered("שלום", 1);
        assert_eq!(pieces(&first), 1);
        assert!(first.inked().x0 > 320.0);
    }
}

#[test]
fn a_letter_arrives_with_its_accent() {
    let (plain, accented) = (staggered("e e", 1), staggered("e\u{301} e", 1));
    assert_eq!(pieces(&accented), 1);
    assert!(accented.inked().y0 < plain.inked().y0 - 5.0);
}

#[test]
fn cjk_falls_back_to_a_system_font_and_says_so() {
    if let Some(painted) = with_system_font("Yo 山田", "Noto Sans CJK") {
        assert_eq!(painted.report.texts[0].borrowed, ['山', '田']);
        assert!(painted.inked().width() > 180.0);
    }
}

#[test]
fn an_emoji_keeps_its_colours_and_a_sequence_is_one_letter() {
    const ASTRONAUT: &str = "👩🏽‍🚀";
    let Some(painted) = with_system_font(ASTRONAUT, "Noto Color Emoji") else {
        return;
    };
    assert!(painted.all().iter().any(|[r, _, b, _]| r.abs_diff(*b) > 60));
    assert!(painted.inked().width() < 80.0);
    let twice = ASTRONAUT.repeat(2);
    assert_near(
        staggered(&twice, 1).inked().width(),
        painted.inked().width(),
        2.0,
    );
}

#[test]
fn a_character_that_no_font_has_is_marked_and_reported() {
    let painted = paint_text("a \u{10fffd} b", style(60.0, 560.0));
    assert_eq!(painted.report.texts[0].missing, ['\u{10fffd}']);
    assert_eq!(pieces(&painted), 3);
}

#[test]
fn text_in_the_packs_fonts_borrows_nothing() {
    let report = paint_text("Zoë, “office” · 37%", style(40.0, 560.0)).report;
    assert!(report.texts[0].missing.is_empty() && report.texts[0].borrowed.is_empty());
}

#[test]
fn a_pack_with_no_fonts_paints_without_a_fault() {
    let mut painter = Painter::new(&PackData::default().into_pack());
    let painted = paint_with(&mut painter, &label("Hi", style(60.0, 560.0), |_| {}));
    let text = &painted.report.texts[0];
    assert_eq!([&text.missing[..], &text.borrowed].concat(), ['H', 'i']);
}

#[test]
fn an_isolated_name_leaves_its_line_to_the_words_around_it_or_else_to_the_language() {
    let starts_at_left = |text: &str, language: &str| {
        let style = TextStyle {
            language: language.into(),
            ..style(60.0, 560.0)
        };
        let first = paint(&label(text, style, |text| arrive(text, 1)));
        first.inked().center().x < 300.0
    };
    assert!(!starts_at_left("אא won 12!", "en"));
    assert!(starts_at_left("\u{2068}אא\u{2069} won 12!", "he"));
    assert!(starts_at_left("\u{2068}אא\u{2069}: 1200", "en"));
    assert!(!starts_at_left("\u{2068}אא\u{2069}: 1200", "he"));
    assert!(!starts_at_left("\u{2068}Bo\u{2069} אאאא", "en"));
}

#[test]
fn a_shared_han_character_takes_the_form_of_its_language() {
    // In this font the Japanese form is a low bar, and the Chinese one a tall bar.
    let mut pack = PackData::default();
    pack.fonts.insert("han".into(), Blob(0));
    pack.blobs
        .push(include_bytes!("../../../../web/player/test/pack/fonts/han-forms.ttf")[..].into());
    let mut painter = Painter::new(&pack.into_pack());
    for (language, height) in [("ja", 20.0), ("zh-CN", 70.0), ("zh-Hans", 70.0)] {
        let style = TextStyle {
            language: language.into(),
            ..TextStyle::plain("han".into(), 100.0, 560.0)
        };
        let painted = paint_with(&mut painter, &label("直", style, |_| {}));
        assert_near(painted.inked().height(), height, 1.5);
    }
}
