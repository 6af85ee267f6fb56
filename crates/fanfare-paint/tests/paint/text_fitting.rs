use fanfare_core::display::TextStyle;
use fanfare_paint::inspect::TextReport;

use crate::support::*;

/// Fits text from 40 down to 20 units, and checks that it stayed in its box.
fn fitted(text: &str, width: f64, lines: u32) -> TextReport {
    let mut painted = paint_text(
        text,
        TextStyle {
            lines,
            ..style(40.0, width)
        },
    );
    assert!(painted.inked().width() <= width + 2.0, "{text} overflows");
    let report = painted.report.texts.remove(0);
    assert!(report.shown.lines().count() <= lines as usize);
    report
}

#[test]
fn text_wraps_evenly_before_it_shrinks() {
    let report = fitted("one two three four five six seven", 560.0, 2);
    assert_eq!(report.shown, "one two three\nfour five six seven");
    assert!(!report.is_shrunk && !report.is_cut);
}

#[test]
fn text_shrinks_no_more_than_it_must_before_it_is_cut() {
    let report = fitted("Maren Ashgrove", 200.0, 1);
    assert!(report.is_shrunk && !report.is_cut && report.size > 20.0);
    assert_near(report.area.width(), 198.0, 3.0);
}

#[test]
fn a_name_of_200_characters_wraps_shrinks_and_ends_in_an_ellipsis() {
    for name in [
        "Wolfe Maxi".repeat(20),
        "W".repeat(200),
        "x1".repeat(90) + &"y".repeat(30),
        "W".repeat(5000),
    ] {
        let report = fitted(&name, 300.0, 2);
        assert!(
            report.is_cut && report.shown.ends_with('…'),
            "{}",
            report.shown
        );
        assert_eq!((report.size, report.shown.lines().count()), (20.0, 2));
    }
}

#[test]
fn a_number_shrinks_past_the_least_size_and_stays_whole() {
    for text in ["1,234,567,890.25", "Score −1,234,567%", &"9".repeat(60)] {
        let report = fitted(text, 90.0, 1);
        assert_eq!(report.shown, text);
        assert!(!report.is_cut && report.size < 20.0);
    }
    assert_eq!(
        fitted("1,234,567,890.25", 90.0, 3).shown,
        "1,234,567,890.25"
    );
}

#[test]
fn a_long_name_gives_way_to_the_numbers_after_it() {
    let report = fitted(&format!("{} · 6 of 12", "Maximiliana".repeat(18)), 300.0, 1);
    assert!(report.shown.starts_with("Maxi") && report.shown.ends_with("… 6 of 12"));
}

#[test]
fn an_ellipsis_never_falls_inside_a_number_or_a_grapheme() {
    let text = format!("e\u{301}e\u{301} 37,000.66 {}", "e\u{301}".repeat(60));
    for width in (40..260).step_by(11) {
        let shown = fitted(&text, width.into(), 1).shown;
        assert_eq!(shown.contains('3'), shown.contains("37,000.66"), "{shown}");
        assert!(!shown.contains("e…"), "{shown}");
    }
}

#[test]
fn line_breaks_are_kept_while_there_are_lines_for_them() {
    assert_eq!(fitted("a\r\nb\nc", 300.0, 2).shown, "a\nb c");
}

#[test]
fn a_soft_hyphen_shows_only_where_the_line_breaks() {
    const WORD: &str = "Drachen\u{ad}schup\u{ad}pen";
    assert_eq!(fitted(WORD, 200.0, 2).shown, "Drachen-\nschuppen");
    assert_eq!(fitted(WORD, 560.0, 2).shown, "Drachenschuppen");
    assert_eq!(
        fitted(WORD, 200.0, 2).area,
        fitted("Drachen-schuppen", 200.0, 2).area
    );
}

#[test]
fn any_text_stays_in_its_box_and_loses_nothing_unless_it_is_cut() {
    let parts = "Wolf|office|AV|a| | |-|\u{ad}|\n|12,345.5|−7%|e\u{301}|\u{2068}|\u{2069}|\u{202e}\
        |\u{fdd0}|שלום|جميل|(|)|\u{200b}|\u{a0}|\t";
    let parts: Vec<&str> = parts.split('|').collect();
    let letters = |text: &str| String::from_iter(text.chars().filter(|c| c.is_alphanumeric()));
    let (mut random, mut painter) = (fastrand::Rng::with_seed(3), painter());
    for _ in 0..300 {
        let count = random.usize(..40);
        let text = String::from_iter((0..count).map(|_| parts[random.usize(..parts.len())]));
        let style = TextStyle {
            lines: random.u32(1..4),
            tracking: [0.0, 0.1][random.usize(..2)],
            ..style(40.0, random.u32(30..500).into())
        };
        let (width, lines) = (style.width, style.lines as usize);
        let report = paint_with(&mut painter, &label(&text, style, |_| {})).report;
        let report = &report.texts[0];
        assert!(report.area.width() <= width + report.size / 4.0, "{text:?}");
        assert!(report.shown.lines().count() <= lines, "{text:?}");
        assert!(
            report.is_cut || letters(&report.shown) == letters(&text),
            "{text:?}"
        );
    }
}
