//! Contrast, fit and glyphs.

use std::io::Write;

use crate::packs::*;

fn text(keys: &str) -> Source {
    pack_of(&format!("[[layer]]\ntext = 'Well played'\n{keys}"))
}

#[test]
fn small_text_needs_more_contrast_than_large() {
    // On white, these greys have contrasts of 4.3, 4.7, 2.8 and 3.2.
    let on_white = |(size, grey): (u32, &str)| {
        text(&format!("plate = 'white'\nsize = {size}\nfill = '{grey}'"))
    };
    let finding = caught(
        "text-contrast",
        [(32, "#7a7a7a"), (32, "#737373")],
        on_white,
    );
    assert!(finding.message.contains("4.2:1"), "{finding}");
    assert_eq!((&*finding.file, finding.line), ("moments/win.toml", 6));
    caught(
        "text-contrast",
        [(64, "#999999"), (64, "#8f8f8f")],
        on_white,
    );
}

#[test]
fn one_faint_word_of_a_rich_text_is_found() {
    caught("text-contrast", ["#222222", "#ffff00"], |color| {
        let words = format!("A long line with one [color={color}]dim[/color] word in it");
        pack_of(&format!(
            "[[layer]]\ntext = '{words}'\nrich = true\nplate = 'black'"
        ))
    });
}

#[test]
fn bare_text_is_lost_over_some_game_and_outlined_text_is_not() {
    let finding = caught("text-contrast", ["", "stroke = 'black'"], text);
    assert_eq!(finding.view, ["landscape", "over white"]);
}

#[test]
fn text_that_is_covered_has_no_contrast() {
    caught("text-contrast", [0, 300], |y| {
        text(&format!(
            "plate = 'black'\n[[layer]]\nrect = [600, 100]\nfill = 'ink'\ny = {y}"
        ))
    });
}

#[test]
fn a_copy_drawn_as_a_shadow_is_not_judged() {
    let above = "[[layer]]\ntext = 'Well played'\ny = -4";
    passes(
        "text-contrast",
        &text(&format!("plate = 'black'\nfill = '#222222'\n{above}")),
    );
}

#[test]
fn passing_text_is_judged_at_rest_and_not_as_it_fades() {
    caught("text-contrast", ["#333333", "white"], |fill| {
        text(&format!(
            "plate = 'black'\nfill = '{fill}'\nenter = {{ at = 0, for = '400ms' }}\n\
             leave = {{ at = '1s', for = '400ms' }}\n[timing]\nduration = '1.5s'"
        ))
    });
}

#[test]
fn text_that_ends_in_an_ellipsis_is_caught() {
    let finding = caught("text-cut", [100, 200], |width| {
        text(&format!("lines = 1\nwidth = {width}"))
    });
    assert!(finding.message.contains('…'), "{finding}");
}

#[test]
fn text_that_leaves_the_portrait_stage_is_caught() {
    let finding = caught(
        "text-off-stage",
        ["x = 600", "x = 600\nportrait = { x = 0 }"],
        text,
    );
    assert_eq!(finding.view, ["portrait"]);
}

#[test]
fn a_character_that_no_font_has_is_named() {
    let source = |words| pack_of(&format!("[[layer]]\ntext = '{words}'"));
    let finding = caught("missing-glyph", ["Won \u{10fffd}", "Won é"], source);
    assert!(finding.message.contains("U+10FFFD"), "{finding}");
}

#[test]
fn the_packs_own_text_may_not_lean_on_this_machines_fonts_and_a_facts_may() {
    let own = pack_of("[[layer]]\ntext = 'שלום'");
    if !findings("missing-glyph", &own).is_empty() {
        assert!(std::env::var_os("CI").is_none(), "CI needs a Hebrew font");
        // `println!` would be hidden, as the test passes.
        writeln!(std::io::stderr(), "skipped: a Hebrew font is not installed").ok();
        return;
    }
    let given = vec![("moments/win.toml", moment(CAPTION).replace("Ada", "שלום"))];
    caught("borrowed-glyph", [own, given], |source| source);
}
