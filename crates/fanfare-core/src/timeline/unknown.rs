//! Finds a kind or a key that this version does not have, so that a bundle never plays in part.

use super::builder::drivers::{AnyWave, ColorTween, NumberTween};
use super::builder::recurring::LETS;
use super::builder::{CUE_KEYS, ResultKeys, TimingKeys};
use super::declare::{AnyTable, KeyNames, Keys, SPAN_ENDS, WINDOW_ENDS};
use super::kinds::KIND_KEYS;
use crate::pack::{Formula, KIND_VALUE, Layer, PackData, Props, Term};

pub fn unknown_name(pack: &PackData) -> Option<&str> {
    let mut known = Known([&[KIND_VALUE, LETS], &SPAN_ENDS[..], &WINDOW_ENDS].concat());
    let kinds = KIND_KEYS.iter().chain(CUE_KEYS).map(|(_, keys)| keys);
    let others = [
        NumberTween::NAMES,
        ColorTween::NAMES,
        ResultKeys::NAMES,
        TimingKeys::NAMES,
    ];
    for names in kinds.chain(&others).chain(AnyWave::NAMES) {
        known.add(names);
    }
    pack.compositions.iter().find_map(|body| {
        let plays = body.formulas.iter().filter_map(|(_, it)| play_of(it));
        let mut layers = body.layers.iter().chain(&body.cues).chain(plays);
        let mut curves = body.curves.iter();
        (layers.find_map(|layer| known.layer(layer)))
            .or_else(|| known.props(&body.timing).or(known.props(&body.result)))
            .or_else(|| curves.find_map(|(_, curve)| known.term(curve)))
    })
}

fn play_of(formula: &Formula) -> Option<&Layer> {
    match formula {
        Formula::Value(_) => None,
        Formula::When(_, then) => play_of(then),
        Formula::End(layer) => Some(layer),
    }
}

/// The keys of every table. Each method gives the first name that is not known.
struct Known(Vec<&'static str>);

impl Known {
    fn add(&mut self, names: &KeyNames) {
        for key in names.own.split(' ').map(|key| key.trim_start_matches("r#")) {
            if !self.0.contains(&key) {
                self.0.push(key);
            }
        }
        for inner in names.inner.iter().copied().flatten() {
            self.add(inner);
        }
    }

    fn layer<'p>(&self, layer: &'p Layer) -> Option<&'p str> {
        let mut kinds = KIND_KEYS.iter().chain(CUE_KEYS);
        if !kinds.any(|(kind, _)| *kind == layer.kind) {
            return Some(&layer.kind);
        }
        let mut children = layer.children.iter();
        (self.props(&layer.props).or(self.props(&layer.portrait)))
            .or_else(|| children.find_map(|child| self.layer(child)))
    }

    fn props<'p>(&self, props: &'p Props) -> Option<&'p str> {
        props.iter().find_map(|(key, term)| {
            if self.0.contains(&key.as_str()) {
                self.term(term)
            } else {
                Some(key)
            }
        })
    }

    fn term<'p>(&self, term: &'p Term) -> Option<&'p str> {
        match term {
            Term::Expr(_) => None,
            Term::List(terms) => terms.iter().find_map(|term| self.term(term)),
            Term::Table(props) => self.props(props),
        }
    }
}
