//! The chains go round, one seat in each turn, so that nobody gets the same one twice.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::chain::{Chain, ChainLink, Content};
use super::drawing::Pieces;
use super::{ChainMode, LONGEST_LINE};
use crate::Name;
use crate::deck::{Card, Heat, cards};
use crate::refusal::{Refusal, Verdict, require, tidy};
use crate::room::Table;
use crate::rules::Round;
use crate::rules::sealed::{Progress, Sealed};

const MOST_LINKS: usize = 6;

pub static SKETCHES: LazyLock<Vec<Card>> =
    LazyLock::new(|| cards(include_str!("../../../decks/relay-chain-pictures.json")));
pub static STORIES: LazyLock<Vec<Card>> =
    LazyLock::new(|| cards(include_str!("../../../decks/relay-chain-stories.json")));

/// All that a player sees of the chain in their hands.
#[derive(Serialize, TS)]
pub struct Task {
    /// Its last link, with no author. `null` if the player is to start it.
    cue: Option<Content>,
    may_draw: bool,
    suggestion: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub struct Passing {
    mode: ChainMode,
    /// Shuffled. The chain of each place starts with the player of that place.
    circle: Vec<Name>,
    turn: usize,
    hands: Sealed<()>,
    suggestions: BTreeMap<Name, Card>,
    /// A phone keeps its own draft, and sends it again if these are lost.
    #[serde(skip)]
    pieces: BTreeMap<Name, Pieces>,
}

impl Passing {
    pub fn new(mode: ChainMode, players: Vec<Name>, table: &mut Table) -> Self {
        let mut circle = players.clone();
        table.rng.shuffle(&mut circle);
        Self {
            mode,
            circle,
            turn: 0,
            hands: Sealed::new(players),
            suggestions: BTreeMap::new(),
            pieces: BTreeMap::new(),
        }
    }

    fn length(&self) -> usize {
        self.circle.len().min(MOST_LINKS)
    }

    /// A chain that skipped somebody in a large circle takes a turn more.
    pub fn round(&self) -> Round {
        let number = self.turn + 1;
        let of = self.length().max(number);
        Round { number, of }
    }

    pub fn progress(&self) -> Progress {
        self.hands.progress()
    }

    fn chain_of(&self, player: &str) -> Option<usize> {
        let (seat, seats) = (
            self.circle.iter().position(|it| it == player)?,
            self.circle.len(),
        );
        Some((seat + seats - self.turn) % seats)
    }

    /// The chain that waits for this player's link.
    fn held_by(&self, player: &str) -> Verdict<usize> {
        self.hands.require_awaited(player)?;
        self.chain_of(player).ok_or(Refusal::NotInRound)
    }

    fn may_draw(&self, chain: &Chain) -> bool {
        self.mode == ChainMode::Pictures && chain.links.last().and_then(ChainLink::words).is_some()
    }

    pub fn task(&self, chains: &[Chain], viewer: Option<&str>) -> Option<Task> {
        let chain = &chains[self.held_by(viewer?).ok()?];
        Some(Task {
            cue: chain.links.last().map(|link| link.content.clone()),
            may_draw: self.may_draw(chain),
            suggestion: self.suggestions.get(viewer?).map(|it| it.text.clone()),
        })
    }

    pub fn suggest(&mut self, chains: &[Chain], player: &str, table: &mut Table) -> Verdict {
        require(
            chains[self.held_by(player)?].links.is_empty(),
            Refusal::Stale,
        )?;
        let (pile, cards) = match self.mode {
            ChainMode::Pictures => (&mut table.decks.piles.sketches, &SKETCHES),
            ChainMode::Story => (&mut table.decks.piles.stories, &STORIES),
        };
        let fits = |card: &Card| table.limits.allow(card.heat, card.topic);
        let card = pile.deal(cards.as_slice(), fits, &mut table.rng)?;
        self.suggestions.insert(player.to_owned(), card.clone());
        Ok(())
    }

    /// With no text, the chain skips the player.
    pub fn write(&mut self, chains: &mut [Chain], player: &str, text: Option<&str>) -> Verdict {
        let chain = &mut chains[self.held_by(player)?];
        if let Some(text) = text {
            let words = tidy(text, LONGEST_LINE)?;
            let prompt = self.suggestions.get(player);
            chain.is_sensitive |= prompt.is_some_and(|card| card.heat == Heat::Spicy);
            self.add(chain, player, Content::Words(words));
        }
        self.hands.lock(player, None)
    }

    pub fn add_piece(&mut self, player: &str, from: usize, numbers: &[u16]) -> Verdict {
        self.held_by(player)?;
        let pieces = self.pieces.entry(player.to_owned()).or_default();
        pieces.add(from, numbers)
    }

    pub fn draw(&mut self, chains: &mut [Chain], player: &str, length: usize) -> Verdict {
        let chain = &mut chains[self.held_by(player)?];
        require(self.may_draw(chain), Refusal::NoSuchChoice)?;
        let pieces = self.pieces.get(player).ok_or(Refusal::BrokenDrawing)?;
        self.add(chain, player, Content::Strokes(pieces.strokes(length)?));
        self.hands.lock(player, None)
    }

    fn add(&self, chain: &mut Chain, player: &str, content: Content) {
        let (turn, author) = (self.turn, player.to_owned());
        chain.links.push(ChainLink {
            turn,
            author,
            content,
        });
        chain.made += 1;
    }

    /// Whether nobody who is here is still at work. An empty room waits.
    pub fn is_complete(&self, present: &[Name]) -> bool {
        self.circle.iter().any(|name| present.contains(name)) && !self.hands.awaits_any(present)
    }

    /// Passes every chain on. It is `false` if they have all gone as far as they will.
    pub fn pass_on(&mut self, chains: &[Chain], table: &Table) -> bool {
        self.suggestions.clear();
        self.pieces.clear();
        while self.turn + 1 < self.circle.len() {
            self.turn += 1;
            let is_short = |at: usize| chains[at].made < self.length();
            // In the order of the seats, as the circle's would tell who hands to whom.
            let seats = table.roster.seats.iter().map(|seat| seat.name.clone());
            let holders: Vec<_> = seats
                .filter(|it| self.chain_of(it).is_some_and(is_short))
                .collect();
            if holders.iter().any(|name| table.roster.is_present(name)) {
                self.hands = Sealed::new(holders);
                return true;
            }
        }
        false
    }
}
