//! A text as graphemes, each with its direction and its width at the size `EM`.

use std::ops::Range;

use unicode_bidi::{BidiClass, Level};

use super::runs::Ruler;
use super::{EM, Grapheme, direction, fit};
use crate::display::TextStyle;
use crate::expr::COUNTER;
use crate::language::{host, marks};

/// No box shows more graphemes than this.
const LONGEST: usize = 2000;
const SOFT_HYPHEN: &str = "\u{ad}";

pub struct Paragraph {
    text: String,
    /// Their ranges of `text` stand in for the text itself, which they cannot borrow.
    clusters: Vec<(Range<usize>, Cluster<'static>)>,
    pub base: Level,
    /// Whether the end of the text is missing from `clusters`.
    pub is_too_long: bool,
}

#[derive(Clone, Copy)]
pub struct Cluster<'a> {
    pub text: &'a str,
    pub kind: Kind,
    pub level: Level,
    /// Of a letter that joins, its share of its word's. Of a soft hyphen, that of the hyphen.
    pub advance: f64,
    /// Between it and the cluster before it.
    pub kerning: f64,
    pub may_start_line: bool,
    pub number: Number,
    pub span: u8,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Letter,
    Joining,
    CounterDigit,
    Icon,
    Space,
    LineFeed,
    /// Drawn only at the end of a line.
    SoftHyphen,
}

/// A cluster's part in a number, which includes its sign, its separators and a per cent mark.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Number {
    Outside,
    Starts,
    Continues,
}

impl<'a> Cluster<'a> {
    /// One that belongs to no span.
    pub fn new(text: &'a str, kind: Kind, level: Level, ruler: &mut Ruler<'_>) -> Self {
        Self {
            text,
            kind,
            level,
            advance: ruler.advance(text, level.is_rtl(), 0),
            span: 0,
            kerning: 0.0,
            may_start_line: false,
            number: Number::Outside,
        }
    }

    pub fn is_blank(&self) -> bool {
        matches!(self.kind, Kind::Space | Kind::LineFeed)
    }

    /// Whether the two are shaped as one word.
    pub fn is_joined_to(&self, before: &Self) -> bool {
        self.kind == Kind::Joining && before.kind == Kind::Joining && self.level == before.level
    }
}

/// What is known of a byte of the text before it is split.
#[derive(Clone, Copy)]
struct Origin {
    level: Level,
    is_counted: bool,
    span: u8,
}

impl Paragraph {
    pub fn new(marked: &str, style: &TextStyle, ruler: &mut Ruler<'_>) -> Self {
        let (text, origins, base) = without_marks(marked, &style.language);
        let mut graphemes = ruler.shaper.graphemes(&text);
        let is_too_long = graphemes.len() > LONGEST;
        graphemes.truncate(LONGEST);
        let mut start = 0;
        let mut clusters: Vec<(_, Cluster<'_>)> = Vec::new();
        for grapheme in &graphemes {
            let range = start..start + grapheme.length;
            start = range.end;
            let (Some(own), Some(origin)) = (text.get(range.clone()), origins.get(range.start))
            else {
                break;
            };
            let kind = match own {
                _ if style.icon(origin.span).is_some() => Kind::Icon,
                "\n" => Kind::LineFeed,
                SOFT_HYPHEN => Kind::SoftHyphen,
                _ if own == "\u{200b}" || own.trim().is_empty() => Kind::Space,
                _ if origin.is_counted && own.starts_with(style.digits) => Kind::CounterDigit,
                _ if grapheme.joins => Kind::Joining,
                _ => Kind::Letter,
            };
            // An icon stays with the word or number that it touches.
            let touches_icon = clusters.last().is_some_and(|(_, before)| {
                !before.is_blank() && (before.kind == Kind::Icon) != (kind == Kind::Icon)
            });
            let cluster = Cluster {
                text: "",
                kind,
                level: origin.level,
                advance: EM,
                kerning: 0.0,
                may_start_line: grapheme.may_start_line && !touches_icon,
                span: origin.span,
                number: Number::Outside,
            };
            clusters.push((range, cluster));
        }
        let mut paragraph = Self {
            text,
            clusters,
            base,
            is_too_long,
        };
        paragraph.find_numbers(&graphemes);
        paragraph.measure(style, ruler);
        paragraph
    }

    pub fn clusters(&self) -> impl Iterator<Item = Cluster<'_>> {
        self.clusters.iter().map(|(range, cluster)| Cluster {
            text: &self.text[range.clone()],
            ..*cluster
        })
    }

    fn find_numbers(&mut self, graphemes: &[Grapheme]) {
        let is_digit = |index: usize| graphemes.get(index).is_some_and(|one| one.is_digit);
        let mut is_in_number = false;
        for (index, (range, cluster)) in self.clusters.iter_mut().enumerate() {
            let (before, after) = (is_digit(index.wrapping_sub(1)), is_digit(index + 1));
            let belongs = match self.text[range.clone()].chars().next() {
                _ if is_digit(index) => true,
                Some('×') => after,
                Some('\'' | '’') => before && after,
                Some(mark) if before || after => match host::bidi_class(mark) {
                    BidiClass::ET => true,
                    BidiClass::ES => after,
                    BidiClass::CS | BidiClass::AN => before && after,
                    _ => false,
                },
                _ => false,
            };
            cluster.number = match (belongs, is_in_number) {
                (false, _) => Number::Outside,
                (true, false) => Number::Starts,
                (true, true) => Number::Continues,
            };
            cluster.may_start_line &= cluster.number != Number::Continues;
            is_in_number = belongs;
        }
    }

    /// Leaves a guess for what lies too far in ever to be shown.
    fn measure(&mut self, style: &TextStyle, ruler: &mut Ruler<'_>) {
        let mut room = fit::most_room(style);
        let always_from = self.clusters.len().saturating_sub(fit::SHORT);
        let mut start = 0;
        for word in (self.clusters).chunk_by_mut(|(_, before), (_, next)| next.is_joined_to(before))
        {
            let (range, first) = (word[0].0.start..word[word.len() - 1].0.end, word[0].1);
            start += word.len();
            if room < 0.0 && start < always_from && first.number == Number::Outside {
                continue;
            }
            let advance = match first.kind {
                Kind::CounterDigit => ruler.digit_cell(first.span),
                Kind::SoftHyphen => ruler.advance("-", false, first.span),
                Kind::LineFeed => ruler.advance(" ", false, first.span),
                _ => ruler.advance(&self.text[range], first.level.is_rtl(), first.span),
            };
            let share = advance / word.len() as f64;
            word.iter_mut().for_each(|(_, one)| one.advance = share);
            if matches!(first.kind, Kind::Letter | Kind::Joining | Kind::Icon) {
                room -= advance + ruler.tracking().min(0.0) * word.len() as f64;
            }
        }
        self.kern(ruler);
    }

    fn kern(&mut self, ruler: &mut Ruler<'_>) {
        let is_kerned = |one: &Cluster<'_>| {
            // Neither a guess nor an ideograph is worth a question to the host.
            matches!(one.kind, Kind::Letter | Kind::Space) && one.advance != EM
        };
        for index in 1..self.clusters.len() {
            let [(first, before), (second, own)] = &mut self.clusters[index - 1..=index] else {
                continue;
            };
            let is_one_run = (before.level, before.span) == (own.level, own.span);
            if is_kerned(before) && is_kerned(own) && is_one_run {
                let pair = &self.text[first.start..second.end];
                let pair = ruler.advance(pair, own.level.is_rtl(), own.span);
                own.kerning = pair - before.advance - own.advance;
            }
        }
    }
}

/// The text without what no font draws or space at its ends, the origin of each of its bytes, and
/// the level of the whole.
fn without_marks(marked: &str, language: &str) -> (String, Vec<Origin>, Level) {
    const MOST_CHARACTERS: usize = 16 * LONGEST;
    let mut steered = String::new();
    let mut states = Vec::new();
    let (mut is_counted, mut span) = (false, 0_u8);
    for character in marked.chars().take(MOST_CHARACTERS) {
        match character {
            COUNTER => is_counted = !is_counted,
            _ if let Some(half) = marks::half_byte(character) => span = span << 4 | half,
            '\n' | '\u{2028}' | '\u{2029}' => steered.push('\n'),
            '\t' => steered.push(' '),
            _ => steered.extend(Some(character).filter(|one| !one.is_control())),
        }
        states.resize(steered.len(), (is_counted, span));
    }
    let (base, levels) = direction::levels(&steered, language);
    let (mut text, mut origins) = (String::new(), Vec::new());
    for (at, character) in steered.char_indices() {
        if direction::is_control(character) || text.is_empty() && character.is_whitespace() {
            continue;
        }
        text.push(character);
        let (is_counted, span) = states[at];
        let origin = Origin {
            level: levels.get(at).copied().unwrap_or(base),
            is_counted,
            span,
        };
        origins.resize(text.len(), origin);
    }
    text.truncate(text.trim_end().len());
    (text, origins, base)
}
