//! Keeps what was used lately, within a budget.

use std::collections::HashMap;

/// Two generations: when the young one fills, the old one is dropped and the young takes its place.
pub struct Cache<T> {
    young: HashMap<u64, T>,
    old: HashMap<u64, T>,
    spent: usize,
    budget: usize,
    cost: fn(&T) -> usize,
}

impl<T: Clone> Cache<T> {
    /// Holds at most about twice `budget`, in the units of `cost`.
    pub fn new(budget: usize, cost: fn(&T) -> usize) -> Self {
        Self {
            young: HashMap::new(),
            old: HashMap::new(),
            spent: 0,
            budget,
            cost,
        }
    }

    pub fn get(&mut self, key: u64, make: impl FnOnce() -> T) -> T {
        if let Some(value) = self.young.get(&key) {
            return value.clone();
        }
        let value = self.old.remove(&key).unwrap_or_else(make);
        if self.spent >= self.budget {
            self.old = std::mem::take(&mut self.young);
            self.spent = 0;
        }
        self.spent += (self.cost)(&value);
        self.young.insert(key, value.clone());
        value
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stream_of_new_keys_stays_within_the_budget_and_spares_what_is_in_use() {
        let mut cache = Cache::new(10, |_| 1);
        cache.get(0, || 7);
        for key in 1..1000 {
            cache.get(key, || key);
            assert_eq!(cache.get(0, || 0), 7);
            assert!(cache.young.len() + cache.old.len() <= 20);
        }
    }
}
