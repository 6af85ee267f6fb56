//! The keys of each kind of layer.

use fanfare_core::pack::Kind;

use super::Holds::{
    self, Amount, Anything, Condition, Expression, Flag, Font, Image, Ink, Instant, List, Map,
    Moving, MovingInk, Pair, PathData, Pick, Span, Table, Template, Text, Timed, Tuple,
};
use super::motion::{BLENDS, COUNTER, LETTERS, SHAKE, SHINE, SPAN, TRANSITION};
use super::{Entry, Section, key, required};

/// Each is told apart by its first key. A layer with none of those is a group.
pub static KINDS: [(Kind, &Section); 16] = [
    (Kind::Ground, &GROUND),
    (Kind::Rect, &RECT),
    (Kind::Circle, &CIRCLE),
    (Kind::Star, &STAR),
    (Kind::Path, &PATH),
    (Kind::Text, &TEXT),
    (Kind::Image, &IMAGE),
    (Kind::Glow, &GLOW),
    (Kind::Halo, &HALO),
    (Kind::Rays, &RAYS),
    (Kind::Cloud, &CLOUD),
    (Kind::Particles, &PARTICLES),
    (Kind::Stream, &STREAM),
    (Kind::Button, &BUTTON),
    (Kind::Use, &USE),
    (Kind::Play, &PLAY),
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
const ORIGIN: Entry = key(
    "origin",
    TWO,
    "Which point of it is its position, in fractions. Default `[0.5, 0.5]`.",
);
const CLIP: Entry = key("clip", Condition, "Keeps its children inside it.");
const SHINES: Entry = key("shine", Timed(&SHINE), "Sweeps light across it.");
const SLIDE: Entry = key(
    "slide",
    Moving,
    "Moves a linear gradient along itself, by so many of its lengths.",
);
const EXTRUDE: Entry = key("extrude", Amount, "Gives it a side, this deep, below it.");
const EXTRUDE_COLOR: Entry = key("extrude_color", Ink, "Default `black/50%`.");
const FONT: Entry = key(
    "font",
    Font,
    "One of the theme's roles, or a file in `fonts/`. Default `body`.",
);
const GAIN: Entry = key("gain", Amount, "A factor on its sounds.");
const UPPER: Entry = key("upper", Condition, "Prints it in capitals.");
const TRACKING: Entry = key("tracking", Amount, "Extra space between letters, in ems.");
const VARIANT: Entry = key(
    "variant",
    Amount,
    "Another number gives another random pattern.",
);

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

static GROUND: Section = Section {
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

static RECT: Section = Section {
    name: "a rect",
    about: "",
    own: &[
        required("rect", Pair(&Moving), "Its width and height."),
        key("corner", Moving, "The radius of its corners."),
        ORIGIN,
    ],
    shared: &[&SHAPE],
};

static CIRCLE: Section = Section {
    name: "a circle",
    about: "With `trim` it is an arc.",
    own: &[required("circle", Moving, "Its radius.")],
    shared: &[&SHAPE],
};

static STAR: Section = Section {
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

static PATH: Section = Section {
    name: "a path",
    about: "",
    own: &[required(
        "path",
        PathData,
        "SVG path data, such as `\"M0 0 L{x} {y}\"`.",
    )],
    shared: &[&SHAPE],
};

static TEXT: Section = Section {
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

static IMAGE: Section = Section {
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
            "The cell of the sheet to show, from 0, row by row.",
        ),
        key("corner", Amount, "Rounds its box."),
        ORIGIN,
        SHINES,
        CLIP,
    ],
    shared: &[&LAYER],
};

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

static GLOW: Section = Section {
    name: "a glow",
    about: "Stretched, it is a pillar or a streak; with a clear heart, a shockwave.",
    own: &[required("glow", Moving, "Its radius.")],
    shared: &[&LIGHT],
};

static HALO: Section = Section {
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

static RAYS: Section = Section {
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

static CLOUD: Section = Section {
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

static PARTICLES: Section = Section {
    name: "particles",
    about: "A burst.",
    own: &[required("particles", Amount, "How many.")],
    shared: &[&EMITTER],
};

static STREAM: Section = Section {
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

static BUTTON: Section = Section {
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

static USE: Section = Section {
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

static PLAY: Section = Section {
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
