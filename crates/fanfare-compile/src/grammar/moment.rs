//! The keys of moments and parts.

use fanfare_core::pack::Level;

use super::Holds::{
    self, Anything, Choice, Condition, Expression, Flag, Instant, List, Map, Moving, OneOf, Table,
    Template, Text, Time, Whole,
};
use super::pack::FIELDS;
use super::{CUES, RESULT, Section, TIMING, key, required};

pub const LEVELS: [Level; 5] = [
    Level::Decoration,
    Level::Response,
    Level::Result,
    Level::Highlight,
    Level::Signature,
];
pub const LEVEL_NAMES: &[&str] = &["decoration", "response", "result", "highlight", "signature"];

pub static MOMENT: Section = Section {
    name: "a moment",
    about: "The file `moments/NAME.toml`.",
    own: &[
        required("rule", Table(&RULE), "When it is earned, and how it ranks."),
        key("result", Table(RESULT), "What happened, in words."),
        key("timing", Table(TIMING), "How long it lasts and stays."),
        key(
            "example",
            Map(&Anything),
            "The data of a fact that earns it, which makes an example of its name.",
        ),
    ],
    shared: &[&BODY],
};

pub static PART: Section = Section {
    name: "a part",
    about: "The file `parts/NAME.toml`. Its beats are not markers.",
    own: &[
        key(
            "params",
            FIELDS,
            "Its parameters. A comment after one is its help, unless it has an `about`.",
        ),
        key(
            "group",
            Text,
            "Offers it as an effect of its own, which `list` shows under this heading and `check` plays alone.",
        ),
        key(
            "example",
            Map(&Anything),
            "The values with which it is played alone.",
        ),
    ],
    shared: &[&BODY],
};

static BODY: Section = Section {
    name: "every moment and part",
    about: "Its expressions can also read `portrait`, `stage.width`, `stage.height` and the time `exit`.",
    own: &[
        key("about", Text, "What it is for."),
        key("let", Map(&Expression), "Named values, in any order."),
        key(
            "beats",
            Map(&OneOf(&[Instant, Table(&BEAT)])),
            "Named times, in any order. Each fires a marker.",
        ),
        key(
            "layer",
            List(&Holds::Layer),
            "What it draws, back to front.",
        ),
        key(
            "curves",
            Map(&Moving),
            "Named values in each frame, for the game to apply to its own objects.",
        ),
    ],
    shared: &[CUES],
};

pub static RULE: Section = Section {
    name: "a rule",
    about: "",
    own: &[
        required("on", Text, "The kind of fact."),
        key("when", Condition, "What must hold of it."),
        key("level", Choice(LEVEL_NAMES), "Default `result`."),
        key("weight", Whole, "Ranks moments of one level. Default 0."),
        key("min_gap", Time, "The least time between two of its plays."),
        key(
            "channel",
            Text,
            "Plays on a stage of its own, beside the main one, or in a stack or queue that the pack declares. There it can read `channel.place`, its place as it starts, from 0.",
        ),
        key(
            "key",
            Template,
            "A new play with the same key replaces the old one in place, and can read `previous`.",
        ),
        key(
            "first_sight",
            Flag,
            "Ignores skips until it has been seen whole once.",
        ),
        key("modal", Flag, "Holds the stage until it is dismissed."),
        key(
            "finale",
            Flag,
            "A modal signature that takes the stage from anything.",
        ),
        key(
            "audience",
            Choice(&["stage", "everyone"]),
            "What is meant for the `stage` is a badge on phones. Default: highlights and signatures are.",
        ),
    ],
    shared: &[],
};

pub static BEAT: Section = Section {
    name: "a beat",
    about: "An absent beat is null, so `promote ?? 0` gives it a default.",
    own: &[
        key("at", Instant, "Its time."),
        key(
            "after",
            Text,
            "In place of `at`: when the `play` layer of this `id` has played.",
        ),
        key(
            "when",
            Condition,
            "The play has this beat only if this holds.",
        ),
    ],
    shared: &[],
};
