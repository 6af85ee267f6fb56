//! Adds up the room that a scene's frames need. A mask is drawn anew for each layer that uses it.

use super::composite::{LAYERS_A_PASS, rest_of};
use super::node::{Family, Node};
use super::{Room, Warning};
use crate::diagnosis::Diagnosis;

/// Pictures and masks inside one another.
const DEEPEST_PICTURE: usize = 24;

struct Tally {
    room: Room,
    /// How many layers' worth of work masks may still add.
    left_for_masks: usize,
    masks_open: usize,
    pictures_open: usize,
}

/// The error tells what makes the scene too much to draw.
pub fn room_for(nodes: &[Node], most_in_masks: usize) -> Result<Room, Warning> {
    let mut tally = Tally {
        room: Room::default(),
        left_for_masks: most_in_masks,
        masks_open: 0,
        pictures_open: 0,
    };
    tally.family(&Family::top(nodes, &()))?;
    Ok(tally.room)
}

impl Tally {
    fn family(&mut self, family: &Family<'_, ()>) -> Result<(), Warning> {
        let mut drawn = family.nodes.iter().filter(|node| !node.is_mask);
        drawn.try_for_each(|node| self.node(node, family))
    }

    fn node(&mut self, node: &Node, family: &Family<'_, ()>) -> Result<(), Warning> {
        let small_things = |room: Room| room.particles + room.points + room.ops;
        let before = small_things(self.room);
        node.ask_for(&mut self.room);
        let passes = (node.composite.as_ref()).map_or(0, |it| 1 + it.effects.len());
        self.spend(
            1 + (small_things(self.room) - before) / 10 + LAYERS_A_PASS * passes,
            node,
        )?;
        let inner = family.inner(&node.children, &());
        let Some(composite) = &node.composite else {
            return self.family(&inner);
        };
        if self.pictures_open + self.masks_open > DEEPEST_PICTURE {
            let cause =
                format!("isolated layers and masks nest past the limit of {DEEPEST_PICTURE}");
            return Err(warning(node, &cause, "list several effects on one layer"));
        }
        self.room.ops += 2;
        self.room.effects += composite.effects.len();
        self.pictures_open += 1;
        self.family(&inner)?;
        if let Some(home) = (composite.mask.first()).and_then(|first| inner.holding(*first)) {
            self.masks_open += 1;
            self.along(&composite.mask, home)?;
            self.masks_open -= 1;
        }
        self.pictures_open -= 1;
        Ok(())
    }

    fn along(&mut self, route: &[usize], family: &Family<'_, ()>) -> Result<(), Warning> {
        for node in family.nodes {
            match rest_of(route, node) {
                None => {}
                Some([]) => self.node(node, family)?,
                Some(rest) => {
                    self.spend(1, node)?;
                    self.room.ops += usize::from(node.turn.is_some());
                    self.along(rest, &family.inner(&node.children, &()))?;
                }
            }
        }
        Ok(())
    }

    /// What lies outside masks was counted as it was built.
    fn spend(&mut self, layers: usize, node: &Node) -> Result<(), Warning> {
        if self.masks_open > 0 {
            let cause = "the moment grows past the limit of layers, as this mask counts again \
                           for each layer that uses it";
            let remedy = "put those in one group, and mask that";
            let left = self.left_for_masks.checked_sub(layers);
            self.left_for_masks = left.ok_or_else(|| warning(node, cause, remedy))?;
        }
        Ok(())
    }
}

fn warning(node: &Node, cause: &str, remedy: &str) -> Warning {
    let place = node.place.unwrap_or_default();
    let fault = Diagnosis::new(cause, remedy);
    Warning { place, fault }
}
