use serde_json::json;

use crate::table::{FOUR, STAGE, Table};

#[test]
fn a_player_cannot_act_as_the_host() {
    let mut table = Table::new(&FOUR);
    let commands = [
        json!({ "do": "play", "game": "pulse-rush" }),
        json!({ "do": "limit", "limits": { "heat": "spicy", "topics": [] } }),
        json!({ "do": "remove", "player": "Theo" }),
        json!({ "do": "reshuffle" }),
        json!({ "do": "close" }),
        json!({ "do": "quit" }),
    ];
    let heard = table.inbox(STAGE).len();
    for command in commands {
        assert_eq!(table.tap("Maya", command), "host-only");
    }
    assert_eq!(
        table.connect("guess", json!({ "type": "host", "key": "" })),
        "wrong-key"
    );
    assert_eq!(table.inbox("guess").len(), 1);
    assert_eq!(table.say("Maya", r#"{"type":"shut"}"#), "host-only");
    assert_eq!(table.inbox(STAGE).len(), heard);

    let in_games = [
        ("pulse-rush", json!({ "do": "appoint", "operator": "Maya" })),
        ("club-emergency", json!({ "do": "calm", "calm": true })),
        ("relay-chain", json!({ "do": "mode", "mode": "story" })),
        ("relay-chain", json!({ "do": "next" })),
    ];
    for (game, command) in in_games {
        table.play(game);
        assert_eq!(table.tap("Maya", command), "host-only");
        table.act(STAGE, json!({ "do": "quit" }));
    }
}

#[test]
fn a_player_cannot_act_as_another() {
    let mut table = Table::new(&FOUR);
    table.play("read-the-room");
    let forged = json!({ "do": "vote", "choice": 0, "player": "Theo" });
    assert_eq!(table.tap("Maya", forged), "malformed");
    assert_eq!(
        table.tap(STAGE, json!({ "do": "vote", "choice": 0 })),
        "players-only"
    );
    assert_eq!(table.join("twin", " THEO\u{200b} "), "name-taken");
    assert_eq!(
        table.connect("guess", json!({ "type": "resume", "token": "Theo" })),
        "no-seat"
    );
    let unseated = json!({ "type": "act", "screen": 1, "command": { "do": "vote", "choice": 0 } });
    assert_eq!(table.connect("stranger", unseated), "no-seat");
    assert_eq!(table.screen(STAGE)["progress"]["locked"], json!([]));
}

#[test]
fn a_second_tap_does_not_land_on_the_next_screen() {
    let mut table = Table::new(&FOUR);
    table.play("read-the-room");
    table.unanimous("Maya");
    let screen = &table.view(STAGE)["screen_number"];
    let tap = json!({ "type": "act", "screen": screen, "command": { "do": "next" } }).to_string();
    assert_eq!(
        [table.say(STAGE, &tap), table.say(STAGE, &tap)],
        ["ok", "stale"]
    );
    assert_eq!(table.showing(), "standings");
}

#[test]
fn oversized_garbled_and_hasty_messages_are_refused_and_the_room_goes_on() {
    let mut table = Table::new(&FOUR);
    table.play("alibi-club");
    let write = |length| json!({ "do": "write", "text": "é".repeat(length), "double_take": false });
    assert_eq!(table.tap("Maya", write(5000)), "too-large");
    assert_eq!(table.tap("Maya", write(81)), "length");
    assert_eq!(table.say("Maya", "{"), "malformed");
    let verdicts: Vec<_> = (0..500).map(|_| table.say("Maya", "{")).collect();
    assert_eq!(
        verdicts.iter().filter(|it| *it == "too-frequent").count(),
        1
    );
    assert!(table.inbox("Maya").len() < 40);
    assert_eq!(table.tap("Theo", write(80)), "ok");
    table.act("Maya", write(80));
}

#[test]
fn a_room_seats_twelve_who_know_its_code_and_the_host_can_free_a_seat() {
    let mut table = Table::new(&[]);
    let hello = json!({ "type": "join", "code": "AAAA", "name": "Maya" });
    assert_eq!(table.connect("lost", hello), "wrong-code");
    assert_eq!(table.join("blank", " \n "), "length");
    for seat in (0..12).map(|seat| seat.to_string()) {
        assert_eq!(table.join(&seat, &seat), "ok");
    }
    assert_eq!(table.join("late", "Maya"), "full");
    let token = table.inbox("3")[0]["token"].clone();
    table.act(STAGE, json!({ "do": "remove", "player": "3" }));
    assert_eq!(table.join("late", "3"), "ok");
    assert_eq!(
        table.connect("old", json!({ "type": "resume", "token": token })),
        "no-seat"
    );
}
