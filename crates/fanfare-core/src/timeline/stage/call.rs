//! Stages the parts that a layer uses and the moments that it plays.

use super::{Scope, Stager};
use crate::pack::{Composition, Key, Layer};
use crate::timeline::clock::Span;
use crate::timeline::content::Content;
use crate::timeline::node::{Node, Transition};
use crate::timeline::{Step, exit_fade};
use crate::value::Value;

/// Another moment, ready to be staged inside this one.
struct Guest<'a> {
    moment: usize,
    body: &'a Composition,
    scope: Scope,
    /// When it has settled and, in a sequence, been held.
    end: f64,
    exit_length: f64,
}

impl<'a> Stager<'a> {
    pub(super) fn use_part(&self, layer: &Layer, outer: &Scope) -> Option<Node> {
        let (target, arguments) = self.call(layer, outer)?;
        let body = self.pack.compositions.get(target)?;
        let reader = self.read(layer, outer);
        let scope = self.enter(
            body,
            arguments,
            &Scope {
                slots: Vec::new(),
                offset: reader.span(None, 0.0)?.start,
                gain: outer.gain * reader.number(Key::Gain, 1.0),
                ..*outer
            },
        );
        Some(Node {
            children: self.body(body, &scope),
            ..Node::new(Content::Nothing)
        })
    }

    /// `sequence_end` carries the end of one copy to the next.
    pub(super) fn play_moment(
        &self,
        layer: &Layer,
        outer: &Scope,
        sequence_end: &mut Option<f64>,
    ) -> Option<Node> {
        let Guest {
            moment,
            body,
            mut scope,
            end,
            exit_length,
        } = self.guest(layer, outer, sequence_end)?;
        let reader = self.read(layer, outer);
        let mut played = Node::new(Content::Nothing);
        played.shown.start = scope.offset;
        if reader.has(Key::Sequence) {
            played.shown.end = end + exit_length;
            let fade = Span {
                start: played.shown.end - exit_fade(exit_length),
                end: played.shown.end,
            };
            played.transitions.push(Transition::fade_out(fade));
            reader.moves(fade);
            scope.exit = Some(end);
            if outer.guest_weight.is_none() {
                let steps = &mut self.scene.borrow_mut().score.steps;
                if steps.last().map_or(0.0, |step| step.end) < scope.offset {
                    steps.push(Step {
                        end: libm::round(scope.offset),
                        moment: None,
                    });
                }
                steps.push(Step {
                    end: libm::round(end),
                    moment: Some(moment),
                });
            }
        }
        let whole = Span {
            start: scope.offset,
            end,
        };
        self.lasts_through(whole, scope.window);
        scope.window = played.shown.within(scope.window);
        if reader.flag(Key::Markers) {
            self.markers(body, &scope);
        }
        played.children = self.body(body, &scope);
        // The layer's own children share the play's time, but read the host's names.
        let beside = Scope {
            offset: scope.offset,
            exit: scope.exit,
            window: scope.window,
            ..outer.clone()
        };
        played
            .children
            .extend(self.layers(&layer.children, &beside));
        Some(Node {
            children: vec![played],
            ..Node::new(Content::Nothing)
        })
    }

    /// When the last copy of a `play` layer is done.
    pub(super) fn end_of_play(&self, layer: &Layer, outer: &Scope) -> f64 {
        let mut sequence_end = None;
        let copies = self.copies(layer, outer);
        let ends = copies
            .iter()
            .filter_map(|copy| Some(self.guest(layer, &copy.scope, &mut sequence_end)?.end));
        ends.reduce(f64::max)
            .or_else(|| self.read(layer, outer).time(Key::At))
            .unwrap_or(outer.offset)
    }

    fn guest(
        &self,
        layer: &Layer,
        outer: &Scope,
        sequence_end: &mut Option<f64>,
    ) -> Option<Guest<'a>> {
        let (index, mut values) = self.call(layer, outer)?;
        let moment = self.pack.moments.get(index)?;
        let body = self.pack.compositions.get(moment.body)?;
        let reader = self.read(layer, outer);
        let offset = sequence_end.or_else(|| Some(reader.span(None, 0.0)?.start))?;
        // The outcome's own seed, so that it looks exactly as it does when it plays alone.
        let mut scope = Scope {
            slots: Vec::new(),
            seed: self.seed,
            offset,
            guest_weight: Some(moment.weight),
            gain: outer.gain * reader.number(Key::Gain, 1.0),
            ..*outer
        };
        for derived in &self.pack.facts.get(moment.fact)?.derived {
            scope.slots.clone_from(&values);
            values.push(self.eval(derived, &scope));
        }
        let mut scope = self.enter(body, values, &scope);
        scope.settles = offset + self.guest_duration(moment, body, &scope);
        let hold = reader.maybe_number(Key::Sequence);
        let end = scope.settles + hold.unwrap_or(0.0).max(0.0);
        *sequence_end = hold.map(|_| end);
        let exit_length = self.exit_length(body, &scope);
        Some(Guest {
            moment: index,
            body,
            scope,
            end,
            exit_length,
        })
    }

    fn call(&self, layer: &Layer, scope: &Scope) -> Option<(usize, Vec<Value>)> {
        let call = layer.call.as_ref()?;
        let name = self.read(layer, scope).text(Key::Value)?;
        let (_, target) = call.targets.iter().find(|(target, _)| **target == *name)?;
        Some((
            *target,
            call.arguments
                .iter()
                .map(|argument| self.eval(argument, scope))
                .collect(),
        ))
    }
}
