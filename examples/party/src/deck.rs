//! The prompts, and the limits that a room puts on them. A prompt that was shown is not dealt again.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use fastrand::Rng;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::refusal::{Refusal, Verdict, require};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Heat {
    Mild,
    Warm,
    Spicy,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Topic {
    Everyday,
    Food,
    Work,
    Travel,
    Dating,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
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
    pub fn allow(&self, heat: Heat, topic: Topic) -> bool {
        heat <= self.heat && self.topics.contains(&topic)
    }

    pub fn within(&self, outer: &Self) -> bool {
        self.heat <= outer.heat && self.topics.is_subset(&outer.topics)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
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

/// Reads a file of `decks/`.
pub fn cards(json: &str) -> Vec<Card> {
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
    cards
}

static FILES: LazyLock<[Vec<Card>; 3]> = LazyLock::new(|| {
    [
        include_str!("../decks/read-the-room.json"),
        include_str!("../decks/alibi-club.json"),
        include_str!("../decks/act-it-out.json"),
    ]
    .map(cards)
});

/// One of [`FILES`], which runs out.
#[derive(Serialize, Deserialize)]
pub struct Deck {
    file: usize,
    played: BTreeSet<String>,
}

impl Deck {
    pub fn cards(&self) -> &'static [Card] {
        FILES.get(self.file).map_or(&[], Vec::as_slice)
    }

    /// The unplayed cards within the limits.
    pub fn left(&self, limits: &Limits) -> Vec<&Card> {
        let is_left =
            |card: &&Card| limits.allow(card.heat, card.topic) && !self.played.contains(&card.text);
        self.cards().iter().filter(is_left).collect()
    }

    pub fn require_left(&self, limits: &Limits, cards: usize) -> Verdict {
        require(self.left(limits).len() >= cards, Refusal::DeckSpent)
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

/// The places in a list of the cards that were dealt. It never runs out: a card comes round again
/// once all the others that fit have been dealt.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Pile(BTreeSet<usize>);

impl Pile {
    pub fn deal<'a, T>(
        &mut self,
        cards: &'a [T],
        fits: impl Fn(&T) -> bool,
        rng: &mut Rng,
    ) -> Verdict<&'a T> {
        let mut fitting: Vec<_> = (0..cards.len()).filter(|at| fits(&cards[*at])).collect();
        if fitting.iter().all(|at| self.0.contains(at)) {
            self.0.retain(|at| !fitting.contains(at));
        }
        fitting.retain(|at| !self.0.contains(at));
        let at = rng.choice(fitting).ok_or(Refusal::DeckSpent)?;
        self.0.insert(at);
        Ok(&cards[at])
    }
}

/// These pass from a room that closes to the next that opens.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Piles {
    pub mishaps: Pile,
    pub controls: Pile,
    pub sketches: Pile,
    pub stories: Pile,
}

#[derive(Serialize, Deserialize)]
pub struct Decks {
    pub votes: Deck,
    pub alibis: Deck,
    pub charades: Deck,
    pub piles: Piles,
}

impl Decks {
    pub fn after(piles: Piles) -> Self {
        let [votes, alibis, charades] = [0, 1, 2].map(|file| Deck {
            file,
            played: BTreeSet::new(),
        });
        Self {
            votes,
            alibis,
            charades,
            piles,
        }
    }
}

impl Default for Decks {
    fn default() -> Self {
        Self::after(Piles::default())
    }
}
