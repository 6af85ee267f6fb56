//! The keys that bursts and streams share.

use kurbo::Rect;

use crate::display::{Blend, Path};
use crate::style::{Ease, Ink};
use crate::timeline::declare::{
    Conditional, Each, ImageName, One, OpenPair, Time, Written, choices, table,
};
use crate::timeline::travel::GoalKeys;

table! {
    /// Its particles are born over its span.
    pub struct EmitterKeys as "every emitter" {
        /// They stay where they were born while it moves on, and gravity pulls down the screen.
        stay: bool,
        /// Bursts that each of its particles gives off.
        then: Each<ThenKeys>,
        ..ParticleKeys,
    }
}

table! {
    /// It starts where a particle dies, and measures from there. Without a `color` it has that one's.
    pub struct ThenKeys as "a burst that follows" {
        /// How many, for each.
        #[is(required)]
        particles: Option<f64>,
        /// They are dropped along that particle's way, and not at its end.
        shed: bool,
        /// Default: the layer's, or else their shape's.
        blend: Option<Blend>,
        ..ParticleKeys,
        ..Conditional,
    }
}

table! {
    /// Each particle takes a random value from a pair.
    pub struct ParticleKeys as "every particle" {
        /// A `dot` is a soft light.
        shape: Look = Look::Dot,
        /// An image to show in place of a shape, `size` wide and multiplied by `color`.
        sprite: Option<ImageName>,
        /// The columns and rows of that image, if it is a sprite sheet.
        #[within(1.0, 64.0)]
        sheet: [f64; 2] = [1.0, 1.0],
        /// How each goes through the sprite's cells or frames. Default: once over its `life` for a
        /// sheet, and at its own pace for an animated image.
        frames: Option<Order>,
        /// Frames a second, in a `loop`.
        fps: f64 = 12.0,
        /// Whether the sprite is smoothed. Default: unless the pack has a `pixel`.
        smooth: Written<bool>,
        /// Each takes one of these. A gradient runs over its life.
        color: Vec<Ink>,
        /// How long each lasts.
        life: [Time; 2] = [600.0, 1000.0],
        /// At its birth. Default: `[6, 14]`, or a sprite's own width.
        size: OpenPair,
        /// A power of the random value: at 3, most are small.
        size_bias: f64 = 1.0,
        /// Its size at the end of its life, as a factor.
        grow: f64 = 1.0,
        /// Factors on its size, evenly spaced over its life, such as `[0, 1, 0.8, 0]`.
        sizes: Vec<f64>,
        /// A factor on its height.
        aspect: f64 = 1.0,
        /// In units a second.
        speed: [f64; 2] = [100.0, 400.0],
        /// A power of the random value: at 2, most are slow.
        speed_bias: f64 = 1.0,
        /// Degrees clockwise from the right.
        direction: f64 = -90.0,
        /// The width of the fan, in degrees.
        spread: f64 = 360.0,
        /// They are spaced evenly across the fan, or along the `line`.
        even: bool,
        /// They start anywhere in a box of this size.
        area: [f64; 2] = [0.0, 0.0],
        /// They start anywhere on this path, which is SVG path data.
        line: Option<Path>,
        /// They start further along the `line` the later they are born.
        sweep: bool,
        /// `direction` turns with the `line`: 0 is along it, and -90 to its left.
        turn_with_line: bool,
        /// They start this far out, along their way.
        radius: [f64; 2] = [0.0, 0.0],
        /// How fast they slow, each second.
        drag: f64 = 0.0,
        /// Pulls down, in units a second squared.
        gravity: f64 = 0.0,
        /// Pulls to the right.
        wind: f64 = 0.0,
        /// How far they drift from side to side.
        sway: f64 = 0.0,
        /// How far eddies push them. Neighbours are pushed alike.
        turbulence: f64 = 0.0,
        /// The size of an eddy.
        eddy: f64 = 260.0,
        /// The `y` at which they land.
        floor: Option<[f64; 2]>,
        /// The share of its speed that each keeps in a bounce.
        #[within(0.0, 0.95)]
        bounce: f64 = 0.45,
        /// They die as they land.
        vanish: bool,
        /// Draws them to an anchor, which each reaches as it dies.
        attract: Option<One<AttractKeys>>,
        /// Degrees clockwise, at its birth.
        angle: [f64; 2] = [0.0, 0.0],
        /// Degrees a second. Only confetti spins unless told.
        spin: OpenPair,
        /// Each turns its right side the way that it goes.
        face: bool,
        /// Turns a second about its upright axis, as a coin or a petal does.
        tumble: f64 = 0.0,
        /// How much of its path a spark shows. It also stretches those that `face`, if it is written.
        streak: Time = 45.0,
        /// Each draws a tapering strip through where it has been for this long.
        tail: Time = 0.0,
        /// How deeply each flickers.
        #[within(0.0, 1.0)]
        twinkle: f64 = 0.0,
        /// The shares of its life spent fading in and out. Default: `[0.03, 0.4]`, but those that
        /// `attract` draws arrive whole.
        fade: OpenPair,
        /// They are drawn from `radius` to the centre, and not thrown out.
        inward: bool,
        /// The degrees that inward ones circle on the way.
        swirl: f64 = 0.0,
        /// The left, top, width and height of a box in which they vanish, to keep text clear.
        avoid: Option<Rect>,
    }
}

table! {
    /// With no such anchor and no `fallback`, they fly free.
    pub struct AttractKeys as "an attraction" {
        /// The share of its life for which each flies free first.
        #[within(0.0, 0.99)]
        after: f64 = 0.35,
        /// How it speeds up and slows down.
        ease: Ease = "in-cubic",
        ..GoalKeys,
        ..Conditional,
    }
}

choices! {
    pub enum Look {
        Dot = "dot",
        Spark = "spark",
        Glint = "glint",
        Disc = "disc",
        Square = "square",
        Confetti = "confetti",
    }
}

choices! {
    pub enum Order {
        Life = "life",
        Loop = "loop",
        Random = "random",
    }
}
