//! Scripts: inputs with their times, as JSON objects.

mod playback;
mod values;

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use serde::Serialize;
use serde_json::Value as Json;

pub use playback::{Playback, Trace};
use values::Values;

use crate::decode;
use crate::diagnosis::Diagnosis;
use crate::fact::describe;
use crate::input::{self, Input};
use crate::time::Time;

/// In bytes.
pub const LARGEST_SCRIPT: usize = 16 << 20;
const MOST_INPUTS: usize = 100_000;

/// Inputs in time order. Cloning is cheap. It displays as the text that [`Script::parse`] reads.
///
/// ```
/// use fanfare::{Input, Script, Time};
///
/// let script: Script = r#"{ "at": 500, "do": "skip" }"#.parse()?;
/// assert_eq!(script.lines()[0].at, Time::from_millis(500));
/// assert_eq!(script, Script::from_iter([(Time::from_millis(500), Input::Skip)]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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
///
/// ```
/// use fanfare::Script;
///
/// let error = Script::parse(r#"{ "at": 0, "do": "skpi" }"#).unwrap_err();
/// assert_eq!(error.to_string(), "line 1: unknown input `skpi`: did you mean `skip`?");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", .0.iter().map(Diagnosis::to_string).collect::<Vec<_>>().join("\n"))]
pub struct ScriptError(Vec<Diagnosis>);

impl From<Diagnosis> for ScriptError {
    fn from(fault: Diagnosis) -> Self {
        Self(vec![fault])
    }
}

impl From<ScriptError> for Vec<Diagnosis> {
    fn from(error: ScriptError) -> Self {
        error.0
    }
}

fn check_size(bytes: usize) -> Result<(), Diagnosis> {
    if bytes <= LARGEST_SCRIPT {
        return Ok(());
    }
    let megabytes = LARGEST_SCRIPT >> 20;
    let cause = format!("the script is larger than the limit of {megabytes} MB");
    Err(Diagnosis::new(cause, "split it"))
}

fn read_line(json: &Json, earliest: Time) -> Result<Line, Diagnosis> {
    let input = input::json::input(json)?;
    let at = match &json["at"] {
        Json::Null => {
            return Err(Diagnosis::new(
                "`at` is missing",
                "give the time in milliseconds",
            ));
        }
        at => time(at).ok_or_else(|| {
            let (latest, given) = (Time::MAX.as_millis(), describe(at));
            format!("`at` must be a number of milliseconds from 0 to {latest}, not {given}")
        })?,
    };
    if at < earliest {
        let (at, earliest) = (at.as_millis_f64(), earliest.as_millis_f64());
        let cause = format!("`at` is {at}, before the {earliest} of the line above");
        return Err(Diagnosis::new(cause, "put the lines in time order"));
    }
    Ok(Line { at, input })
}

fn time(at: &Json) -> Option<Time> {
    let clock = 0.0..=Time::MAX.as_millis_f64();
    Time::from_millis_f64(at.as_f64().filter(|millis| clock.contains(millis))?)
}

impl Script {
    /// Reads a script, in UTF-8, or in UTF-16 with a byte-order mark. Its inputs may be one a
    /// line, indented over several lines, or one JSON array.
    ///
    /// # Errors
    ///
    /// Names the line and the remedy of each fault, up to 20.
    pub fn parse(source: impl AsRef<[u8]>) -> Result<Self, ScriptError> {
        check_size(source.as_ref().len())?;
        decode::text(source.as_ref())?.parse()
    }

    /// Its inputs, in time order.
    pub fn lines(&self) -> &[Line] {
        &self.0
    }
}

impl FromStr for Script {
    type Err = ScriptError;

    fn from_str(text: &str) -> Result<Self, ScriptError> {
        const MOST_FAULTS: usize = 20;
        check_size(text.len())?;
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let (mut lines, mut faults) = (Vec::<Line>::new(), Vec::new());
        for (number, json) in Values::new(&text) {
            if lines.len() == MOST_INPUTS {
                let cause = format!("the script has more than the limit of {MOST_INPUTS} inputs");
                faults.push(Diagnosis::new(cause, "split it"));
                break;
            }
            let earliest = lines.last().map_or(Time::ZERO, |line| line.at);
            match json.and_then(|json| read_line(&json, earliest)) {
                Ok(line) => lines.push(line),
                Err(fault) => faults.push(fault.within(format_args!("line {number}"))),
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
