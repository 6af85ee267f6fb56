//! Keeps what was used lately, within a budget. Not public API.

/// Two generations, each sorted by key. When the young one fills, it takes the old one's place.
pub struct Cache<T> {
    young: Vec<(u64, T)>,
    old: Vec<(u64, T)>,
    spent: usize,
    budget: usize,
    cost: fn(&T) -> usize,
}

impl<T: Clone> Cache<T> {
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

    pub fn get(&mut self, key: u64, make: impl FnOnce() -> T) -> T {
        let search = |entries: &[(u64, T)]| entries.binary_search_by_key(&key, |one| one.0);
        let mut place = match search(&self.young) {
            Ok(found) => return self.young[found].1.clone(),
            Err(place) => place,
        };
        let value = match search(&self.old) {
            Ok(found) => self.old[found].1.clone(),
            Err(_) => make(),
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
