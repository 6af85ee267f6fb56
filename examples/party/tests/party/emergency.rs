use serde_json::{Value, json};

use crate::table::{FOUR, STAGE, Table};

pub fn start_shift(table: &mut Table, players: &[&str], calm: bool) {
    table.play("club-emergency");
    table.act(STAGE, json!({ "do": "calm", "calm": calm }));
    for player in players {
        assert_eq!(table.showing(), "shift-rules");
        table.act(player, json!({ "do": "next" }));
    }
}

fn shift(calm: bool) -> Table {
    let mut table = Table::new(&FOUR);
    start_shift(&mut table, &FOUR, calm);
    table
}

/// The owner of the control that `reader` calls out, and the touch that meets the call.
pub fn answer_to(table: &Table, reader: &str) -> (String, Value) {
    let order = &table.screen(reader)["instruction"];
    let found = table.lines.keys().find_map(|owner| {
        let controls = table.screen(owner)["controls"].as_array()?;
        let at = controls
            .iter()
            .position(|it| it["name"] == order["control"])?;
        let positions = controls[at]["positions"].as_array()?;
        let value = positions.iter().position(|it| *it == order["position"])?;
        Some((
            owner.clone(),
            json!({ "do": "touch", "control": at, "value": value }),
        ))
    });
    found.expect("somebody has the control")
}

pub fn fix(table: &mut Table, reader: &str, times: usize) {
    for _ in 0..times {
        let (owner, touch) = answer_to(table, reader);
        table.act(&owner, touch);
    }
}

fn count(table: &Table) -> [u64; 2] {
    ["fixes", "goal"].map(|key| table.screen(STAGE)[key].as_u64().unwrap())
}

fn time_left(table: &Table) -> u64 {
    let now = &table.inbox(STAGE).last().unwrap()["now"];
    table.screen(STAGE)["deadline"].as_u64().unwrap() - now.as_u64().unwrap()
}

#[test]
fn the_rules_have_no_countdown_and_not_even_the_host_can_hurry_them() {
    let mut table = Table::new(&FOUR);
    table.play("club-emergency");
    table.wait(3_600_000);
    assert_eq!(table.tap(STAGE, json!({ "do": "next" })), "stale");
    assert_eq!(count(&table), [0, 16]);
    FOUR.iter()
        .for_each(|it| table.act(it, json!({ "do": "next" })));
    assert_eq!(time_left(&table), 90_000);
}

#[test]
fn the_last_millisecond_saves_the_club_and_the_deadline_does_not() {
    for (early, verdict, fixes, points) in [(1, "ok", 16, 2), (0, "too-late", 15, 0)] {
        let mut table = shift(false);
        let deadline = table.now + 90_000;
        fix(&mut table, "Maya", 15);
        let (owner, touch) = answer_to(&table, "Theo");
        table.now = deadline - early;
        assert_eq!(table.tap(&owner, touch), verdict);
        let result = table.fact("shift");
        assert_eq!([&result["fixes"], &result["goal"]], [fixes, 16]);
        assert_eq!(result["ms_left"], json!((early > 0).then_some(early)));
        assert_eq!(table.scores(), [points; 4]);
        table.next();
        assert_eq!(
            (table.showing(), &table.view(STAGE)["sets"]),
            ("standings", &json!(1))
        );
    }
}

#[test]
fn only_a_whole_crew_that_beats_the_rooms_time_sets_a_record() {
    let mut table = Table::new(&FOUR);
    // How long each shift dawdles, who is left, the record that it sets, and the time to beat then.
    // A fix takes 400 ms.
    let shifts = [
        (20_001, 4, None, 26_500),
        (20_099, 4, None, 26_500),
        (0, 3, None, 26_500),
        (5_000, 4, Some(11_400), 11_400),
    ];
    for (pause, crew, record, to_beat) in shifts {
        start_shift(&mut table, &FOUR, false);
        table.wait(pause);
        FOUR[crew..].iter().for_each(|it| table.away(it, true));
        fix(&mut table, "Maya", 4 * crew);
        assert_eq!(table.fact("shift")["record"], json!(record));
        table.away("Jun", false);
        table.act(STAGE, json!({ "do": "quit" }));
        table.restart();
        table.play("club-emergency");
        assert_eq!(table.screen(STAGE)["ms_to_beat"], to_beat);
        table.act(STAGE, json!({ "do": "quit" }));
    }
}

#[test]
fn a_calm_shift_has_no_clock_and_the_host_can_end_it() {
    let mut table = shift(true);
    table.wait(3_600_000);
    fix(&mut table, "Jun", 3);
    table.act(STAGE, json!({ "do": "close" }));
    assert_eq!((table.showing(), count(&table)), ("shift-result", [3, 16]));
}

#[test]
fn an_instruction_can_be_passed_after_ten_seconds_and_only_once() {
    let mut table = shift(false);
    let first = table.screen("Maya")["instruction"].clone();
    let pass = json!({ "do": "pass", "instruction": first["number"] });
    table.wait(9_999);
    assert_eq!(table.tap("Maya", pass.clone()), "too-soon");
    table.wait(1);
    assert_eq!(
        [(); 2].map(|()| table.tap("Maya", pass.clone())),
        ["ok", "stale"]
    );
    assert_ne!(
        table.screen("Maya")["instruction"]["control"],
        first["control"]
    );
    assert_eq!(count(&table), [0, 16]);
}

#[test]
fn the_goal_follows_the_crew_but_leaving_never_saves_the_club() {
    let mut table = shift(true);
    table.disconnect("Jun");
    table.wait(20_000);
    assert_eq!(count(&table), [0, 12]);
    table.reconnect("Jun");
    fix(&mut table, "Jun", 13);
    assert_eq!(count(&table), [13, 16]);
    table.away("Jun", true);
    assert_eq!(count(&table), [13, 14]);
    fix(&mut table, "Maya", 1);
    assert_eq!(table.scores(), [2; 4]);
}

#[test]
fn a_touch_must_be_a_real_position_of_ones_own_control() {
    let mut table = shift(true);
    table.join("Ravi", "Ravi");
    let touch = |control, value| json!({ "do": "touch", "control": control, "value": value });
    assert_eq!(table.tap("Maya", touch(4, 0)), "no-such-choice");
    assert_eq!(table.tap("Maya", touch(0, 2)), "no-such-choice");
    assert_eq!(table.tap("Maya", touch(-1, 0)), "malformed");
    assert_eq!(table.tap("Ravi", touch(0, 0)), "not-in-round");
    assert_eq!(table.tap(STAGE, touch(0, 0)), "players-only");
}

#[test]
fn the_clock_waits_for_a_killed_server_and_gives_back_a_second_at_most() {
    let mut table = shift(false);
    fix(&mut table, "Maya", 5);
    let before = FOUR.map(|player| table.screen(player).clone());
    (0..615).for_each(|_| table.wait(50));
    table.restart();
    assert_eq!(FOUR.map(|player| table.screen(player).clone()), before);
    assert!((57_250..=58_250).contains(&time_left(&table)));
}
