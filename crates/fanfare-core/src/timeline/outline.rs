//! When each of a scene's layers is shown and moves, for a tool's timeline.

use super::Scene;
use super::clock::{Span, hangs_on_exit};
use super::node::Node;

/// One copy of a layer. A span is its start and end in milliseconds, and its end may be infinite.
#[derive(Clone, Debug)]
pub struct Outline {
    /// Index into the pack's `places`.
    pub place: usize,
    pub shown: [f64; 2],
    pub moves: Vec<[f64; 2]>,
    pub children: Vec<Outline>,
}

impl Scene {
    /// Its layers, back to front, as they are in a play that is not dismissed.
    pub fn outline(&self) -> Vec<Outline> {
        outline(&self.nodes, Span::ALWAYS)
    }
}

fn outline(nodes: &[Node], window: Span) -> Vec<Outline> {
    let mut layers = Vec::new();
    for node in nodes {
        let window = node.shown.within(window);
        let Some(shown) = before_exit(window) else {
            continue;
        };
        let children = outline(&node.children, window);
        let Some(place) = node.place else {
            layers.extend(children);
            continue;
        };
        let moves = node.moves.iter().map(|span| span.within(window));
        layers.push(Outline {
            place,
            shown,
            moves: moves.filter_map(before_exit).collect(),
            children,
        });
    }
    layers
}

fn before_exit(Span { start, end }: Span) -> Option<[f64; 2]> {
    let start = start.max(0.0);
    let end = if hangs_on_exit(end) {
        f64::INFINITY
    } else {
        end
    };
    (!hangs_on_exit(start) && start < end).then_some([start, end])
}
