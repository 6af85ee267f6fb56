//! The named points that the game moves.

use std::collections::{BTreeMap, VecDeque};

use kurbo::Point;

/// Past this, the anchor that was named first is forgotten until it moves again.
const MOST_ANCHORS: usize = 4096;
/// In stage units.
const FARTHEST: f64 = 1e6;

#[derive(Clone, Debug, Default)]
pub(super) struct Anchors {
    pub points: BTreeMap<String, Point>,
    order: VecDeque<String>,
}

impl Anchors {
    /// A position that is not a number leaves the anchor where it was.
    pub fn place(&mut self, name: String, x: f64, y: f64) {
        if x.is_nan() || y.is_nan() {
            return;
        }
        if !self.points.contains_key(&name) {
            if self.order.len() == MOST_ANCHORS
                && let Some(oldest) = self.order.pop_front()
            {
                self.points.remove(&oldest);
            }
            self.order.push_back(name.clone());
        }
        let [x, y] = [x, y].map(|along| along.clamp(-FARTHEST, FARTHEST));
        self.points.insert(name, Point::new(x, y));
    }
}
