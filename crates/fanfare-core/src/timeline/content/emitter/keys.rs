//! The keys that bursts and streams share.

use kurbo::Rect;

use crate::style::Ink;
use crate::timeline::declare::{OpenPair, Time, choices, table};

table! {
    /// Each particle takes a random value from a pair. They are born over the emitter's span.
    pub struct EmitterKeys as "every emitter" {
        /// A `dot` is a soft light.
        shape: Look = Look::Dot,
        /// Each takes one of these. A gradient runs over its life.
        color: Vec<Ink>,
        /// How long each lasts.
        life: [Time; 2] = [600.0, 1000.0],
        /// At its birth.
        size: [f64; 2] = [6.0, 14.0],
        /// A power of the random value: at 3, most are small.
        size_bias: f64 = 1.0,
        /// Its size at the end of its life, as a factor.
        grow: f64 = 1.0,
        /// In units a second.
        speed: [f64; 2] = [100.0, 400.0],
        /// A power of the random value: at 2, most are slow.
        speed_bias: f64 = 1.0,
        /// Degrees clockwise from the right.
        direction: f64 = -90.0,
        /// The width of the fan, in degrees.
        spread: f64 = 360.0,
        /// They start anywhere in a box of this size.
        area: [f64; 2] = [0.0, 0.0],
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
        /// Degrees a second. Only confetti spins unless told.
        spin: OpenPair,
        /// How much of its path a spark shows.
        streak: Time = 45.0,
        /// How deeply each flickers.
        #[within(0.0, 1.0)]
        twinkle: f64 = 0.0,
        /// The shares of its life spent fading in and out.
        fade: [f64; 2] = [0.03, 0.4],
        /// They are drawn from `radius` to the centre, and not thrown out.
        inward: bool,
        /// The degrees that inward ones circle on the way.
        swirl: f64 = 0.0,
        /// The left, top, width and height of a box in which they vanish, to keep text clear.
        avoid: Option<Rect>,
    }
}

choices! {
    pub enum Look {
        Dot = "dot",
        Spark = "spark",
        Glint = "glint",
        Disc = "disc",
        Confetti = "confetti",
    }
}
