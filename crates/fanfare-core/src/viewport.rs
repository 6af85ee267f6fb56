//! Where the stage lies in the host's window.

use kurbo::Rect;
use serde::Serialize;

/// The host's drawing area, in any unit that it likes, such as pixels.
///
/// The stage is 1920 by 1080 units, or 1080 by 1920 in a viewport that is taller than it is wide.
/// It is scaled to fit inside the safe insets, and centred there.
///
/// ```
/// use fanfare::Viewport;
///
/// let window = Viewport::new(960.0, 540.0);
/// assert_eq!(window.scale(), 0.5);
/// assert_eq!(window.to_stage([480.0, 270.0]), [960.0, 540.0]);
///
/// let phone = Viewport::new(390.0, 844.0).safe(47.0, 0.0, 34.0, 0.0);
/// assert!(phone.is_portrait());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Viewport {
    width: f64,
    height: f64,
    #[cfg_attr(feature = "typescript", ts(optional, type = "Partial<Insets>"))]
    safe: Insets,
}

/// How much to keep clear at each edge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Insets {
    top: f64,
    right: f64,
    bottom: f64,
    left: f64,
}

impl Default for Viewport {
    fn default() -> Self {
        Self::new(Self::LONG_SIDE, Self::SHORT_SIDE)
    }
}

impl Viewport {
    const LONG_SIDE: f64 = 1920.0;
    const SHORT_SIDE: f64 = 1080.0;
    const LARGEST: f64 = 1e6;

    /// A viewport of that size. One with no area, as a hidden window has, counts as 1920 by 1080.
    pub fn new(width: f64, height: f64) -> Self {
        let has_area = width >= 1.0 / Self::LARGEST && height >= 1.0 / Self::LARGEST;
        if !has_area {
            return Self::default();
        }
        Self {
            width: width.min(Self::LARGEST),
            height: height.min(Self::LARGEST),
            safe: Insets::default(),
        }
    }

    /// Keeps the stage clear of a notch or a home bar. Each inset is 45% of its side at most.
    #[must_use]
    pub fn safe(mut self, top: f64, right: f64, bottom: f64, left: f64) -> Self {
        let bounded = |inset: f64, side: f64| inset.max(0.0).min(side * 0.45);
        self.safe = Insets {
            top: bounded(top, self.height),
            right: bounded(right, self.width),
            bottom: bounded(bottom, self.height),
            left: bounded(left, self.width),
        };
        self
    }

    /// Its width and height.
    pub fn size(&self) -> [f64; 2] {
        [self.width, self.height]
    }

    /// Whether it is taller than it is wide.
    pub fn is_portrait(&self) -> bool {
        self.height > self.width
    }

    /// The length of one stage unit.
    pub fn scale(&self) -> f64 {
        let (inside, [width, height]) = (self.inside(), self.stage_size());
        (inside.width() / width).min(inside.height() / height)
    }

    /// Converts a point of the viewport to stage units, for a fact or an anchor.
    pub fn to_stage(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        let [left, top] = self.to_viewport([0.0, 0.0]);
        [(x - left) / self.scale(), (y - top) / self.scale()]
    }

    /// Converts a point of the stage, such as a button's corner, to the viewport's units.
    pub fn to_viewport(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        let (center, [width, height]) = (self.inside().center(), self.stage_size());
        [
            center.x + (x - width / 2.0) * self.scale(),
            center.y + (y - height / 2.0) * self.scale(),
        ]
    }

    /// The whole viewport in stage units.
    pub(crate) fn view(&self) -> Rect {
        self.on_stage(Rect::new(0.0, 0.0, self.width, self.height))
    }

    /// The viewport less its insets, in stage units.
    pub(crate) fn safe_area(&self) -> Rect {
        self.on_stage(self.inside())
    }

    fn stage_size(&self) -> [f64; 2] {
        if self.is_portrait() {
            [Self::SHORT_SIDE, Self::LONG_SIDE]
        } else {
            [Self::LONG_SIDE, Self::SHORT_SIDE]
        }
    }

    fn inside(&self) -> Rect {
        let safe = self.safe;
        let (right, bottom) = (self.width - safe.right, self.height - safe.bottom);
        Rect::new(safe.left, safe.top, right, bottom)
    }

    fn on_stage(&self, area: Rect) -> Rect {
        // Rounded, so that every size of one shape gives the same digest.
        let corner = |x, y| {
            self.to_stage([x, y])
                .map(|edge| libm::round(edge * 1024.0) / 1024.0)
        };
        let ([x0, y0], [x1, y1]) = (corner(area.x0, area.y0), corner(area.x1, area.y1));
        Rect::new(x0, y0, x1, y1)
    }
}
