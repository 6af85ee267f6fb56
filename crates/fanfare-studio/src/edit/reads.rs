//! Finds the names and the quoted texts in an expression or a template, without compiling it.

use std::ops::Range;

use super::Reading;

/// These stand before a dot, and say what kind of name follows.
const QUALIFIERS: [&str; 5] = ["beats", "data", "previous", "result", "t"];

/// A name that an expression reads.
#[derive(Debug)]
pub struct Read<'a> {
    pub qualifier: Option<&'a str>,
    pub name: &'a str,
    pub span: Range<usize>,
}

/// As in the compiler, a name can have hyphens, and the longest that is known wins.
pub fn reads<'a>(
    text: &'a str,
    reading: Reading,
    is_known: &dyn Fn(&str) -> bool,
) -> Vec<Read<'a>> {
    let mut found = Vec::new();
    for (Range { start: mut at, end }, _) in pieces(text, reading).into_iter().filter(|it| !it.1) {
        let mut qualifier = None;
        while let Some(start) = text[at..end].find(in_word).map(|offset| at + offset) {
            let (before, rest) = (text[..start].trim_end(), &text[start..end]);
            let hyphenated = &rest[..rest
                .find(|it| !in_word(it) && it != '-')
                .unwrap_or(rest.len())];
            let word = hyphenated.split('-').next().unwrap_or_default();
            let hyphens = hyphenated
                .rmatch_indices('-')
                .map(|(at, _)| &hyphenated[..at]);
            let mut names = [hyphenated].into_iter().chain(hyphens);
            let name = names.find(|name| is_known(name)).unwrap_or(word);
            at = start + name.len();
            let after = text[at..end].trim_start();
            let is_member = before.ends_with('.') && !before.ends_with("..");
            let is_key = after.starts_with(':') && before.ends_with(['{', ',']);
            let is_call = after.starts_with('(');
            let is_qualifier = after.starts_with('.') && !after.starts_with("..");
            let is_number = name.starts_with(|letter: char| letter.is_ascii_digit());
            let own = qualifier.take();
            if QUALIFIERS.contains(&name) && is_qualifier && !is_member {
                qualifier = Some(name);
            } else if !(is_key || is_call || is_number || is_member && own.is_none()) {
                found.push(Read {
                    qualifier: own,
                    name,
                    span: start..at,
                });
            }
        }
    }
    found
}

/// The insides of the quotes in its expressions.
pub fn quotations(text: &str, reading: Reading) -> impl Iterator<Item = Range<usize>> {
    let pieces = pieces(text, reading).into_iter();
    pieces.filter_map(|(span, is_quoted)| is_quoted.then_some(span))
}

/// What a template prints as it stands.
pub fn plain_spans(text: &str) -> Vec<Range<usize>> {
    let (mut spans, mut start) = (Vec::new(), 0);
    for (piece, _) in pieces(text, Reading::Template) {
        spans.push(start..piece.start);
        start = piece.end;
    }
    spans.push(start..text.len());
    spans
}

/// The text with each of these spans, which are in order, replaced.
pub fn replaced(text: &str, spans: &[Range<usize>], new: &str) -> String {
    let mut text = text.to_owned();
    (spans.iter().rev()).for_each(|span| text.replace_range(span.clone(), new));
    text
}

pub fn in_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// The stretches of its expressions, each with whether it lies between quotes.
fn pieces(text: &str, reading: Reading) -> Vec<(Range<usize>, bool)> {
    let is_expression = matches!(reading, Reading::Expression | Reading::Time);
    let (mut pieces, mut start, mut quote) = (Vec::new(), 0, None);
    let mut depth = usize::from(is_expression);
    let mut letters = text.char_indices().peekable();
    while let Some((at, letter)) = letters.next() {
        match (letter, quote) {
            ('\\', Some(_)) => _ = letters.next(),
            (_, Some(open)) if letter != open => {}
            ('\'' | '"', _) if depth > 0 => {
                pieces.push((start..at, quote.is_some()));
                (start, quote) = (at + 1, quote.xor(Some(letter)));
            }
            ('{', _) if depth == 0 && letters.next_if(|it| it.1 == '{').is_some() => {}
            ('{', _) => {
                start = if depth == 0 { at + 1 } else { start };
                depth += 1;
            }
            ('}', _) if depth > usize::from(is_expression) => {
                depth -= 1;
                pieces.extend((depth == 0).then_some((start..at, false)));
            }
            _ => {}
        }
    }
    pieces.extend((depth > 0).then_some((start..text.len(), quote.is_some())));
    pieces
}
