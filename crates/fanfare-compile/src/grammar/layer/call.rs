//! The keys of layers that stage a part or another moment.

use super::LAYER;
use crate::grammar::Holds::{Amount, Anything, Condition, Instant, Map, Template};
use crate::grammar::{Entry, Section, key, required};

const GAIN: Entry = key("gain", Amount, "A factor on its sounds.");

pub static USE: Section = Section {
    name: "a use",
    about: "Stages a part, with its sounds and haptics.",
    own: &[
        required("use", Template, "A file in `parts/`."),
        key(
            "with",
            Map(&Anything),
            "Its parameters. One without a default takes the value of the same name here.",
        ),
        key(
            "at",
            Instant,
            "When the part's own time 0 is. Times given to it count from then too.",
        ),
        GAIN,
    ],
    shared: &[&LAYER],
};

pub static PLAY: Section = Section {
    name: "a play",
    about: "Stages another moment as it would play alone, with the same seeds, less its buttons. Its children come and go with it, and count their times from its start.",
    own: &[
        required(
            "play",
            Template,
            "The moment. A field that is an enum can choose it.",
        ),
        key(
            "with",
            Anything,
            "Its fact: fields, or an expression for a whole record. Those left out are taken as a part's are, or all from this fact if it is of the same kind.",
        ),
        key("at", Instant, "When it starts."),
        key(
            "sequence",
            Instant,
            "Plays the copies in turn, each held this long once settled and then dismissed. Each is a step that `advance` can cut short.",
        ),
        GAIN,
        key("markers", Condition, "Fires its markers too."),
    ],
    shared: &[&LAYER],
};
