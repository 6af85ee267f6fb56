//! A trace in words.

use std::collections::BTreeMap;

use fanfare::{
    Camera, Ending, Event, EventKind, Feedback, Form, Input, Level, Pack, Reason, Target, Time,
};
use fanfare_core::engine::RuleOutcome;
use fanfare_core::pack::{self, PackData};
use serde_json::{Value, json};

use super::Entry;
use crate::output::table;

/// What the reasons refer back to.
struct Story<'a> {
    pack: &'a PackData,
    rows: Vec<(Option<Time>, String, String, String)>,
    /// The last highlight or signature that played, and when it began.
    last_grand: Option<(&'a str, Time)>,
    /// By channel, the last moment to take that stage.
    on_stage: BTreeMap<&'a str, &'a str>,
    last_began: BTreeMap<&'a str, Time>,
}

pub(super) fn tell(pack: &Pack, entries: &[Entry]) -> String {
    let mut story = Story {
        pack: pack::data(pack),
        rows: Vec::new(),
        last_grand: None,
        on_stage: BTreeMap::new(),
        last_began: BTreeMap::new(),
    };
    for entry in entries {
        match entry {
            Entry::Input(at, input, rules) => story.input(*at, input, rules),
            Entry::Event(event) => story.event(event),
        }
    }
    story.into_table()
}

impl<'a> Story<'a> {
    fn input(&mut self, at: Time, input: &Input, rules: &[RuleOutcome]) {
        if *input == Input::Look {
            return;
        }
        let mut fields = serde_json::to_value(input).unwrap_or_default();
        let mut take = |key: &str| fields.as_object_mut().and_then(|fields| fields.remove(key));
        let verb = take("do").as_ref().map(plain).unwrap_or_default();
        let outcome = take("id")
            .as_ref()
            .and_then(|id| id.get("outcome"))
            .map(plain);
        let fact = take("kind").zip(take("data"));
        let mut details = Vec::from_iter(
            fact.map(|(kind, data)| format!("{} {}", plain(&kind), shortened(&data.to_string()))),
        );
        let rest = fields.as_object().into_iter().flatten();
        details.extend(rest.map(|(key, value)| format!("{key}={}", plain(value))));
        let what = format!("> {verb}");
        (self.rows).push((
            Some(at),
            outcome.unwrap_or_default(),
            what,
            details.join(" "),
        ));
        for RuleOutcome { moment, failed, .. } in rules {
            let (what, detail) = match failed {
                Some(condition) => ("  rule fails", format!("{moment} needs {condition}")),
                None => ("  rule holds", moment.clone()),
            };
            self.rows
                .push((None, String::new(), what.to_owned(), detail));
        }
    }

    fn event(&mut self, event: &'a Event) {
        let (what, detail) = match &event.kind {
            EventKind::Decision { form, .. } => (form_name(*form), self.decision(event)),
            EventKind::Marker { name, index, .. } => match index {
                Some(index) => ("marker", format!("{name} {index}")),
                None => ("beat", name.to_string()),
            },
            EventKind::Left { moment, .. } => ("left", format!("{moment} is gone")),
            EventKind::Sound { name, .. } => ("sound", name.to_string()),
            EventKind::Haptic { name, .. } => ("haptic", name.to_string()),
            EventKind::Duck { gain, duration, .. } => {
                let percent = gain * 100.0;
                ("duck", format!("music to {percent:.0}% for {duration} ms"))
            }
            EventKind::Silence if event.play.is_some() => ("silence", "its sounds stop".into()),
            EventKind::Silence => ("silence", "all sound stops".into()),
            EventKind::Action { action, .. } => ("action", format!("the player chose {action}")),
            EventKind::Ended { moment, how, .. } => ("ended", format!("{moment} {}", ending(*how))),
            EventKind::Announce { text, .. } => ("spoken", format!("\"{text}\"")),
            EventKind::Rejected { message, .. } => ("rejected", message.clone()),
            EventKind::Frame {
                text,
                actions,
                feedback,
                ..
            } => ("frame", frame(text, actions) + &felt(feedback)),
            _ => return,
        };
        let outcome = event.id.as_ref().and_then(|id| id.outcome.as_deref());
        let outcome = match (outcome, event.play) {
            (Some(outcome), _) => outcome.to_owned(),
            (None, Some(play)) => format!("#{play}"),
            (None, None) => String::new(),
        };
        self.rows
            .push((Some(event.at), outcome, format!("  {what}"), detail));
    }

    fn decision(&mut self, event: &'a Event) -> String {
        let EventKind::Decision {
            moment,
            level,
            form,
            reason,
            duration,
            ..
        } = &event.kind
        else {
            return String::new();
        };
        let moment = moment.as_deref();
        let why = self.why(*reason, *form, moment.unwrap_or_default(), event.at);
        let (Some(moment), Some(level)) = (moment, level) else {
            return why;
        };
        if *form == Form::Live {
            self.last_began.insert(moment, event.at);
            if *level >= Level::Highlight {
                self.last_grand = Some((moment, event.at));
            }
        }
        if matches!(form, Form::Live | Form::Still) && *level >= Level::Result {
            self.on_stage.insert(self.channel(moment), moment);
        }
        let length = duration.map(|duration| format!(", {duration} ms"));
        format!(
            "{moment} ({}{}): {why}",
            level.name(),
            length.unwrap_or_default()
        )
    }

    fn why(&self, reason: Reason, form: Form, moment: &str, now: Time) -> String {
        let ago = |then: Time| format!("{:.1} s ago", (now - then).as_secs_f64());
        let words = match (reason, form) {
            (Reason::Earned, _) => "its rule matched, and nothing stopped it",
            (Reason::Cancelled, _) => "its round was cancelled",
            (Reason::Duplicate, _) => "an outcome with this id was already presented",
            (Reason::Viewer, Form::Dropped) => "it is private to another player",
            (Reason::Viewer, _) => "it is meant for the stage, and this is a player's phone",
            (Reason::NoRule, _) => "no moment's rule matched; --explain shows what each needs",
            (Reason::Interrupted, _) => "it arrived during an interruption",
            (Reason::Resumed, _) => "the interruption is over, so its result is shown in silence",
            (Reason::Replay, _) => "it is a replay, so its result is shown in silence",
            (Reason::SetLimit, _) => "its set has already had a signature",
            (Reason::Full, _) => "its channel is full, so it waits for its turn",
            (Reason::Overflow, _) => "its channel's `depth` are waiting, so it is only counted",
            (Reason::Coalesced, Form::Merged) => "a newer fact with its key took its turn",
            (Reason::Coalesced, _) => "another moment of the same outcome won",
            (Reason::Cooldown, _) => &match self.last_grand {
                Some((other, began)) => {
                    format!(
                        "big moments are spaced out, and {other} began only {}",
                        ago(began)
                    )
                }
                None => "big moments are spaced out".to_owned(),
            },
            (Reason::TooSoon, _) => &match self.last_began.get(moment) {
                Some(began) => format!("it last began {}, within its min_gap", ago(*began)),
                None => "it last began within its min_gap".to_owned(),
            },
            (Reason::Outranked, _) => &match self.on_stage.get(self.channel(moment)) {
                Some(other) => format!("{other} has the stage, and ranks higher or is protected"),
                None => "another moment is live".to_owned(),
            },
            _ => "the arbiter decided so",
        };
        let code = serde_json::to_value(reason).unwrap_or_default();
        format!("{words} [{}]", plain(&code))
    }

    fn channel(&self, moment: &str) -> &'a str {
        let found = self.pack.moments.iter().find(|other| other.name == moment);
        found.map_or("", |moment| &moment.channel)
    }

    fn into_table(self) -> String {
        let last = self.rows.iter().filter_map(|row| row.0).max();
        let digits = last
            .unwrap_or_default()
            .as_millis()
            .to_string()
            .len()
            .max(2);
        let heading = [&format!("{:>digits$}", "ms"), "outcome", "  what", ""];
        let mut rows = vec![heading.map(str::to_owned)];
        rows.extend(self.rows.into_iter().map(|(at, outcome, what, detail)| {
            let at = at.map(|at| format!("{:>digits$}", at.as_millis()));
            [at.unwrap_or_default(), outcome, what, detail]
        }));
        table("", &rows)
    }
}

fn form_name(form: Form) -> &'static str {
    match form {
        Form::Live => "plays",
        Form::Still => "still",
        Form::Badge => "badge",
        Form::Held => "held",
        Form::Queued => "queued",
        Form::Merged => "merged",
        _ => "dropped",
    }
}

fn ending(how: Ending) -> &'static str {
    match how {
        Ending::Finished => "finished",
        Ending::Skipped => "was skipped",
        Ending::Superseded => "was superseded",
        _ => "was cancelled",
    }
}

fn frame(text: &[String], actions: &[std::sync::Arc<str>]) -> String {
    let mut words = match text {
        [] => "no text".to_owned(),
        _ => format!("\"{}\"", text.join("\", \"")),
    };
    if !actions.is_empty() {
        words += &format!("; offers {}", actions.join(", "));
    }
    words
}

/// All that is not at rest.
fn felt(feedback: &Feedback) -> String {
    let differences = |name: &str, now: Value, rest: Value| {
        let fields = now.as_object().into_iter().flatten();
        let moved: String = (fields.filter(|(key, value)| rest[key] != **value))
            .filter_map(|(key, value)| Some(format!(" {key}={:.2}", value.as_f64()?)))
            .collect();
        (!moved.is_empty()).then(|| format!("; {name}{moved}"))
    };
    let camera = differences("camera", json!(feedback.camera()), json!(Camera::REST));
    let rate = feedback.time_scale();
    let time = (rate < 1.0).then(|| format!("; the game runs at {:.0}%", rate * 100.0));
    let targets = (feedback.targets())
        .filter_map(|(name, target)| differences(name, json!(target), json!(Target::REST)));
    camera.into_iter().chain(time).chain(targets).collect()
}

/// A JSON value without the quotes of a string.
fn plain(value: &Value) -> String {
    value
        .as_str()
        .map_or_else(|| value.to_string(), str::to_owned)
}

fn shortened(text: &str) -> String {
    const LONGEST: usize = 80;
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
