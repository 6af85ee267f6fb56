//! The kinds of layer. Each is one file here, and one line of the list below.

use super::content::flow::{self, FlowKeys};
use super::content::shape::Origin;
use super::declare::{KeyNames, Keys, Section, Table, Untyped, layer_kind};
use super::node::Node;
use crate::pack::Layer;

/// How a layer of one kind becomes a node. `layer_kind!` declares its keys.
trait LayerKind: Keys + Sized {
    /// Whether `build` adds the layer's children itself.
    const BUILDS_CHILDREN: bool = false;

    /// `None` when there is nothing to show, which hides its children too.
    fn build(layer: Table<'_, Self>) -> Option<Node>;
}

macro_rules! kinds {
    ($($file:ident::$kind:ident,)+) => {
        $(pub mod $file;)+

        /// Each is told apart by its first key. A layer with none of those is a group.
        pub static KINDS: &[&Section] = &[$($file::$kind::SECTION),+];

        pub static KIND_KEYS: &[(&str, &KeyNames)] = &[
            (GROUP_KIND, Group::NAMES),
            $(($file::$kind::FIRST_KEY, $file::$kind::NAMES),)+
        ];

        const BUILDERS: &[(&str, Builder)] = &[
            (GROUP_KIND, builder::<Group>()),
            $(($file::$kind::FIRST_KEY, builder::<$file::$kind>()),)+
        ];
    };
}

kinds! {
    ground::Ground,
    rect::Rect,
    circle::Circle,
    star::Star,
    path::Path,
    ribbon::Ribbon,
    trail::Trail,
    strokes::Strokes,
    text::Text,
    image::Image,
    glow::Glow,
    halo::Halo,
    rays::Rays,
    cloud::Cloud,
    particles::Particles,
    stream::Stream,
    button::Button,
    part::Use,
    play::Play,
}

/// What a layer of no kind is stored as.
pub const GROUP_KIND: &str = "group";

layer_kind! {
    pub struct Group as "a group" {
        ..FlowKeys,
        ..Origin,
    }
}

impl LayerKind for Group {
    fn build(_: Table<'_, Self>) -> Option<Node> {
        Some(Node::group(Vec::new()))
    }
}

#[derive(Clone, Copy)]
struct Builder {
    build: fn(Untyped<'_>) -> Option<Node>,
    builds_children: bool,
}

const fn builder<K: LayerKind>() -> Builder {
    Builder {
        build: |keys| K::build(keys.typed()),
        builds_children: K::BUILDS_CHILDREN,
    }
}

/// The layer's content and children, not yet placed.
pub fn build(layer: &Layer, keys: Untyped<'_>) -> Option<Node> {
    let (_, kind) = BUILDERS.iter().find(|(name, _)| *name == layer.kind)?;
    let mut node = (kind.build)(keys)?;
    if !kind.builds_children {
        let children = keys.builder.layers(&layer.children, keys.scope);
        node.children.extend(children);
        flow::lay_out(keys.typed(), &mut node);
    }
    Some(node)
}
