//! The keys of a sound recipe.

use super::{Holds, Named, Section, key, required};

pub const WAVES: [&str; 5] = ["sine", "triangle", "saw", "square", "noise"];

const NUMBERS: Holds = Holds::List(&Holds::Number);
const TIMES: Holds = Holds::List(&Holds::Time);

#[rustfmt::skip]
pub static SOUND: Section = Section {
    name: "a sound",
    about: "The file `sounds/NAME.toml`: a recipe, whose voices sound together.",
    own: &[
        key("about", Holds::Text, "What it sounds like."),
        key("reverb", Holds::Number, "How much goes to a 2.2 s hall, from 0 (the default) to 1."),
        key("loudness", Holds::Number, "Scales the sound so that its loudest 400 ms are this many LUFS, such as -24."),
        key("gain", Holds::Number, "A factor on the whole sound, after `loudness`."),
        required("voice", Holds::List(&Holds::Table(&VOICE)), "One `[[voice]]` table for each instrument."),
    ],
    shared: &[],
};

#[rustfmt::skip]
pub static VOICE: Section = Section {
    name: "a voice",
    about: "A `[[voice]]` of a sound: one instrument, and the notes that it plays.",
    own: &[
        key("wave", Holds::Choice(&WAVES), "The source. `sine` unless set."),
        key("play", Holds::Name(Named::Sound), "Another sound or a recording, in place of a wave. The note C4 plays it as it is."),
        key("notes", Holds::OneOf(&[Holds::Text, Holds::Number]), "Names or hertz, one for each step: `+` joins a chord, `-` holds the note before, and `.` rests. `C4` unless set."),
        key("step", TIMES, "From one note to the next, 100 ms unless set. A list speeds up or slows down."),
        key("repeat", Holds::Whole, "How many times the notes play, end to end."),
        key("at", TIMES, "When the notes start. With a list, they start at each time."),
        key("scatter", Holds::Table(&SCATTER), "How far each note may stray, at random."),
        key("attack", Holds::Time, "How long a note takes to rise: 2 ms unless set, and none for `play`."),
        key("hold", Holds::Time, "How long it then stays at full strength."),
        key("decay", Holds::Time, "How long it then takes to die away, 300 ms unless set. With no `hold` or `decay`, `play` runs to its end."),
        key("partials", Holds::List(&Holds::OneOf(&[Holds::Number, Holds::Table(&PARTIAL)])), "The tones of each note, as multiples of its frequency. The second is half as strong as the first, the third a third, and so on, unless set."),
        key("unison", Holds::Whole, "How many copies sound together, spread from left to right."),
        key("detune", Holds::Number, "How many cents the outermost copies are from the note, 8 unless set."),
        key("pitch", NUMBERS, "Semitones up or down. A list bends each note."),
        key("glide", Holds::Time, "How long the bend takes: the whole note, unless set."),
        key("vibrato", Holds::Table(&WOBBLE), "A waver in pitch. Its depth is in semitones."),
        key("tremolo", Holds::Table(&WOBBLE), "A waver in strength. Its depth is from 0 to 1."),
        key("drive", Holds::Number, "Saturation: 1 is warm and 10 is harsh."),
        key("lowpass", NUMBERS, "Keeps what is below this many hertz. A list sweeps each note."),
        key("highpass", NUMBERS, "Keeps what is above this many hertz. A list sweeps each note."),
        key("bandpass", NUMBERS, "Keeps what is near this many hertz. A list sweeps each note."),
        key("sweep", Holds::Time, "How long the filters' sweeps take: the whole note, unless set."),
        key("resonance", Holds::Number, "The filters' Q: 0.7, the default, is plain, and 10 whistles."),
        key("formants", NUMBERS, "The resonances of a vowel, in hertz."),
        key("gain", NUMBERS, "A factor. A list swells or fades from the first note to the last, or through a lone note."),
        key("pan", NUMBERS, "From left at -1 to right at 1. A list moves as one for `gain` does."),
    ],
    shared: &[],
};

#[rustfmt::skip]
pub static PARTIAL: Section = Section {
    name: "a partial",
    about: "One tone of a voice's notes.",
    own: &[
        required("ratio", Holds::Number, "Its frequency, as a multiple of the note's."),
        key("gain", Holds::Number, "A factor."),
        key("decay", Holds::Time, "In place of the voice's."),
    ],
    shared: &[],
};

#[rustfmt::skip]
pub static WOBBLE: Section = Section {
    name: "a vibrato or tremolo",
    about: "A regular waver in a voice.",
    own: &[
        required("rate", Holds::Number, "Times a second."),
        required("depth", Holds::Number, "Semitones for a vibrato; from 0 to 1 for a tremolo."),
    ],
    shared: &[],
};

#[rustfmt::skip]
pub static SCATTER: Section = Section {
    name: "a scatter",
    about: "Random differences between a voice's notes. They are the same on every play.",
    own: &[
        key("at", Holds::Time, "The most that a note comes late."),
        key("pitch", Holds::Number, "The most semitones, either way."),
        key("gain", Holds::Number, "The most that a note is weakened, from 0 to 1."),
        key("pan", Holds::Number, "The most that a note is moved, either way."),
    ],
    shared: &[],
};
