//! The prompts, and the limits that a room puts on them. A prompt that was shown is not dealt again.

use std::collections::BTreeSet;

use fastrand::Rng;
use serde::{Deserialize, Serialize};

use crate::refusal::{Refusal, Verdict, require};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Heat {
    Mild,
    Warm,
    Spicy,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Topic {
    Everyday,
    Food,
    Work,
    Travel,
    Dating,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Limits {
    /// The most that is allowed.
    pub heat: Heat,
    pub topics: BTreeSet<Topic>,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            heat: Heat::Mild,
            topics: [Topic::Everyday, Topic::Food, Topic::Work, Topic::Travel].into(),
        }
    }
}

impl Limits {
    pub fn allow(&self, card: &Card) -> bool {
        card.heat <= self.heat && self.topics.contains(&card.topic)
    }

    pub fn within(&self, outer: &Self) -> bool {
        self.heat <= outer.heat && self.topics.is_subset(&outer.topics)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Card {
    pub text: String,
    pub heat: Heat,
    pub topic: Topic,
    /// The two sides of a vote.
    pub choices: [String; 2],
    /// How hard it is to act.
    pub is_tricky: bool,
}

/// The cards of one topic and heat, as a file in `decks/` lists them.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Section {
    topic: Topic,
    heat: Heat,
    #[serde(default)]
    votes: Vec<[String; 3]>,
    #[serde(default)]
    prompts: Vec<String>,
    #[serde(default)]
    tricky: Vec<String>,
}

pub struct Deck {
    cards: Vec<Card>,
    played: BTreeSet<String>,
}

impl Deck {
    fn parse(json: &str) -> Self {
        let sections: Vec<Section> = serde_json::from_str(json).expect("a built-in deck is valid");
        let mut cards = Vec::new();
        for section in sections {
            let mut add = |text, choices, is_tricky| {
                cards.push(Card {
                    text,
                    heat: section.heat,
                    topic: section.topic,
                    choices,
                    is_tricky,
                });
            };
            for [text, first, second] in section.votes {
                add(text, [first, second], false);
            }
            for (texts, is_tricky) in [(section.prompts, false), (section.tricky, true)] {
                for text in texts {
                    add(text, Default::default(), is_tricky);
                }
            }
        }
        let played = BTreeSet::new();
        Self { cards, played }
    }

    pub fn cards(&self) -> &[Card] {
        &self.cards
    }

    /// The unplayed cards within the limits.
    pub fn left(&self, limits: &Limits) -> Vec<&Card> {
        let is_left = |card: &&Card| limits.allow(card) && !self.played.contains(&card.text);
        self.cards.iter().filter(is_left).collect()
    }

    pub fn draw(&mut self, limits: &Limits, rng: &mut Rng) -> Verdict<Card> {
        let card = rng.choice(self.left(limits)).cloned();
        let card = card.ok_or(Refusal::DeckSpent)?;
        self.mark_played(&card);
        Ok(card)
    }

    /// Two hands with no card in common, equally long and equally hard at every position.
    pub fn deal_pair(&self, limits: &Limits, rng: &mut Rng) -> Verdict<[Vec<Card>; 2]> {
        const SMALLEST_HAND: usize = 10;
        let mut left = self.left(limits);
        rng.shuffle(&mut left);
        let (tricky, easy): (Vec<_>, Vec<_>) = left.into_iter().partition(|card| card.is_tricky);
        let mut pairs: Vec<_> = easy.chunks_exact(2).chain(tricky.chunks_exact(2)).collect();
        require(pairs.len() >= SMALLEST_HAND, Refusal::DeckSpent)?;
        rng.shuffle(&mut pairs);
        Ok([0, 1].map(|hand| pairs.iter().map(|pair| pair[hand].clone()).collect()))
    }

    pub fn mark_played(&mut self, card: &Card) {
        self.played.insert(card.text.clone());
    }
}

pub struct Decks {
    pub votes: Deck,
    pub alibis: Deck,
    pub charades: Deck,
}

impl Default for Decks {
    fn default() -> Self {
        Self {
            votes: Deck::parse(include_str!("../decks/read-the-room.json")),
            alibis: Deck::parse(include_str!("../decks/alibi-club.json")),
            charades: Deck::parse(include_str!("../decks/act-it-out.json")),
        }
    }
}
