//! Many rooms in one house, and what is left of them after a kill.

use party::house::MOST_ROOMS;
use serde_json::json;

use crate::chain::written;
use crate::table::{FOUR, STAGE, Table};

const HOUR: u64 = 3_600_000;

/// Opens a second room, whose devices are "stage 2" and "phone 2", and gives its code.
fn open_another(table: &mut Table) -> String {
    assert_eq!(table.connect("stage 2", json!({ "type": "open" })), "ok");
    let code = table.inbox("stage 2")[1]["door"]["code"].clone();
    let hello = json!({ "type": "join", "code": code, "name": "Maya" });
    assert_eq!(table.connect("phone 2", hello), "ok");
    code.as_str().unwrap().into()
}

#[test]
fn each_room_has_its_own_code_and_hears_nothing_of_another() {
    let mut table = Table::new(&FOUR);
    assert_ne!(open_another(&mut table), table.code);
    let heard = ["stage 2", "phone 2"].map(|device| table.inbox(device).len());
    table.play("read-the-room");
    table.unanimous("Maya");
    assert_eq!(
        ["stage 2", "phone 2"].map(|it| table.inbox(it).len()),
        heard
    );
    table.restart();
    assert_eq!(table.view("phone 2")["players"][0]["score"], 0);
    assert_eq!(table.scores(), [1, 0, 0, 0]);
}

#[test]
fn after_a_kill_an_outcome_is_only_replayed_and_the_next_has_a_new_id() {
    let mut table = Table::new(&FOUR);
    table.play("read-the-room");
    table.vote("Maya", Some(0), Some(4));
    table.restart();
    FOUR[1..]
        .iter()
        .for_each(|it| table.vote(it, Some(0), None));
    let mut live = table.facts(STAGE, "vote")[0].clone();
    table.restart();
    table.wait(1000);
    live["replay"] = json!(true);
    for device in table.lines.keys() {
        assert_eq!(table.facts(device, "vote"), [&live]);
    }
    assert_eq!(table.scores(), [1, 0, 0, 0]);
    table.next();
    assert_ne!(table.facts(STAGE, "standings")[0]["id"], live["id"]);
}

#[test]
fn after_a_kill_a_phone_is_awaited_as_long_as_ever() {
    let mut table = written("story", 2);
    table.kill(HOUR);
    table.lines.clear();
    table.reconnect(STAGE);
    let is_away = |table: &Table| table.view(STAGE)["players"][0]["away"] == true;
    table.wait(19_999);
    assert!(!is_away(&table));
    table.wait(1);
    assert!(is_away(&table));
    table.reconnect("Maya");
    assert_eq!(table.screen("Maya")["unrevealed"][1]["words"], "Maya 1");
}

#[test]
fn a_room_that_its_host_closes_is_deleted() {
    let mut table = written("story", 1);
    let other = open_another(&mut table);
    assert_eq!(table.say(STAGE, r#"{"type":"shut"}"#), "shut");
    assert_eq!(table.inbox("Jun").last().unwrap()["code"], "shut");
    assert_eq!(table.stored.rooms.keys().collect::<Vec<_>>(), [&other]);
    assert!(!format!("{:?}", table.stored).contains("Theo"));
    assert_eq!(table.reconnect("Jun"), "no-seat");
    assert_eq!(table.reconnect(STAGE), "wrong-key");
    assert_eq!(table.join("Ravi", "Ravi"), "wrong-code");
}

#[test]
fn a_room_expires_twelve_hours_after_its_last_device_even_on_a_stopped_server() {
    for is_stopped in [false, true] {
        let mut table = Table::new(&["Maya"]);
        table.wait(100 * HOUR);
        [STAGE, "Maya"].iter().for_each(|it| table.disconnect(it));
        for (pause, rooms) in [(12 * HOUR - 1, 1), (1, 0)] {
            if is_stopped {
                table.kill(pause);
            }
            table.wait(if is_stopped { 0 } else { pause });
            assert_eq!(table.stored.rooms.len(), rooms);
        }
    }
}

#[test]
fn rooms_have_a_limit_and_those_that_nobody_joined_soon_go() {
    let mut table = Table::new(&[]);
    for _ in 1..MOST_ROOMS {
        let line = table.house.connect(0);
        table.house.receive(line, br#"{"type":"open"}"#, 0);
        table.house.disconnect(line, 0);
    }
    table.house.take_batch();
    assert_eq!(table.connect("late", json!({ "type": "open" })), "no-rooms");
    table.wait(HOUR);
    assert_eq!(table.house.rooms(), 1);
}
