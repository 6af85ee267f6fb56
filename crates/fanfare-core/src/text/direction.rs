//! Which way each character runs, by Unicode's bidirectional algorithm.

use unicode_bidi::format_chars::{ALM, FSI, LRE, LRI, LRM, PDI, RLM, RLO};
use unicode_bidi::{BidiClass, BidiDataSource, Direction, Level, ParagraphBidiInfo};

use crate::language::host;

struct HostData;

impl BidiDataSource for HostData {
    fn bidi_class(&self, character: char) -> BidiClass {
        // A text of several lines has one direction.
        match host::bidi_class(character) {
            BidiClass::B => BidiClass::WS,
            class => class,
        }
    }
}

/// Whether a character only steers the algorithm.
pub fn is_control(character: char) -> bool {
    matches!(character, ALM | LRM | RLM | LRE..=RLO | LRI..=PDI)
}

/// The level of the whole text, and that of each of its bytes. None are listed if all are 0.
pub fn levels(text: &str, language: &str) -> (Level, Vec<Level>) {
    const FIRST_FROM_THE_RIGHT: char = '\u{590}';
    if text.chars().all(|one| one < FIRST_FROM_THE_RIGHT) {
        return (Level::ltr(), Vec::new());
    }
    let is_right_to_left = match unicode_bidi::get_base_direction_with_data_source(&HostData, text)
    {
        Direction::Ltr => false,
        Direction::Rtl => true,
        // A line of nothing but inserted values goes the way of its language.
        Direction::Mixed => text.contains(FSI) && host::is_right_to_left(language),
    };
    let base = if is_right_to_left {
        Level::rtl()
    } else {
        Level::ltr()
    };
    let paragraph = ParagraphBidiInfo::new_with_data_source(&HostData, text, Some(base));
    (base, paragraph.levels)
}
