//! What every layer has, whatever its kind, and how that becomes a node.

use std::cell::Cell;

use kurbo::{Size, Vec2};

use super::presence::{Presence, presence};
use super::repeat::{Layout, Repeats};
use super::{SceneBuilder, Scope};
use crate::display::{Blend, Plane};
use crate::pack::Layer;
use crate::timeline::clock::{Clock, Span, hangs_on_exit};
use crate::timeline::composite::{Composite, Compositing};
use crate::timeline::content::{Content, Role};
use crate::timeline::declare::{
    Conditional, OpenPair, Table, Template, Time, Timed, Untyped, choices, table,
};
use crate::timeline::node::{Anchor, Node, Side, Turn};
use crate::timeline::shake::Shake;
use crate::timeline::track::Track;
use crate::timeline::travel::{Travel, TravelKeys};
use crate::timeline::{ShakeUse, kinds};

table! {
    /// A layer of no kind is a group. Later layers are drawn over earlier ones, and children
    /// straight over their parent.
    pub struct LayerKeys as "every layer" {
        /// Rightward from its parent, or from the middle of the stage.
        x: Track = 0.0,
        /// Downward.
        y: Track = 0.0,
        /// Measures from an edge of the screen's safe area, or from the `stage`'s top left as facts
        /// do, and not from its parent.
        anchor: Option<AnchorName>,
        /// Stands on this named point, once the game has moved it.
        follow: Option<Template>,
        /// In a `flow`: stands at this point of the panel, in fractions, and takes no room.
        pin: Option<[f64; 2]>,
        /// A factor on its size.
        scale: Track = 1.0,
        /// Multiplies `scale`.
        scale_x: Track = 1.0,
        /// Multiplies `scale`.
        scale_y: Track = 1.0,
        /// Degrees clockwise.
        rotate: Track = 0.0,
        /// The point that it scales and rotates about.
        pivot: [f64; 2] = [0.0, 0.0],
        /// From 0 to 1.
        opacity: Track = 1.0,
        /// Default: `add` for lights, sparks, dots and glints, else `normal`.
        blend: Option<Blend>,
        /// Shakes it and its children.
        #[is(random)]
        shake: Timed<ShakeKeys>,
        /// Turns it and its children in perspective, in degrees: 180 shows the back.
        flip: Option<Track>,
        /// The size of the face that flips. Default: its own shape's, else 512.
        flip_size: OpenPair,
        /// How much of a flip one frame blurs together.
        motion_blur: Time = 8.0,
        /// Which face of its flipping parent it is on.
        side: Side = Side::Front,
        /// Which side of the game's HUD it and its children are on. Inside a clip, a flip or an
        /// isolated layer, that one decides.
        plane: Plane = Plane::Front,
        ..TravelKeys,
        ..Presence,
        ..Compositing,
        ..Layout,
        ..Repeats,
    }
    structure {
        /// Its name, by which `parent` and `mask` know it.
        id: Text,
        /// Decides its particles, shake and other chance. Default: its `id`, or else its position
        /// in the file, from 0.
        seed: OneOf(&[Whole, Text]),
        /// The `id` of a layer above. It takes that one's place, opacity, blend and shake.
        parent: Text,
        /// Keys that replace these on a portrait screen.
        portrait: Map(&Anything),
    }
}

table! {
    /// Overlapping shakes stay within 4 px, and never move a button or a ground.
    pub struct ShakeKeys as "a shake" lasting 150.0 {
        /// Its reach.
        px: f64 = 3.0,
        /// A tremble that builds, and not an impact that dies away.
        grow: bool,
        ..Conditional,
    }
}

choices! {
    pub enum AnchorName {
        Center = "center",
        Stage = "stage",
        Top = "top",
        Bottom = "bottom",
        Left = "left",
        Right = "right",
        TopLeft = "top-left",
        TopRight = "top-right",
        BottomLeft = "bottom-left",
        BottomRight = "bottom-right",
    }
}

choices!(impl Plane {
    Behind = "behind",
    Front = "front",
});

choices!(impl Side {
    Front = "front",
    Back = "back",
    Both = "both",
});

impl SceneBuilder<'_> {
    pub fn layers(&self, layers: &[Layer], scope: &Scope) -> Vec<Node> {
        let mut nodes = Vec::new();
        for layer in layers.iter().filter(|layer| !self.skips(layer)) {
            let turn_end = Cell::new(None);
            for copy in self.copies(layer, scope) {
                if !self.has_fuel(layer.place) {
                    break;
                }
                let outer_moves = self.moves.take();
                let node = self.watch(scope.window, || self.node(layer, copy.scope, &turn_end));
                let moves = self.moves.replace(outer_moves);
                if let Some(node) = node {
                    let window = node.shown.within(scope.window);
                    for span in &moves {
                        self.lasts_through(*span, window);
                    }
                    nodes.push(Node {
                        place: Some(layer.place),
                        moves,
                        offset: copy.offset,
                        ..node
                    });
                }
            }
        }
        nodes
    }

    fn node(&self, layer: &Layer, mut scope: Scope, turn_end: &Cell<Option<f64>>) -> Option<Node> {
        let (shown, transitions) = presence(self.read(layer, &scope))?;
        for edge in [shown.start, shown.end]
            .into_iter()
            .filter(|edge| edge.is_finite() && !hangs_on_exit(*edge))
        {
            self.changes_until(edge.min(scope.window.end));
            self.lasts_through(Span::at(edge), scope.window);
        }
        scope.window = shown.within(scope.window);
        let entrances = transitions.iter().filter(|transition| !transition.leaves);
        let arrival = entrances.fold(shown.start, |at, enter| at.max(enter.span.end));
        self.arrives(arrival, layer.place, scope.window);
        let mut keys = Untyped::of_layer(self, &scope, layer);
        keys.turn_end = Some(turn_end);
        let node = kinds::build(layer, keys)?;
        let keys = keys.typed::<LayerKeys>();
        let [pivot_x, pivot_y] = keys.pivot();
        Some(Node {
            shown,
            transitions,
            anchor: keys.anchor().map(|name| name.on(self.audience.stage())),
            follow: keys.follow(),
            travel: Travel::read(keys.into()),
            plane: keys.plane(),
            x: keys.x(),
            y: keys.y(),
            scale: keys.scale(),
            scale_x: keys.scale_x(),
            scale_y: keys.scale_y(),
            rotate: keys.rotate(),
            opacity: keys.opacity(),
            pivot: Vec2::new(pivot_x, pivot_y),
            pin: keys.pin(),
            blend: keys.blend(),
            side: keys.side(),
            turn: turn(keys, &node.content),
            composite: Composite::read(keys.into(), &layer.mask, &node),
            is_mask: layer.is_mask,
            shakes: self.shakes(keys, &node),
            ..node
        })
    }

    fn shakes(&self, layer: Table<'_, LayerKeys>, node: &Node) -> Vec<Shake> {
        let read = |(index, shake): (usize, Table<'_, ShakeKeys>)| {
            let span = shake.span(None)?;
            let (px, grows) = (shake.px(), shake.grow());
            shake.moves(span);
            self.scene.borrow_mut().shakes.push(ShakeUse {
                place: layer.place(),
                px,
                at: span.start,
                length: span.length(),
                grows,
                holds_action: holds(node, Role::Button),
                holds_ground: holds(node, Role::Ground),
            });
            Some(Shake {
                px,
                span,
                grows,
                seed: layer.seed().word(index as u64),
            })
        };
        layer.shake().enumerate().filter_map(read).collect()
    }
}

fn holds(node: &Node, role: Role) -> bool {
    node.content.role() == role || node.children.iter().any(|child| holds(child, role))
}

impl AnchorName {
    fn on(self, stage: Size) -> Anchor {
        let safe = |x, y| Anchor::Safe(Vec2::new(x, y));
        match self {
            Self::Center => Anchor::Stage(stage.to_vec2() / 2.0),
            Self::Stage => Anchor::Stage(Vec2::ZERO),
            Self::Top => safe(0.5, 0.0),
            Self::Bottom => safe(0.5, 1.0),
            Self::Left => safe(0.0, 0.5),
            Self::Right => safe(1.0, 0.5),
            Self::TopLeft => safe(0.0, 0.0),
            Self::TopRight => safe(1.0, 0.0),
            Self::BottomLeft => safe(0.0, 1.0),
            Self::BottomRight => safe(1.0, 1.0),
        }
    }
}

fn turn(layer: Table<'_, LayerKeys>, content: &Content) -> Option<Box<Turn>> {
    /// Room for the stroke of a shape that gives the size.
    const MARGIN: f64 = 32.0;
    let degrees = layer.flip()?;
    let own = content
        .outline(&Clock::at(0.0))
        .map(|outline| outline.bounds());
    let reach = |low: f64, high: f64| 2.0 * low.abs().max(high.abs()) + MARGIN;
    let own = own.map_or([512.0; 2], |bounds| {
        [reach(bounds.x0, bounds.x1), reach(bounds.y0, bounds.y1)]
    });
    let [width, height] = layer
        .flip_size()
        .or(own)
        .map(|side| side.clamp(1.0, 4000.0));
    Some(Box::new(Turn {
        degrees,
        size: Size::new(width, height),
        shutter: layer.motion_blur().max(0.0),
    }))
}
