use party::games::relay_chain::drawing::{MOST_POINTS, MOST_STROKES, PIECE};
use serde_json::{Value, json};

use crate::table::{FOUR, STAGE, Table};

pub fn start_chains(table: &mut Table, mode: &str) {
    table.play("relay-chain");
    table.act(STAGE, json!({ "do": "mode", "mode": mode }));
    table.next();
}

pub fn line(text: &str) -> Value {
    json!({ "do": "line", "text": text })
}

/// Sends a drawing as a phone does, all at once. It gives the first refusal, or "ok".
pub fn draw(table: &mut Table, player: &str, numbers: &[u16]) -> String {
    table.wait(2000);
    let piece = |(at, numbers)| json!({ "do": "piece", "from": at * PIECE, "numbers": numbers });
    let pieces = numbers.chunks(PIECE).enumerate().map(piece);
    let commands = pieces.chain([json!({ "do": "drawing", "length": numbers.len() })]);
    let mut verdicts = commands.map(|command| table.tap(player, command));
    verdicts.find(|it| it != "ok").unwrap_or("ok".into())
}

/// In each turn, each player writes their name and the turn.
pub fn written(mode: &str, turns: usize) -> Table {
    let mut table = Table::new(&FOUR);
    start_chains(&mut table, mode);
    for turn in 0..turns {
        FOUR.iter()
            .for_each(|it| table.act(it, line(&format!("{it} {turn}"))));
    }
    table
}

/// The first chain, after this vote on whether it came full circle.
fn judged(ayes: usize) -> Table {
    let mut table = written("story", 4);
    (0..5).for_each(|_| table.next());
    for (seat, player) in FOUR.into_iter().enumerate() {
        assert_eq!(table.showing(), "chain-circle");
        table.act(player, json!({ "do": "rule", "full_circle": seat < ayes }));
    }
    table
}

fn text(value: &Value) -> String {
    value.as_str().unwrap().to_owned()
}

#[test]
fn the_largest_drawing_arrives_in_one_burst_and_reaches_the_stage_whole() {
    let mut table = written("pictures", 1);
    let each = MOST_POINTS / MOST_STROKES;
    let stroke = [vec![7, 2, each as u16], vec![600; 2 * each]].concat();
    for player in FOUR {
        assert_eq!(draw(&mut table, player, &stroke.repeat(MOST_STROKES)), "ok");
    }
    assert_eq!(table.screen("Maya")["task"]["may_draw"], false);
    (0..2).for_each(|_| table.act(STAGE, json!({ "do": "close" })));
    (0..2).for_each(|_| table.next());
    let strokes = table.fact("link")["link"]["strokes"].as_array().unwrap();
    let stroke = json!({ "color": "#8a5a2b", "width": 44, "points": vec![600; 2 * each] });
    assert_eq!(*strokes, vec![stroke; MOST_STROKES]);
}

#[test]
fn a_broken_or_oversized_drawing_is_refused_and_the_turn_goes_on() {
    let mut table = written("pictures", 1);
    let dot = [0, 0, 1, 5, 5];
    let long = |points: u16| [vec![0, 0, points], vec![1; 2 * usize::from(points)]].concat();
    let cases = [
        (vec![], "broken-drawing"),
        (vec![8, 0, 1, 5, 5], "broken-drawing"),
        (vec![0, 3, 1, 5, 5], "broken-drawing"),
        (vec![0, 0, 1, 5, 601], "broken-drawing"),
        (vec![0, 0, 0], "broken-drawing"),
        (vec![0, 0, 65535, 5, 5], "broken-drawing"),
        (vec![0, 0, 1, 5, 5, 0], "broken-drawing"),
        (long(401), "broken-drawing"),
        (dot.repeat(MOST_STROKES + 1), "too-much-ink"),
        (long(350).repeat(7), "too-much-ink"),
        (long(400).repeat(9), "too-much-ink"),
    ];
    for (numbers, refusal) in cases {
        assert_eq!(draw(&mut table, "Maya", &numbers), refusal, "{numbers:?}");
    }
    let piece = |from, numbers| json!({ "do": "piece", "from": from, "numbers": numbers });
    assert_eq!(
        table.tap("Theo", piece(u64::MAX, json!([1]))),
        "broken-drawing"
    );
    for numbers in [json!([-1]), json!([0.5]), json!(["<svg>"]), json!([[1]])] {
        assert_eq!(table.tap("Theo", piece(0, numbers)), "malformed");
    }
    assert_eq!(
        table.tap("Theo", piece(0, json!(vec![600; 600]))),
        "too-large"
    );
    assert_eq!(table.tap("Theo", line(&"é".repeat(101))), "length");
    assert_eq!(draw(&mut table, "Maya", &dot), "ok");
    assert_eq!(draw(&mut table, "Maya", &dot), "locked");
    assert_eq!(
        draw(&mut written("story", 1), "Maya", &dot),
        "no-such-choice"
    );
}

#[test]
fn a_link_can_be_withdrawn_or_skipped_only_until_it_is_shown() {
    let mut table = written("story", 4);
    let upcoming = |table: &Table| text(&table.screen(STAGE)["upcoming"]["author"]);
    let at = |verb, turn| json!({ "do": verb, "turn": turn });
    let first = upcoming(&table);
    table.next();
    assert_eq!(table.tap(&first, at("withdraw", 0)), "link-gone");
    let second = upcoming(&table);
    // It counts even from a phone that is a screen behind.
    let late = json!({ "type": "act", "screen": 1, "command": at("withdraw", 1) });
    assert_eq!(table.say(&second, &late.to_string()), "ok");
    let third = upcoming(&table);
    assert_eq!(table.tap(&third, at("skip", 2)), "host-only");
    table.act(STAGE, at("skip", 2));
    assert_eq!(table.tap(STAGE, at("skip", 2)), "stale");
    table.next();
    assert_eq!(table.fact("link")["before"]["author"], first);
    for gone in [format!("{second} 1"), format!("{third} 2")] {
        assert!(!json!(table.inbox(STAGE)).to_string().contains(&gone));
        assert!(!table.stored.rooms[&table.code].contains(&gone));
    }

    // The host takes down the link that is showing, and no reload brings it back.
    table.act(STAGE, at("skip", 3));
    table.reconnect(STAGE);
    assert_eq!(table.showing(), "chain-curtain");
    assert!(table.facts(STAGE, "link").is_empty());
    table.next();
    assert_eq!(table.screen(STAGE)["links"].as_array().unwrap().len(), 1);
}

#[test]
fn more_than_half_the_votes_make_a_full_circle_and_nothing_scores() {
    for (ayes, full_circle) in [(2, false), (3, true)] {
        let table = judged(ayes);
        assert_eq!(table.fact("chain")["full_circle"], full_circle);
        assert_eq!(table.scores(), [0; 4]);
    }
}

#[test]
fn a_mic_drop_and_a_saved_picture_need_their_authors() {
    let mut table = judged(0);
    let author = text(&table.screen(STAGE)["links"][2]["author"]);
    let nominate = json!({ "do": "nominate", "entry": 2 });
    assert_eq!(table.tap(&author, nominate.clone()), "own-entry");
    for fan in FOUR.into_iter().filter(|it| *it != author).take(2) {
        table.act(fan, nominate.clone());
    }
    table.act(&author, json!({ "do": "keep", "approved": true }));
    assert_eq!(table.fact("favourite")["quote"], format!("{author} 2"));

    for player in FOUR {
        assert_eq!(table.screen(STAGE)["may_save"], false);
        table.act(player, json!({ "do": "share", "agreed": true }));
    }
    assert_eq!(table.screen(STAGE)["may_save"], true);
    table.act("Jun", json!({ "do": "share", "agreed": false }));
    assert_eq!(table.screen(STAGE)["may_save"], false);
}

#[test]
fn an_empty_room_waits_and_a_game_with_no_links_is_no_set() {
    let mut table = written("story", 0);
    FOUR.iter().for_each(|player| table.disconnect(player));
    table.wait(60_000);
    assert_eq!(table.view(STAGE)["round"]["number"], 1);
    table.act(STAGE, json!({ "do": "close" }));
    assert_eq!(
        (table.showing(), &table.view(STAGE)["sets"]),
        ("menu", &json!(0))
    );
}
