//! The named points that the game moves.

use std::collections::VecDeque;

use kurbo::Point;

/// Past this, the anchor that was named first is forgotten until it moves again.
const MOST_ANCHORS: usize = 4096;
/// In stage units.
const FARTHEST: f64 = 1e6;

#[derive(Clone, Debug, Default)]
pub struct Anchors {
    /// Sorted by name. A map would add 2 kB to the web player.
    points: Vec<(String, Point)>,
    order: VecDeque<String>,
}

impl Anchors {
    /// A position that is not a number leaves the anchor where it was.
    pub fn place(&mut self, name: String, x: f64, y: f64) {
        if x.is_nan() || y.is_nan() {
            return;
        }
        let [x, y] = [x, y].map(|along| along.clamp(-FARTHEST, FARTHEST));
        match self.search(&name) {
            Ok(index) => self.points[index].1 = Point::new(x, y),
            Err(index) => {
                self.order.push_back(name.clone());
                self.points.insert(index, (name, Point::new(x, y)));
            }
        }
        if self.order.len() > MOST_ANCHORS
            && let Some(oldest) = self.order.pop_front()
            && let Ok(index) = self.search(&oldest)
        {
            self.points.remove(index);
        }
    }

    pub fn get(&self, name: &str) -> Option<Point> {
        Some(self.points[self.search(name).ok()?].1)
    }

    pub fn iter(&self) -> impl Iterator<Item = &(String, Point)> {
        self.points.iter()
    }

    fn search(&self, name: &str) -> Result<usize, usize> {
        self.points
            .binary_search_by(|(other, _)| other.as_str().cmp(name))
    }
}
