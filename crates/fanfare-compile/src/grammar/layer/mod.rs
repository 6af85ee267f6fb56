//! The kinds of layer, and the keys that they share.

mod call;
mod effect;
mod figure;
mod words;

use fanfare_core::pack::Kind;

use crate::grammar::Holds::{
    Amount, Anything, Condition, Expression, Ink, Instant, Map, Moving, Pair, Pick, Span, Template,
    Text, Timed,
};
use crate::grammar::motion::{BLENDS, SHAKE, SHINE, TRANSITION};
use crate::grammar::{Entry, Holds, Section, key};

/// Each is told apart by its first key. A layer with none of those is a group.
pub static KINDS: [(Kind, &Section); 16] = [
    (Kind::Ground, &figure::GROUND),
    (Kind::Rect, &figure::RECT),
    (Kind::Circle, &figure::CIRCLE),
    (Kind::Star, &figure::STAR),
    (Kind::Path, &figure::PATH),
    (Kind::Text, &words::TEXT),
    (Kind::Image, &figure::IMAGE),
    (Kind::Glow, &effect::GLOW),
    (Kind::Halo, &effect::HALO),
    (Kind::Rays, &effect::RAYS),
    (Kind::Cloud, &effect::CLOUD),
    (Kind::Particles, &effect::PARTICLES),
    (Kind::Stream, &effect::STREAM),
    (Kind::Button, &words::BUTTON),
    (Kind::Use, &call::USE),
    (Kind::Play, &call::PLAY),
];

const ANCHORS: &[&str] = &[
    "center",
    "stage",
    "top",
    "bottom",
    "left",
    "right",
    "top-left",
    "top-right",
    "bottom-left",
    "bottom-right",
];
const TWO: Holds = Pair(&Amount);
const SHINES: Entry = key("shine", Timed(&SHINE), "Sweeps light across it.");
const SLIDE: Entry = key(
    "slide",
    Moving,
    "Moves a linear gradient along itself, by so many of its lengths.",
);
const EXTRUDE: Entry = key("extrude", Amount, "Gives it a side, this deep, below it.");
const EXTRUDE_COLOR: Entry = key("extrude_color", Ink, "Default `black/50%`.");

pub static REPEAT: Section = Section {
    name: "every layer and cue",
    about: "",
    own: &[
        key(
            "when",
            Condition,
            "Leaves it out, with its children, unless this holds. Each copy asks for itself.",
        ),
        key(
            "repeat",
            Expression,
            "A count or a list. Each copy can read `it`, `index` (from 0) and `copies`.",
        ),
        key(
            "as",
            Text,
            "Also calls `it` by this name, and `index` by this name with `_index`.",
        ),
        key(
            "stagger",
            Instant,
            "Delays each copy by this much more than the one before.",
        ),
        key(
            "let",
            Map(&Expression),
            "Named values for it and its children, each from those above it.",
        ),
    ],
    shared: &[],
};

pub static LAYER: Section = Section {
    name: "every layer",
    about: "A layer of no kind is a group. Later layers are drawn over earlier ones, and children straight over their parent.",
    own: &[
        key(
            "id",
            Text,
            "Its name. It also seeds its particles, so they stay as they are when layers move.",
        ),
        key(
            "parent",
            Text,
            "The `id` of a layer above. It takes that one's place, opacity, blend and shake.",
        ),
        key(
            "x",
            Moving,
            "Rightward from its parent, or from the middle of the stage.",
        ),
        key("y", Moving, "Downward."),
        key(
            "anchor",
            Pick(ANCHORS),
            "Measures from an edge of the screen's safe area, or from the `stage`'s top left as facts do, and not from its parent.",
        ),
        key(
            "follow",
            Template,
            "Stands on this named point, once the game has moved it.",
        ),
        key("scale", Moving, "Default 1."),
        key("scale_x", Moving, "Multiplies `scale`."),
        key("scale_y", Moving, "Multiplies `scale`."),
        key("rotate", Moving, "Degrees clockwise."),
        key("pivot", TWO, "The point that it scales and rotates about."),
        key("opacity", Moving, "From 0 to 1."),
        key(
            "blend",
            Pick(BLENDS),
            "Default: `add` for lights, sparks, dots and glints, else `normal`.",
        ),
        key(
            "show",
            Span,
            "It is seen, and its parts are heard, only then: `\"reveal..\"`, `\"..promote\"`.",
        ),
        key(
            "enter",
            Timed(&TRANSITION),
            "How it arrives. A time alone fades it in.",
        ),
        key(
            "leave",
            Timed(&TRANSITION),
            "How it departs. A time alone fades it out.",
        ),
        key("shake", Timed(&SHAKE), "Shakes it and its children."),
        key(
            "flip",
            Moving,
            "Turns it and its children in perspective, in degrees: 180 shows the back.",
        ),
        key(
            "flip_size",
            TWO,
            "The size of the face that flips. Default: its own shape's, else 512.",
        ),
        key(
            "motion_blur",
            Instant,
            "How much of a flip one frame blurs together. Default 8 ms.",
        ),
        key(
            "side",
            Pick(&["front", "back", "both"]),
            "Which face of its flipping parent it is on. Default `front`.",
        ),
        key(
            "row",
            Amount,
            "Lays copies out across, this far apart. Every layout is centred.",
        ),
        key(
            "column",
            Amount,
            "Lays copies out downward, this far apart.",
        ),
        key(
            "grid",
            TWO,
            "Lays copies out in a grid, this far apart across and down.",
        ),
        key(
            "columns",
            Amount,
            "Of the grid. Default: as square as can be.",
        ),
        key(
            "ring",
            TWO,
            "Lays copies out clockwise on an ellipse of these radii.",
        ),
        key(
            "ring_start",
            Amount,
            "The first copy's angle. Default -90, the top.",
        ),
        key(
            "portrait",
            Map(&Anything),
            "Keys that replace these on a portrait screen.",
        ),
    ],
    shared: &[&REPEAT],
};

pub static GROUP: Section = Section {
    name: "a group",
    about: "",
    own: &[],
    shared: &[&LAYER],
};
