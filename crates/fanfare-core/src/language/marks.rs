//! The noncharacters that steer a text's layout. Facts never carry them, so a fact's text can never
//! become markup. They have no letter case or direction, and so survive every operation on text.

/// Stands in a text where its counter goes.
pub const COUNTER: char = '\u{fdd0}';
/// Follows the bytes of a tag.
pub(crate) const TAG_END: char = '\u{fdd1}';
/// The first of sixteen, which each spell half a byte.
const ZERO: u32 = 0xfde0;
const LAST: char = '\u{fdef}';

pub(crate) fn is_reserved(character: char) -> bool {
    matches!(character, COUNTER..=LAST)
}

pub(crate) fn is_in_tag(character: char) -> bool {
    matches!(character, TAG_END..=LAST)
}

pub(crate) fn push_byte(out: &mut String, byte: u8) {
    let halves = [byte >> 4, byte & 15].map(|half| char::from_u32(ZERO + u32::from(half)));
    out.extend(halves.into_iter().flatten());
}

pub(crate) fn half_byte(character: char) -> Option<u8> {
    let half = u32::from(character).wrapping_sub(ZERO);
    (half < 16).then_some(half as u8)
}

/// The marks that stand for a tag, such as `color=gold`.
pub(crate) fn spelt(tag: &str) -> String {
    let mut out = String::new();
    tag.bytes().for_each(|byte| push_byte(&mut out, byte));
    out.push(TAG_END);
    out
}
