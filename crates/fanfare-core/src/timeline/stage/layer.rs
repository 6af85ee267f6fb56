//! Stages layers as nodes.

use kurbo::{Rect, Size, Vec2};

use super::{Reader, Scope, Secrets, Stager};
use crate::expr::Expr;
use crate::pack::{Key, Kind, Layer, Term};
use crate::timeline::clock::{Clock, Span, hangs_on_exit};
use crate::timeline::content::emitter::Emitter;
use crate::timeline::content::light::Light;
use crate::timeline::content::picture::Picture;
use crate::timeline::content::shape::Shape;
use crate::timeline::content::text::Text;
use crate::timeline::content::{Button, Content};
use crate::timeline::node::{Anchor, Node, Side, Transition, Turn};
use crate::timeline::shake::Shake;
use crate::timeline::{Offer, ShakeUse};
use crate::value::Value;

/// Each different light takes milliseconds to make, so it counts as this many layers.
const LAYERS_A_SPRITE: usize = 50;

impl Stager<'_> {
    pub(super) fn layers(&self, layers: &[Layer], scope: &Scope) -> Vec<Node> {
        let mut nodes = Vec::new();
        for layer in layers.iter().filter(|layer| !self.skips(layer)) {
            let mut sequence_end = None;
            for copy in self.copies(layer, scope) {
                if !self.has_fuel(layer.place) {
                    break;
                }
                let outer_moves = self.moves.take();
                let node = self.watch(scope.window, || {
                    self.node(layer, copy.scope, &mut sequence_end)
                });
                let moves = self.moves.replace(outer_moves);
                if let Some(node) = node {
                    let window = node.shown.within(scope.window);
                    moves
                        .iter()
                        .for_each(|span| self.lasts_through(*span, window));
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

    fn node(
        &self,
        layer: &Layer,
        mut scope: Scope,
        sequence_end: &mut Option<f64>,
    ) -> Option<Node> {
        let (shown, transitions) = presence(&self.read(layer, &scope))?;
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
        let reader = self.read(layer, &scope);
        let mut node = match layer.kind {
            Kind::Button => self.button(&reader)?,
            Kind::Use => self.use_part(layer, &scope)?,
            Kind::Play => self.play_moment(layer, &scope, sequence_end)?,
            kind => Node::new(self.content(kind, &reader)?),
        };
        if layer.kind != Kind::Play {
            node.children.extend(self.layers(&layer.children, &scope));
        }
        let node = Node {
            shown,
            transitions,
            anchor: anchor(&reader),
            follow: reader.text(Key::Follow),
            x: reader.track(Key::X, 0.0),
            y: reader.track(Key::Y, 0.0),
            scale: reader.track(Key::Scale, 1.0),
            scale_x: reader.track(Key::ScaleX, 1.0),
            scale_y: reader.track(Key::ScaleY, 1.0),
            rotate: reader.track(Key::Rotate, 0.0),
            opacity: reader.track(Key::Opacity, 1.0),
            pivot: point(reader.pair(Key::Pivot, [0.0; 2])),
            blend: reader.blend(),
            side: match reader.text(Key::Side).as_deref() {
                Some("back") => Side::Back,
                Some("both") => Side::Both,
                _ => Side::Front,
            },
            turn: turn(&reader, &node.content),
            clips: reader.flag(Key::Clip),
            shakes: self.shakes(&reader, &node),
            ..node
        };
        Some(node)
    }

    /// `None` when there is nothing to show, which hides its children too.
    fn content(&self, kind: Kind, layer: &Reader<'_>) -> Option<Content> {
        Some(match kind {
            Kind::Ground => Content::Ground(layer.ink_track(Key::Value)?),
            Kind::Rect | Kind::Circle | Kind::Star | Kind::Path => {
                Content::Shape(Box::new(Shape::read(kind, layer)?))
            }
            Kind::Text if self.secrets == Secrets::Withheld && layer.flag(Key::Private) => {
                // Never empty, so that its children are heard whatever the secret is.
                let stand_in = vec![(Key::Value, Term::Expr(Expr::Const(Value::text("?"))))];
                let overrides = Some(&stand_in);
                Content::Text(Box::new(Text::read(&Reader {
                    overrides,
                    ..*layer
                })?))
            }
            Kind::Text => Content::Text(Box::new(Text::read(layer)?)),
            Kind::Image => Content::Picture(Box::new(Picture::read(layer)?)),
            Kind::Particles | Kind::Stream => {
                Content::Emitter(Box::new(Emitter::read(kind, layer)?))
            }
            Kind::Glow | Kind::Halo | Kind::Rays | Kind::Cloud => {
                let light = Light::read(kind, layer);
                if !self.scene.borrow().lights.contains(&light.spec) {
                    if !layer.spend(LAYERS_A_SPRITE) {
                        return None;
                    }
                    self.scene.borrow_mut().lights.push(light.spec.clone());
                }
                Content::Light(Box::new(light))
            }
            _ => Content::Nothing,
        })
    }

    /// A moment that another plays brings no buttons: the actions are its host's.
    fn button(&self, layer: &Reader<'_>) -> Option<Node> {
        let action = layer
            .text(Key::Value)
            .filter(|_| layer.scope.guest_weight.is_none())?;
        let words = match layer.value(Key::Label) {
            Value::Null => Value::Text(action.clone()),
            words => words,
        };
        let label = words.shown().unwrap_or_default();
        let size = layer
            .pair(Key::Area, [320.0, 84.0])
            .map(|side| side.clamp(1.0, 1e4));
        let offer = Offer {
            action: action.clone(),
            label: label.clone(),
            from: layer.scope.window.start.max(0.0),
        };
        self.scene.borrow_mut().score.offers.push(offer);
        let mut body = Shape::read_pill(size, layer);
        body.fill = body.fill.or_else(|| layer.named_ink("button"));
        let words = Text::read_label(&words, size, layer);
        let area = Rect::from_center_size((0.0, 0.0), (size[0], size[1]));
        Some(Node {
            children: vec![
                Node::new(Content::Shape(Box::new(body))),
                Node::new(Content::Text(Box::new(words))),
            ],
            ..Node::new(Content::Button(Box::new(Button {
                action,
                label,
                area,
            })))
        })
    }

    fn shakes(&self, layer: &Reader<'_>, node: &Node) -> Vec<Shake> {
        let read = |(index, shake): (usize, Reader<'_>)| {
            let span = shake.span(None, 150.0)?;
            let (px, grows) = (shake.number(Key::Px, 3.0), shake.flag(Key::Grow));
            shake.moves(span);
            self.scene.borrow_mut().shakes.push(ShakeUse {
                place: layer.place,
                px,
                at: span.start,
                length: span.length(),
                grows,
                holds_action: holds(node, |content| matches!(content, Content::Button(_))),
                holds_ground: holds(node, |content| matches!(content, Content::Ground(_))),
            });
            Some(Shake {
                px,
                span,
                grows,
                seed: layer.seed().word(index as u64),
            })
        };
        layer
            .tables(Key::Shake)
            .enumerate()
            .filter_map(read)
            .collect()
    }
}

fn holds(node: &Node, is_sought: fn(&Content) -> bool) -> bool {
    is_sought(&node.content) || node.children.iter().any(|child| holds(child, is_sought))
}

/// When a layer is shown, and how it enters and leaves. `None` when it appears on an absent beat.
fn presence(layer: &Reader<'_>) -> Option<(Span, Vec<Transition>)> {
    let mut shown = Span::ALWAYS;
    if layer.has(Key::ShowFrom) {
        shown.start = layer.time(Key::ShowFrom)?;
    }
    shown.end = layer.time(Key::ShowUntil).unwrap_or(shown.end);
    let mut transitions = Vec::new();
    if let Some(enter) = layer.tables(Key::Enter).next() {
        let enter = transition(&enter, false)?;
        shown.start = shown.start.max(enter.span.start);
        transitions.push(enter);
    }
    if let Some(leave) = layer
        .tables(Key::Leave)
        .find_map(|leave| transition(&leave, true))
    {
        shown.end = shown.end.min(leave.span.end);
        transitions.push(leave);
    }
    Some((shown, transitions))
}

fn transition(table: &Reader<'_>, leaves: bool) -> Option<Transition> {
    let span = table.span(None, 250.0)?;
    table.moves(span);
    Some(Transition {
        leaves,
        span,
        ease: table.ease(if leaves { "in-quad" } else { "out-cubic" }),
        offset: Vec2::new(table.number(Key::X, 0.0), table.number(Key::Y, 0.0)),
        scale: table.number(Key::Scale, 1.0),
        rotate: table.number(Key::Rotate, 0.0),
        opacity: table.number(Key::Opacity, 0.0),
    })
}

fn anchor(layer: &Reader<'_>) -> Option<Anchor> {
    let name = layer.text(Key::Anchor)?;
    let share = |start, end| match (name.contains(start), name.contains(end)) {
        (true, _) => 0.0,
        (_, true) => 1.0,
        _ => 0.5,
    };
    Some(match &*name {
        "stage" => Anchor::Stage(Vec2::ZERO),
        "center" => Anchor::Stage(layer.audience().stage().to_vec2() / 2.0),
        _ => Anchor::Safe(Vec2::new(share("left", "right"), share("top", "bottom"))),
    })
}

fn turn(layer: &Reader<'_>, content: &Content) -> Option<Box<Turn>> {
    /// Room for the stroke of a shape that gives the size.
    const MARGIN: f64 = 32.0;
    layer.term(Key::Flip)?;
    let own = content
        .outline(&Clock::at(0.0))
        .map(|outline| outline.bounds());
    let reach = |low: f64, high: f64| 2.0 * low.abs().max(high.abs()) + MARGIN;
    let own = own.map_or([512.0; 2], |bounds| {
        [reach(bounds.x0, bounds.x1), reach(bounds.y0, bounds.y1)]
    });
    let [width, height] = layer
        .pair(Key::FlipSize, own)
        .map(|side| side.clamp(1.0, 4000.0));
    Some(Box::new(Turn {
        degrees: layer.track(Key::Flip, 0.0),
        size: Size::new(width, height),
        shutter: layer.number(Key::MotionBlur, 8.0).max(0.0),
    }))
}

fn point([x, y]: [f64; 2]) -> Vec2 {
    Vec2::new(x, y)
}
