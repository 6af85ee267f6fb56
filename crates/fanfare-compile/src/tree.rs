//! The tree that a file's flat list of layers makes, and the identity of each layer in it.

use std::collections::BTreeMap;

use crate::grammar::{GROUP_KIND, KINDS, Section, led_by};
use crate::node::Node;

/// A file's layers, each by its position in the file.
pub struct LayerTree<'a> {
    pub nodes: &'a [Node],
    /// Absent too where `parent` names no layer above.
    pub parents: Vec<Option<usize>>,
    /// A layer's `id`, or else its kind and its count among such siblings, as in `card/rect#2`.
    pub identities: Vec<String>,
    by_id: BTreeMap<&'a str, usize>,
}

impl<'a> LayerTree<'a> {
    pub fn of(file: &'a Node) -> Self {
        Self::of_layers(file.get("layer").map(Node::each).unwrap_or_default())
    }

    pub fn of_layers(nodes: &'a [Node]) -> Self {
        let mut tree = Self {
            nodes,
            parents: Vec::new(),
            identities: Vec::new(),
            by_id: BTreeMap::new(),
        };
        let mut counts = BTreeMap::new();
        for (index, node) in nodes.iter().enumerate() {
            let parent = text(node, "parent");
            tree.parents.push(parent.and_then(|id| tree.with_id(id)));
            let identity = if let Some(id) = text(node, "id") {
                tree.by_id.entry(id).or_insert(index);
                id.to_owned()
            } else {
                let (parent, kind) = (parent.unwrap_or_default(), kind_name(node));
                let count = counts.entry((parent, kind)).or_insert(0);
                *count += 1;
                format!("{parent}/{kind}#{count}")
            };
            tree.identities.push(identity);
        }
        tree
    }

    pub fn with_id(&self, id: &str) -> Option<usize> {
        self.by_id.get(id).copied()
    }

    pub fn ids(&self) -> impl Iterator<Item = &'a str> {
        self.by_id.keys().copied()
    }

    /// The layer, its parent, and so on to the top.
    pub fn lineage(&self, layer: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(layer), |layer| self.parents[*layer])
    }
}

/// `None` for a group.
pub fn kind(layer: &Node) -> Option<&'static Section> {
    led_by(KINDS, |key| layer.get(key).is_some())
}

pub fn kind_name(layer: &Node) -> &'static str {
    kind(layer).map_or(GROUP_KIND, |section| section.first_key().name)
}

fn text<'a>(layer: &'a Node, key: &str) -> Option<&'a str> {
    layer.get(key)?.as_text()
}
