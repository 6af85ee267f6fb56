//! Finds the layer that each `mask` names, and refuses masks that could never be drawn.

use std::collections::BTreeMap;

use crate::node::Node;
use crate::report::Problems;
use crate::tree::LayerTree;

/// Masks that are themselves masked, in a row.
const LONGEST_CHAIN: usize = 4;

/// Layers are known by their positions in the file.
pub struct Masks<'a> {
    tree: &'a LayerTree<'a>,
    /// Each layer's mask.
    masks: Vec<Option<usize>>,
    is_mask: Vec<bool>,
}

impl<'a> Masks<'a> {
    pub fn find(tree: &'a LayerTree<'a>, report: &Problems) -> Self {
        let masks = tree.nodes.iter().map(|layer| mask_of(layer, tree, report));
        let masks: Vec<_> = masks.collect();
        let mut is_mask = vec![false; masks.len()];
        for mask in masks.iter().flatten() {
            is_mask[*mask] = true;
        }
        let found = Self {
            tree,
            masks,
            is_mask,
        };
        found.check_chains(report);
        found
    }

    pub fn is_mask(&self, layer: usize) -> bool {
        self.is_mask[layer]
    }

    /// The layers that lead down to this one's mask, from below the last that holds them both.
    pub fn route(&self, layer: usize) -> Vec<usize> {
        let shared: Vec<_> = self.tree.lineage(layer).collect();
        let upward = self.masks[layer].into_iter();
        let upward = upward.flat_map(|mask| self.tree.lineage(mask));
        let mut route: Vec<_> = upward.take_while(|step| !shared.contains(step)).collect();
        route.reverse();
        route
    }

    fn check_chains(&self, report: &Problems) {
        // For each mask, the masked layers that are drawn as part of it.
        let mut users: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        for layer in (0..self.masks.len()).filter(|layer| self.masks[*layer].is_some()) {
            if let Some(mask) = self.tree.lineage(layer).find(|above| self.is_mask[*above]) {
                users.entry(mask).or_default().push(layer);
            }
        }
        let mut lengths = BTreeMap::new();
        for mask in users.keys() {
            if let Err((layer, message, remedy)) =
                self.chain(&users, &mut vec![*mask], &mut lengths)
            {
                let layer = &self.tree.nodes[layer];
                return report.error(&layer.get("mask").unwrap_or(layer).spot, message, remedy);
            }
        }
    }

    /// How many masks in a row start with the last of `trail`.
    fn chain(
        &self,
        users: &BTreeMap<usize, Vec<usize>>,
        trail: &mut Vec<usize>,
        lengths: &mut BTreeMap<usize, usize>,
    ) -> Result<usize, (usize, String, &'static str)> {
        let mask = trail[trail.len() - 1];
        let mut longest = 1;
        for &layer in users.get(&mask).into_iter().flatten() {
            let Some(next) = self.masks[layer] else {
                continue;
            };
            if let Some(start) = trail.iter().position(|mask| *mask == next) {
                let circle = trail[start..].iter().chain([&next]);
                let ids: Vec<_> = circle.map(|mask| &*self.tree.identities[*mask]).collect();
                let message = format!("this would be its own mask: {}", ids.join(" → "));
                let remedy =
                    "name another layer, which does not hold this one or need it as a mask";
                return Err((layer, message, remedy));
            }
            let length = match lengths.get(&next) {
                Some(known) => *known,
                None if trail.len() >= LONGEST_CHAIN => 1,
                None => {
                    trail.push(next);
                    let length = self.chain(users, trail, lengths)?;
                    trail.pop();
                    length
                }
            };
            if trail.len() + length > LONGEST_CHAIN {
                let message = format!("masks can mask each other {LONGEST_CHAIN} deep at most");
                return Err((layer, message, "draw their overlap as one shape or image"));
            }
            longest = longest.max(1 + length);
        }
        lengths.insert(mask, longest);
        Ok(longest)
    }
}

fn mask_of(layer: &Node, tree: &LayerTree<'_>, report: &Problems) -> Option<usize> {
    let Some(mask) = layer.get("mask") else {
        let remedy = "add `mask`, with the `id` of a layer";
        report.error(
            &layer.get("invert_mask")?.spot,
            "there is no mask to invert",
            remedy,
        );
        return None;
    };
    let id = report.text(Some(mask))?;
    let found = tree.with_id(id);
    if found.is_none() {
        report.unknown(&mask.spot, "layer with the id", id, tree.ids());
    }
    found
}
