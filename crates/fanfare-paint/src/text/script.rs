//! What shaping and cutting must know about characters.

use std::ops::Range;

/// Whether a character's script joins its letters, by strokes or by a head line.
pub fn joins(character: char) -> bool {
    matches!(
        character,
        '\u{600}'..='\u{65f}'
            | '\u{66e}'..='\u{6ef}'
            | '\u{6fa}'..='\u{a7f}'
            | '\u{1800}'..='\u{18af}'
            | '\u{fb50}'..='\u{fdff}'
            | '\u{fe70}'..='\u{fefc}'
            | '\u{1e900}'..='\u{1e95f}'
    )
}

/// The stretches of a text whose letters join.
pub fn joined(text: &str) -> Vec<Range<usize>> {
    stretches(text, |_, character, _| joins(character))
}

/// The numbers in a text, with their signs, separators and per cent marks.
pub fn numbers(text: &str) -> Vec<Range<usize>> {
    stretches(text, |before, character, after| {
        let [before, after] = [before, after].map(|next| next.is_some_and(char::is_numeric));
        match character {
            '+' | '-' | '−' | '×' | '$' | '£' | '€' | '¥' => after,
            '%' | '٪' => before,
            '.' | ',' | ':' | '/' | '\'' | '’' | '\u{a0}' | '\u{202f}' | '٫' | '٬' => {
                before && after
            }
            _ => character.is_numeric(),
        }
    })
}

fn stretches(
    text: &str,
    belongs: impl Fn(Option<char>, char, Option<char>) -> bool,
) -> Vec<Range<usize>> {
    let mut found: Vec<Range<usize>> = Vec::new();
    for (start, character) in text.char_indices() {
        let end = start + character.len_utf8();
        if belongs(
            text[..start].chars().next_back(),
            character,
            text[end..].chars().next(),
        ) {
            match found.last_mut() {
                Some(last) if last.end == start => last.end = end,
                _ => found.push(start..end),
            }
        }
    }
    found
}
