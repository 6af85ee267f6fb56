//! The picture that particles show, and which cell of it each shows at an age.

use std::sync::Arc;

use kurbo::{Rect, Size};

use super::keys::{Order, ParticleKeys};
use crate::display::{Cell, Sprite};
use crate::pack::{Flipbook, Image};
use crate::timeline::content::frames::natural_size;
use crate::timeline::declare::Table;

/// How a particle goes through its sprite's cells.
#[derive(Clone, Debug)]
pub enum Pace {
    /// So many over its life.
    Life(f32),
    /// So many a millisecond, round and round, among so many.
    Loop(f32, u32),
    Own(Arc<Flipbook>),
}

pub struct Cells {
    pub sprite: Sprite,
    pub pace: Pace,
    /// A particle starts on one of so many cells, at random.
    pub first: f64,
    /// Of one cell, in units.
    pub size: Size,
}

impl Cells {
    pub fn read(keys: Table<'_, ParticleKeys>) -> Option<Self> {
        let name = keys.sprite().filter(|name| !name.is_empty())?;
        let image = keys.pack().images.get(&*name);
        let [columns, rows] = keys.sheet().map(libm::floor);
        let (bitmaps, flipbook) = match image {
            Some(Image::Flipbook(book)) if !book.frames.is_empty() => {
                let count = if columns * rows > 1.0 { 1 } else { usize::MAX };
                let frames = book.frames.iter().take(count);
                (frames.map(|(it, _)| &it.name).collect(), Some(book))
            }
            _ => (vec![&name], None),
        };
        let mut cells = Vec::new();
        for name in &bitmaps {
            cells.extend((0..(columns * rows) as u32).map(|index| {
                let (column, row) = (index % columns as u32, index / columns as u32);
                let corner = (f64::from(column) / columns, f64::from(row) / rows);
                let crop = Rect::from_origin_size(corner, (1.0 / columns, 1.0 / rows));
                let name = Arc::clone(name);
                Cell { name, crop }
            }));
        }
        let drawing = match image {
            Some(Image::Vector(vector)) => Some(vector.clone()),
            _ => None,
        };
        let shapes = drawing.as_ref().map_or(0, |vector| vector.ops.len());
        keys.spend((shapes + cells.len()) / 10);
        let count = cells.len() as u32;
        let (pace, first) = match (keys.frames(), flipbook) {
            (None, Some(book)) if bitmaps.len() > 1 => (Pace::Own(book.clone()), 1),
            (None | Some(Order::Life), _) => (Pace::Life(count as f32 * 0.9999), 1),
            (Some(Order::Loop), _) => (Pace::Loop(keys.fps() as f32 / 1000.0, count), count),
            (Some(Order::Random), _) => (Pace::Life(0.0), count),
        };
        let whole = image.map(|image| natural_size(keys.pack(), image));
        let sprite = Sprite {
            name: name.clone(),
            is_of_pack: image.is_some(),
            drawing,
            cells: cells.into(),
            largest: Size::ZERO,
            is_smooth: keys.smooth().unwrap_or(keys.pack().pixel == 0.0),
        };
        Some(Self {
            sprite,
            pace,
            first: first.into(),
            size: match whole {
                Some(whole) => Size::new(whole.width / columns, whole.height / rows),
                None => Size::new(32.0, 32.0),
            },
        })
    }
}

impl Pace {
    /// The cell that a particle shows, which began on `first`.
    pub fn cell(&self, first: u32, age: f32, lived: f32) -> u32 {
        match self {
            Self::Life(cells) => first + (lived * cells) as u32,
            Self::Loop(rate, count) => first.wrapping_add((age * rate) as u32) % count,
            Self::Own(flipbook) => flipbook.frame_at(age.into()) as u32,
        }
    }
}
