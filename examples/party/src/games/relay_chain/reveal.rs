//! The host shows one chain, a link at a time, and the room judges it.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use serde_json::json;
use ts_rs::TS;

use super::ChainStep;
use super::chain::{Chain, ChainLink};
use crate::Name;
use crate::games::Pace;
use crate::refusal::{Refusal, Verdict, require};
use crate::room::Table;
use crate::rules::favourite::{Favourite, Quote};
use crate::rules::sealed::Sealed;

/// The link that the next tap shows.
#[derive(Serialize, TS)]
pub struct Upcoming {
    turn: usize,
    author: Name,
}

#[derive(Clone, Copy, Serialize, Deserialize, TS)]
pub struct Ruling {
    full_circle: bool,
    ayes: usize,
    votes: usize,
}

#[derive(Serialize, Deserialize)]
enum Step {
    /// Before the first link, or after the host has taken one down.
    Curtain,
    Link(usize),
    Circle(Sealed<bool>),
    End(Option<Ruling>),
}

#[derive(Serialize, Deserialize)]
pub struct Reveal {
    /// The links of earlier turns than this have been shown.
    shown: usize,
    step: Step,
    favourite: Favourite,
    /// The authors who agree that the chain may be saved.
    sharers: BTreeSet<Name>,
}

impl Reveal {
    pub fn new() -> Self {
        Self {
            shown: 0,
            step: Step::Curtain,
            favourite: Favourite::default(),
            sharers: BTreeSet::new(),
        }
    }

    pub fn has_shown(&self, link: &ChainLink) -> bool {
        link.turn < self.shown
    }

    pub fn is_over(&self) -> bool {
        matches!(self.step, Step::End(_))
    }

    /// The screen, what tells it from others of its kind, and its pace.
    pub fn status(&self) -> (&'static str, usize, Pace<'static>) {
        let (screen, pace) = match self.step {
            Step::Curtain => ("curtain", Pace::Led(None)),
            Step::Link(_) => ("link", Pace::Led(None)),
            Step::Circle(_) => ("circle", Pace::Play),
            Step::End(_) => ("end", Pace::Together),
        };
        (screen, self.shown, pace)
    }

    fn upcoming<'a>(&self, chain: &'a Chain) -> Option<&'a ChainLink> {
        chain.links.iter().find(|link| !self.has_shown(link))
    }

    pub fn next(&mut self, chain: &Chain, table: &Table) {
        self.step = match (self.upcoming(chain), chain.ends()) {
            (Some(link), _) => {
                self.shown = link.turn + 1;
                Step::Link(link.turn)
            }
            (None, Some(_)) => Step::Circle(Sealed::new(table.roster.present())),
            (None, None) => Step::End(None),
        };
    }

    /// Drops a link unseen, or takes down the one that is showing.
    pub fn skip(&mut self, chain: &mut Chain, turn: usize) -> Verdict {
        require(
            matches!(self.step, Step::Curtain | Step::Link(_)),
            Refusal::Stale,
        )?;
        let is_showing = matches!(self.step, Step::Link(showing) if showing == turn);
        require(is_showing || turn >= self.shown, Refusal::Stale)?;
        chain.remove(turn)?;
        if is_showing {
            self.step = Step::Curtain;
        }
        Ok(())
    }

    pub fn vote(&mut self, player: &str, full_circle: bool) -> Verdict {
        match &mut self.step {
            Step::Circle(ballots) => ballots.lock(player, Some(full_circle)),
            _ => Err(Refusal::Stale),
        }
    }

    pub fn tick(&mut self, table: &Table) {
        if matches!(&self.step, Step::Circle(it) if it.is_complete(&table.roster.present())) {
            self.count().expect("the vote is open");
        }
    }

    /// It came full circle if more than half of those who voted say so.
    pub fn count(&mut self) -> Verdict {
        let Step::Circle(ballots) = &self.step else {
            return Err(Refusal::Stale);
        };
        let votes = ballots.given().count();
        let ayes = ballots.given().filter(|(_, is_aye)| **is_aye).count();
        let full_circle = 2 * ayes > votes;
        self.step = Step::End(Some(Ruling {
            full_circle,
            ayes,
            votes,
        }));
        Ok(())
    }

    pub fn nominate(&mut self, chain: &Chain, player: &str, turn: usize) -> Verdict {
        require(self.is_over(), Refusal::Stale)?;
        let line = chain.of_turn(turn).ok().filter(|it| it.words().is_some());
        let author = &line.ok_or(Refusal::NoSuchChoice)?.author;
        self.favourite.nominate(player, turn, author)
    }

    pub fn keep(&mut self, chain: &Chain, table: &mut Table, player: &str, yes: bool) -> Verdict {
        let link = chain.by(Some(player)).ok_or(Refusal::Stale)?;
        let (quote, author) = (link.words().ok_or(Refusal::Stale)?.clone(), player.into());
        (self.favourite).keep(table, link.turn, Quote { quote, author }, yes)
    }

    pub fn share(&mut self, chain: &Chain, player: &str, agreed: bool) -> Verdict {
        require(self.is_over(), Refusal::Stale)?;
        chain.by(Some(player)).ok_or(Refusal::NotInRound)?;
        self.sharers.retain(|name| name != player);
        self.sharers.extend(agreed.then(|| player.to_owned()));
        Ok(())
    }

    /// The link of `turn`, and the one that was shown before it.
    fn pair(chain: &Chain, turn: usize) -> Option<(&ChainLink, Option<&ChainLink>)> {
        let before = chain.links.iter().rfind(|link| link.turn < turn);
        Some((chain.of_turn(turn).ok()?, before))
    }

    pub fn present(&self, chain: &Chain, table: &mut Table) {
        match (&self.step, chain.ends()) {
            (Step::Link(turn), _) => {
                if let Some((link, before)) = Self::pair(chain, *turn) {
                    let before = before.map(ChainLink::for_fact);
                    table.present(
                        "link",
                        &json!({ "link": link.for_fact(), "before": before }),
                    );
                }
            }
            (Step::End(Some(ruling)), Some([first, last])) => {
                let mut data = json!(ruling);
                (data["first"], data["last"]) = (first.for_fact(), last.for_fact());
                data["sensitive"] = json!(chain.is_sensitive);
                table.present("chain", &data);
            }
            _ => {}
        }
    }

    pub fn view(&self, chain: &Chain, viewer: Option<&str>) -> ChainStep {
        let upcoming = self.upcoming(chain).map(|link| Upcoming {
            turn: link.turn,
            author: link.author.clone(),
        });
        let showing = match self.step {
            Step::Link(turn) => Self::pair(chain, turn),
            _ => None,
        };
        match (&self.step, showing, chain.ends()) {
            (_, Some((link, before)), _) => ChainStep::Link {
                link: link.clone(),
                before: before.cloned(),
                upcoming,
            },
            (Step::Circle(ballots), _, Some([first, last])) => ChainStep::Circle {
                first: first.clone(),
                last: last.clone(),
                progress: ballots.progress(),
            },
            (Step::End(ruling), ..) => {
                let own = chain.by(viewer);
                ChainStep::End {
                    links: chain.links.clone(),
                    ruling: *ruling,
                    nominations: self.favourite.view(viewer, own.map(|link| link.turn)),
                    shared: own.map(|link| self.sharers.contains(&link.author)),
                    may_save: self.sharers.len() == chain.links.len(),
                }
            }
            _ => ChainStep::Curtain {
                resumed: self.shown > 0,
                upcoming,
            },
        }
    }
}
