//! The keys of lights and emitters.

use super::{LAYER, TWO};
use crate::grammar::Holds::{Amount, Condition, Ink, Instant, List, Moving, Pair, Pick, Tuple};
use crate::grammar::motion::SPAN;
use crate::grammar::{Entry, Section, key, required};

const VARIANT: Entry = key(
    "variant",
    Amount,
    "Another number gives another random pattern.",
);

static LIGHT: Section = Section {
    name: "every light",
    about: "Soft light is made once, when the pack loads. Move, stretch and fade it freely; to change its colour, fade between two.",
    own: &[key(
        "color",
        Ink,
        "A gradient runs from its heart outward, so that it can change hue as it fades: end it clear.",
    )],
    shared: &[&LAYER],
};

pub static GLOW: Section = Section {
    name: "a glow",
    about: "Stretched, it is a pillar or a streak; with a clear heart, a shockwave.",
    own: &[required("glow", Moving, "Its radius.")],
    shared: &[&LIGHT],
};

pub static HALO: Section = Section {
    name: "a halo",
    about: "Light, or with `blend = \"normal\"` a soft shadow, around a rounded rectangle.",
    own: &[
        required("halo", TWO, "The rectangle's width and height."),
        key("corner", Amount, "The radius of its corners."),
        key(
            "blur",
            Amount,
            "How far the light reaches beyond it. Default 80.",
        ),
    ],
    shared: &[&LIGHT],
};

pub static RAYS: Section = Section {
    name: "rays",
    about: "",
    own: &[
        required("rays", Moving, "Their radius."),
        key("count", Amount, "Default 16."),
        key(
            "width",
            TWO,
            "The narrowest and widest, in degrees. Default `[3, 10]`.",
        ),
        key("softness", Amount, "From 0 to 1. Default 0.6."),
        VARIANT,
    ],
    shared: &[&LIGHT],
};

pub static CLOUD: Section = Section {
    name: "a cloud",
    about: "",
    own: &[
        required("cloud", Moving, "Its radius."),
        key(
            "detail",
            Amount,
            "About how many lumps lie across it. Default 4.",
        ),
        VARIANT,
    ],
    shared: &[&LIGHT],
};

static EMITTER: Section = Section {
    name: "every emitter",
    about: "Each particle takes a random value from a pair. They are born over the emitter's span.",
    own: &[
        key(
            "shape",
            Pick(&["dot", "spark", "glint", "disc", "confetti"]),
            "Default `dot`, a soft light.",
        ),
        key(
            "color",
            List(&Ink),
            "Each takes one of these. A gradient runs over its life.",
        ),
        key("life", Pair(&Instant), "Default `[\"600ms\", \"1s\"]`."),
        key("size", TWO, "Default `[6, 14]`."),
        key(
            "size_bias",
            Amount,
            "A power of the random value: at 3, most are small.",
        ),
        key(
            "grow",
            Amount,
            "Its size at the end of its life, as a factor.",
        ),
        key("speed", TWO, "In units a second. Default `[100, 400]`."),
        key(
            "speed_bias",
            Amount,
            "A power of the random value: at 2, most are slow.",
        ),
        key(
            "direction",
            Amount,
            "Degrees clockwise from the right. Default -90, upward.",
        ),
        key(
            "spread",
            Amount,
            "The width of the fan, in degrees. Default 360.",
        ),
        key("area", TWO, "They start anywhere in a box of this size."),
        key("radius", TWO, "They start this far out, along their way."),
        key("drag", Amount, "How fast they slow, each second."),
        key("gravity", Amount, "Pulls down, in units a second squared."),
        key("wind", Amount, "Pulls to the right."),
        key("sway", Amount, "How far they drift from side to side."),
        key("spin", TWO, "Degrees a second."),
        key(
            "streak",
            Instant,
            "How much of its path a spark shows. Default 45 ms.",
        ),
        key("twinkle", Amount, "From 0 to 1."),
        key(
            "fade",
            TWO,
            "The shares of its life spent fading in and out. Default `[0.03, 0.4]`.",
        ),
        key(
            "inward",
            Condition,
            "They are drawn from `radius` to the centre, and not thrown out.",
        ),
        key(
            "swirl",
            Amount,
            "The degrees that inward ones circle on the way.",
        ),
        key(
            "avoid",
            Tuple(&Amount, 4),
            "The left, top, width and height of a box in which they vanish, to keep text clear.",
        ),
    ],
    shared: &[&SPAN, &LAYER],
};

pub static PARTICLES: Section = Section {
    name: "particles",
    about: "A burst.",
    own: &[required("particles", Amount, "How many.")],
    shared: &[&EMITTER],
};

pub static STREAM: Section = Section {
    name: "a stream",
    about: "Without an end it runs on after settling.",
    own: &[
        required("stream", Amount, "How many particles a second."),
        key(
            "warm",
            Condition,
            "Starts as if it had been running already.",
        ),
    ],
    shared: &[&EMITTER],
};
