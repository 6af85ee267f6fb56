use std::collections::BTreeSet;

use party::deck::{Decks, Heat, Limits, Topic};
use serde_json::json;

use crate::table::{FOUR, STAGE, Table};

#[test]
fn no_prompt_is_in_a_deck_twice() {
    let decks = Decks::default();
    for deck in [&decks.votes, &decks.alibis, &decks.charades] {
        let texts: BTreeSet<_> = deck.cards().iter().map(|card| &card.text).collect();
        assert_eq!(texts.len(), deck.cards().len());
    }
}

#[test]
fn both_hands_are_equally_hard_and_share_no_prompt() {
    let (deck, limits) = (Decks::default().charades, Limits::default());
    for seed in 0..50 {
        let [one, two] = deck
            .deal_pair(&limits, &mut fastrand::Rng::with_seed(seed))
            .unwrap();
        assert_eq!(one.len(), two.len());
        assert!(
            one.iter()
                .zip(&two)
                .all(|(a, b)| a.is_tricky == b.is_tricky)
        );
        assert!(one.iter().all(|card| !two.contains(card)));
        let mut dealt = one.iter().chain(&two);
        assert!(dealt.all(|card| card.heat == Heat::Mild && card.topic != Topic::Dating));
    }
}

#[test]
fn a_deck_keeps_to_its_limits_and_repeats_only_once_reshuffled() {
    let mut table = Table::new(&FOUR);
    table.act(
        STAGE,
        json!({ "do": "limit", "limits": { "heat": "warm", "topics": ["food"] } }),
    );
    let decks = Decks::default();
    let cards = decks.votes.cards().iter();
    let allowed = cards.filter(|card| card.topic == Topic::Food && card.heat != Heat::Spicy);
    let mut unseen: BTreeSet<_> = allowed.map(|card| card.text.as_str()).collect();
    while !unseen.is_empty() {
        table.play("read-the-room");
        assert!(unseen.remove(table.screen(STAGE)["prompt"].as_str().unwrap()));
        table.act(STAGE, json!({ "do": "quit" }));
    }
    assert_eq!(
        table.tap(STAGE, json!({ "do": "play", "game": "read-the-room" })),
        "deck-spent"
    );
    table.act(STAGE, json!({ "do": "reshuffle" }));
    table.play("read-the-room");
}
