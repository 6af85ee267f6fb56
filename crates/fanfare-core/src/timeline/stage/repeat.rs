//! Expands a layer or cue into its copies, and lays them out.

use kurbo::Vec2;

use super::{DEEPEST_NESTING, Reader, Scope, Stager};
use crate::pack::{Key, Layer, prop};
use crate::timeline::fit::heading;
use crate::value::Value;

const MOST_COPIES: usize = 1000;
const LAYOUTS: [Key; 4] = [Key::Row, Key::Column, Key::Grid, Key::Ring];

pub struct Copy {
    pub scope: Scope,
    pub offset: Vec2,
}

impl Stager<'_> {
    /// The copies whose `when` holds: one at most, for a layer that does not repeat.
    pub(super) fn copies(&self, layer: &Layer, outer: &Scope) -> Vec<Copy> {
        if outer.depth > DEEPEST_NESTING {
            self.pass_limit(
                layer.place,
                format!("layers and parts nest past the limit of {DEEPEST_NESTING}"),
            );
            return Vec::new();
        }
        let elements = self.elements(&self.read(layer, outer));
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
            scope.seed = outer.seed.text(&layer.name).word(index as u64);
            scope.depth += 1;
            if let Some(elements) = &elements {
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
            let reader = self.read(layer, &scope);
            let (applies, offset) = (reader.applies(), lay_out(&reader, index, count));
            scope.offset += reader.number(Key::Stagger, 0.0) * index as f64;
            applies.then_some(Copy { scope, offset })
        };
        (0..count).filter_map(copy).collect()
    }

    fn elements(&self, layer: &Reader<'_>) -> Option<Vec<Value>> {
        layer.term(Key::Repeat)?;
        let over = layer.value(Key::Repeat);
        let count = over
            .as_number()
            .map_or(over.items().len(), |count| count as usize);
        if count > MOST_COPIES {
            let message = format!("{count} copies is past the limit of {MOST_COPIES}");
            self.pass_limit(layer.place, message);
        }
        let element = |index: usize| {
            over.items()
                .get(index)
                .cloned()
                .unwrap_or(Value::Int(index as i128))
        };
        Some((0..count.min(MOST_COPIES)).map(element).collect())
    }
}

/// Every layout is centred on the layer's position, and so is a grid's last row.
fn lay_out(layer: &Reader<'_>, index: usize, count: usize) -> Vec2 {
    let in_portrait = LAYOUTS.into_iter().find(|key| {
        layer
            .overrides
            .is_some_and(|props| prop(props, *key).is_some())
    });
    let layout = in_portrait.or_else(|| LAYOUTS.into_iter().find(|key| layer.has(*key)));
    let centred = |index: usize, count: usize| index as f64 - (count as f64 - 1.0) / 2.0;
    match layout {
        Some(Key::Row) => Vec2::new(layer.number(Key::Row, 0.0) * centred(index, count), 0.0),
        Some(Key::Column) => Vec2::new(0.0, layer.number(Key::Column, 0.0) * centred(index, count)),
        Some(Key::Grid) => {
            let [across, down] = layer.pair(Key::Grid, [0.0; 2]);
            let columns = (layer.number(Key::Columns, libm::ceil((count as f64).sqrt())) as usize)
                .clamp(1, count);
            let row = index / columns;
            let in_row = (count - row * columns).min(columns);
            Vec2::new(
                across * centred(index % columns, in_row),
                down * centred(row, count.div_ceil(columns)),
            )
        }
        Some(Key::Ring) => {
            let [wide, tall] = layer.pair(Key::Ring, [0.0; 2]);
            let toward =
                heading(layer.number(Key::RingStart, -90.0) + 360.0 * index as f64 / count as f64);
            Vec2::new(toward.x * wide, toward.y * tall)
        }
        _ => Vec2::ZERO,
    }
}
