use std::collections::BTreeSet;

use party::deck::{Decks, Heat, Limits, Topic};
use party::games::club_emergency::deck::STOCK;
use party::games::relay_chain::{LONGEST_LINE, SKETCHES, STORIES};
use serde_json::json;

use crate::table::{FOUR, STAGE, Table};

#[test]
fn no_prompt_is_in_a_deck_twice() {
    let decks = Decks::default();
    let finite = [decks.votes, decks.alibis, decks.charades].map(|deck| deck.cards());
    for cards in finite.into_iter().chain([&SKETCHES[..], &STORIES[..]]) {
        let texts: BTreeSet<_> = cards.iter().map(|card| &card.text).collect();
        assert_eq!(texts.len(), cards.len());
    }
    let mut starters = SKETCHES.iter().chain(STORIES.iter());
    assert!(starters.all(|card| card.text.chars().count() <= LONGEST_LINE));
}

#[test]
fn no_two_controls_share_a_word_that_could_be_misheard() {
    let words: Vec<_> = (STOCK.controls.iter())
        .flat_map(|it| it.name.split(' '))
        .collect();
    assert_eq!(words.iter().collect::<BTreeSet<_>>().len(), words.len());
}

/// Each evening is a new room of eight, which plays two shifts and asks for 32 prompts.
#[test]
fn three_evenings_repeat_no_mishap_control_or_prompt() {
    let players = ["A", "B", "C", "D", "E", "F", "G", "H"];
    let (mut stored, mut dealt) = (Default::default(), Vec::new());
    for evening in 0..3 {
        let mut table = Table::from_store(stored, &players, evening);
        for mode in ["pictures", "story"] {
            table.play("club-emergency");
            players
                .iter()
                .for_each(|it| table.act(it, json!({ "do": "next" })));
            dealt.push(table.screen(STAGE)["mishap"]["title"].to_string());
            for player in players {
                let controls = table.screen(player)["controls"].as_array().unwrap();
                dealt.extend(controls.iter().map(|it| it["name"].to_string()));
            }
            table.act(STAGE, json!({ "do": "quit" }));
            table.play("relay-chain");
            table.act(STAGE, json!({ "do": "mode", "mode": mode }));
            table.next();
            for player in players.repeat(2) {
                table.act(player, json!({ "do": "suggest" }));
                dealt.push(table.screen(player)["task"]["suggestion"].to_string());
            }
            table.act(STAGE, json!({ "do": "quit" }));
        }
        table.say(STAGE, r#"{"type":"shut"}"#);
        stored = table.stored;
    }
    assert_eq!(
        dealt.iter().collect::<BTreeSet<_>>().len(),
        6 * (1 + 32 + 16)
    );
}

#[test]
fn mishaps_and_starters_keep_to_the_limits_and_come_round_again() {
    let mut table = Table::new(&FOUR);
    let limit = |topics| json!({ "do": "limit", "limits": { "heat": "mild", "topics": topics } });
    table.act(STAGE, limit(json!(["dating"])));
    for _ in 0..6 {
        table.play("club-emergency");
        assert_eq!(table.screen(STAGE)["mishap"]["topic"], "dating");
        table.act(STAGE, json!({ "do": "quit" }));
    }
    table.play("relay-chain");
    table.next();
    for _ in 0..30 {
        table.act("Maya", json!({ "do": "suggest" }));
        let text = &table.screen("Maya")["task"]["suggestion"];
        let card = SKETCHES.iter().find(|card| *text == card.text).unwrap();
        assert_eq!((card.heat, card.topic), (Heat::Mild, Topic::Dating));
    }
    table.act(STAGE, json!({ "do": "quit" }));
    table.act(STAGE, limit(json!([])));
    let play = json!({ "do": "play", "game": "club-emergency" });
    assert_eq!(table.tap(STAGE, play), "deck-spent");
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
