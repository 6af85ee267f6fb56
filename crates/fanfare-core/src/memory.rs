//! What the engine remembers from one run of the game to the next.

use std::collections::VecDeque;

use crate::hash::Hash;

const MAGIC: &[u8; 8] = b"FFMEMORY";
const FORMAT: u64 = 1;

/// The latest 10,000 outcomes, the sets that have had a signature, and the moments seen whole.
///
/// It holds only hashes, eight bytes each, and nothing of any fact's data.
///
/// ```
/// use fanfare::{Engine, Memory, MemoryError, Time};
///
/// let pack = fanfare::load("craft")?;
/// # let cup = fanfare::Fact::new("craft", &serde_json::json!({ "item": "Cup", "band": "fine" }));
/// let mut engine = Engine::new(&pack);
/// engine.send(Time::ZERO, cup.clone().id("first-cup"))?;
/// let saved = engine.memory().to_bytes();
///
/// let mut engine = Engine::new(&pack).with_memory(Memory::from_bytes(&saved)?);
/// engine.send(Time::ZERO, cup.id("first-cup"))?;
/// assert!(engine.frame().is_empty(), "it has been shown before");
/// assert_eq!(Memory::from_bytes(&saved[..20]), Err(MemoryError::Damaged));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Memory {
    pub(crate) outcomes: Recent<10_000>,
    /// A set, once for each signature that it has had.
    pub(crate) signatures: Recent<1000>,
    /// The names of moments.
    pub(crate) seen: Recent<4000>,
}

/// Why saved memory cannot be restored.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MemoryError {
    /// The bytes are something else.
    #[error("this is not Fanfare's saved memory: give what was saved, or start without it")]
    Foreign,
    /// A later version wrote it.
    #[non_exhaustive]
    #[error("this memory has format {format}, and only format {FORMAT} is known: update Fanfare")]
    TooNew {
        /// Its format.
        format: u64,
    },
    /// It was cut short or altered.
    #[error("this memory was cut short or altered: restore a copy, or start without it")]
    Damaged,
}

impl Memory {
    /// The value to save.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = [*MAGIC, FORMAT.to_le_bytes()].concat();
        for list in [
            &self.outcomes.order,
            &self.signatures.order,
            &self.seen.order,
        ] {
            bytes.extend((list.len() as u64).to_le_bytes());
            bytes.extend(list.iter().flat_map(|hash| hash.to_le_bytes()));
        }
        bytes.extend(checksum(&bytes));
        bytes
    }

    /// Reads what [`Self::to_bytes`] gave.
    ///
    /// # Errors
    ///
    /// When the bytes are not memory, are damaged, or come from a later version.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, MemoryError> {
        if !bytes.starts_with(MAGIC) && !MAGIC.starts_with(bytes) {
            return Err(MemoryError::Foreign);
        }
        let body = match bytes.split_last_chunk() {
            Some((body, sum)) if *sum == checksum(body) => body,
            _ => return Err(MemoryError::Damaged),
        };
        let words = body.as_chunks().0.iter();
        let mut words = words.skip(1).copied().map(u64::from_le_bytes);
        match words.next() {
            Some(FORMAT) => Self::read(&mut words).ok_or(MemoryError::Damaged),
            Some(format) if format > FORMAT => Err(MemoryError::TooNew { format }),
            _ => Err(MemoryError::Damaged),
        }
    }

    fn read(words: &mut dyn Iterator<Item = u64>) -> Option<Self> {
        let memory = Self {
            outcomes: Recent::read(words)?,
            signatures: Recent::read(words)?,
            seen: Recent::read(words)?,
        };
        words.next().is_none().then_some(memory)
    }

    pub(crate) fn has_seen(&self, moment: &str) -> bool {
        self.seen.contains(Hash::default().text(moment))
    }

    /// So that a moment which finishes allocates nothing.
    pub(crate) fn expect_to_see(&mut self) {
        self.seen.order.reserve(1);
        self.seen.sorted.reserve(1);
    }

    pub(crate) fn see(&mut self, moment: &str) {
        self.seen.insert(Hash::default().text(moment));
    }
}

/// Adds to `saved` what an engine learnt between its memories `before` and `now`, for engines that
/// share one store. Doing it twice adds nothing.
///
/// What `before` had is left out: the store may have dropped it since for something newer.
pub fn merge(saved: &mut Memory, before: &Memory, now: &Memory) {
    saved.outcomes.merge(&before.outcomes, &now.outcomes);
    saved.signatures.merge(&before.signatures, &now.signatures);
    saved.seen.merge(&before.seen, &now.seen);
}

fn checksum(bytes: &[u8]) -> [u8; 8] {
    Hash::default().bytes(bytes).0.to_le_bytes()
}

/// The latest `LIMIT` hashes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Recent<const LIMIT: usize> {
    order: VecDeque<u64>,
    sorted: Vec<u64>,
}

impl<const LIMIT: usize> Recent<LIMIT> {
    pub fn count(&self, hash: Hash) -> usize {
        let from = &self.sorted[self.place(hash.0)..];
        from.iter().take_while(|word| **word == hash.0).count()
    }

    pub fn contains(&self, hash: Hash) -> bool {
        self.count(hash) > 0
    }

    /// Adds a hash unless it is there already.
    pub fn insert(&mut self, hash: Hash) {
        if !self.contains(hash) {
            self.push(hash);
        }
    }

    pub fn push(&mut self, hash: Hash) {
        if self.order.len() == LIMIT
            && let Some(oldest) = self.order.pop_front()
        {
            self.sorted.remove(self.place(oldest));
        }
        self.order.push_back(hash.0);
        self.sorted.insert(self.place(hash.0), hash.0);
    }

    fn merge(&mut self, before: &Self, now: &Self) {
        for hash in now.order.iter().copied().map(Hash) {
            if now.count(hash) > before.count(hash).max(self.count(hash)) {
                self.push(hash);
            }
        }
    }

    fn place(&self, word: u64) -> usize {
        self.sorted.partition_point(|other| *other < word)
    }

    /// How many were added after this one.
    pub fn age(&self, hash: Hash) -> Option<usize> {
        self.order.iter().rev().position(|word| *word == hash.0)
    }

    fn read(words: &mut dyn Iterator<Item = u64>) -> Option<Self> {
        let mut recent = Self::default();
        for _ in 0..words.next()? {
            recent.push(Hash(words.next()?));
        }
        Some(recent)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_outcomes(mut memory: Memory, ids: std::ops::Range<u64>) -> Memory {
        ids.for_each(|id| memory.outcomes.push(Hash(id)));
        memory
    }

    #[test]
    fn a_merge_keeps_both_sides_once() {
        let before = with_outcomes(Memory::default(), 0..2);
        let (mut saved, mut now) = (with_outcomes(before.clone(), 2..4), before.clone());
        now = with_outcomes(now, 3..6);
        saved.signatures.push(Hash(1));
        now.signatures.push(Hash(1));
        now.signatures.push(Hash(1));
        now.see("debut");
        for _ in 0..2 {
            merge(&mut saved, &before, &now);
            assert_eq!(saved.outcomes.order, [0, 1, 2, 3, 4, 5]);
            assert_eq!(saved.signatures.count(Hash(1)), 2);
            assert!(saved.has_seen("debut"));
        }
    }

    #[test]
    fn an_engine_that_slept_pushes_out_no_newer_outcome_with_its_old_ones() {
        let before = with_outcomes(Memory::default(), 0..10_000);
        let mut saved = with_outcomes(before.clone(), 10_000..25_000);
        let now = with_outcomes(before.clone(), 25_000..25_001);
        merge(&mut saved, &before, &now);
        assert_eq!(saved, with_outcomes(Memory::default(), 15_001..25_001));
    }
}
