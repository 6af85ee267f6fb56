//! Paths that are known by a key, and so need not be worked out if their coverage is remembered.

use std::borrow::Cow;

use fanfare_core::display::Geometry;
use fanfare_core::hash::Hash;
use kurbo::{PathEl, Rect};

use super::rectangle;

pub trait Figure {
    /// Equal only for equal paths.
    fn key(&self) -> Hash;
    fn path(&self) -> impl AsRef<[PathEl]>;
}

impl Figure for Rect {
    fn key(&self) -> Hash {
        let edges = [self.x0, self.y0, self.x1, self.y1];
        edges.into_iter().fold(Hash::default(), Hash::exact)
    }

    fn path(&self) -> impl AsRef<[PathEl]> {
        rectangle(*self)
    }
}

impl Figure for Geometry {
    fn key(&self) -> Hash {
        match self {
            Self::Rect(rect, corner) => rect.key().exact(*corner),
            Self::Circle(radius) => Hash::default().exact(*radius),
            Self::Path(path) => Hash(path.key),
        }
    }

    fn path(&self) -> impl AsRef<[PathEl]> {
        match self {
            Self::Path(path) => Cow::Borrowed(path.curve.elements()),
            _ => Cow::Owned(self.to_path().into_elements()),
        }
    }
}

/// A key, and how to make its path.
impl<Path: AsRef<[PathEl]>, Make: Fn() -> Path> Figure for (Hash, Make) {
    fn key(&self) -> Hash {
        self.0
    }

    fn path(&self) -> impl AsRef<[PathEl]> {
        self.1()
    }
}
