//! Keeps what was used lately, within a budget.

use std::sync::Arc;

/// Two generations, each sorted by key. When the young one fills, it takes the old one's place.
pub struct Cache<T> {
    young: Vec<(u64, Arc<T>)>,
    old: Vec<(u64, Arc<T>)>,
    spent: usize,
    budget: usize,
    cost: fn(&T) -> usize,
}

impl<T> Cache<T> {
    /// Holds at most about twice `budget`, in the units of `cost`.
    pub fn new(budget: usize, cost: fn(&T) -> usize) -> Self {
        Self {
            young: Vec::new(),
            old: Vec::new(),
            spent: 0,
            budget,
            cost,
        }
    }

    pub fn get(&mut self, key: u64, make: impl FnOnce() -> T) -> Arc<T> {
        let search = |entries: &[(u64, Arc<T>)]| entries.binary_search_by_key(&key, |one| one.0);
        let mut place = match search(&self.young) {
            Ok(found) => return self.young[found].1.clone(),
            Err(place) => place,
        };
        let value = match search(&self.old) {
            Ok(found) => self.old[found].1.clone(),
            Err(_) => Arc::new(make()),
        };
        if self.spent >= self.budget {
            self.old = std::mem::take(&mut self.young);
            (self.spent, place) = (0, 0);
        }
        self.spent += (self.cost)(&value);
        self.young.insert(place, (key, value.clone()));
        value
    }
}
