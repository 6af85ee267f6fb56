//! One round of Alibi Club: everyone writes, everyone votes on the nameless entries, and only then
//! are the authors named.

use std::collections::BTreeMap;

use fastrand::Rng;
use serde_json::{Value, json};

use super::sealed::Sealed;
use super::sole_leader;
use crate::Name;
use crate::deck::{Card, Heat};
use crate::refusal::{Refusal, Verdict, require, tidy};

const LONGEST_ENTRY: usize = 80;
/// How many nominations make a group's favourite.
const GROUP: usize = 2;

#[derive(Clone)]
struct Entry {
    author: Name,
    text: String,
    /// The author agreed to be unmasked in a comic strip.
    double_take: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Step {
    Writing,
    Voting,
    Winner(usize),
    DoubleTake(usize),
    Authors,
}

pub struct Alibi {
    card: Card,
    step: Step,
    drafts: Sealed<Entry>,
    /// Shuffled, so that neither seat nor speed hints at an author.
    entries: Vec<Entry>,
    ballots: Sealed<usize>,
    nominations: BTreeMap<Name, usize>,
    /// The entries whose authors said no to a Mic Drop. Nobody else learns of it.
    withheld: Vec<usize>,
    kept: Option<usize>,
}

impl Alibi {
    pub fn new(card: Card, eligible: Vec<Name>) -> Self {
        Self {
            card,
            step: Step::Writing,
            drafts: Sealed::new(eligible.clone()),
            entries: Vec::new(),
            ballots: Sealed::new(eligible),
            nominations: BTreeMap::new(),
            withheld: Vec::new(),
            kept: None,
        }
    }

    pub fn screen(&self) -> &'static str {
        match self.step {
            Step::Writing => "alibi-write",
            Step::Voting => "alibi-vote",
            Step::Winner(_) => "alibi-winner",
            Step::DoubleTake(_) => "alibi-double-take",
            Step::Authors => "alibi-authors",
        }
    }

    pub fn is_open(&self) -> bool {
        matches!(self.step, Step::Writing | Step::Voting)
    }

    pub fn is_over(&self) -> bool {
        self.step == Step::Authors
    }

    pub fn write(&mut self, player: &str, text: Option<&str>, double_take: bool) -> Verdict {
        require(self.step == Step::Writing, Refusal::Stale)?;
        let text = text.map(|text| tidy(text, LONGEST_ENTRY)).transpose()?;
        let entry = text.map(|text| Entry {
            author: player.to_owned(),
            text,
            double_take,
        });
        self.drafts.lock(player, entry)
    }

    pub fn vote(&mut self, player: &str, entry: Option<usize>) -> Verdict {
        require(self.step == Step::Voting, Refusal::Stale)?;
        if let Some(entry) = entry {
            self.require_anothers(player, entry)?;
        }
        self.ballots.lock(player, entry)
    }

    fn require_anothers(&self, player: &str, entry: usize) -> Verdict {
        let entry = self.entries.get(entry).ok_or(Refusal::NoSuchChoice)?;
        require(entry.author != player, Refusal::OwnEntry)
    }

    pub fn is_complete(&self, present: &[Name]) -> bool {
        match self.step {
            Step::Writing => self.drafts.is_complete(present),
            Step::Voting => self.ballots.is_complete(present),
            _ => false,
        }
    }

    /// Ends the writing or the voting.
    pub fn close(&mut self, rng: &mut Rng) -> Verdict {
        require(self.is_open(), Refusal::Stale)?;
        if self.step == Step::Writing {
            self.entries = self.drafts.given().map(|(_, it)| it.clone()).collect();
            rng.shuffle(&mut self.entries);
            let is_contest = self.entries.len() > 1;
            self.step = if is_contest {
                Step::Voting
            } else {
                Step::Authors
            };
        } else {
            let winner = sole_leader((0..self.entries.len()).map(|at| (at, self.votes_for(at))));
            self.step = winner.map_or_else(|| self.unmasking(None), Step::Winner);
        }
        Ok(())
    }

    /// Goes on from one reveal to the next.
    pub fn next(&mut self) {
        self.step = match self.step {
            Step::Winner(winner) => self.unmasking(Some(winner)),
            Step::DoubleTake(_) => Step::Authors,
            step => step,
        };
    }

    /// One willing author who has not been named yet gets a Double Take.
    fn unmasking(&self, named: Option<usize>) -> Step {
        (0..self.entries.len())
            .find(|&at| self.entries[at].double_take && Some(at) != named)
            .map_or(Step::Authors, Step::DoubleTake)
    }

    fn votes_for(&self, entry: usize) -> usize {
        self.ballots.given().filter(|(_, at)| **at == entry).count()
    }

    /// A point for each vote.
    pub fn points(&self) -> impl Iterator<Item = (&Name, usize)> {
        (self.entries.iter().enumerate()).map(|(at, entry)| (&entry.author, self.votes_for(at)))
    }

    pub fn nominate(&mut self, player: &str, entry: usize) -> Verdict {
        require(self.is_over() && self.kept.is_none(), Refusal::Stale)?;
        self.require_anothers(player, entry)?;
        self.nominations.insert(player.to_owned(), entry);
        Ok(())
    }

    fn nominations_of(&self, entry: usize) -> usize {
        self.nominations.values().filter(|at| **at == entry).count()
    }

    fn entry_of(&self, player: Option<&str>) -> Option<usize> {
        (self.entries.iter()).position(|entry| Some(entry.author.as_str()) == player)
    }

    /// The player's entry, while the group wants it kept and they have yet to answer.
    fn awaiting(&self, player: Option<&str>) -> Option<usize> {
        self.entry_of(player).filter(|at| {
            self.kept.is_none() && self.nominations_of(*at) >= GROUP && !self.withheld.contains(at)
        })
    }

    /// An author's answer. If it is yes, this gives the data of the pack's `favourite` fact.
    pub fn keep(&mut self, player: &str, approved: bool) -> Verdict<Option<Value>> {
        let at = self.awaiting(Some(player)).ok_or(Refusal::Stale)?;
        if !approved {
            self.withheld.push(at);
            return Ok(None);
        }
        self.kept = Some(at);
        Ok(Some(json!({
            "quote": self.entries[at].text,
            "author": player,
            "nominations": self.nominations_of(at),
            "approved": true,
        })))
    }

    /// The kind and the data of the fact that this step reveals.
    pub fn reveal(&self) -> Option<(&'static str, Value)> {
        match self.step {
            Step::Winner(at) => {
                let data = json!({
                    "prompt": self.card.text,
                    "entry": self.entries[at].text,
                    "author": self.entries[at].author,
                    "votes": self.votes_for(at),
                    "eligible": self.ballots.eligible().len(),
                    "sensitive": self.card.heat == Heat::Spicy,
                });
                Some(("alibi", data))
            }
            Step::DoubleTake(at) => {
                let data = json!({
                    "quote": self.entries[at].text,
                    "author": self.entries[at].author,
                    "caption": self.card.text,
                    "opted_in": self.entries[at].double_take,
                });
                Some(("author-reveal", data))
            }
            _ => None,
        }
    }

    pub fn view(&self, viewer: Option<&str>) -> Value {
        let prompt = &self.card.text;
        let signed = |at: usize| {
            let Entry { text, author, .. } = &self.entries[at];
            json!({ "text": text, "author": author, "votes": self.votes_for(at) })
        };
        match self.step {
            Step::Writing => json!({
                "prompt": prompt,
                "progress": self.drafts.progress(),
                "longest": LONGEST_ENTRY,
                "mine": self.drafts.of(viewer).map(|entry| &entry.text),
            }),
            Step::Voting => json!({
                "prompt": prompt,
                "progress": self.ballots.progress(),
                "entries": self.entries.iter().map(|entry| &entry.text).collect::<Vec<_>>(),
                "own": self.entry_of(viewer),
                "mine": self.ballots.of(viewer),
            }),
            Step::Winner(at) | Step::DoubleTake(at) => {
                json!({ "prompt": prompt, "entry": signed(at) })
            }
            Step::Authors => json!({
                "prompt": prompt,
                "entries": (0..self.entries.len()).map(signed).collect::<Vec<_>>(),
                "nominated": viewer.and_then(|name| self.nominations.get(name)),
                "asked": self.awaiting(viewer).is_some(),
                "kept": self.kept,
            }),
        }
    }
}
