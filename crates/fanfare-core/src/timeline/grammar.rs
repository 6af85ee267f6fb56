//! The grammar of all that a moment's body holds, for the compiler and the tools.

pub use super::builder::recurring::LETS;
use super::builder::{self, drivers};
pub use super::composite::MOST_EFFECTS;
pub use super::content::text::MOTIONS;
use super::declare::{AnyTable, Keys};
pub use super::declare::{DefaultValue, Entry, Holds, Named, Section, key, required};
pub use super::kinds::{GROUP_KIND, KINDS};

/// The keys of every layer, whatever its kind.
pub static LAYER: &Section = builder::LayerKeys::SECTION;
pub static GROUP: &Section = super::kinds::Group::SECTION;

pub static TWEEN: &Section = drivers::NumberTween::SECTION;
pub static COLOR_TWEEN: &Section = drivers::ColorTween::SECTION;
/// Each is told apart by its first key.
pub static WAVES: &[&Section] = drivers::AnyWave::SECTIONS;

/// Each of its keys holds a list of one kind of cue.
pub static CUES: &Section = &builder::CUES;
pub static RESULT: &Section = builder::ResultKeys::SECTION;
pub static TIMING: &Section = builder::TimingKeys::SECTION;

/// The section whose first key a table has.
pub fn led_by(
    sections: &[&'static Section],
    has_key: impl Fn(&str) -> bool,
) -> Option<&'static Section> {
    let mut sections = sections.iter().copied();
    sections.find(|section| has_key(section.first_key().name))
}
