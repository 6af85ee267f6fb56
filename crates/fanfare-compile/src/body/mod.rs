//! Compiles what moments and parts share: their values, beats, layers, cues and curves.

mod call;
mod layer;
mod term;
mod value;

pub use call::Signature;
use fanfare_core::field::Type;
use fanfare_core::pack::{AUDIENCE_SLOTS, Beat, Composition, EXIT, Formula, Kind};
use fanfare_core::value::Value;
pub use term::names_of;

use crate::grammar::Holds;
use crate::grammar::moment::{BEAT, CUES};
use crate::names::{Names, Role, constant};
use crate::node::Node;

impl Names<'_> {
    /// Starts a composition whose inputs are in scope, by compiling its `let`s and beats.
    pub fn begin(&mut self, name: &str, index: usize) -> Composition {
        let (compiler, file) = (self.compiler, self.file);
        self.composition = index;
        let inputs = self.slots();
        for (name, ty) in AUDIENCE_SLOTS
            .into_iter()
            .zip([Type::Bool, Type::Int, Type::Int])
        {
            self.store(name, Role::Input, Some(constant(Value::Null, ty)));
        }
        self.alias(
            "exit",
            Role::Beat,
            Some(constant(Value::Number(EXIT), Type::Number)),
        );
        let beats = compiler.report.map(file.get("beats"));
        let slots = self.define(compiler.report.map(file.get("let")), beats);
        let beats = beats.iter().zip(slots).map(|(member, slot)| Beat {
            name: member.key.clone(),
            slot,
            place: compiler.place(&member.key_spot),
        });
        Composition {
            name: name.to_owned(),
            inputs,
            formulas: std::mem::take(&mut self.formulas),
            beats: beats.collect(),
            place: compiler.place(&file.spot),
            ..Composition::default()
        }
    }

    pub fn finish(&mut self, mut body: Composition) -> Composition {
        let file = self.file;
        body.layers = self.layers();
        for (key, kind, section) in CUES {
            for (index, node) in file
                .get(key)
                .map(Node::each)
                .unwrap_or_default()
                .iter()
                .enumerate()
            {
                body.cues.extend(self.cue(node, index, kind, section));
            }
        }
        for member in self.compiler.report.map(file.get("curves")) {
            body.curves.extend(
                self.term(&member.value, &Holds::Moving)
                    .map(|term| (member.key.clone(), term)),
            );
        }
        body
    }

    pub fn beat(&mut self, node: &Node) -> Option<Formula> {
        let report = self.compiler.report;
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
        const TIMING: [&str; 9] = [
            "id", "play", "with", "at", "repeat", "as", "let", "when", "sequence",
        ];
        let report = self.compiler.report;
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
        let outer = self.mark();
        let layer = self
            .layer(&timing, 0)
            .filter(|layer| layer.kind == Kind::Play);
        self.wind_back(outer);
        Some(Formula::End(Box::new(layer?)))
    }
}
