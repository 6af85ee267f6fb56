//! Visits each index that a pack holds, for whatever cuts a pack down or joins two.

use super::{Formula, Layer, PackData};

/// An index that stands for nothing, on any machine.
pub const NO_INDEX: usize = u32::MAX as usize;

/// The list of a pack that an index is into.
#[derive(Clone, Copy)]
pub enum List {
    Facts,
    Moments,
    Compositions,
    Places,
}

type Visit<'a> = &'a mut dyn FnMut(List, &mut usize);

impl PackData {
    /// All but those of blobs, which keep their numbers.
    pub fn for_each_index(&mut self, visit: Visit<'_>) {
        visit(List::Compositions, &mut self.theme.badge);
        visit(List::Compositions, &mut self.theme.press);
        for part in self
            .theme
            .stand_in
            .iter_mut()
            .chain(&mut self.theme.scenery)
        {
            visit(List::Compositions, part);
        }
        for moment in &mut self.moments {
            visit(List::Facts, &mut moment.fact);
            visit(List::Compositions, &mut moment.body);
            visit(List::Places, &mut moment.place);
        }
        for body in &mut self.compositions {
            visit(List::Places, &mut body.place);
            for beat in &mut body.beats {
                visit(List::Places, &mut beat.place);
            }
            for (_, formula) in &mut body.formulas {
                in_formula(formula, visit);
            }
            in_layers(&mut body.layers, visit);
            in_layers(&mut body.cues, visit);
        }
        for ladder in &mut self.ladders {
            visit(List::Places, &mut ladder.place);
        }
        for allowance in &mut self.allowances {
            visit(List::Places, &mut allowance.place);
        }
    }
}

impl Layer {
    /// Whether the targets of its call are moments, and not the compositions of parts.
    pub fn calls_moments(&self) -> bool {
        self.kind == "play"
    }
}

fn in_formula(formula: &mut Formula, visit: Visit<'_>) {
    match formula {
        Formula::Value(_) => {}
        Formula::When(_, then) => in_formula(then, visit),
        Formula::End(layer) => in_layers(std::slice::from_mut(layer), visit),
    }
}

fn in_layers(layers: &mut [Layer], visit: Visit<'_>) {
    for layer in layers {
        visit(List::Places, &mut layer.place);
        for step in &mut layer.mask {
            visit(List::Places, step);
        }
        let list = match layer.calls_moments() {
            true => List::Moments,
            false => List::Compositions,
        };
        if let Some(call) = &mut layer.call {
            for (_, target) in &mut call.targets {
                visit(list, target);
            }
        }
        in_layers(&mut layer.children, visit);
    }
}
