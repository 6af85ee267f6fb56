//! The keys of everything that happens over time within a layer.

use super::Holds::{Amount, Condition, Ease, Ink, Instant, Pick, Span};
use super::{Entry, Section, key, required};

pub const BLENDS: &[&str] = &["normal", "add", "screen"];
const WHEN: Entry = key("when", Condition, "Leaves it out unless this holds.");

pub static SPAN: Section = Section {
    name: "a span",
    about: "Whatever hangs on a beat that this play does not have is left out.",
    own: &[
        key("at", Instant, "When it starts."),
        key("for", Instant, "How long it lasts."),
        key("until", Instant, "When it ends, in place of `for`."),
        key(
            "during",
            Span,
            "Both at once, such as `\"reveal..settle\"`.",
        ),
    ],
    shared: &[],
};

static TWEENING: Section = Section {
    name: "every tween",
    about: "Without `at` it follows the tween before it. It lasts 300 ms unless told.",
    own: &[
        key("ease", Ease, "Default `out-cubic`."),
        key("times", Amount, "How many times it runs."),
        key("loop", Condition, "Runs for ever."),
        key("yoyo", Condition, "Every second run goes backward."),
        WHEN,
    ],
    shared: &[&SPAN],
};

pub static TWEEN: Section = Section {
    name: "a tween",
    about: "Moves a number.",
    own: &[
        key(
            "from",
            Amount,
            "Default: the value before it in the list, or the key's default.",
        ),
        key("to", Amount, "The same default."),
    ],
    shared: &[&TWEENING],
};

pub static COLOR_TWEEN: Section = Section {
    name: "a colour tween",
    about: "Moves a colour.",
    own: &[
        key(
            "from",
            Ink,
            "Default: the colour before it in the list, or clear.",
        ),
        key("to", Ink, "The same default."),
    ],
    shared: &[&TWEENING],
};

pub static PUNCH: Section = Section {
    name: "a punch",
    about: "Adds a quick swell that returns to nothing, in 300 ms unless told.",
    own: &[required("punch", Amount, "Its height."), WHEN],
    shared: &[&SPAN],
};

pub static WOBBLE: Section = Section {
    name: "a wobble",
    about: "Adds swings that die away, in 420 ms unless told.",
    own: &[
        required("wobble", Amount, "The reach of the first swing, at most."),
        key("hz", Amount, "Swings a second. Default 7."),
        WHEN,
    ],
    shared: &[&SPAN],
};

pub static SINE: Section = Section {
    name: "a sine",
    about: "Adds a steady swing. Without an end it is an idle loop, and runs on after settling.",
    own: &[
        required("sine", Amount, "Its reach."),
        key("period", Instant, "Default 2 s."),
        key("phase", Amount, "Where it starts, in turns."),
        WHEN,
    ],
    shared: &[&SPAN],
};

pub static RATE: Section = Section {
    name: "a rate",
    about: "Adds steady growth, such as a slow turn. Without an end it runs on after settling.",
    own: &[required("rate", Amount, "So much a second."), WHEN],
    shared: &[&SPAN],
};

/// Each is told apart by its first key.
pub static WAVES: [&Section; 4] = [&PUNCH, &WOBBLE, &SINE, &RATE];

pub static TRANSITION: Section = Section {
    name: "an enter or leave",
    about: "The pose that a layer arrives from or departs to, relative to its own, in 250 ms unless \
            told. It is not shown before it enters or after it leaves.",
    own: &[
        key("x", Amount, "An offset."),
        key("y", Amount, "An offset."),
        key("scale", Amount, "A factor."),
        key("rotate", Amount, "Degrees."),
        key("opacity", Amount, "A factor. Default 0."),
        key(
            "ease",
            Ease,
            "Default `out-cubic` to enter, `in-quad` to leave.",
        ),
        WHEN,
    ],
    shared: &[&SPAN],
};

pub static SHAKE: Section = Section {
    name: "a shake",
    about: "150 ms unless told. Overlapping shakes stay within 4 px, and never move a button or a ground.",
    own: &[
        key("px", Amount, "Its reach. Default 3."),
        key(
            "grow",
            Condition,
            "A tremble that builds, and not an impact that dies away.",
        ),
        WHEN,
    ],
    shared: &[&SPAN],
};

pub static SHINE: Section = Section {
    name: "a shine",
    about: "A band of light that crosses a layer and its children, masked to its shape, in 700 ms unless told.",
    own: &[
        key(
            "color",
            Ink,
            "A gradient runs across the band, for foil. Default `white/60%`.",
        ),
        key(
            "width",
            Amount,
            "As a fraction of the way across. Default 0.3.",
        ),
        key(
            "angle",
            Amount,
            "The way it travels, as in `linear()`. Default 115.",
        ),
        key("every", Instant, "Repeats it for ever, this far apart."),
        key("ease", Ease, "Default `in-out-sine`."),
        key("blend", Pick(BLENDS), "Text ignores it."),
        WHEN,
    ],
    shared: &[&SPAN],
};

pub static LETTERS: Section = Section {
    name: "letters",
    about: "Letters pop in one after another (words, in scripts that join), each in 260 ms unless told. They hurry, if need be, to be there when the moment settles.",
    own: &[
        key(
            "each",
            Instant,
            "Between letters. Default 22 ms; the last starts within 500 ms.",
        ),
        key("y", Amount, "The offset that each starts from. Default 24."),
        key(
            "scale",
            Amount,
            "The size that each starts from. Default 0.5.",
        ),
        WHEN,
    ],
    shared: &[&SPAN],
};

pub static COUNTER: Section = Section {
    name: "a counter",
    about: "Drives `{counter}` in the text, in 600 ms unless told. It never passes its target, and is there by the time the moment settles.",
    own: &[
        required("to", Amount, "Its target."),
        key("from", Amount, "Default 0."),
        key("decimals", Amount, "Default: as many as the target has."),
        key("grouped", Condition, "Separates thousands."),
        key("ease", Ease, "Default `out-cubic`."),
    ],
    shared: &[&SPAN],
};
