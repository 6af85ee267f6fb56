use std::cell::Cell;

use super::LayerKind;
use crate::pack::{Composition, Layer};
use crate::timeline::builder::{SceneBuilder, Scope};
use crate::timeline::clock::Span;
use crate::timeline::declare::{MomentName, Start, Table, Time, Written, layer_kind};
use crate::timeline::node::{Node, Transition};
use crate::timeline::{SequenceStep, exit_fade};

layer_kind! {
    /// Shows another moment as it would play alone, with the same seeds, less its buttons. Its
    /// children come and go with it, and count their times from its start.
    pub struct Play as "a play" {
        /// The moment. A field that is an enum can choose it.
        #[is(required, same_in_portrait)]
        play: Option<MomentName>,
        /// When it starts.
        at: Start,
        /// Plays the copies in turn, each held this long once settled and then dismissed. Each is a
        /// step that `advance` can cut short.
        #[is(for_copies)]
        sequence: Written<Option<Time>>,
        /// A factor on its sounds.
        gain: f64 = 1.0,
        /// Fires its markers too.
        markers: bool,
    }
    structure {
        /// Its fact: fields, or an expression for a whole record. Those left out are taken as a
        /// part's are, or all from this fact if it is of the same kind.
        with: Anything,
    }
}

/// Another moment, ready to be built inside this one.
struct Guest<'a> {
    moment: usize,
    body: &'a Composition,
    scope: Scope,
    /// When it has settled and, in a sequence, been held.
    end: f64,
    exit_length: f64,
}

impl LayerKind for Play {
    const BUILDS_CHILDREN: bool = true;

    fn build(layer: Table<'_, Self>) -> Option<Node> {
        let (builder, outer) = (layer.builder, layer.scope);
        let Guest {
            moment,
            body,
            mut scope,
            end,
            exit_length,
        } = guest(layer, layer.turn_end?)?;
        let mut played = Node::group(Vec::new());
        played.shown.start = scope.offset;
        if layer.sequence().is_some() {
            played.shown.end = end + exit_length;
            let fade = Span {
                start: played.shown.end - exit_fade(exit_length),
                end: played.shown.end,
            };
            played.transitions.push(Transition::fade_out(fade));
            layer.moves(fade);
            scope.exit = Some(end);
            if outer.guest_weight.is_none() {
                let steps = &mut builder.scene.borrow_mut().score.steps;
                if steps.last().map_or(0.0, |step| step.end) < scope.offset {
                    steps.push(SequenceStep {
                        end: libm::round(scope.offset),
                        moment: None,
                    });
                }
                steps.push(SequenceStep {
                    end: libm::round(end),
                    moment: Some(moment),
                });
            }
        }
        let whole = Span {
            start: scope.offset,
            end,
        };
        builder.lasts_through(whole, scope.window);
        scope.window = played.shown.within(scope.window);
        if layer.markers() {
            builder.markers(body, &scope);
        }
        played.children = builder.body(body, &scope);
        // The layer's own children share the play's time, but read the host's names.
        let beside = Scope {
            offset: scope.offset,
            exit: scope.exit,
            window: scope.window,
            ..outer.clone()
        };
        let children = builder.layers(&layer.layer?.children, &beside);
        played.children.extend(children);
        Some(Node::group(vec![played]))
    }
}

/// When the last copy of a `play` layer is done.
pub fn end(builder: &SceneBuilder<'_>, layer: &Layer, outer: &Scope) -> f64 {
    let turn_end = Cell::new(None);
    let copies = builder.copies(layer, outer);
    let ends = copies
        .iter()
        .filter_map(|copy| Some(guest(builder.read(layer, &copy.scope), &turn_end)?.end));
    ends.reduce(f64::max)
        .or_else(|| builder.read::<Play>(layer, outer).at())
        .unwrap_or(outer.offset)
}

/// `turn_end` carries the end of one copy to the next.
fn guest<'a>(layer: Table<'a, Play>, turn_end: &Cell<Option<f64>>) -> Option<Guest<'a>> {
    let (builder, pack, outer) = (layer.builder, layer.pack(), layer.scope);
    let (index, mut values) = builder.call(layer.layer?, &layer.play()?, outer)?;
    let moment = pack.moments.get(index)?;
    let body = pack.compositions.get(moment.body)?;
    let offset = turn_end.get().or_else(|| layer.at())?;
    // The outcome's own seed, so that it looks exactly as it does when it plays alone.
    let mut scope = Scope {
        slots: Vec::new(),
        seed: builder.seed,
        offset,
        guest_weight: Some(moment.weight),
        gain: outer.gain * layer.gain(),
        fires_markers: outer.fires_markers && layer.markers(),
        ..*outer
    };
    for derived in &pack.facts.get(moment.fact)?.derived {
        scope.slots.clone_from(&values);
        values.push(builder.eval(derived, &scope));
    }
    let mut scope = builder.enter(body, values, &scope);
    scope.settles = offset + builder.guest_duration(moment, body, &scope);
    let hold = layer.sequence().flatten();
    let end = scope.settles + hold.unwrap_or(0.0).max(0.0);
    turn_end.set(hold.map(|_| end));
    let exit_length = builder.exit_length(body, &scope);
    Some(Guest {
        moment: index,
        body,
        scope,
        end,
        exit_length,
    })
}
