//! The keys of `pack.toml`, facts, strings and examples.

use super::Holds::{
    self, Anything, Choice, Condition, Expression, Flag, List, Map, Number, OneOf, Table, Template,
    Text, Time, Tuple, Whole,
};
use super::{Section, key, required};
use crate::channels::CHANNEL;
use crate::stand_ins::STAND_IN;

/// The newest format that this version reads.
pub const FORMAT: i64 = 1;
pub const TYPES: &[&str] = &[
    "text", "int", "number", "bool", "time", "color", "image", "enum", "list", "record",
];
pub const RESERVABLE: &[&str] = &["slow", "haptic", "duck"];
pub const FIELDS: Holds = Map(&OneOf(&[Text, Flag, Number, List(&Text), Table(&FIELD)]));

pub static PACK: Section = Section {
    name: "pack.toml",
    about: "Its tables add to those of the pack that it extends, key by key.",
    own: &[
        required(
            "format",
            Whole,
            "The version of the pack format: `format = 1`.",
        ),
        key("about", Text, "What the pack is for."),
        key(
            "types",
            Map(&Anything),
            "Types for fields and parameters to name. Each is written as a field is, or as a record's fields.",
        ),
        key(
            "extends",
            Text,
            "A built-in pack, or a folder such as `\"../shared\"`. Default `base`.",
        ),
        key(
            "imports",
            List(&OneOf(&[Text, Table(&IMPORT)])),
            "Built-in packs or folders, whose parts, sounds, images and colours it can name as `juice/confetti`.",
        ),
        key(
            "include",
            List(&Text),
            "Moments of its imports to play, with their facts: `\"craft/legendary\"`, or `\"juice/*\"` for all.",
        ),
        key(
            "override",
            Table(&OVERRIDE),
            "Changes to single layers and values of inherited and imported files.",
        ),
        key(
            "split",
            Flag,
            "For a built-in pack: the npm package also has a bundle of each moment alone.",
        ),
        key(
            "remove",
            List(&Text),
            "Inherited moments and examples to leave out.",
        ),
        key(
            "locale",
            Text,
            "The language that others fall back to. Default `en`.",
        ),
        key(
            "pixel",
            Whole,
            "Draws everything on cells of this many stage units, from 1 to 60: 6 is 320 by 180.",
        ),
        key("palette", Map(&Text), "Named colours and gradients."),
        key(
            "high_contrast",
            Map(&Text),
            "Laid over the palette for viewers who ask for it.",
        ),
        key(
            "fonts",
            Map(&Text),
            "Roles, such as `body` and `display`, to files in `fonts/`.",
        ),
        key(
            "haptics",
            Map(&List(&Table(&PULSE))),
            "Named patterns of vibration.",
        ),
        key("policy", Table(&POLICY), "The arbiter's figures."),
        key(
            "channels",
            Map(&Table(&CHANNEL)),
            "Channels that stack or queue, by name.",
        ),
        key(
            "ladders",
            Map(&Table(&LADDER)),
            "Moments that the checks hold to honest steps.",
        ),
        key(
            "allow",
            List(&Table(&ALLOWANCE)),
            "Findings of the checks that you accept.",
        ),
    ],
    shared: &[],
};

pub static IMPORT: Section = Section {
    name: "an import",
    about: "For short, the `pack` alone.",
    own: &[
        required(
            "pack",
            Text,
            "A built-in pack, or a folder such as `\"../ui\"`.",
        ),
        key(
            "as",
            Text,
            "The name before the slash. Default: the pack's, or the folder's.",
        ),
    ],
    shared: &[],
};

pub static OVERRIDE: Section = Section {
    name: "an override",
    about: "Each holds files by name, and each file the keys to change, as in `[override.parts.\"juice/confetti\"]`.",
    own: &[
        key("moments", Map(&Map(&Anything)), "Moments."),
        key("parts", Map(&Map(&Anything)), "Parts."),
        key("facts", Map(&Map(&Anything)), "Kinds of fact."),
        key("sounds", Map(&Map(&Anything)), "Recipes of sounds."),
    ],
    shared: &[],
};

pub static PULSE: Section = Section {
    name: "a pulse",
    about: "",
    own: &[
        key(
            "at",
            Time,
            "From the start of the pattern. Default: when the pulse before it ends.",
        ),
        required("for", Time, "How long it lasts."),
        key("strength", Number, "From 0 to 1. Default 1."),
        key(
            "sharpness",
            Number,
            "From a rumble at 0 to a tap at 1. Default 0.5.",
        ),
    ],
    shared: &[],
};

pub static POLICY: Section = Section {
    name: "a policy",
    about: "",
    own: &[
        key(
            "spacing",
            Time,
            "From the start of one highlight or signature to the next. Default 60 s.",
        ),
        key("signatures_per_set", Whole, "Default 1."),
        key(
            "responses",
            Whole,
            "Live at once; past it, the oldest ends. Default 256.",
        ),
        key(
            "voices",
            Whole,
            "Sounds at once; past it, the oldest fades. Default 32.",
        ),
        key(
            "long_press",
            Time,
            "How long a press takes to skip. Default 500 ms.",
        ),
        key("badge_time", Time, "How long a badge stays. Default 4 s."),
        key(
            "badges",
            Whole,
            "Shown at once; more merge into a count. Default 3.",
        ),
        key(
            "camera_reach",
            Number,
            "The most that feedback moves the camera, in stage units. Default 60.",
        ),
        key(
            "camera_rotate",
            Number,
            "The most that it turns the camera, in degrees. Default 12.",
        ),
        key(
            "camera_zoom",
            Number,
            "The most that it zooms in or out, as a factor. Default 1.5.",
        ),
        key(
            "budgets",
            Map(&Tuple(&Time, 2)),
            "The shortest and longest length of each level.",
        ),
    ],
    shared: &[],
};

pub static LADDER: Section = Section {
    name: "a ladder",
    about: "",
    own: &[
        required(
            "moments",
            List(&Text),
            "Least first. Length must rise with weight.",
        ),
        key(
            "reserved",
            Map(&List(&Text)),
            "`slow`, `haptic` or `duck`, to the only ones that may use it.",
        ),
    ],
    shared: &[],
};

pub static ALLOWANCE: Section = Section {
    name: "an allowance",
    about: "",
    own: &[
        required("finding", Text, "The finding's name."),
        required("reason", Text, "Why it is acceptable."),
        key("moment", Text, "Default: every moment."),
    ],
    shared: &[],
};

pub static FACT: Section = Section {
    name: "a fact",
    about: "The file `facts/KIND.toml`.",
    own: &[
        key("about", Text, "What it reports."),
        key("fields", FIELDS, "What the game sends."),
        key(
            "derived",
            Map(&Expression),
            "Named values, each from the fields and those above it.",
        ),
        key(
            "require",
            List(&Table(&REQUIREMENT)),
            "What must hold, or the fact is rejected.",
        ),
        key(
            "private_to",
            Text,
            "The field that names the one player whose phone may see it.",
        ),
        key(
            "ignore_extra",
            Flag,
            "Accepts fields that are not declared.",
        ),
    ],
    shared: &[],
};

pub static FIELD: Section = Section {
    name: "a field",
    about: "For short, `\"text\"` is a type, `\"text?\"` an optional one, `\"text[]\"` a list, `[\"a\", \"b\"]` an enum, and `false` or `0` a default.",
    own: &[
        required(
            "type",
            OneOf(&[Choice(TYPES), Text]),
            "One of these, or of the pack's `types`. A `time` is a number of milliseconds.",
        ),
        key(
            "of",
            Anything,
            "An enum's values; a record's fields; or a list's type, values or fields.",
        ),
        key("default", Anything, "Stands in when it is absent."),
        key("optional", Flag, "It may be absent, and is then null."),
        key("min", Number, "The least number, or the shortest list."),
        key("max", Number, "The greatest number, or the longest list."),
        key(
            "private",
            Flag,
            "Only a private text can show it, to the fact's owner.",
        ),
        key("about", Text, "What it means."),
    ],
    shared: &[],
};

pub static REQUIREMENT: Section = Section {
    name: "a requirement",
    about: "",
    own: &[
        required("that", Condition, "What must hold."),
        key("else", Template, "The message when it does not."),
    ],
    shared: &[],
};

pub static EXAMPLE: Section = Section {
    name: "an example",
    about: "The file `examples/NAME.toml`. A plain script, `examples/NAME.jsonl`, is one too.",
    own: &[
        key("about", Text, "What it shows."),
        required(
            "input",
            List(&Map(&Anything)),
            "The lines of its script, in which `at` is a time.",
        ),
        key(
            "viewer",
            Text,
            "The player whose phone shows it. Default: the stage.",
        ),
        key("length", Time, "It runs at least this long."),
        key(
            "backdrop",
            Text,
            "An image that stands in for the game's screen.",
        ),
        key(
            "before",
            Text,
            "What the game shows without the moment. Default: the backdrop.",
        ),
        key(
            "before_at",
            Time,
            "When `before` takes over from the backdrop. Default: the start.",
        ),
        key(
            "portrait",
            Table(&PORTRAIT_PICTURES),
            "Pictures that replace those two on a portrait screen.",
        ),
        key(
            "tap",
            List(&Table(&TAP)),
            "Taps to mark with a pointer ring.",
        ),
        key(
            "crop",
            List(&Table(&CROP)),
            "Pieces of the backdrop that curves move.",
        ),
        key(
            "target",
            List(&Table(&STAND_IN)),
            "Stand-ins for the game's objects. With any, a target that is not among them is an error.",
        ),
    ],
    shared: &[],
};

pub static PORTRAIT_PICTURES: Section = Section {
    name: "portrait pictures",
    about: "Without these, a portrait screen shows the middle of the usual ones. Taps and facts keep their positions.",
    own: &[
        key("backdrop", Text, "In place of the example's `backdrop`."),
        key("before", Text, "In place of its `before`."),
    ],
    shared: &[],
};

pub static TAP: Section = Section {
    name: "a tap",
    about: "",
    own: &[
        required("at", Time, "When."),
        required("x", Number, "From the stage's left."),
        required("y", Number, "From the stage's top."),
    ],
    shared: &[],
};

pub static CROP: Section = Section {
    name: "a crop",
    about: "",
    own: &[
        required(
            "area",
            Tuple(&Number, 4),
            "Its left, top, width and height on the stage.",
        ),
        key("x", Text, "The curve that moves it across."),
        key("y", Text, "The curve that moves it down."),
        key("hole", Text, "The colour left where it was."),
    ],
    shared: &[],
};
