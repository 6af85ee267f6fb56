//! What moments ask of the game itself: its camera, its clock and its objects.

use std::sync::Arc;
use std::time::Duration;

use kurbo::{Affine, Vec2};
use serde::{Deserialize, Serialize};

/// The one answer of every play on show, for the game to apply in each frame.
///
/// It already follows the pack's caps and the viewer's settings. When nothing plays, it is exactly
/// at rest.
///
/// ```
/// use fanfare::{Camera, Engine, Fact, Files, Target, Time};
///
/// let moment = "
///     rule = { on = 'hit', level = 'response' }
///     camera = [{ x = { from = 10, to = 0, for = '100ms', ease = 'linear' } }]
///     time = [{ rate = 0, for = '60ms' }]
///     target = [{ name = 'slime', flash = { from = 1, to = 0, for = '80ms', ease = 'linear' } }]
/// ";
/// let pack = fanfare::compile(Files::from_iter([
///     ("pack.toml", "format = 1"),
///     ("facts/hit.toml", "fields = {}"),
///     ("moments/hit.toml", moment),
/// ]))?;
/// let mut engine = Engine::new(&pack);
/// engine.send(Time::ZERO, Fact::new("hit", &()))?;
///
/// engine.tick(Time::from_millis(40));
/// let feedback = engine.feedback();
/// assert_eq!((feedback.camera().x, feedback.time_scale()), (6.0, 0.0));
/// assert_eq!(feedback.target("slime").flash, 0.5);
///
/// engine.tick(Time::from_millis(1000));
/// let feedback = engine.feedback();
/// assert_eq!((feedback.camera(), feedback.target("slime")), (Camera::REST, Target::REST));
/// assert_eq!(feedback.game_time().as_millis(), 940);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Feedback {
    /// How far the game's camera is from where the game put it.
    pub(crate) camera: Camera,
    /// The speed of the game's clock, from 0 in a hit stop to 1.
    pub(crate) time_scale: f64,
    /// Milliseconds on a clock that loses what hit stops and slow motion take.
    pub(crate) game_time: f64,
    /// The objects that the plays on show name.
    #[serde(with = "by_name")]
    #[cfg_attr(feature = "typescript", ts(type = "Record<string, Target>"))]
    pub(crate) targets: Vec<(Arc<str>, Target)>,
}

/// How far the game's camera is from where the game put it. The picture goes the other way.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Camera {
    /// Stage units to the right.
    pub x: f64,
    /// Stage units down.
    pub y: f64,
    /// Degrees clockwise.
    pub rotate: f64,
    /// A factor: above 1 is closer.
    pub zoom: f64,
}

/// What to lay over the pose that the game gives one of its objects.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Target {
    /// Stage units to the right.
    pub x: f64,
    /// Stage units down.
    pub y: f64,
    /// A factor on its width.
    pub scale_x: f64,
    /// A factor on its height.
    pub scale_y: f64,
    /// Degrees clockwise.
    pub rotate: f64,
    /// A factor on its alpha.
    pub opacity: f64,
    /// How far to mix it toward `color`, from 0 to 1.
    pub flash: f64,
    /// The flash's red, green and blue, in sRGB from 0 to 1.
    pub color: [f64; 3],
}

impl Feedback {
    /// The camera's offset.
    pub fn camera(&self) -> Camera {
        self.camera
    }

    /// The speed of the game's clock at this instant, from 0 in a hit stop to 1.
    ///
    /// To step a game, use [`Engine::game_delta`](crate::engine::Engine::game_delta): a rate that
    /// is read once a frame makes a hit stop last a whole number of frames.
    pub fn time_scale(&self) -> f64 {
        self.time_scale
    }

    /// A clock that loses what hit stops and slow motion take, and never goes back.
    pub fn game_time(&self) -> Duration {
        Duration::from_micros(libm::round(self.game_time * 1000.0) as u64)
    }

    /// One object's offsets. An object that no play names is at rest.
    pub fn target(&self, name: &str) -> Target {
        let found = self.targets.binary_search_by(|(own, _)| (**own).cmp(name));
        found.map_or(Target::REST, |index| self.targets[index].1)
    }

    /// The objects that the plays on show name, in the order of their names.
    pub fn targets(&self) -> impl ExactSizeIterator<Item = (&str, Target)> {
        self.targets.iter().map(|(name, target)| (&**name, *target))
    }
}

impl Default for Feedback {
    fn default() -> Self {
        Self {
            camera: Camera::REST,
            time_scale: 1.0,
            game_time: 0.0,
            targets: Vec::new(),
        }
    }
}

impl Camera {
    /// No offset.
    pub const REST: Self = Self {
        x: 0.0,
        y: 0.0,
        rotate: 0.0,
        zoom: 1.0,
    };

    /// What it does to a picture of the game whose middle is at `center`, in stage units: the six
    /// numbers that Canvas2D's `transform` takes.
    ///
    /// ```
    /// let mut camera = fanfare::Camera::REST;
    /// camera.x = 10.0;
    /// assert_eq!(camera.matrix([960.0, 540.0]), [1.0, 0.0, 0.0, 1.0, -10.0, 0.0]);
    /// ```
    pub fn matrix(self, center: [f64; 2]) -> [f64; 6] {
        let center = Vec2::new(center[0], center[1]);
        let view = Affine::translate(center)
            * turn(-self.rotate)
            * Affine::scale(self.zoom)
            * Affine::translate(-center - Vec2::new(self.x, self.y));
        view.as_coeffs()
    }
}

impl Target {
    /// No offset, and no flash.
    pub const REST: Self = Self {
        x: 0.0,
        y: 0.0,
        scale_x: 1.0,
        scale_y: 1.0,
        rotate: 0.0,
        opacity: 1.0,
        flash: 0.0,
        color: [1.0; 3],
    };
}

/// Clockwise.
pub(crate) fn turn(degrees: f64) -> Affine {
    let (sin, cos) = (
        libm::sin(degrees.to_radians()),
        libm::cos(degrees.to_radians()),
    );
    Affine::new([cos, sin, -sin, cos, 0.0, 0.0])
}

/// In JSON the targets are an object.
mod by_name {
    use std::collections::BTreeMap;
    use std::sync::Arc;

    use serde::{Deserialize, Deserializer, Serializer};

    use super::Target;

    type Named = (Arc<str>, Target);

    pub fn serialize<S: Serializer>(targets: &[Named], out: S) -> Result<S::Ok, S::Error> {
        out.collect_map(targets.iter().map(|(name, target)| (name, target)))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(json: D) -> Result<Vec<Named>, D::Error> {
        Ok(BTreeMap::deserialize(json)?.into_iter().collect())
    }
}
