//! Moves a beat by changing as little as possible of how it is written.

use std::ops::Range;

use anyhow::{Context, Result, bail};

use super::Editor;
use crate::draft;
use crate::text::{Path, Raw, join, path};
use crate::timeline::Viewing;

/// Past this many, the times within an expression are not tried one by one.
const MOST_TIMES: usize = 6;

impl Editor<'_> {
    /// Which time decides `critical ? 3s : 2s` depends on the fact, so each is tried in that play.
    pub(super) fn shift_beat(
        &mut self,
        file: &str,
        beat: &str,
        shift: f64,
        (viewing, play): (&Viewing, u64),
    ) -> Result<()> {
        let time = |editor: &Self| -> Result<_> {
            let draft = draft::compile(editor.pack, &editor.changes())?;
            Ok(viewing.beat_time(&draft.compiled.pack, play, file, beat))
        };
        let now = time(self)?.with_context(|| format!("this play has no beat `{beat}`"))?;
        let (path, candidates) = candidates(self.read(file)?.value(), beat, shift)?;
        for candidate in candidates {
            let mut trial = self.clone();
            trial.write(file)?.set(&path, &candidate)?;
            if time(&trial)?.is_some_and(|moved| (moved - now - shift).abs() <= 1.0) {
                *self = trial;
                return Ok(());
            }
        }
        bail!("`{beat}` cannot lie there, outside the moment: move the moment's end first")
    }
}

/// Where the beat's time is written, and what it might become, neatest first. The last adds to the
/// whole expression.
pub fn candidates(file: &Raw, name: &str, shift: f64) -> Result<(Path, Vec<Raw>)> {
    let mut path = path!["beats", name];
    let beat = file.at(&path);
    if beat
        .with_context(|| format!("this file has no beat `{name}`"))?
        .is_table()
    {
        path = join(&path, "at");
    }
    let values = match file.at(&path) {
        Some(Raw::Whole(whole)) => vec![Raw::Whole(whole.saturating_add(shift as i64))],
        Some(Raw::Number(number)) => vec![(number + shift).into()],
        Some(Raw::Text(time)) => shifted(time, shift).into_iter().map(Raw::Text).collect(),
        _ => bail!("`{name}` comes when a layer has played: change that layer instead"),
    };
    Ok((path, values))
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
