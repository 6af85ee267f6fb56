//! How the game's world lies on the stage.

use kurbo::{Affine, Point, Vec2};
use serde::Serialize;

/// Where the game's own camera looks. Layers with `world`, and anchors that were moved in the
/// world, are seen through it. Until a game sends one, the world is the stage.
///
/// ```
/// use fanfare::{Engine, Time, WorldCamera};
///
/// let mut engine = Engine::new(&fanfare::load("craft")?);
/// // A world in metres whose y runs upward, with 96 stage units to a metre.
/// let camera = WorldCamera::at([12.5, 3.0]).unit(96.0).y_up(true).zoom(1.2);
/// engine.input(Time::ZERO, camera);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct WorldCamera {
    x: f64,
    y: f64,
    #[cfg_attr(feature = "typescript", ts(optional, as = "Option<f64>"))]
    zoom: f64,
    #[cfg_attr(feature = "typescript", ts(optional, as = "Option<f64>"))]
    rotate: f64,
    #[cfg_attr(feature = "typescript", ts(optional, as = "Option<f64>"))]
    unit: f64,
    #[cfg_attr(feature = "typescript", ts(optional, as = "Option<bool>"))]
    y_up: bool,
}

impl WorldCamera {
    /// One with this point of the world in the middle of the viewport.
    pub fn at([x, y]: [f64; 2]) -> Self {
        Self {
            x,
            y,
            zoom: 1.0,
            rotate: 0.0,
            unit: 1.0,
            y_up: false,
        }
    }

    /// Above 1 it is closer: distances grow, and so do the layers that are in the world.
    #[must_use]
    pub fn zoom(self, zoom: f64) -> Self {
        Self { zoom, ..self }
    }

    /// Turns the camera so many degrees clockwise, and so the picture the other way.
    #[must_use]
    pub fn rotate(self, rotate: f64) -> Self {
        Self { rotate, ..self }
    }

    /// The stage units to one of the world's, before `zoom`. It places layers, and never sizes them.
    #[must_use]
    pub fn unit(self, unit: f64) -> Self {
        Self { unit, ..self }
    }

    /// Whether the world's y runs upward. Layers stay upright either way.
    #[must_use]
    pub fn y_up(self, y_up: bool) -> Self {
        Self { y_up, ..self }
    }

    pub(crate) fn is_sane(&self) -> bool {
        let sum = self.x + self.y + self.rotate + self.zoom + self.unit;
        sum.is_finite() && self.zoom > 0.0 && self.unit > 0.0
    }

    /// From the units of a layer that stands on a point of the world, to the stage's.
    pub(crate) fn place(&self, point: Point, middle: Point) -> Affine {
        let down = if self.y_up { -1.0 } else { 1.0 };
        let away = Vec2::new(point.x - self.x, (point.y - self.y) * down) * self.unit;
        let (sin, cos) = libm::sincos(self.rotate.to_radians());
        let (sin, cos) = (sin * self.zoom, cos * self.zoom);
        Affine::new([cos, -sin, sin, cos, middle.x, middle.y]).pre_translate(away)
    }
}
