//! One round of Alibi Club: everyone writes, everyone votes on the nameless entries, and only then
//! are the authors named.

use fastrand::Rng;
use serde::{Deserialize, Serialize};
use serde_json::json;
use ts_rs::TS;

use crate::Name;
use crate::deck::{Card, Heat};
use crate::refusal::{Refusal, Verdict, require, tidy};
use crate::room::Table;
use crate::rules::favourite::{Favourite, Nominations, Quote};
use crate::rules::sealed::{Progress, Sealed};
use crate::rules::sole_leader;

const LONGEST_ENTRY: usize = 80;
/// Of two writers, each could vote only for the other.
const FEWEST_PLAYERS: usize = 3;

#[derive(Serialize, TS)]
pub struct SignedEntry {
    text: String,
    author: Name,
    votes: usize,
}

#[derive(Serialize, TS)]
#[serde(tag = "is")]
pub enum AlibiScreen {
    #[serde(rename = "alibi-write")]
    Write {
        prompt: String,
        progress: Progress,
        longest: usize,
        mine: Option<String>,
    },
    #[serde(rename = "alibi-vote")]
    Vote {
        prompt: String,
        progress: Progress,
        entries: Vec<String>,
        own: Option<usize>,
        mine: Option<usize>,
    },
    #[serde(rename = "alibi-winner")]
    Winner { prompt: String, entry: SignedEntry },
    #[serde(rename = "alibi-double-take")]
    DoubleTake { prompt: String, entry: SignedEntry },
    #[serde(rename = "alibi-authors")]
    Authors {
        prompt: String,
        entries: Vec<SignedEntry>,
        nominations: Nominations,
    },
}

#[derive(Clone, Serialize, Deserialize)]
struct Entry {
    author: Name,
    text: String,
    /// The author agreed to be unmasked in a comic strip.
    double_take: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
enum Step {
    Writing,
    Voting,
    Winner(usize),
    DoubleTake(usize),
    Authors,
}

#[derive(Serialize, Deserialize)]
pub struct Alibi {
    card: Card,
    step: Step,
    drafts: Sealed<Entry>,
    /// Shuffled, so that neither seat nor speed hints at an author.
    entries: Vec<Entry>,
    ballots: Sealed<usize>,
    favourite: Favourite,
}

impl Alibi {
    /// The first of so many rounds.
    pub fn deal(table: &mut Table, rounds: usize) -> Verdict<Self> {
        let eligible = table.gather(FEWEST_PLAYERS)?;
        table.decks.alibis.require_left(&table.limits, rounds)?;
        Ok(Self {
            card: table.decks.alibis.draw(&table.limits, &mut table.rng)?,
            step: Step::Writing,
            drafts: Sealed::new(eligible.clone()),
            entries: Vec::new(),
            ballots: Sealed::new(eligible),
            favourite: Favourite::default(),
        })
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
            require(self.author_of(entry)? != player, Refusal::OwnEntry)?;
        }
        self.ballots.lock(player, entry)
    }

    fn author_of(&self, entry: usize) -> Verdict<Name> {
        let entry = self.entries.get(entry).ok_or(Refusal::NoSuchChoice)?;
        Ok(entry.author.clone())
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

    pub fn nominate(&mut self, player: &str, entry: usize) -> Verdict {
        require(self.is_over(), Refusal::Stale)?;
        let author = self.author_of(entry)?;
        self.favourite.nominate(player, entry, &author)
    }

    fn entry_of(&self, player: Option<&str>) -> Option<usize> {
        (self.entries.iter()).position(|entry| Some(entry.author.as_str()) == player)
    }

    pub fn keep(&mut self, table: &mut Table, player: &str, approved: bool) -> Verdict {
        let at = self.entry_of(Some(player)).ok_or(Refusal::Stale)?;
        let (quote, author) = (self.entries[at].text.clone(), player.to_owned());
        (self.favourite).keep(table, at, Quote { quote, author }, approved)
    }

    /// Presents or scores what this step reveals.
    pub fn reveal(&self, table: &mut Table) {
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
                table.present("alibi", &data);
            }
            Step::DoubleTake(at) => {
                let data = json!({
                    "quote": self.entries[at].text,
                    "author": self.entries[at].author,
                    "caption": self.card.text,
                    "opted_in": self.entries[at].double_take,
                });
                table.present("author-reveal", &data);
            }
            // Points that came sooner would tell who wrote what.
            Step::Authors => {
                for (at, entry) in self.entries.iter().enumerate() {
                    table.award(&entry.author, self.votes_for(at));
                }
            }
            Step::Writing | Step::Voting => {}
        }
    }

    pub fn view(&self, viewer: Option<&str>) -> AlibiScreen {
        let (prompt, own) = (self.card.text.clone(), self.entry_of(viewer));
        let signed = |at: usize| SignedEntry {
            text: self.entries[at].text.clone(),
            author: self.entries[at].author.clone(),
            votes: self.votes_for(at),
        };
        match self.step {
            Step::Writing => AlibiScreen::Write {
                prompt,
                progress: self.drafts.progress(),
                longest: LONGEST_ENTRY,
                mine: self.drafts.of(viewer).map(|entry| entry.text.clone()),
            },
            Step::Voting => AlibiScreen::Vote {
                prompt,
                progress: self.ballots.progress(),
                entries: self.entries.iter().map(|it| it.text.clone()).collect(),
                own,
                mine: self.ballots.of(viewer).copied(),
            },
            Step::Winner(at) => AlibiScreen::Winner {
                prompt,
                entry: signed(at),
            },
            Step::DoubleTake(at) => AlibiScreen::DoubleTake {
                prompt,
                entry: signed(at),
            },
            Step::Authors => AlibiScreen::Authors {
                prompt,
                entries: (0..self.entries.len()).map(signed).collect(),
                nominations: self.favourite.view(viewer, own),
            },
        }
    }
}
