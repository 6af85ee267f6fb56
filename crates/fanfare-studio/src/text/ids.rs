//! A number for each element of each list in a file, which stays with it while the Studio runs.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};

use super::{Path, Raw, Segment, join};

pub type Id = u64;

static NEXT: AtomicU64 = AtomicU64::new(1);

/// It has the shape of the file's value.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ids {
    pub(super) keys: BTreeMap<String, Ids>,
    pub(super) items: Vec<(Id, Ids)>,
}

impl Ids {
    pub(super) fn element() -> (Id, Self) {
        (NEXT.fetch_add(1, Ordering::Relaxed), Self::default())
    }

    /// Those of the list at that path.
    pub fn of(&self, path: &[Segment]) -> Vec<Id> {
        let list = path.iter().try_fold(self, |ids, step| match step {
            Segment::Key(key) => ids.keys.get(key),
            Segment::Index(index) => ids.items.get(*index).map(|(_, inner)| inner),
        });
        let items = list.iter().flat_map(|list| &list.items);
        items.map(|(id, _)| *id).collect()
    }

    /// Each list that has elements, by its path.
    pub fn lists(&self, path: &[Segment], found: &mut Vec<(Path, Vec<Id>)>) {
        if !self.items.is_empty() {
            found.push((path.to_vec(), self.of(&[])));
        }
        for (key, inner) in &self.keys {
            inner.lists(&join(path, key.as_str()), found);
        }
        for (index, (_, inner)) in self.items.iter().enumerate() {
            inner.lists(&join(path, index), found);
        }
    }

    pub(super) fn at(&mut self, path: &[Segment]) -> Option<&mut Self> {
        path.iter().try_fold(self, |ids, step| match step {
            Segment::Key(key) => Some(ids.keys.entry(key.clone()).or_default()),
            Segment::Index(index) => ids.items.get_mut(*index).map(|(_, inner)| inner),
        })
    }

    /// Numbers what is new in the value, and forgets what has gone.
    pub(super) fn fit(&mut self, value: &Raw) {
        let items = match value {
            Raw::List(items) => items.as_slice(),
            _ => &[],
        };
        self.items.resize_with(items.len(), Self::element);
        for ((_, inner), item) in self.items.iter_mut().zip(items) {
            inner.fit(item);
        }
        self.keys.retain(|key, _| value.get(key).is_some());
        for (key, member) in value.members() {
            if matches!(member, Raw::List(_) | Raw::Table(_)) {
                self.keys.entry(key.clone()).or_default().fit(member);
            } else {
                self.keys.remove(key);
            }
        }
    }

    /// For a value that was changed elsewhere: each element keeps the id of the one that it is most like.
    pub(super) fn carried(&self, old: &Raw, new: &Raw) -> Self {
        let mut ids = Self::default();
        for (key, inner) in &self.keys {
            if let (Some(old), Some(new)) = (old.get(key), new.get(key)) {
                ids.keys.insert(key.clone(), inner.carried(old, new));
            }
        }
        if let (Raw::List(old), Raw::List(new)) = (old, new) {
            for (item, origin) in new.iter().zip(origins(old, new)) {
                ids.items.push(origin.map_or_else(Self::element, |index| {
                    let (id, inner) = &self.items[index];
                    (*id, inner.carried(&old[index], item))
                }));
            }
        }
        ids
    }
}

/// For each new element, the old one that it probably is.
fn origins(old: &[Raw], new: &[Raw]) -> Vec<Option<usize>> {
    fn first_key(value: &Raw) -> Option<&str> {
        let mut keys = value.members().iter().map(|(key, _)| key.as_str());
        keys.find(|key| !matches!(*key, "id" | "parent"))
    }
    let likenesses: [fn(&Raw, &Raw) -> bool; 3] = [
        |old, new| old == new,
        |old, new| old.get("id").is_some() && old.get("id") == new.get("id"),
        |old, new| first_key(old) == first_key(new),
    ];
    let (mut origins, mut is_taken) = (vec![None; new.len()], vec![false; old.len()]);
    for is_like in likenesses {
        for (item, origin) in new.iter().zip(&mut origins).filter(|(_, it)| it.is_none()) {
            *origin = (0..old.len()).find(|index| !is_taken[*index] && is_like(&old[*index], item));
            origin.iter().for_each(|index| is_taken[*index] = true);
        }
    }
    origins
}
