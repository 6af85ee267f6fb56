//! Painters that pass from job to job, with their memory and all that they have worked out.

use std::ops::{Deref, DerefMut};
use std::sync::{Mutex, OnceLock, PoisonError};

use fanfare_core::pack::Pack;
use fanfare_paint::Painter;

const LENT: &str = "a painter is lent until it is dropped";

#[derive(Default)]
pub struct Painters {
    /// The others are its clones, and so share its fonts and pictures.
    first: OnceLock<Painter>,
    idle: Mutex<Vec<Painter>>,
}

pub struct Lent<'a> {
    /// Until it is given back.
    painter: Option<Painter>,
    owner: &'a Painters,
}

impl Painters {
    pub fn lend(&self, pack: &Pack) -> Lent<'_> {
        let idle = self.idle.lock().ok().and_then(|mut idle| idle.pop());
        let new = || self.first.get_or_init(|| Painter::new(pack)).clone();
        Lent {
            painter: Some(idle.unwrap_or_else(new)),
            owner: self,
        }
    }
}

impl Drop for Lent<'_> {
    fn drop(&mut self) {
        let mut idle = (self.owner.idle.lock()).unwrap_or_else(PoisonError::into_inner);
        idle.extend(self.painter.take());
    }
}

impl Deref for Lent<'_> {
    type Target = Painter;

    fn deref(&self) -> &Painter {
        self.painter.as_ref().expect(LENT)
    }
}

impl DerefMut for Lent<'_> {
    fn deref_mut(&mut self) -> &mut Painter {
        self.painter.as_mut().expect(LENT)
    }
}
