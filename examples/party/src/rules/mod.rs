//! One state machine for each game. Each one's `view` holds only what that viewer may know.

pub mod alibi;
pub mod consent;
pub mod leg;
pub mod poll;
pub mod relay;
pub mod sealed;

use std::collections::BTreeMap;

use serde::Serialize;

use crate::Name;

/// A team's or a player's total, as the pack's facts take it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Score {
    pub name: Name,
    pub score: usize,
}

pub type Points = BTreeMap<Name, usize>;

/// The one item with the highest count. A tie, or a count of nothing, has no leader.
pub fn sole_leader<T>(items: impl IntoIterator<Item = (T, usize)>) -> Option<T> {
    let (mut leader, mut best) = (None, 0);
    for (item, count) in items {
        if count >= best {
            leader = (count > best).then_some(item);
            best = count;
        }
    }
    leader
}
