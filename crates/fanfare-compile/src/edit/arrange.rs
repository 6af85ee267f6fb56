//! Inserts, removes and moves layers, and leaves the look of the others as it was.
//!
//! A layer with no `id` is seeded by its position. So one that has anything random, and whose
//! position changes, has its old seed written down.

use toml_edit::{ArrayOfTables, DocumentMut, Item, Table};

use super::write::rewrite;
use super::{by_hand, parse};
use crate::grammar::GROUP;
use crate::node::{Data, Node};
use crate::tree::{LayerTree, kind};

/// The text with a new layer, given as TOML keys, before the layer of that identity or else last.
pub fn insert_layer(text: &str, keys: &str, before: Option<&str>) -> Result<String, String> {
    let file = parse(text)?;
    let tree = LayerTree::of(&file);
    let new: DocumentMut = keys.parse().map_err(|fault| format!("{fault}"))?;
    let mut new = new.into_table();
    if needs_seed(&parse(keys)?) {
        // Its position may be the seed that another layer keeps.
        let written = tree.nodes.iter().map(|layer| layer.get("seed"));
        let seeds = written.filter_map(|seed| seed?.to_json().as_i64());
        let unused = seeds.fold(tree.nodes.len() as i64, i64::max);
        new.insert("seed", unused.saturating_add(1).into());
    }
    let mut order: Vec<_> = (0..tree.nodes.len()).collect();
    let at = position(&tree, &order, before)?;
    order.insert(at, tree.nodes.len());
    arrange(text, &tree, &order, &[tree.nodes.len()], Some(new))
}

/// The text without that layer and all inside it.
pub fn remove_layer(text: &str, layer: &str) -> Result<String, String> {
    let file = parse(text)?;
    let tree = LayerTree::of(&file);
    let (_, others) = family(&tree, layer)?;
    arrange(text, &tree, &others, &[], None)
}

/// The text with that layer, and all inside it, before another or else last.
pub fn move_layer(text: &str, layer: &str, before: Option<&str>) -> Result<String, String> {
    let file = parse(text)?;
    let tree = LayerTree::of(&file);
    let (moved, mut order) = family(&tree, layer)?;
    let at = position(&tree, &order, before)?;
    order.splice(at..at, moved.iter().copied());
    arrange(text, &tree, &order, &moved, None)
}

/// A layer with its descendants, and all the others.
fn family(tree: &LayerTree<'_>, identity: &str) -> Result<(Vec<usize>, Vec<usize>), String> {
    let all: Vec<_> = (0..tree.nodes.len()).collect();
    let head = position(tree, &all, Some(identity))?;
    let is_inside = |layer: &usize| tree.lineage(*layer).any(|above| above == head);
    Ok(all.into_iter().partition(is_inside))
}

fn position(
    tree: &LayerTree<'_>,
    order: &[usize],
    identity: Option<&str>,
) -> Result<usize, String> {
    let Some(identity) = identity else {
        return Ok(order.len());
    };
    let found = (order.iter()).position(|layer| tree.identities[*layer] == identity);
    found.ok_or_else(|| format!("there is no layer `{identity}` to go by: choose another"))
}

/// Writes the layers in `order`, each by its old position. `new` counts as coming after the last.
fn arrange(
    text: &str,
    tree: &LayerTree<'_>,
    order: &[usize],
    moved: &[usize],
    new: Option<Table>,
) -> Result<String, String> {
    rewrite(text, |document| {
        let none = || Item::ArrayOfTables(ArrayOfTables::new());
        let layers = document.entry("layer").or_insert_with(none);
        let layers = layers.as_array_of_tables_mut().ok_or_else(by_hand)?;
        let first_place = layers.get(0).and_then(Table::position);
        let old: Vec<Table> = layers.iter().cloned().chain(new).collect();
        layers.clear();
        for (now, &was) in order.iter().enumerate() {
            let mut table = old[was].clone();
            if now != was && tree.nodes.get(was).is_some_and(needs_seed) {
                table.insert("seed", (was as i64).into());
            }
            if moved.contains(&was) {
                unplace(&mut table);
                table.set_position(first_place.filter(|_| now == 0));
            }
            layers.push(table);
        }
        Ok(())
    })
}

/// Lets a table, with those inside it, be printed straight after the one before it in its list.
fn unplace(table: &mut Table) {
    table.set_position(None);
    for (_, item) in table.iter_mut() {
        match item {
            Item::Table(inner) => unplace(inner),
            Item::ArrayOfTables(list) => list.iter_mut().for_each(unplace),
            Item::None | Item::Value(_) => {}
        }
    }
}

/// Whether its position seeds something that shows.
fn needs_seed(layer: &Node) -> bool {
    let is_pinned = layer.get("id").or(layer.get("seed")).is_some();
    let section = kind(layer).unwrap_or(GROUP);
    let tables = [layer].into_iter().chain(layer.get("portrait"));
    let mut keys = tables.flat_map(Node::members);
    let has_random_key = keys.any(|key| section.entry(&key.key).is_some_and(|entry| entry.random));
    !is_pinned && (has_random_key || may_call_random(layer))
}

/// One of the pack's strings may call it too.
fn may_call_random(node: &Node) -> bool {
    match &node.data {
        Data::Text(text) => text.contains("random") || text.contains("t."),
        Data::List(nodes) => nodes.iter().any(may_call_random),
        Data::Table(members) => members.iter().any(|member| may_call_random(&member.value)),
        Data::Bool(_) | Data::Int(_) | Data::Float(_) => false,
    }
}
