//! Flashes, lengths, ladders and shakes.

use crate::packs::*;

fn blinking(side: u32, period: &str) -> String {
    format!(
        "[[layer]]\nrect = {side}\nx = 200\nfill = 'white'\n\
         opacity = [0.5, {{ sine = 0.5, period = '{period}' }}]"
    )
}

#[test]
fn a_fast_pulse_is_placed_in_time_and_space() {
    let finding = caught("flash", ["200ms", "400ms"], |period| {
        pack_of(&blinking(200, period))
    });
    assert_eq!(finding.moment.as_deref(), Some("win"));
    assert_eq!(finding.example.as_deref(), Some("win"));
    assert_eq!(finding.view, ["landscape", "over black"]);
    assert!((600..800).contains(&finding.at.unwrap()), "{finding}");
    assert!(
        finding.message.contains("200x200 at (1060, 440)"),
        "{finding}"
    );
}

#[test]
fn the_area_limit_holds_at_the_reduced_size() {
    caught("flash", [152, 144], |side| {
        pack_of(&blinking(side, "200ms"))
    });
}

#[test]
fn fine_lines_that_a_small_copy_blurs_are_judged_at_full_size() {
    // Lines 2 wide on every fourth column flash on half of their area, and blur over all of it.
    caught("flash", [240, 200], |side| {
        pack_of(&format!(
            "[[layer]]\nrepeat = {}\nrow = 4\nrect = [2, {side}]\nfill = 'white'\n\
             opacity = [0.5, {{ sine = 0.5, period = '200ms' }}]",
            side / 4
        ))
    });
}

#[test]
fn a_drawing_whose_bars_slide_past_is_caught() {
    let bars = (0..16).map(|bar| format!("<rect x='{}' width='12' height='400'/>", bar * 24));
    let bars = String::from_iter(bars);
    let svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 400 400' fill='white'>{bars}</svg>"
    );
    caught("flash", ["200ms", "3s"], |period| {
        let layer = format!("[[layer]]\nimage = 'bars'\nx = {{ sine = 6, period = '{period}' }}");
        with(pack_of(&layer), "images/bars.svg", &svg)
    });
}

#[test]
fn a_flash_just_over_the_limit_is_caught_after_a_doubt_elsewhere() {
    let finding = caught("flash", [152, 144], |side| {
        let doubt = blinking(140, "200ms").replace("x = 200", "x = -800\ny = -400");
        let late = blinking(side, "200ms");
        pack_of(&format!(
            "[timing]\nduration = '3s'\n{doubt}\nshow = '..1s'\n{late}\nshow = '900ms..'"
        ))
    });
    assert!(
        finding.message.contains("152x152 at (1084, 464)"),
        "{finding}"
    );
}

#[test]
fn three_flares_a_second_pass_although_watching_stops_within_one() {
    let flare = "level = 'response'\nmin_gap = '333ms'\n[timing]\nduration = '300ms'\n\
                 [[layer]]\nrect = 300\nfill = 'white'\n\
                 opacity = { from = 1, to = 0, for = '300ms', ease = 'linear' }";
    passes("flash-repeated", &pack_of(flare));
}

#[test]
fn a_flare_in_two_steps_flashes_only_if_it_comes_over_three_times_a_second() {
    // Watching stops between the steps, where the flare seems to have peaked early.
    caught("flash-repeated", ["300ms", "333ms"], |gap| {
        pack_of(&format!(
            "level = 'response'\nmin_gap = '{gap}'\n[timing]\nduration = '280ms'\n\
             [[layer]]\nrect = 300\nfill = 'white'\nopacity = 0.5\nshow = '..250ms'\n\
             [[layer]]\nrect = 300\nfill = 'white'\nshow = '200ms..250ms'"
        ))
    });
}

#[test]
fn a_loop_that_is_barely_too_quick_is_caught_before_its_exit() {
    let finding = caught("flash", ["320ms", "400ms"], |period| {
        pack_of(&blinking(300, period))
    });
    assert!(finding.at.unwrap() < 1400, "{finding}");
}

#[test]
fn a_shadow_that_flashes_only_over_a_bright_game_in_portrait_is_caught() {
    let finding = caught("flash", ["portrait", "false"], |when| {
        let layer = blinking(300, "200ms").replace("white", "black");
        pack_of(&format!("{layer}\nwhen = '{when}'"))
    });
    assert_eq!(finding.view, ["portrait", "over white"]);
}

#[test]
fn a_flare_that_is_safe_once_is_caught_when_fired_again_and_again() {
    let flare = |gap: &str| {
        pack_of(&format!(
            "level = 'response'\n{gap}\n[timing]\nduration = '80ms'\n\
             [[layer]]\nrect = 300\nfill = 'white'\nopacity = {{ from = 1, to = 0, for = '60ms' }}"
        ))
    };
    passes("flash", &flare(""));
    let finding = caught("flash-repeated", ["", "min_gap = '400ms'"], flare);
    assert_eq!(finding.view[0], "fired 10 times a second");
}

#[test]
fn a_length_must_lie_within_the_budget_of_its_level_or_its_own() {
    let timed = |timing: &str| pack_of(&format!("[timing]\n{timing}"));
    let own = "duration = '2s'\nbudget = ['1s', '2s']";
    let finding = caught("length", ["duration = '2s'", own], timed);
    assert!(finding.message.contains("200 to 500 ms"), "{finding}");
    caught(
        "length",
        ["duration = '199ms'", "duration = '200ms'"],
        timed,
    );
}

fn ladder(lower: &str, upper: &str) -> Source {
    let lower = moment(&format!("when = 'score == 12'\nweight = 1\n{lower}"));
    let upper = moment(&format!("when = 'score == 99'\n{upper}")).replace("= 12", "= 99");
    with_manifest(
        vec![("moments/small.toml", lower), ("moments/big.toml", upper)],
        "[ladders.wins]\nmoments = ['small', 'big']\n\
         reserved = { slow = ['big'], haptic = ['big'], duck = ['big'] }",
    )
}

#[test]
fn length_and_weight_rise_along_a_ladder() {
    let rungs = |(weight, length): (u32, u32)| {
        let upper = format!("weight = {weight}\n[timing]\nduration = '{length}ms'");
        ladder("[timing]\nduration = '300ms'", &upper)
    };
    let finding = caught("ladder-order", [(2, 300), (2, 301)], rungs);
    assert_eq!(finding.file, "moments/big.toml");
    caught("ladder-order", [(1, 400), (2, 400)], rungs);
}

#[test]
fn a_reserved_cue_is_for_its_holders_alone() {
    let cues = [
        "[[slow]]\nat = 0\nfor = '200ms'",
        "[[haptic]]\nplay = 'tap'",
        "[[duck]]\nat = 0",
    ];
    for cue in cues {
        let finding = caught("reserved-cue", [cue, ""], |lower| ladder(lower, cue));
        assert_eq!(finding.moment.as_deref(), Some("small"));
    }
}

#[test]
fn a_shake_stays_within_its_bounds() {
    let shaken = |keys| {
        pack_of(&format!(
            "[[layer]]\ncircle = 9\nshake = {{ at = '90ms', {keys} }}"
        ))
    };
    let finding = caught("shake-bounds", ["px = 9", "px = 4"], shaken);
    assert_eq!(finding.at, Some(90));
    caught(
        "shake-bounds",
        ["for = '400ms'", "for = '400ms', grow = true"],
        shaken,
    );
}

#[test]
fn a_shake_leaves_actions_and_the_stage_alone() {
    for (name, layer) in [
        ("shake-action", "button = 'next'"),
        ("shake-stage", "ground = 'ink'"),
    ] {
        caught(name, ["parent = 'card'", ""], |parent| {
            pack_of(&format!(
                "{HEADLINE}actions = ['next']\n\
                 [[layer]]\nid = 'card'\nshake = '90ms'\n[[layer]]\n{layer}\n{parent}"
            ))
        });
    }
}
