//! The keys of moments and parts.

use fanfare_core::pack::{Kind, Level};

use super::Holds::{
    self, Amount, Anything, Choice, Condition, Expression, Flag, Haptic, Instant, List, Map,
    Moving, OneOf, Sound, Table, Template, Text, Time, Tuple, Whole,
};
use super::layer::REPEAT;
use super::motion::SPAN;
use super::pack::FIELDS;
use super::{Section, key, required};

pub const LEVELS: [Level; 5] = [
    Level::Decoration,
    Level::Response,
    Level::Result,
    Level::Highlight,
    Level::Signature,
];
pub const LEVEL_NAMES: &[&str] = &["decoration", "response", "result", "highlight", "signature"];

/// The arrays of tables that hold cues.
pub static CUES: [(&str, Kind, &Section); 4] = [
    ("sound", Kind::Sound, &SOUND_CUE),
    ("haptic", Kind::Haptic, &HAPTIC_CUE),
    ("duck", Kind::Duck, &DUCK),
    ("slow", Kind::Slow, &SLOW),
];

pub static MOMENT: Section = Section {
    name: "a moment",
    about: "The file `moments/NAME.toml`.",
    own: &[
        required("rule", Table(&RULE), "When it is earned, and how it ranks."),
        key("result", Table(&RESULT), "What happened, in words."),
        key("timing", Table(&TIMING), "How long it lasts and stays."),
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
    own: &[key("params", FIELDS, "Its parameters.")],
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
        key("sound", List(&Table(&SOUND_CUE)), "What it plays."),
        key("haptic", List(&Table(&HAPTIC_CUE)), "What it vibrates."),
        key(
            "duck",
            List(&Table(&DUCK)),
            "When the game's music should make room.",
        ),
        key("slow", List(&Table(&SLOW)), "When time slows."),
        key(
            "curves",
            Map(&Moving),
            "Named values in each frame, for the game to apply to its own objects.",
        ),
    ],
    shared: &[],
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
            "Plays on a stage of its own, beside the main one.",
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

pub static RESULT: Section = Section {
    name: "a result",
    about: "The badge and the spoken form come from this. Layers read `result.headline` and `result.detail`.",
    own: &[
        required("headline", Template, "The outcome."),
        key("detail", Template, "A second line."),
        key(
            "actions",
            List(&Text),
            "The ids of what the player can do next.",
        ),
        key(
            "spoken",
            OneOf(&[Template, Flag]),
            "What a screen reader says, or `false`. Default: the headline and detail.",
        ),
        key(
            "private",
            Template,
            "Spoken as well, to the fact's owner alone.",
        ),
        key(
            "at",
            Instant,
            "When it is spoken. Default: the beat `reveal`, else the start.",
        ),
    ],
    shared: &[],
};

pub static TIMING: Section = Section {
    name: "timing",
    about: "",
    own: &[
        key(
            "duration",
            Instant,
            "Default: the beat `settle`, else the last beat, else the top of its budget.",
        ),
        key(
            "hold",
            Instant,
            "How long it stays once settled. Default: until it is dismissed; 0 for a response or decoration.",
        ),
        key(
            "exit",
            Instant,
            "The length of its exit, up to 500 ms; the last 200 fade. Default 200 ms, or none when `hold` is 0.",
        ),
        key(
            "still",
            Instant,
            "The frame that reduced motion shows. Default: the settled one, or the middle when `hold` is 0.",
        ),
        key(
            "budget",
            Tuple(&Time, 2),
            "The shortest and longest that it may last, in place of its level's.",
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

static SOUND_CUE: Section = Section {
    name: "a sound cue",
    about: "With an end, the sound and its reverb have faded out by then.",
    own: &[
        required("play", Sound, "A file in `sounds/`."),
        key("gain", Amount, "A factor. Default 1."),
        key("pitch", Amount, "Semitones."),
        key("pan", Amount, "From -1, left, to 1."),
        key(
            "payoff",
            Condition,
            "Plays even after a skip, and at once in reduced motion.",
        ),
    ],
    shared: &[&SPAN, &REPEAT],
};

static HAPTIC_CUE: Section = Section {
    name: "a haptic cue",
    about: "",
    own: &[
        required("play", Haptic, "One of the pack's `haptics`."),
        key("at", Instant, "When it starts."),
    ],
    shared: &[&REPEAT],
};

static DUCK: Section = Section {
    name: "a duck",
    about: "1 s unless told.",
    own: &[key("gain", Amount, "For the game's music. Default 0.4.")],
    shared: &[&SPAN, &REPEAT],
};

static SLOW: Section = Section {
    name: "a slow",
    about: "All motion slows over its span. Beats keep their times, and tweens still land on them.",
    own: &[key("rate", Amount, "Default 0.7.")],
    shared: &[&SPAN, &REPEAT],
};
