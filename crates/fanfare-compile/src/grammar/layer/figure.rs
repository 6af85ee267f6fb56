//! The keys of grounds, shapes and images.

use super::{EXTRUDE, EXTRUDE_COLOR, LAYER, SHINES, SLIDE, TWO};
use crate::grammar::Holds::{
    Amount, Condition, Image, Moving, MovingInk, Pair, PathData, Pick, Tuple,
};
use crate::grammar::{Entry, Section, key, required};

const CLIP: Entry = key("clip", Condition, "Keeps its children inside it.");

const ORIGIN: Entry = key(
    "origin",
    TWO,
    "Which point of it is its position, in fractions. Default `[0.5, 0.5]`.",
);

pub static GROUND: Section = Section {
    name: "a ground",
    about: "Fills the screen to its real edges.",
    own: &[required("ground", MovingInk, "Its colour or gradient.")],
    shared: &[&LAYER],
};

static SHAPE: Section = Section {
    name: "every shape",
    about: "A shape that has no fill, stroke, shine or clip is filled white.",
    own: &[
        key("fill", MovingInk, "Inside it."),
        key("stroke", MovingInk, "Along its outline."),
        key("stroke_width", Moving, "Default 4."),
        key(
            "cap",
            Pick(&["round", "square"]),
            "The stroke's ends and corners. Default `round`.",
        ),
        key(
            "dash",
            TWO,
            "The length of the stroke's dashes, and of their gaps.",
        ),
        key(
            "trim",
            Moving,
            "Draws the stroke only this far, from 0 to 1. A circle starts at the top.",
        ),
        key("trim_start", Moving, "Draws the stroke only from here."),
        SLIDE,
        EXTRUDE,
        EXTRUDE_COLOR,
        SHINES,
        CLIP,
    ],
    shared: &[&LAYER],
};

pub static RECT: Section = Section {
    name: "a rect",
    about: "",
    own: &[
        required("rect", Pair(&Moving), "Its width and height."),
        key("corner", Moving, "The radius of its corners."),
        ORIGIN,
    ],
    shared: &[&SHAPE],
};

pub static CIRCLE: Section = Section {
    name: "a circle",
    about: "With `trim` it is an arc.",
    own: &[required("circle", Moving, "Its radius.")],
    shared: &[&SHAPE],
};

pub static STAR: Section = Section {
    name: "a star",
    about: "",
    own: &[
        required("star", Amount, "Its radius."),
        key("points", Amount, "Default 5."),
        key(
            "inner",
            Amount,
            "The radius between the points, as a fraction. Default 0.5; 1 is a polygon.",
        ),
    ],
    shared: &[&SHAPE],
};

pub static PATH: Section = Section {
    name: "a path",
    about: "",
    own: &[required(
        "path",
        PathData,
        "SVG path data, such as `\"M0 0 L{x} {y}\"`.",
    )],
    shared: &[&SHAPE],
};

pub static IMAGE: Section = Section {
    name: "an image",
    about: "An absent one hides its children too.",
    own: &[
        required(
            "image",
            Image,
            "A file in `images/`, without its extension. A fact's field may also name a slot that the game fills.",
        ),
        key("fallback", Image, "Shown when that field is absent."),
        key("size", TWO, "Its box. Default: its own size."),
        key(
            "fit",
            Pick(&["contain", "cover", "stretch"]),
            "Default `contain`.",
        ),
        key(
            "crop",
            Tuple(&Amount, 4),
            "The left, top, width and height of the part to show, in fractions.",
        ),
        key("sheet", TWO, "The columns and rows of a sprite sheet."),
        key(
            "frame",
            Moving,
            "The cell of the sheet to show, from 0, row by row; or the frame of an animated image, which otherwise plays at its own pace.",
        ),
        key("corner", Amount, "Rounds its box."),
        ORIGIN,
        SHINES,
        CLIP,
    ],
    shared: &[&LAYER],
};
