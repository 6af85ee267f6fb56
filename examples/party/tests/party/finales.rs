use serde_json::json;

use crate::table::{FOUR, STAGE, Table, scores};

fn play_set(table: &mut Table, seer: &str) {
    table.play("read-the-room");
    table.unanimous(seer);
    table.next();
    table.next();
}

#[test]
fn the_invitation_follows_the_third_set_and_never_expires() {
    let mut table = Table::new(&FOUR);
    table.play("read-the-room");
    table.act(STAGE, json!({ "do": "quit" }));
    for seer in ["Maya", "Theo", "Theo"] {
        assert!(table.facts(STAGE, "pulse-rush-offer").is_empty());
        play_set(&mut table, seer);
    }
    assert_eq!(table.fact("standings")["last_leader"], "Maya");
    assert_eq!(table.fact("pulse-rush-offer")["sets_completed"], 3);
    table.wait(86_400_000);
    assert_eq!(table.showing(), "invitation");

    table.next();
    play_set(&mut table, "Jun");
    assert_eq!(table.showing(), "menu");
    table.play("pulse-rush");
    assert_eq!(table.showing(), "rush-setup");
}

#[test]
fn the_quieter_finale_is_three_untimed_predictions_and_an_encore_by_consent() {
    let mut table = Table::new(&FOUR);
    table.play("quieter-finale");
    for seer in ["Ines", "Theo", "Ines"] {
        table.wait(3_600_000);
        table.unanimous(seer);
        table.next();
    }
    // Ines, Jun, Maya, Theo.
    assert_eq!(scores(&table.fact("finale")["teams"]), [2, 0, 0, 1]);
    table.next();
    assert_eq!(scores(&table.fact("encore-offer")["teams"]), [2, 0, 0, 1]);
    let yes = json!({ "do": "consent", "agreed": true });
    assert_eq!(table.tap(STAGE, yes.clone()), "players-only");
    for player in FOUR {
        assert_eq!(table.showing(), "encore");
        table.act(player, yes.clone());
    }
    table.unanimous("Theo");
    table.next();
    assert_eq!(scores(&table.fact("finale")["teams"]), [2, 0, 0, 2]);
    table.next();
    table.act("Jun", json!({ "do": "consent", "agreed": false }));
    assert_eq!(table.showing(), "menu");
    assert_eq!(table.scores(), [0, 0, 0, 0]);
}
