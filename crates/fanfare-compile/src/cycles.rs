//! Finds parts and moments that would stage themselves.

use std::collections::{BTreeMap, VecDeque};

use fanfare_core::pack::Composition;

use crate::node::Spot;
use crate::report::Problems;

/// One composition using or playing another.
pub struct Call {
    pub from: usize,
    pub to: usize,
    pub spot: Spot,
}

/// Reports each circle once, at the call that closes it.
pub fn check(calls: &[Call], compositions: &[Composition], report: &Problems) {
    let mut callees: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for call in calls {
        if let Some(route) = route(&callees, call.to, call.from) {
            let circle = [call.from].into_iter().chain(route);
            let names: Vec<&str> = circle
                .filter_map(|index| Some(compositions.get(index)?.name.as_str()))
                .collect();
            let message = format!("this would stage itself: {}", names.join(" → "));
            report.error(
                &call.spot,
                message,
                "move what they share into a part of its own",
            );
        } else {
            callees.entry(call.from).or_default().push(call.to);
        }
    }
}

/// The shortest way from `start` to `goal`, both included.
fn route(callees: &BTreeMap<usize, Vec<usize>>, start: usize, goal: usize) -> Option<Vec<usize>> {
    let mut came_from = BTreeMap::from([(start, None)]);
    let mut queue = VecDeque::from([start]);
    while let Some(here) = queue.pop_front() {
        if here == goal {
            let mut route: Vec<usize> =
                std::iter::successors(Some(goal), |step| came_from[step]).collect();
            route.reverse();
            return Some(route);
        }
        for &next in callees.get(&here).into_iter().flatten() {
            came_from.entry(next).or_insert_with(|| {
                queue.push_back(next);
                Some(here)
            });
        }
    }
    None
}
