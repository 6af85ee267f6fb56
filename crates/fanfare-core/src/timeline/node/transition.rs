//! How a layer enters and leaves.

use kurbo::Vec2;

use super::Stance;
use crate::style::Ease;
use crate::timeline::clock::{Clock, Span};

/// An entrance from, or a departure to, a pose relative to the layer's own.
#[derive(Clone, Debug)]
pub struct Transition {
    pub leaves: bool,
    pub span: Span,
    pub ease: Ease,
    pub offset: Vec2,
    pub scale: f64,
    pub rotate: f64,
    pub opacity: f64,
}

impl Transition {
    pub(super) fn applied(&self, stance: Stance, clock: &Clock<'_>) -> Stance {
        let eased = self.ease.at(clock.progress(self.span));
        let away = if self.leaves { eased } else { 1.0 - eased };
        Stance {
            origin: stance.origin,
            position: stance.position + self.offset * away,
            scale: stance.scale * (1.0 + (self.scale - 1.0) * away),
            degrees: stance.degrees + self.rotate * away,
            opacity: stance.opacity * (1.0 + (self.opacity - 1.0) * away.clamp(0.0, 1.0)),
        }
    }

    pub fn fade_out(span: Span) -> Self {
        Self {
            leaves: true,
            span,
            ease: Ease::default(),
            offset: Vec2::ZERO,
            scale: 1.0,
            rotate: 0.0,
            opacity: 0.0,
        }
    }
}
