//! `fanfare trace`

mod story;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use fanfare::{Engine, Event, EventKind, Fact, Input, Memory, Time};
use fanfare_core::engine::{self, RuleOutcome};
use fanfare_core::script::Script;
use fanfare_export::inputs::read_file;
use fanfare_export::pending;

use super::Status;
use crate::source::{Audience, PackArgument, Source};
use crate::{interrupt, omissions, output};

const EXAMPLES: &str = r#"Examples:
  fanfare trace craft --example legendary
  fanfare trace my-pack --script session.jsonl --explain

A script has one input a line, in time order:
  {"at": 0, "do": "fact", "kind": "craft", "data": {"item": "Cup", "band": "fine"}}
  {"at": 400, "do": "skip"}"#;

/// Play a script, and say why each moment played or did not
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Trace {
    #[command(flatten)]
    pack: PackArgument,
    /// Print each event as one JSON object a line
    #[arg(long)]
    json: bool,
    /// Show, for each fact, the condition on which each rule failed
    #[arg(long, conflicts_with = "json")]
    explain: bool,
    /// Load what the engine remembers from this file, if it exists, and save it there
    #[arg(long, value_name = "FILE")]
    memory: Option<PathBuf>,
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    audience: Audience,
}

/// One thing that went into the engine or came out of it.
enum Entry<'a> {
    Input(Time, &'a Input, Vec<RuleOutcome>),
    Event(Event),
}

impl Trace {
    pub fn run(self) -> Result<Status> {
        let pack = self.source.load(&self.pack)?;
        let (script, example) = self.source.read(&pack)?;
        let mut engine = self.audience.engine(&pack, &example);
        if let Some(path) = &self.memory {
            self.source.inputs(&self.pack).protect(path)?;
            engine = engine.with_memory(load_memory(path)?);
        }
        omissions::warn(engine.clone(), &script);
        let entries = self.play(&mut engine, &script);
        let events = || entries.iter().filter_map(Entry::event);
        if self.json {
            let lines = events().map(|event| Ok(serde_json::to_string(event)? + "\n"));
            output::print(&lines.collect::<Result<String>>()?)?;
        } else {
            output::print(&story::tell(&pack, &entries))?;
        }
        if let Some(path) = &self.memory {
            interrupt::defer()?;
            pending::write(path, &engine.memory().to_bytes()).context("cannot save the memory")?;
        }
        let is_rejection = |event: &Event| matches!(event.kind, EventKind::Rejected { .. });
        Ok(if events().any(is_rejection) {
            Status::Faults
        } else {
            Status::Done
        })
    }

    fn play<'a>(&self, engine: &mut Engine, script: &'a Script) -> Vec<Entry<'a>> {
        let mut entries = Vec::new();
        let run_to = |time: Time, engine: &mut Engine, entries: &mut Vec<Entry>| {
            engine.tick(time);
            entries.extend(std::iter::from_fn(|| engine.poll()).map(Entry::Event));
        };
        for line in script.lines() {
            run_to(line.at, engine, &mut entries);
            let rules = match &line.input {
                Input::Fact(fact) => self.rules(engine, fact),
                _ => Vec::new(),
            };
            entries.push(Entry::Input(line.at, &line.input, rules));
            engine.input(line.at, line.input.clone());
        }
        run_to(engine.now(), engine, &mut entries);
        while let Some(due) = engine::next_due(engine) {
            run_to(due, engine, &mut entries);
        }
        entries
    }

    fn rules(&self, engine: &Engine, fact: &Fact) -> Vec<RuleOutcome> {
        let rules = self.explain.then(|| engine::explain(engine, fact).ok());
        rules.flatten().unwrap_or_default()
    }
}

impl Entry<'_> {
    fn event(&self) -> Option<&Event> {
        match self {
            Self::Event(event) => Some(event),
            Self::Input(..) => None,
        }
    }
}

fn load_memory(path: &Path) -> Result<Memory> {
    // Find out now, and not after the trace is printed, if it cannot be saved.
    pending::try_destination(path).context("cannot keep the memory")?;
    if !path.exists() {
        return Ok(Memory::default());
    }
    Memory::from_bytes(&read_file(path)?)
        .with_context(|| format!("cannot load the memory in {}", path.display()))
}
