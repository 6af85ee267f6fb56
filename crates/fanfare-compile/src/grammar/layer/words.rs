//! The keys of texts and buttons.

use super::{EXTRUDE, EXTRUDE_COLOR, LAYER, SHINES, SLIDE, TWO};
use crate::grammar::Holds::{
    Amount, Condition, Flag, Font, Ink, Moving, MovingInk, Pick, Table, Template, Timed,
};
use crate::grammar::motion::{COUNTER, LETTERS};
use crate::grammar::{Entry, Section, key, required};

const TRACKING: Entry = key("tracking", Amount, "Extra space between letters, in ems.");

const UPPER: Entry = key("upper", Condition, "Prints it in capitals.");

const FONT: Entry = key(
    "font",
    Font,
    "One of the theme's roles, or a file in `fonts/`. Default `body`.",
);

pub static TEXT: Section = Section {
    name: "a text",
    about: "It wraps, then shrinks, then ends in an ellipsis. An empty one hides its children too.",
    own: &[
        required("text", Template, "Its words."),
        FONT,
        key("size", Amount, "Default 48."),
        key("min_size", Amount, "Default: 60% of `size`."),
        key("width", Amount, "Default: the stage's, less a margin."),
        key("lines", Amount, "The most that it wraps to. Default 2."),
        key(
            "align",
            Pick(&["left", "center", "right"]),
            "Also which side is its position. Default `center`.",
        ),
        key(
            "valign",
            Pick(&["top", "middle", "bottom"]),
            "Default `middle`.",
        ),
        UPPER,
        TRACKING,
        key("line_height", Amount, "In ems. Default 1.15."),
        key(
            "arch",
            Amount,
            "Raises the middle of each line by this much.",
        ),
        key(
            "fill",
            MovingInk,
            "A gradient spans each line. Default: the palette's `text`.",
        ),
        SLIDE,
        key("stroke", Ink, "Its outline."),
        key("stroke_width", Amount, "Default 4."),
        EXTRUDE,
        EXTRUDE_COLOR,
        key("plate", Ink, "A rounded plate behind it, sized to fit."),
        key("plate_stroke", Ink, "The plate's outline."),
        key("padding", TWO, "The plate's, across and down."),
        key("corner", Amount, "The plate's."),
        key("letters", Timed(&LETTERS), "Brings it in letter by letter."),
        key("counter", Table(&COUNTER), "Counts a number up."),
        SHINES,
        key(
            "private",
            Flag,
            "Shown only to the fact's owner. Only such a text can print a private field.",
        ),
    ],
    shared: &[&LAYER],
};

pub static BUTTON: Section = Section {
    name: "a button",
    about: "Its action is on offer from when it enters. An action with no button is on offer once settled.",
    own: &[
        required("button", Template, "One of the result's `actions`."),
        key(
            "label",
            Template,
            "Default: the string of the action's name, or else that name as words.",
        ),
        key("area", TWO, "Its width and height. Default `[320, 84]`."),
        key("fill", MovingInk, "Default: the palette's `button`."),
        key(
            "color",
            MovingInk,
            "The label's. Default: the palette's `button-text`.",
        ),
        key("stroke", MovingInk, "Its outline."),
        key("stroke_width", Moving, "Default 4."),
        key("corner", Moving, "Default: half its height."),
        FONT,
        key("size", Amount, "The label's. Default: 42% of its height."),
        UPPER,
        TRACKING,
        EXTRUDE,
        EXTRUDE_COLOR,
        SHINES,
    ],
    shared: &[&LAYER],
};
