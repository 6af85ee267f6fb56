//! Each test plays the same evening twice, with other secrets. Whatever differs has leaked.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::table::{FOUR, STAGE, Table};

/// Every message, less the room's own random code and the seat's token.
fn heard(table: &Table, device: &str) -> Vec<Value> {
    let mut messages = table.inbox(device).to_vec();
    for message in &mut messages {
        message["door"] = Value::Null;
        message["token"] = Value::Null;
    }
    messages
}

#[track_caller]
fn assert_only_differs_for(knowers: &[&str], [one, other]: &[Table; 2]) {
    for device in one.lines.keys() {
        let differs = heard(one, device) != heard(other, device);
        assert_eq!(differs, knowers.contains(&device.as_str()), "{device}");
    }
}

#[test]
fn no_ballot_prediction_or_pass_reaches_another_device() {
    for other in [(Some(1), Some(2)), (Some(0), Some(3)), (None, None)] {
        let tables = [(Some(0), Some(2)), other].map(|(choice, prediction)| {
            let mut table = Table::new(&FOUR);
            table.play("read-the-room");
            table.vote("Maya", choice, prediction);
            table.vote("Theo", Some(0), None);
            table.vote("Ines", Some(1), None);
            table
        });
        assert_only_differs_for(&["Maya"], &tables);
    }
}

#[test]
fn the_reveal_never_says_who_chose_what() {
    let [one, other] = ["Maya", "Theo"].map(|rebel| {
        let mut table = Table::new(&FOUR);
        table.play("read-the-room");
        for player in FOUR {
            table.vote(player, Some(usize::from(player == rebel)), None);
        }
        (table.view(STAGE).clone(), table.fact("vote").clone())
    });
    assert_eq!(one, other);
}

#[test]
fn no_entry_reaches_another_device_while_players_write() {
    let tables = ["The dog did it", "I was abroad"].map(|text| {
        let mut table = Table::new(&FOUR);
        table.play("alibi-club");
        table.write("Maya", text, text.contains("dog"));
        table
    });
    assert_only_differs_for(&["Maya"], &tables);
}

#[test]
fn no_author_or_vote_reaches_another_device_before_the_reveal() {
    let run = |texts: [&str; 4], favourite: &str| {
        let mut table = Table::new(&FOUR);
        table.play("alibi-club");
        for (player, text) in FOUR.into_iter().zip(texts) {
            table.write(player, text, false);
        }
        table.vote("Ines", Some(table.entry(favourite)), None);
        table
    };
    let (plain, swapped) = (["<1>", "<2>", "<3>", "<4>"], ["<2>", "<1>", "<3>", "<4>"]);
    assert_only_differs_for(&["Ines"], &[run(plain, "<1>"), run(plain, "<4>")]);

    // Maya and Theo swap entries. The others see the same, but for the order of the list.
    let [one, other] = [plain, swapped].map(|texts| run(texts, "<4>"));
    for device in [STAGE, "Ines", "Jun"] {
        let blurred = |table| {
            json!(heard(table, device))
                .to_string()
                .replace("<2>", "<1>")
        };
        assert_eq!(blurred(&one), blurred(&other), "{device}");
    }
}

#[test]
fn the_order_of_entries_does_not_follow_their_authors() {
    let place = |seed| {
        let mut table = Table::seeded(&FOUR, seed);
        table.play("alibi-club");
        FOUR.iter()
            .for_each(|player| table.write(player, player, false));
        table.entry("Maya")
    };
    assert_eq!((0..24).map(place).collect::<BTreeSet<_>>().len(), 4);
}

#[test]
fn no_token_or_host_key_reaches_another_device() {
    let table = Table::new(&FOUR);
    let token = table.inbox("Maya")[0]["token"].as_str().unwrap();
    for device in table.lines.keys() {
        let all = json!(table.inbox(device)).to_string();
        assert!(!all.contains(&table.key));
        assert_eq!(all.contains(token), device == "Maya");
    }
}
