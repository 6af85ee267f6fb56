//! Keeps a value from turning round the line that it is put into, and the line from turning it.

use unicode_bidi::BidiClass;
use unicode_bidi::format_chars::{FSI, LRI, PDI, RLI};

use super::{host, marks};

/// A part of a text.
pub(crate) struct Piece<'a> {
    pub text: &'a str,
    /// A value, and not the author's own words around it.
    pub is_inserted: bool,
}

/// Whether it only guides layout: an isolate, or a part of a tag.
pub(crate) fn is_mark(character: char) -> bool {
    matches!(character, LRI | RLI | FSI | PDI) || marks::is_in_tag(character)
}

fn classes(text: &str) -> impl Iterator<Item = BidiClass> {
    text.chars()
        .filter(|one| !marks::is_reserved(*one))
        .map(host::bidi_class)
}

fn has_right_to_left(text: &str) -> bool {
    use BidiClass::{AL, R, RLE, RLI, RLO};
    !text.is_ascii() && classes(text).any(|class| matches!(class, R | AL | RLE | RLO | RLI))
}

fn has_left_to_right(text: &str) -> bool {
    use BidiClass::{FSI, L, LRE, LRI, LRO, PDI};
    classes(text).any(|class| matches!(class, L | LRE | LRO | LRI | FSI | PDI))
}

/// Digits have no direction to spread, and isolating them would turn `{minutes}:{seconds}` round.
fn is_number(text: &str) -> bool {
    use BidiClass::{AN, CS, EN, ES, ET};
    classes(text).all(|class| matches!(class, EN | AN | CS | ES | ET))
}

/// The pieces with each value in an isolate, or `None` where that would change nothing.
pub(crate) fn joined_in_isolation(pieces: &[Piece<'_>]) -> Option<String> {
    let present = || pieces.iter().filter(|piece| !piece.text.is_empty());
    let is_isolated = |piece: &Piece<'_>| piece.is_inserted && !is_number(piece.text);
    let seen = present().filter(|piece| !piece.text.chars().all(marks::is_in_tag));
    if seen.count() < 2 || !present().any(|piece| has_right_to_left(piece.text)) {
        return None;
    }
    // In a line that all runs from the right, a value may join the letter before it.
    let runs_from_right = present().any(|one| !one.is_inserted && has_right_to_left(one.text))
        && !present().any(|piece| has_left_to_right(piece.text));
    if runs_from_right || !present().any(is_isolated) {
        return None;
    }
    let mut out = String::new();
    for piece in present() {
        if is_isolated(piece) {
            push_isolated(&mut out, piece.text);
        } else {
            out.push_str(piece.text);
        }
    }
    Some(out)
}

/// A value's own isolates are balanced, so that it cannot leave the one around it.
fn push_isolated(out: &mut String, value: &str) {
    out.push(FSI);
    let mut open = 0_usize;
    for character in value.chars() {
        match character {
            PDI if open == 0 => continue,
            PDI => open -= 1,
            LRI | RLI | FSI => open += 1,
            _ => {}
        }
        out.push(character);
    }
    (0..=open).for_each(|_| out.push(PDI));
}
