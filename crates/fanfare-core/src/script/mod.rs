//! Scripts: inputs with their times, one JSON object a line.

mod playback;

use std::fmt;
use std::sync::Arc;

use serde::Serialize;
use serde_json::Value as Json;

pub use playback::{Playback, Trace};

use crate::decode;
use crate::fact::describe;
use crate::input::{self, Input};
use crate::time::Time;

/// In bytes.
pub const LARGEST_SCRIPT: usize = 16 << 20;
const MOST_INPUTS: usize = 100_000;

/// Inputs in time order. Cloning is cheap. It displays as the text that [`Script::parse`] reads.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Script(Arc<[Line]>);

/// One input of a [`Script`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Line {
    /// When it happens.
    pub at: Time,
    /// What happens.
    #[serde(flatten)]
    pub input: Input,
}

/// The faults of a script, one a line, each with its line number.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", .0.join("\n"))]
pub struct ScriptError(Vec<String>);

/// The text, or a fault that belongs to no one line.
fn whole_text(bytes: &[u8]) -> Result<String, String> {
    if bytes.len() > LARGEST_SCRIPT {
        let megabytes = LARGEST_SCRIPT >> 20;
        return Err(format!(
            "the script is larger than the limit of {megabytes} MB: split it"
        ));
    }
    let text = decode::text(bytes)?;
    if text.trim_start().starts_with('[') {
        let fault = "this is a JSON list: write one object a line, with no commas between them";
        return Err(fault.to_owned());
    }
    Ok(text)
}

fn read_line(source: &str, earliest: Time) -> Result<Line, String> {
    match source.trim_start().bytes().next() {
        Some(b'`') => return Err("this came with a paste: remove the ``` lines".to_owned()),
        Some(b'#' | b'/') => return Err("JSON has no comments: remove this line".to_owned()),
        _ => {}
    }
    let json: Json = serde_json::from_str(source).map_err(|fault| {
        let message = fault.to_string();
        let cause = message.split(" at line ").next().unwrap_or_default();
        let column = fault.column();
        format!("{cause} at column {column}: write one whole JSON object a line")
    })?;
    let input = input::json::input(&json)?;
    let at = match &json["at"] {
        Json::Null => return Err("`at` is missing: give the time in milliseconds".to_owned()),
        at => time(at).ok_or_else(|| {
            let (latest, given) = (Time::MAX.as_millis(), describe(at));
            format!("`at` must be a number of milliseconds from 0 to {latest}, not {given}")
        })?,
    };
    if at < earliest {
        let (at, earliest) = (at.as_millis_f64(), earliest.as_millis_f64());
        return Err(format!(
            "`at` is {at}, before the {earliest} of the line above: put the lines in time order"
        ));
    }
    Ok(Line { at, input })
}

fn time(at: &Json) -> Option<Time> {
    let clock = 0.0..=Time::MAX.as_millis_f64();
    Time::from_millis_f64(at.as_f64().filter(|millis| clock.contains(millis))?)
}

impl Script {
    /// Reads a script, in UTF-8 or UTF-16. Blank lines are ignored.
    ///
    /// # Errors
    ///
    /// Names the line and the remedy of each fault, up to 20.
    pub fn parse(source: impl AsRef<[u8]>) -> Result<Self, ScriptError> {
        const MOST_FAULTS: usize = 20;
        let text = whole_text(source.as_ref()).map_err(|fault| ScriptError(vec![fault]))?;
        let (mut lines, mut faults) = (Vec::<Line>::new(), Vec::new());
        let sources = text.lines().flat_map(|line| line.split('\r'));
        for (index, source) in sources.enumerate() {
            // Files that were joined keep a byte-order mark at the start of each.
            let source = source.trim_start_matches('\u{feff}');
            if source.trim().is_empty() {
                continue;
            }
            if lines.len() == MOST_INPUTS {
                faults.push(format!(
                    "the script has more than the limit of {MOST_INPUTS} inputs: split it"
                ));
                break;
            }
            match read_line(source, lines.last().map_or(Time::ZERO, |line| line.at)) {
                Ok(line) => lines.push(line),
                Err(fault) => faults.push(format!("line {}: {fault}", index + 1)),
            }
            if faults.len() == MOST_FAULTS {
                break;
            }
        }
        if faults.is_empty() {
            Ok(Self(lines.into()))
        } else {
            Err(ScriptError(faults))
        }
    }

    /// Its inputs, in time order.
    pub fn lines(&self) -> &[Line] {
        &self.0
    }
}

impl FromIterator<(Time, Input)> for Script {
    /// Puts the inputs in time order. Those of one time keep theirs.
    fn from_iter<I: IntoIterator<Item = (Time, Input)>>(inputs: I) -> Self {
        let inputs = inputs.into_iter();
        let mut lines: Vec<Line> = inputs.map(|(at, input)| Line { at, input }).collect();
        lines.sort_by_key(|line| line.at);
        Self(lines.into())
    }
}

impl fmt::Display for Script {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|line| {
            let json = serde_json::to_string(line).map_err(|_| fmt::Error)?;
            writeln!(out, "{json}")
        })
    }
}
