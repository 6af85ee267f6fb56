use std::sync::Arc;

use kurbo::Rect;

use super::LayerKind;
use crate::display::TextStyle;
use crate::frame;
use crate::timeline::content::shape::{Extrusion, Form, Outline, Shape};
use crate::timeline::content::shine::{Shine, Shines};
use crate::timeline::content::text::{Text, Typeface, Words};
use crate::timeline::content::{Draw, Role};
use crate::timeline::declare::{ActionName, Phrase, Table, layer_kind};
use crate::timeline::node::{DrawContext, Inherited, Node};
use crate::timeline::track::{InkTrack, Track};
use crate::timeline::{Offer, Room};
use crate::value::Value;

layer_kind! {
    /// Its action is on offer from when it enters. An action with no button is on offer once
    /// settled.
    pub struct Button as "a button" {
        /// One of the result's `actions`.
        #[is(required)]
        button: Option<ActionName>,
        /// Default: the string of the action's name, or else that name as words.
        label: Phrase,
        /// Its width and height.
        #[within(1.0, 10_000.0)]
        area: [f64; 2] = [320.0, 84.0],
        /// Inside it.
        fill: InkTrack = "button",
        /// The label's.
        color: InkTrack = "button-text",
        /// Its outline.
        stroke: Option<InkTrack>,
        /// The outline's.
        stroke_width: Track = 4.0,
        /// The radius of its corners.
        corner(height): Track = height / 2.0,
        /// The label's.
        size(height): f64 = height * 0.42,
        ..Typeface,
        ..Extrusion,
        ..Shines,
    }
}

impl LayerKind for Button {
    /// A moment that another plays brings no buttons: the actions are its host's.
    fn build(layer: Table<'_, Self>) -> Option<Node> {
        let action = layer
            .button()
            .filter(|_| layer.scope.guest_weight.is_none())?;
        let phrase = Some(layer.label()).filter(|label| *label != Value::Null);
        let phrase = phrase.unwrap_or_else(|| Value::Text(action.clone()));
        let label = phrase.shown().unwrap_or_default();
        let [width, height] = layer.area();
        let offer = Offer {
            action: action.clone(),
            label: label.clone(),
            from: layer.scope.window.start.max(0.0),
        };
        layer.builder.scene.borrow_mut().score.offers.push(offer);
        let body = Shape {
            form: Form::Rect {
                size: [width, height].map(Track::fixed),
                corner: layer.corner(height),
                origin: [0.5; 2],
            },
            outline: (layer.stroke()).map(|ink| Outline::plain(ink, layer.stroke_width())),
            fill: Some(layer.fill()),
            slide: Track::fixed(0.0),
            extrusion: Extrusion::read(layer.into()),
            shines: Shine::read_all(layer.into()),
        };
        let style = TextStyle {
            width: (width - height * 0.6).max(1.0),
            ..Typeface::style(layer.into(), layer.size(height))
        };
        let words = Words::fixed(&phrase, layer.into());
        let words = Text::plain(words, style, layer.color(), layer.place());
        let area = Rect::from_center_size((0.0, 0.0), (width, height));
        let mut node = Node::new(Target {
            action,
            label,
            area,
        });
        node.children = vec![Node::new(body), Node::new(words)];
        Some(node)
    }
}

/// Marks where an action is. Its children draw it.
struct Target {
    action: Arc<str>,
    label: Arc<str>,
    area: Rect,
}

impl Draw for Target {
    fn ask_for(&self, room: &mut Room) {
        room.buttons += 1;
    }

    fn draw(&self, own: &Inherited, cx: &mut DrawContext<'_>) {
        if cx.clock.exit.is_none() {
            let area = own.on_stage().transform_rect_bbox(self.area);
            cx.frame.buttons.push(frame::Button {
                action: self.action.clone(),
                label: self.label.clone(),
                area: [area.x0, area.y0, area.width(), area.height()],
            });
        }
    }

    fn role(&self) -> Role {
        Role::Button
    }
}
