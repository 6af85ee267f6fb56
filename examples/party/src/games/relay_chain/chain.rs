//! A chain, and its links.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use ts_rs::TS;

use super::drawing::Stroke;
use crate::Name;
use crate::refusal::{Refusal, Verdict};

#[derive(Clone, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Content {
    Words(String),
    Strokes(Vec<Stroke>),
}

#[derive(Clone, Serialize, Deserialize, TS)]
pub struct ChainLink {
    /// The turn that it was made in, which no other link of its chain or of its author shares.
    pub turn: usize,
    pub author: Name,
    pub content: Content,
}

impl ChainLink {
    pub fn words(&self) -> Option<&String> {
        match &self.content {
            Content::Words(words) => Some(words),
            Content::Strokes(_) => None,
        }
    }

    /// As the pack's facts take it.
    pub fn for_fact(&self) -> Value {
        match &self.content {
            Content::Words(words) => json!({ "author": self.author, "words": words }),
            Content::Strokes(strokes) => {
                let strokes: Vec<_> = strokes.iter().map(Stroke::for_fact).collect();
                json!({ "author": self.author, "strokes": strokes })
            }
        }
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct Chain {
    /// In the order of their turns. One that is withdrawn or skipped is gone.
    pub links: Vec<ChainLink>,
    /// How many were ever added.
    pub made: usize,
    /// It began with a spicy prompt, and so is never celebrated.
    pub is_sensitive: bool,
}

impl Chain {
    pub fn of_turn(&self, turn: usize) -> Verdict<&ChainLink> {
        let found = self.links.iter().find(|link| link.turn == turn);
        found.ok_or(Refusal::Stale)
    }

    pub fn remove(&mut self, turn: usize) -> Verdict {
        self.of_turn(turn)?;
        self.links.retain(|link| link.turn != turn);
        Ok(())
    }

    pub fn by(&self, player: Option<&str>) -> Option<&ChainLink> {
        (self.links.iter()).find(|link| Some(link.author.as_str()) == player)
    }

    pub fn ends(&self) -> Option<[&ChainLink; 2]> {
        match self.links.as_slice() {
            [first, .., last] => Some([first, last]),
            _ => None,
        }
    }
}
