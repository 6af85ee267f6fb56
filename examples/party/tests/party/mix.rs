use serde_json::json;

use crate::table::{FOUR, STAGE, Table};

#[test]
fn a_vote_is_locked_and_only_a_true_prediction_scores() {
    let mut table = Table::new(&FOUR);
    table.play("read-the-room");
    table.vote("Maya", Some(0), Some(3));
    assert_eq!(
        table.tap("Maya", json!({ "do": "vote", "choice": 1 })),
        "locked"
    );
    assert_eq!(
        table.tap("Theo", json!({ "do": "vote", "choice": 2 })),
        "no-such-choice"
    );
    table.vote("Theo", Some(0), Some(4));
    table.vote("Ines", Some(0), None);
    table.vote("Jun", Some(1), Some(3));
    assert_eq!(
        table.fact("vote")["prediction"],
        json!({ "player": "Jun", "split": [3, 1] })
    );
    assert_eq!(table.scores(), [1, 0, 0, 1]);
}

#[test]
fn passes_and_away_players_are_counted_as_such() {
    let mut table = Table::new(&FOUR);
    table.play("read-the-room");
    table.vote("Maya", Some(0), Some(1));
    table.vote("Theo", None, None);
    table.act("Ines", json!({ "do": "away", "away": true }));
    table.disconnect("Jun");
    table.wait(19_999);
    assert_eq!(table.showing(), "poll");
    table.wait(1);
    let vote = table.fact("vote");
    assert_eq!(
        [&vote["eligible"], &vote["passes"], &vote["away"]],
        [4, 1, 2]
    );
    assert!(vote["prediction"].is_null());
}

#[test]
fn a_late_arrival_waits_for_the_next_round() {
    let mut table = Table::new(&FOUR);
    table.play("read-the-room");
    table.join("Ravi", "Ravi");
    assert_eq!(
        table.tap("Ravi", json!({ "do": "vote", "choice": 0 })),
        "not-in-round"
    );
    table.unanimous("Maya");
    assert_eq!(table.fact("vote")["eligible"], 4);
}

#[test]
fn the_room_moves_on_once_every_player_is_ready() {
    let mut table = Table::new(&FOUR);
    table.play("read-the-room");
    table.unanimous("Maya");
    for player in FOUR {
        assert_eq!(table.showing(), "poll-result");
        table.act(player, json!({ "do": "next" }));
    }
    assert_eq!(table.showing(), "standings");
}

#[test]
fn those_who_are_ready_do_not_wait_for_one_who_leaves() {
    let mut table = Table::new(&FOUR);
    table.play("read-the-room");
    table.unanimous("Maya");
    for player in &FOUR[..3] {
        table.act(player, json!({ "do": "next" }));
    }
    table.away("Jun", true);
    assert_eq!(table.showing(), "standings");
}

#[test]
fn a_reconnected_phone_has_its_seat_and_a_replay_that_scores_nothing() {
    let mut table = Table::new(&FOUR);
    table.play("read-the-room");
    table.unanimous("Maya");
    let token = table.inbox("Maya")[0]["token"].clone();
    let live = table.facts("Maya", "vote")[0]["id"].clone();
    table.disconnect("Maya");
    table.connect("Maya", json!({ "type": "resume", "token": token }));
    table.wait(1000);
    let replays = table.facts("Maya", "vote");
    assert_eq!(replays.len(), 1);
    assert_eq!(
        [&replays[0]["id"], &replays[0]["replay"]],
        [&live, &json!(true)]
    );
    assert_eq!(table.view("Maya")["you"], "Maya");
    assert_eq!(table.scores(), [1, 0, 0, 0]);
}

/// Each writes their own name backwards, and Maya's wins.
fn alibi_round(theo_opts_in: bool) -> Table {
    let mut table = Table::new(&FOUR);
    table.play("alibi-club");
    for player in FOUR {
        let text: String = player.chars().rev().collect();
        table.write(player, &text, theo_opts_in && player == "Theo");
    }
    let own = json!({ "do": "vote", "choice": table.entry("ayaM") });
    assert_eq!(table.tap("Maya", own), "own-entry");
    for player in FOUR {
        let entry = table.entry(if player == "Maya" { "nuJ" } else { "ayaM" });
        table.vote(player, Some(entry), None);
    }
    table.next();
    table
}

#[test]
fn an_alibi_earns_a_point_a_vote() {
    let table = alibi_round(false);
    let winner = table.fact("alibi");
    assert_eq!(
        [&winner["author"], &winner["votes"]],
        [&json!("Maya"), &json!(3)]
    );
    assert_eq!(table.scores(), [3, 0, 0, 1]);
}

#[test]
fn a_double_take_needs_its_author_to_opt_in() {
    assert!(alibi_round(false).facts(STAGE, "author-reveal").is_empty());
    assert_eq!(alibi_round(true).fact("author-reveal")["author"], "Theo");
}

#[test]
fn a_mic_drop_needs_a_group_and_the_authors_own_approval() {
    for approved in [false, true] {
        let mut table = alibi_round(false);
        let keep = json!({ "do": "keep", "approved": approved });
        for fan in ["Maya", "Theo"] {
            assert_eq!(table.tap("Jun", keep.clone()), "stale");
            table.act(
                fan,
                json!({ "do": "nominate", "entry": table.entry("nuJ") }),
            );
        }
        assert_eq!(table.tap("Maya", keep.clone()), "stale");
        let heard = table.inbox(STAGE).len();
        table.act("Jun", keep);
        assert_eq!(table.facts(STAGE, "favourite").len(), usize::from(approved));
        assert_eq!(table.inbox(STAGE).len() - heard, usize::from(approved));
    }
}

#[test]
fn tied_alibis_crown_nobody() {
    let mut table = Table::new(&FOUR);
    table.play("alibi-club");
    table.write("Maya", "one", false);
    table.write("Theo", "two", false);
    table.act(STAGE, json!({ "do": "close" }));
    table.vote("Maya", Some(table.entry("two")), None);
    table.vote("Theo", Some(table.entry("one")), None);
    table.act(STAGE, json!({ "do": "close" }));
    assert!(table.facts(STAGE, "alibi").is_empty());
    assert_eq!(table.scores(), [1, 1, 0, 0]);
}
