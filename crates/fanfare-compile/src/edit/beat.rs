//! Moves a beat by changing as little as possible of how it is written.

use std::ops::Range;

use serde_json::Value as Json;

use super::{Segment, find, parse, set};
use crate::node::Data;

/// Past this many, the times within an expression are not tried one by one.
const MOST_TIMES: usize = 6;

/// The file as it might be with the beat later by `shift` milliseconds, neatest first.
///
/// Which time decides `critical ? 3s : 2s` depends on the fact, so there is a candidate for each,
/// and the caller plays them to choose. The last adds to the whole expression.
pub fn moved_beat(text: &str, name: &str, shift: f64) -> Result<Vec<String>, String> {
    let root = parse(text)?;
    let mut path: Vec<Segment> = vec!["beats".into(), name.into()];
    let beat = find(&root, &path).ok_or_else(|| format!("this file has no beat `{name}`"))?;
    if beat.is_table() {
        path.push("at".into());
    }
    let values: Vec<Json> = match find(&root, &path).map(|node| &node.data) {
        Some(Data::Int(whole)) => vec![whole.saturating_add(shift as i64).into()],
        Some(Data::Float(number)) => vec![(number + shift).into()],
        Some(Data::Text(time)) => shifted(time, shift).into_iter().map(Json::from).collect(),
        _ => {
            return Err(format!(
                "`{name}` comes when a layer has played: change that layer instead"
            ));
        }
    };
    values.iter().map(|value| set(text, &path, value)).collect()
}

/// A time written out in an expression.
struct Literal {
    span: Range<usize>,
    millis: f64,
    in_seconds: bool,
}

fn shifted(source: &str, shift: f64) -> Vec<String> {
    let mut candidates: Vec<String> = (literals(source).iter().rev().take(MOST_TIMES))
        .filter_map(|literal| with_literal_shifted(source, literal, shift))
        .collect();
    let is_tight = !source.contains(['?', '|', '&', '<', '>', '=']);
    let sum = term(shift, false);
    candidates.push(match source.trim() {
        whole if is_tight => format!("{whole} {sum}"),
        whole => format!("({whole}) {sum}"),
    });
    candidates
}

fn with_literal_shifted(source: &str, literal: &Literal, shift: f64) -> Option<String> {
    let (before, after) = (&source[..literal.span.start], &source[literal.span.end..]);
    let Some(left) = before.trim_end().strip_suffix(['+', '-']) else {
        let millis = literal.millis + shift;
        let time = time(millis, literal.in_seconds);
        return (millis >= 0.0).then(|| format!("{before}{time}{after}"));
    };
    let is_negative = before.trim_end().ends_with('-');
    let millis = if is_negative {
        -literal.millis
    } else {
        literal.millis
    } + shift;
    let term = term(millis, literal.in_seconds);
    Some(format!("{left}{term}{after}"))
}

fn literals(source: &str) -> Vec<Literal> {
    let in_word = |letter: char| letter.is_alphanumeric() || matches!(letter, '_' | '.');
    let literal = |(start, _): (usize, &str)| {
        if source[..start].ends_with(in_word) {
            return None;
        }
        let rest = &source[start..];
        let tail = rest.trim_start_matches(|letter: char| letter.is_ascii_digit() || letter == '.');
        let number: f64 = rest[..rest.len() - tail.len()].parse().ok()?;
        let after = tail.trim_start().trim_start_matches(in_word);
        let in_seconds = match tail[..tail.len() - after.len()]
            .trim()
            .to_lowercase()
            .as_str()
        {
            "s" => true,
            "ms" => false,
            _ => return None,
        };
        Some(Literal {
            span: start..source.len() - after.len(),
            millis: if in_seconds { number * 1000.0 } else { number },
            in_seconds,
        })
    };
    let digits = source.match_indices(|letter: char| letter.is_ascii_digit());
    digits.filter_map(literal).collect()
}

/// Such as `- 40ms`.
fn term(millis: f64, in_seconds: bool) -> String {
    let sign = if millis < 0.0 { '-' } else { '+' };
    format!("{sign} {}", time(millis.abs(), in_seconds))
}

fn time(millis: f64, in_seconds: bool) -> String {
    if in_seconds {
        format!("{}s", millis.round() / 1000.0)
    } else {
        format!("{}ms", millis.round())
    }
}
