//! The outline of the low ground of a field of heights, by marching squares.

use kurbo::{BezPath, Point};

/// Heights at whole coordinates, row by row. Its outermost ones are higher than any level.
pub struct Field {
    pub columns: usize,
    pub heights: Vec<f32>,
}

type Spot = (isize, isize);

impl Field {
    /// Closed curves around all that is below a level, to be filled by the even-odd rule.
    pub fn below(&self, level: f32) -> BezPath {
        let (mut path, mut ring) = (BezPath::new(), Vec::new());
        // For each height, whether a curve has entered it from the left.
        let mut is_met = vec![false; self.heights.len()];
        for index in 1..self.heights.len() {
            if is_met[index] || !(self.heights[index] < level && self.heights[index - 1] >= level) {
                continue;
            }
            let low = (
                (index % self.columns) as isize,
                (index / self.columns) as isize,
            );
            let start = (low, (low.0 - 1, low.1));
            let (mut low, mut high) = start;
            ring.clear();
            while ring.is_empty() || (low, high) != start {
                is_met[self.index(low)] |= high.0 < low.0;
                ring.push(self.crossing(low, high, level));
                (low, high) = self.next(low, high, level);
            }
            // Curves between the midpoints round off the squares' corners.
            path.move_to(ring[ring.len() - 1].midpoint(ring[0]));
            for (index, point) in ring.iter().enumerate() {
                path.quad_to(*point, point.midpoint(ring[(index + 1) % ring.len()]));
            }
            path.close_path();
        }
        path
    }

    /// The pair of neighbours that the curve passes between after these.
    fn next(&self, low: Spot, high: Spot, level: f32) -> (Spot, Spot) {
        let ahead = |(x, y): Spot| (x + low.1 - high.1, y + high.0 - low.0);
        let is_low = |spot| self.heights[self.index(spot)] < level;
        match (is_low(ahead(low)), is_low(ahead(high))) {
            (false, _) => (low, ahead(low)),
            (true, false) => (ahead(low), ahead(high)),
            (true, true) => (ahead(high), high),
        }
    }

    fn crossing(&self, low: Spot, high: Spot, level: f32) -> Point {
        let [under, over] = [low, high].map(|spot| self.heights[self.index(spot)]);
        let [low, high] = [low, high].map(|(x, y)| Point::new(x as f64, y as f64));
        low.lerp(high, ((level - under) / (over - under)).into())
    }

    fn index(&self, (x, y): Spot) -> usize {
        y as usize * self.columns + x as usize
    }
}
