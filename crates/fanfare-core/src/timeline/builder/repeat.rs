//! Expands a layer or cue into its copies, and lays them out.

use kurbo::Vec2;

use super::{DEEPEST_NESTING, SceneBuilder, Scope};
use crate::pack::Layer;
use crate::timeline::declare::{Table, Time, Untyped, Written, table};
use crate::timeline::fit::heading;
use crate::value::Value;

const MOST_COPIES: usize = 1000;

table! {
    pub struct Repeats as "every layer and cue" {
        /// Leaves it out, with its children, unless this holds. Each copy asks for itself.
        when: Written<bool>,
        /// A count or a list. Each copy can read `it`, `index` (from 0) and `copies`.
        #[is(same_in_portrait)]
        repeat: Written<Value>,
        /// Delays each copy by this much more than the one before.
        #[is(for_copies)]
        stagger: Option<Time>,
    }
    structure {
        /// Also calls `it` by this name, and `index` by this name with `_index`.
        #[is(for_copies)]
        r#as: Text,
        /// Named values for it and its children, each from those above it.
        r#let: Map(&Expression),
    }
}

table! {
    pub struct Layout {
        /// Lays copies out across, this far apart. Every layout is centred.
        #[is(for_copies)]
        row: Option<f64>,
        /// Lays copies out downward, this far apart.
        #[is(for_copies)]
        column: Option<f64>,
        /// Lays copies out in a grid, this far apart across and down.
        #[is(for_copies)]
        grid: Option<[f64; 2]>,
        /// Of the grid. Default: as square as can be.
        columns: Option<f64>,
        /// Lays copies out clockwise on an ellipse of these radii.
        #[is(for_copies)]
        ring: Option<[f64; 2]>,
        /// The first copy's angle, in degrees clockwise from the right.
        ring_start: f64 = -90.0,
    }
}

pub struct LayerCopy {
    pub scope: Scope,
    pub offset: Vec2,
}

impl SceneBuilder<'_> {
    /// The copies whose `when` holds: one at most, for a layer that does not repeat.
    pub fn copies(&self, layer: &Layer, outer: &Scope) -> Vec<LayerCopy> {
        if outer.depth > DEEPEST_NESTING {
            self.pass_limit(
                layer.place,
                format!("layers and parts nest past the limit of {DEEPEST_NESTING}"),
            );
            return Vec::new();
        }
        let elements = elements(self.read(layer, outer));
        let count = elements.as_ref().map_or(1, Vec::len);
        if !self.spend(count.max(1), layer.place) {
            return Vec::new();
        }
        let copy = |index: usize| {
            if !self.has_fuel(layer.place) {
                return None;
            }
            self.burn(outer.slots.len());
            let mut scope = outer.clone();
            scope.seed = outer.seed.text(&layer.seed).word(index as u64);
            scope.depth += 1;
            if let Some(elements) = &elements {
                scope.copy = index;
                scope.slots.extend([
                    elements[index].clone(),
                    Value::Int(index as i128),
                    Value::Int(count as i128),
                ]);
            }
            for value in &layer.lets {
                let value = self.eval(value, &scope);
                scope.slots.push(value);
            }
            let keys = self.read::<Repeats>(layer, &scope);
            let applies = keys.when().unwrap_or(true);
            let offset = lay_out(keys.typed(), index, count);
            scope.offset += keys.stagger().unwrap_or_default() * index as f64;
            applies.then_some(LayerCopy { scope, offset })
        };
        (0..count).filter_map(copy).collect()
    }
}

fn elements(layer: Table<'_, Repeats>) -> Option<Vec<Value>> {
    Some(elements_of(&layer.repeat()?, *layer))
}

/// Those of a list, or the numbers below a count.
pub fn elements_of(over: &Value, layer: Untyped<'_>) -> Vec<Value> {
    let count = over
        .as_number()
        .map_or(over.items().len(), |count| count as usize);
    if count > MOST_COPIES {
        let message = format!("{count} copies is past the limit of {MOST_COPIES}");
        layer.builder.pass_limit(layer.place(), message);
    }
    let element = |index: usize| {
        over.items()
            .get(index)
            .cloned()
            .unwrap_or(Value::Int(index as i128))
    };
    (0..count.min(MOST_COPIES)).map(element).collect()
}

/// Every layout is centred on the layer's position, and so is a grid's last row.
fn lay_out(layer: Table<'_, Layout>, index: usize, count: usize) -> Vec2 {
    let centred = |index: usize, count: usize| index as f64 - (count as f64 - 1.0) / 2.0;
    let offset = |keys: Table<'_, Layout>| {
        if let Some(across) = keys.row() {
            return Some(Vec2::new(across * centred(index, count), 0.0));
        }
        if let Some(down) = keys.column() {
            return Some(Vec2::new(0.0, down * centred(index, count)));
        }
        if let Some([across, down]) = keys.grid() {
            let square = libm::ceil((count as f64).sqrt());
            let columns = (layer.columns().unwrap_or(square) as usize).clamp(1, count);
            let row = index / columns;
            let in_row = (count - row * columns).min(columns);
            return Some(Vec2::new(
                across * centred(index % columns, in_row),
                down * centred(row, count.div_ceil(columns)),
            ));
        }
        let [wide, tall] = keys.ring()?;
        let toward = heading(layer.ring_start() + 360.0 * index as f64 / count as f64);
        Some(Vec2::new(toward.x * wide, toward.y * tall))
    };
    // A layout for portrait replaces one of any other sort.
    let in_portrait = layer.portrait().and_then(|keys| offset(keys.typed()));
    in_portrait.or_else(|| offset(layer)).unwrap_or_default()
}
