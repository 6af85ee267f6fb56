//! Compiles what moments and parts share: their values, beats, layers, cues and curves.

mod call;
mod definitions;
mod layer;
mod mask;
mod named;
mod recurring;
mod strokes;
mod term;
mod value;

use std::rc::Rc;

use fanfare_core::field::Type;
use fanfare_core::pack::{AUDIENCE_SLOTS, Beat, Composition, Formula, NO_INDEX, PlayTime};
use fanfare_core::value::Value;

use crate::context::Context;
use crate::expr::{Brackets, Strings};
use crate::grammar::moment::BEAT;
use crate::grammar::{CUES, Holds};
use crate::names::{Mark, Names, Role, constant};
use crate::node::{Node, Spot};

/// Compiles the expressions of one file.
pub struct BodyCompiler<'c> {
    pub context: &'c Context<'c>,
    pub names: Names<'c>,
    /// The file, and the index of its composition.
    file: &'c Node,
    composition: usize,
    /// That of the layer or cue being compiled, or else of the composition. A fact has none.
    place: usize,
    /// Those that the expression being compiled reads.
    strings: Rc<Strings>,
    formulas: Vec<(usize, Formula)>,
    /// The names that the whole composition shares.
    shared: Mark,
    /// How many definitions are waiting on the one being compiled.
    chain: usize,
    /// Whether a time is being read, in which beats come before fields of the same name.
    wants_time: bool,
    /// Whether a name was read that already has a fault, from which others would only follow.
    met_fault: bool,
    /// How the templates of the layer being compiled read their brackets.
    brackets: Brackets,
    /// The text being compiled.
    reading: Option<Spot>,
}

impl<'c> BodyCompiler<'c> {
    pub fn new(context: &'c Context<'c>, file: &'c Node) -> Self {
        let home = &file.spot.source.home;
        Self {
            context,
            names: Names::default(),
            file,
            composition: 0,
            place: NO_INDEX,
            strings: context.strings_for(home, home),
            formulas: Vec::new(),
            shared: Mark::default(),
            chain: 0,
            wants_time: false,
            met_fault: false,
            brackets: Brackets::Either,
            reading: None,
        }
    }

    /// The home of the file's pack.
    pub fn home(&self) -> &'c str {
        &self.file.spot.source.home
    }

    /// Starts a composition whose inputs are in scope, by compiling its `let`s and beats.
    pub fn begin(&mut self, name: &str, index: usize) -> Composition {
        let (context, file) = (self.context, self.file);
        self.composition = index;
        self.place = context.place(&file.spot);
        let inputs = self.names.slots();
        for (name, ty) in AUDIENCE_SLOTS
            .into_iter()
            .zip([Type::Bool, Type::Int, Type::Int])
        {
            self.names
                .store(name, Role::Input, Some(constant(Value::Null, ty)));
        }
        self.names.alias(
            "exit",
            Role::Beat,
            Some(constant(
                Value::Number(PlayTime::FromExit(0.0).to_number()),
                Type::Number,
            )),
        );
        let beats = context.report.map(file.get("beats"));
        let slots = self.define(context.report.map(file.get("let")), beats);
        let beats = beats.iter().zip(slots).map(|(member, slot)| Beat {
            name: member.key.clone(),
            slot,
            place: context.place(&member.key_spot),
        });
        Composition {
            name: name.to_owned(),
            inputs,
            formulas: std::mem::take(&mut self.formulas),
            beats: beats.collect(),
            place: self.place,
            home: (context.base.imports.iter()).position(|home| home == self.home()),
            ..Composition::default()
        }
    }

    pub fn finish(&mut self, mut body: Composition) -> Composition {
        let file = self.file;
        body.layers = self.layers();
        for list in CUES.own {
            let Holds::List(Holds::Table(section)) = list.holds else {
                unreachable!("`cues!` declares each as a list of tables");
            };
            let cues = file.get(list.name).map(Node::each).unwrap_or_default();
            for (index, node) in cues.iter().enumerate() {
                body.cues.extend(self.cue(node, index, list.name, section));
            }
        }
        for member in self.context.report.map(file.get("curves")) {
            body.curves.extend(
                self.term(&member.value, &Holds::Moving)
                    .map(|term| (member.key.clone(), term)),
            );
        }
        body
    }

    pub fn beat(&mut self, node: &Node) -> Option<Formula> {
        let report = self.context.report;
        if !node.is_table() {
            let time = self.time(node)?;
            return self.public(time, node).map(Formula::Value);
        }
        report.table(node, &BEAT)?;
        let time = match (node.get("at"), node.get("after")) {
            (Some(at), None) if !at.is_table() => self.beat(at)?,
            (None, Some(after)) => self.end_of_play(after)?,
            _ => {
                report.error(
                    &node.spot,
                    "a beat needs a time",
                    "give it either `at` or `after`",
                );
                return None;
            }
        };
        match node.get("when") {
            Some(when) => Some(Formula::When(self.condition(when)?, Box::new(time))),
            None => Some(time),
        }
    }

    fn end_of_play(&mut self, after: &Node) -> Option<Formula> {
        /// All that decides a play's length. Its other keys may hang on the beat being compiled.
        const TIMING: [&str; 10] = [
            "id", "seed", "play", "with", "at", "repeat", "as", "let", "when", "sequence",
        ];
        let report = self.context.report;
        let id = report.text(Some(after))?;
        let layers = self.file.get("layer").map(Node::each).unwrap_or_default();
        let plays = || layers.iter().filter(|layer| layer.get("play").is_some());
        let id_of = |layer| Node::get(layer, "id").and_then(Node::as_text);
        let Some(play) = plays().find(|layer| id_of(layer) == Some(id)) else {
            report.unknown(
                &after.spot,
                "`play` layer with the id",
                id,
                plays().filter_map(id_of),
            );
            return None;
        };
        let timing = play
            .members()
            .iter()
            .filter(|member| TIMING.contains(&member.key.as_str()));
        let timing = Node {
            spot: play.spot.clone(),
            data: crate::node::Data::Table(timing.cloned().collect()),
        };
        let (outer, place) = (self.names.mark(), self.place);
        let layer = self.layer(&timing, 0, self.context.place(&play.spot));
        self.place = place;
        self.names.wind_back(outer);
        Some(Formula::End(Box::new(layer?)))
    }
}
