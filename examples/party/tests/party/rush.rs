use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::table::{FOUR, STAGE, Table, scores};

fn ready(players: &[&str]) -> Table {
    let mut table = Table::new(players);
    table.play("pulse-rush");
    table.next();
    table
}

fn judge(card: usize, correct: bool) -> Value {
    json!({ "do": "judge", "card": card, "correct": correct })
}

fn start(table: &mut Table) -> u64 {
    table.act(STAGE, json!({ "do": "start-leg" }));
    table.screen(STAGE)["leg"]["deadline"].as_u64().unwrap() - table.now
}

/// Plays both legs, with a pass in each, and gives their lengths.
fn play_legs(table: &mut Table, solved: [usize; 2]) -> [u64; 2] {
    solved.map(|solved| {
        let length = start(table);
        for card in 0..=solved {
            table.act(STAGE, judge(card, card > 0));
        }
        table.wait(length);
        length
    })
}

fn totals(table: &Table) -> Vec<u64> {
    scores(&table.screen(STAGE)["teams"])
}

fn answer(table: &mut Table, player: &str, agreed: bool) {
    table.act(player, json!({ "do": "consent", "agreed": agreed }));
}

#[test]
fn the_last_millisecond_counts_and_the_deadline_does_not() {
    for (after, verdict, score) in [(29_999, "ok", 1), (30_000, "too-late", 0)] {
        let mut table = ready(&FOUR);
        start(&mut table);
        // No timer has fired: the tap itself meets the deadline.
        table.now += after;
        assert_eq!(table.tap(STAGE, judge(0, true)), verdict);
        assert_eq!(totals(&table), [score, 0]);
    }
}

#[test]
fn a_double_tap_counts_once_even_when_the_next_prompt_has_arrived() {
    let mut table = ready(&FOUR);
    start(&mut table);
    table.act(STAGE, judge(0, true));
    table.wait(150);
    assert_eq!(table.tap(STAGE, judge(1, true)), "stale");
    table.wait(2000);
    assert_eq!(table.tap(STAGE, judge(0, true)), "stale");
    assert_eq!(totals(&table), [1, 0]);
    assert_eq!(table.facts(STAGE, "answer").len(), 1);
}

#[test]
fn only_a_leg_is_timed_and_totals_survive_a_pass() {
    let mut table = Table::new(&FOUR);
    table.play("pulse-rush");
    table.wait(3_600_000);
    table.next();
    table.wait(3_600_000);
    assert_eq!(start(&mut table), 30_000);
    for (card, correct) in [true, false, true].into_iter().enumerate() {
        table.act(STAGE, judge(card, correct));
    }
    assert_eq!(table.fact("answer")["total"], 2);
    assert_eq!(table.fact("answer")["ms_left"], 28_800);
    table.wait(3_600_000);
    assert_eq!(table.screen(STAGE)["leg"]["judged"][2]["correct"], true);
    assert_eq!(start(&mut table), 30_000);
}

#[test]
fn the_result_tells_only_a_true_story() {
    let stories = [
        ([2, 3], json!("lead-change")),
        ([3, 2], json!("close")),
        ([0, 3], Value::Null),
        ([4, 1], Value::Null),
        ([2, 2], json!("tie")),
    ];
    for (solved, story) in stories {
        let mut table = ready(&FOUR);
        play_legs(&mut table, solved);
        assert_eq!(table.screen(STAGE)["leg"]["story"], story, "{solved:?}");
    }
}

#[test]
fn a_tie_stands_if_anyone_declines() {
    let mut table = ready(&FOUR);
    play_legs(&mut table, [2, 2]);
    table.next();
    assert_eq!(table.fact("overtime-offer")["seconds"], 15);
    answer(&mut table, "Maya", true);
    answer(&mut table, "Ines", true);
    answer(&mut table, "Theo", false);
    assert_eq!(scores(&table.fact("finale")["teams"]), [2, 2]);
}

#[test]
fn a_tiebreak_is_equal_and_a_rematch_starts_from_nothing() {
    let mut table = ready(&FOUR);
    play_legs(&mut table, [2, 2]);
    table.next();
    FOUR.iter()
        .for_each(|player| answer(&mut table, player, true));
    assert_eq!(play_legs(&mut table, [1, 3]), [15_000; 2]);
    table.next();
    table.next();
    assert_eq!(scores(&table.fact("rematch-offer")["teams"]), [3, 5]);
    FOUR.iter()
        .for_each(|player| answer(&mut table, player, true));
    assert_eq!(play_legs(&mut table, [1, 0]), [30_000; 2]);
    assert_eq!(totals(&table), [1, 0]);
    assert_eq!(table.screen(STAGE)["past"], json!([[3, 5]]));
}

#[test]
fn one_device_plays_on_without_a_repeat_until_the_deck_is_spent() {
    let mut table = ready(&[]);
    while table.showing() != "menu" {
        play_legs(&mut table, [5, 4]);
        table.next();
        table.next();
        for team in 0..2 {
            if table.showing() == "rush-rematch" {
                table.act(
                    STAGE,
                    json!({ "do": "consent", "agreed": true, "team": team }),
                );
            }
        }
    }
    let legs = table
        .inbox(STAGE)
        .iter()
        .map(|it| &it["view"]["screen"]["leg"]);
    let shown: Vec<_> = legs.filter_map(|leg| leg["prompt"].as_str()).collect();
    assert!(shown.len() > 80);
    assert_eq!(shown.iter().collect::<BTreeSet<_>>().len(), shown.len());
}

#[test]
fn pulse_rush_can_only_narrow_the_limits_and_leaves_them_intact() {
    let mut table = Table::new(&FOUR);
    let limit = |heat| json!({ "do": "limit", "limits": { "heat": heat, "topics": ["food"] } });
    table.act(STAGE, limit("warm"));
    table.play("pulse-rush");
    let narrow = |heat| json!({ "do": "narrow", "limits": limit(heat)["limits"] });
    assert_eq!(table.tap(STAGE, narrow("spicy")), "no-such-choice");
    table.act(STAGE, narrow("mild"));
    table.next();
    play_legs(&mut table, [1, 0]);
    table.act(STAGE, json!({ "do": "quit" }));
    assert_eq!(table.view(STAGE)["limits"], limit("warm")["limits"]);
}

#[test]
fn the_operator_is_on_neither_team_and_only_they_and_the_actor_see_the_prompt() {
    let mut table = ready(&["Maya", "Theo", "Ines", "Jun", "Ravi"]);
    assert_eq!(
        table.screen(STAGE)["teams"][0]["members"],
        json!(["Maya", "Ines"])
    );
    table.act("Ravi", json!({ "do": "start-leg" }));
    for (card, actor) in ["Maya", "Ines"].into_iter().enumerate() {
        let prompt = table.screen("Ravi")["leg"]["prompt"].as_str().unwrap();
        for device in table.lines.keys() {
            let has_seen = json!(table.inbox(device)).to_string().contains(prompt);
            assert_eq!(has_seen, device == actor || device == "Ravi", "{device}");
        }
        assert_eq!(table.tap(actor, judge(card, true)), "operator-only");
        table.act("Ravi", judge(card, true));
    }
}
