//! Finds all that some moments can stage and name, whatever facts come.
//!
//! Values are followed from a fact's fields through `let`s, repeats and parameters, as patterns of
//! text. So `"frame-{band}"` keeps the frames, and a field of the type `image` every image.

mod pattern;

use std::collections::{BTreeMap, BTreeSet};

use fanfare_core::expr::Expr;
use fanfare_core::field::Field;
use fanfare_core::pack::catalogue::{Asset, Mentions};
use fanfare_core::pack::{Formula, Layer, NO_INDEX, PackData, Term, import, prop};
use fanfare_core::value::Value;
use pattern::{ANY, EVERY, Patterns};

pub struct Reach<'a> {
    pack: &'a PackData,
    mentions: &'a BTreeMap<usize, Mentions>,
    pub moments: BTreeSet<usize>,
    /// Each composition that is reached, with what its inputs may be.
    inputs: BTreeMap<usize, Vec<Patterns>>,
    waiting: BTreeSet<usize>,
    /// Each pattern that names an asset, with the home that it is read in.
    names: BTreeSet<(Asset, &'a str, String)>,
}

/// The keys that can be asked for.
#[derive(Default)]
pub struct Wanted {
    pub keys: BTreeSet<String>,
    /// Those of them that the pack itself spells, in whole or in part.
    pub spelt: BTreeSet<String>,
}

impl<'a> Reach<'a> {
    pub fn new(pack: &'a PackData, mentions: &'a BTreeMap<usize, Mentions>) -> Self {
        Self {
            pack,
            mentions,
            moments: BTreeSet::new(),
            inputs: BTreeMap::new(),
            waiting: BTreeSet::new(),
            names: BTreeSet::new(),
        }
    }

    /// Adds a moment, on any fact.
    pub fn add_moment(&mut self, moment: usize) {
        let fact = self.pack.facts.get(self.pack.moments[moment].fact);
        let fields = fact.iter().flat_map(|fact| &fact.fields);
        self.play(moment, fields.map(Patterns::of_field).collect());
        self.settle();
    }

    /// Adds a part, with any values.
    pub fn add_part(&mut self, body: usize, params: &[Field]) {
        self.enter(body, params.iter().map(Patterns::of_field).collect());
        self.settle();
    }

    pub fn compositions(&self) -> impl Iterator<Item = usize> {
        self.inputs.keys().copied()
    }

    /// Of the `keys`, and any other for which `exists` holds.
    pub fn wanted(&self, asset: Asset, keys: &[&str], exists: &dyn Fn(&str) -> bool) -> Wanted {
        let mut wanted = Wanted::default();
        for (_, home, pattern) in self.names.iter().filter(|(it, ..)| *it == asset) {
            if pattern::is_exact(pattern) {
                wanted.spelt.extend(import::find(home, pattern, exists));
                continue;
            }
            let (home, name) = import::unpinned(home, pattern);
            let set = match name.chars().eq([ANY]) {
                true => &mut wanted.keys,
                false => &mut wanted.spelt,
            };
            for pattern in import::outward(home).map(|home| home.to_owned() + name) {
                // What a game sends names nothing in an import, unless the pack says which.
                let is_match = |key: &&&str| {
                    let is_in_sight = pattern.starts_with(self.pack.home_of(key));
                    name == EVERY || is_in_sight && pattern::matches(&pattern, key)
                };
                set.extend(keys.iter().filter(is_match).map(|key| (*key).to_owned()));
            }
        }
        wanted.keys.extend(wanted.spelt.iter().cloned());
        wanted
    }

    fn play(&mut self, index: usize, mut values: Vec<Patterns>) {
        let Some(moment) = self.pack.moments.get(index) else {
            return;
        };
        self.moments.insert(index);
        // Tags in the derived values of facts, which have no place to tell them apart by.
        self.note_names(NO_INDEX, "", &[]);
        let fact = self.pack.facts.get(moment.fact);
        for derived in fact.iter().flat_map(|fact| &fact.derived) {
            values.push(Patterns::of(derived, &values));
        }
        let previous = Patterns::union(values.iter().cloned());
        values.push(previous);
        self.enter(moment.body, values);
    }

    fn enter(&mut self, body: usize, values: Vec<Patterns>) {
        let mut has_grown = !self.inputs.contains_key(&body);
        let known = self.inputs.entry(body).or_default();
        known.resize(known.len().max(values.len()), Patterns::default());
        for (known, value) in known.iter_mut().zip(&values) {
            has_grown |= known.add(value);
        }
        self.waiting.extend(has_grown.then_some(body));
    }

    fn settle(&mut self) {
        while let Some(index) = self.waiting.pop_first() {
            let Some(body) = self.pack.compositions.get(index) else {
                continue;
            };
            let home = self.pack.home(body.home);
            let mut slots = self.inputs[&index].clone();
            for (slot, formula) in &body.formulas {
                slots.resize(slots.len().max(slot + 1), Patterns::any());
                slots[*slot] = match formula {
                    Formula::Value(expr) => Patterns::of(expr, &slots),
                    Formula::When(..) | Formula::End(_) => Patterns::number(),
                };
            }
            self.note_names(body.place, home, &slots);
            self.layers(&body.layers, home, &mut slots);
            self.layers(&body.cues, home, &mut slots);
        }
    }

    fn layers(&mut self, layers: &[Layer], home: &'a str, slots: &mut Vec<Patterns>) {
        for layer in layers.iter().filter(|layer| !is_never_shown(layer)) {
            let outer = self.mentions.get(&layer.place).map(|it| it.outer_slots);
            slots.resize(outer.unwrap_or(slots.len()), Patterns::any());
            if let Some(Term::Expr(over)) = prop(&layer.props, "repeat") {
                let element = Patterns::of(over, slots);
                slots.extend([element, Patterns::number(), Patterns::number()]);
            }
            for value in &layer.lets {
                slots.push(Patterns::of(value, slots));
            }
            self.note_names(layer.place, home, slots);
            if let Some(call) = &layer.call {
                for (_, target) in &call.targets {
                    let values = call.arguments.iter().map(|it| Patterns::of(it, slots));
                    match layer.calls_moments() {
                        true => self.play(*target, values.collect()),
                        false => self.enter(*target, values.collect()),
                    }
                }
            }
            self.layers(&layer.children, home, slots);
        }
    }

    fn note_names(&mut self, place: usize, home: &'a str, slots: &[Patterns]) {
        for (asset, name) in self.mentions.get(&place).iter().flat_map(|it| &it.names) {
            let patterns = Patterns::of(name, slots);
            let names = patterns.iter().map(|it| (*asset, home, it.to_owned()));
            self.names.extend(names);
        }
    }
}

/// As when an override turns it off.
fn is_never_shown(layer: &Layer) -> bool {
    let is_false = |when| matches!(when, &Term::Expr(Expr::Const(Value::Bool(false))));
    prop(&layer.props, "when").is_some_and(is_false)
        && prop(&layer.portrait, "when").is_none_or(is_false)
}
