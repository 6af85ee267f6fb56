//! What each kind of layer draws.

pub mod emitter;
mod frames;
pub mod light;
pub mod picture;
pub mod shape;
pub mod shine;
pub mod text;

use std::sync::Arc;

use kurbo::{Rect, Vec2};

use super::Room;
use super::clock::Clock;
use super::fit;
use super::node::{Canvas, Inherited};
use super::track::InkTrack;
use crate::display::{Blend, Geometry, Op, Placement};
use crate::frame;

#[derive(Clone, Debug)]
pub enum Content {
    Nothing,
    /// Fills the whole viewport, wherever its parents are.
    Ground(InkTrack),
    Shape(Box<shape::Shape>),
    Text(Box<text::Text>),
    Picture(Box<picture::Picture>),
    Light(Box<light::Light>),
    Emitter(Box<emitter::Emitter>),
    /// Marks where an action is. Its children draw it, and nothing shakes them.
    Button(Box<Button>),
}

#[derive(Clone, Debug)]
pub struct Button {
    pub action: Arc<str>,
    pub label: Arc<str>,
    pub area: Rect,
}

impl Content {
    pub fn ask_for(&self, room: &mut Room) {
        room.ops += match self {
            Self::Nothing | Self::Button(_) => 0,
            Self::Shape(shape) => shape.most_ops(),
            Self::Picture(picture) => picture.most_ops(),
            _ => 1,
        };
        match self {
            Self::Text(text) => room.chars += text.most_bytes(),
            Self::Emitter(emitter) => room.specks += emitter.most_alive(),
            Self::Button(_) => room.buttons += 1,
            _ => {}
        }
    }

    pub fn draw(&self, own: &Inherited, canvas: &mut Canvas<'_>) {
        match self {
            Self::Nothing => {}
            Self::Ground(ink) => {
                let place = Placement {
                    transform: own.stage(),
                    ..own.placement(Blend::Normal)
                };
                let paint = fit::paint(ink.at(&canvas.clock), canvas.frame.list.view, 0.0);
                canvas.frame.list.ops.push(Op::Ground(place, paint));
            }
            Self::Shape(shape) => shape.draw(own, canvas),
            Self::Text(text) => text.draw(own, canvas),
            Self::Picture(picture) => picture.draw(own, canvas),
            Self::Light(light) => light.draw(own, canvas),
            Self::Emitter(emitter) => emitter.draw(own, canvas),
            Self::Button(button) if canvas.clock.exit.is_none() => {
                let area = own.on_stage().transform_rect_bbox(button.area);
                canvas.frame.buttons.push(frame::Button {
                    action: button.action.clone(),
                    label: button.label.clone(),
                    area: [area.x0, area.y0, area.width(), area.height()],
                });
            }
            Self::Button(_) => {}
        }
    }

    pub fn draw_over_children(&self, own: &Inherited, canvas: &mut Canvas<'_>) {
        match self {
            Self::Shape(shape) => shape.draw_shine(own, canvas),
            Self::Picture(picture) => picture.draw_shine(own, canvas),
            _ => {}
        }
    }

    /// What `clip` keeps the children inside.
    pub fn outline(&self, clock: &Clock<'_>) -> Option<Geometry> {
        match self {
            Self::Shape(shape) => Some(shape.geometry(clock)),
            Self::Picture(picture) => Some(picture.outline()),
            _ => None,
        }
    }

    /// The shake that it and its children get.
    pub fn allowed_shake(&self, shake: Vec2) -> Vec2 {
        if matches!(self, Self::Button(_)) {
            Vec2::ZERO
        } else {
            shake
        }
    }
}
