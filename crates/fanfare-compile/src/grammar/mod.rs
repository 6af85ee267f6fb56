//! Every key of the pack format, declared once. The compiler's checks, the JSON Schemas, the
//! reference and the Studio's inspector all come from these tables. Those that the engine reads,
//! such as layers and cues, are declared beside their readers in `fanfare_core::timeline`.

pub mod moment;
pub mod pack;
pub mod sound;

pub use fanfare_core::timeline::grammar::*;

/// Each kind of file, by the name of its schema.
pub static FILES: [(&str, &Section); 6] = [
    ("pack", &pack::PACK),
    ("fact", &pack::FACT),
    ("moment", &moment::MOMENT),
    ("part", &moment::PART),
    ("example", &pack::EXAMPLE),
    ("sound", &sound::SOUND),
];
