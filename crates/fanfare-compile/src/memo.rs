//! Keeps what was slow to make, as the Studio compiles a pack again after every edit.

use std::collections::VecDeque;
use std::sync::{Mutex, PoisonError};

const MOST_BYTES: usize = 64 << 20;

/// The values used last, each with its key and its size in bytes.
pub struct Memo<T>(Mutex<VecDeque<(u64, usize, T)>>);

impl<T: Clone> Memo<T> {
    pub const fn new() -> Self {
        Self(Mutex::new(VecDeque::new()))
    }

    pub fn get(&self, key: u64) -> Option<T> {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let index = kept.iter().position(|(known, ..)| *known == key)?;
        let entry = kept.remove(index)?;
        kept.push_back(entry.clone());
        Some(entry.2)
    }

    pub fn keep(&self, key: u64, bytes: usize, value: &T) {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        kept.retain(|(known, ..)| *known != key);
        kept.push_back((key, bytes, value.clone()));
        while kept.iter().map(|(_, bytes, _)| bytes).sum::<usize>() > MOST_BYTES {
            kept.pop_front();
        }
    }
}
