//! A Mic Drop: the group nominates a line, and its author decides whether it is kept.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::json;
use ts_rs::TS;

use crate::Name;
use crate::refusal::{Refusal, Verdict, require};
use crate::room::Table;

/// How many nominations make a group's favourite.
const GROUP: usize = 2;

#[derive(Clone, Serialize, Deserialize, TS)]
pub struct Quote {
    pub quote: String,
    pub author: Name,
}

/// What one device knows of the nominations.
#[derive(Serialize, TS)]
pub struct Nominations {
    nominated: Option<usize>,
    /// The group wants this player's line kept.
    asked: bool,
    kept: Option<usize>,
}

/// Entries are known by their place in the game's own list.
#[derive(Default, Serialize, Deserialize)]
pub struct Favourite {
    nominations: BTreeMap<Name, usize>,
    /// The entries whose authors said no. Nobody else learns of it.
    withheld: Vec<usize>,
    kept: Option<usize>,
}

impl Favourite {
    pub fn nominate(&mut self, player: &str, entry: usize, author: &str) -> Verdict {
        require(self.kept.is_none(), Refusal::Stale)?;
        require(author != player, Refusal::OwnEntry)?;
        self.nominations.insert(player.to_owned(), entry);
        Ok(())
    }

    fn count(&self, entry: usize) -> usize {
        self.nominations.values().filter(|at| **at == entry).count()
    }

    fn awaits(&self, entry: usize) -> bool {
        self.kept.is_none() && self.count(entry) >= GROUP && !self.withheld.contains(&entry)
    }

    /// The answer of the entry's own author.
    pub fn keep(&mut self, table: &mut Table, entry: usize, line: Quote, yes: bool) -> Verdict {
        require(self.awaits(entry), Refusal::Stale)?;
        if !yes {
            self.withheld.push(entry);
            return Ok(());
        }
        self.kept = Some(entry);
        let data = json!({
            "quote": line.quote,
            "author": line.author,
            "nominations": self.count(entry),
            "approved": true,
        });
        table.present("favourite", &data);
        table.kept = Some(line);
        Ok(())
    }

    /// `own` is the viewer's entry.
    pub fn view(&self, viewer: Option<&str>, own: Option<usize>) -> Nominations {
        Nominations {
            nominated: viewer.and_then(|name| self.nominations.get(name).copied()),
            asked: own.is_some_and(|entry| self.awaits(entry)),
            kept: self.kept,
        }
    }
}
