//! The picture. A task paints each new frame into the `canvas`, and `render` lays that over the
//! game. No pixel passes through the main thread.

mod canvas;
mod render;

use std::sync::{Arc, Mutex, PoisonError};

use bevy::platform::cell::SyncCell;
use bevy::prelude::*;
use bevy::tasks::futures::check_ready;
use bevy::tasks::{AsyncComputeTaskPool, Task};
use bevy::window::{PrimaryWindow, RequestRedraw};
use canvas::Canvas;
use fanfare::{Frame, Painter};

use crate::controls::Focus;
use crate::stage::{Awake, Slots};
use crate::{Fanfare, Step};

pub fn plugin(app: &mut App) {
    app.init_resource::<Overlay>()
        .add_systems(PostUpdate, paint.in_set(Step::Present))
        .add_plugins(render::plugin);
}

#[derive(Resource, Default)]
pub struct Overlay {
    pub canvas: Arc<Mutex<Canvas>>,
    /// The focus ring's centre and half size, in physical pixels. Zero for none.
    pub ring: Vec4,
    /// The latest picture that was asked for.
    asked: Option<Picture>,
    /// The easel is either here, or away with the task.
    easel: Option<SyncCell<Easel>>,
    task: Option<Task<Easel>>,
}

impl Overlay {
    pub fn install(&mut self, painter: Painter) {
        self.asked = None;
        self.easel = Some(SyncCell::new(Easel {
            painter,
            slots: default(),
            painted: None,
        }));
    }
}

#[derive(Clone)]
struct Picture {
    frame: Arc<Frame>,
    slots: Slots,
    size: UVec2,
}

struct Easel {
    painter: Painter,
    slots: Slots,
    /// The digest and size of what the canvas shows.
    painted: Option<(u64, UVec2)>,
}

impl Easel {
    fn paint(&mut self, Picture { frame, slots, size }: Picture, canvas: &Mutex<Canvas>) {
        if !Arc::ptr_eq(&slots, &self.slots) {
            for name in self.slots.keys() {
                self.painter.clear_image(name);
            }
            for (name, image) in slots.iter() {
                self.painter.set_image(name, image.clone());
            }
            (self.slots, self.painted) = (slots, None);
        }
        let wanted = Some((frame.digest(), size));
        if std::mem::replace(&mut self.painted, wanted) == wanted {
            return;
        }
        let canvas = || canvas.lock().unwrap_or_else(PoisonError::into_inner);
        if frame.is_empty() {
            canvas().is_visible = false;
            return;
        }
        match self.painter.paint(&frame, size.x, size.y) {
            Ok(pixels) => canvas().show(size, pixels.premultiplied()),
            Err(fault) => error_once!("{fault}: lower Fanfare's `render_scale`"),
        }
    }
}

fn paint(
    fanfare: Res<Fanfare>,
    focus: Res<Focus>,
    window: Single<&Window, With<PrimaryWindow>>,
    overlay: ResMut<Overlay>,
    mut awake: ResMut<Awake>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let overlay = overlay.into_inner();
    overlay.ring = focus.ringed(&fanfare).map_or(Vec4::ZERO, |button| {
        let area = fanfare.area(button, &window);
        Vec4::from((area.center(), area.size().x / 2.0, area.size().y / 2.0))
            * window.scale_factor()
    });
    if let Some(task) = &mut overlay.task {
        let Some(easel) = check_ready(task) else {
            awake.is_needed = true;
            return;
        };
        overlay.task = None;
        // If the pack changed meanwhile, its easel is there already.
        overlay.easel.get_or_insert(SyncCell::new(easel));
    }

    let size = resolution(&window, fanfare.render_scale);
    let is_current = overlay.asked.as_ref().is_some_and(|asked| {
        let stays_empty = asked.frame.is_empty() && fanfare.frame.is_empty();
        let is_same = Arc::ptr_eq(&asked.frame, &fanfare.frame) && asked.size == size;
        (stays_empty || is_same) && Arc::ptr_eq(&asked.slots, &fanfare.slots)
    });
    let Some(easel) = overlay.easel.take_if(|_| !is_current) else {
        return;
    };
    let picture = Picture {
        frame: fanfare.frame.clone(),
        slots: fanfare.slots.clone(),
        size,
    };
    overlay.asked = Some(picture.clone());
    let (mut easel, canvas) = (SyncCell::to_inner(easel), overlay.canvas.clone());
    overlay.task = Some(AsyncComputeTaskPool::get().spawn(async move {
        easel.paint(picture, &canvas);
        easel
    }));
    awake.is_needed = true;
    redraw.write(RequestRedraw);
}

fn resolution(window: &Window, scale: f32) -> UVec2 {
    let scale = if scale.is_nan() { 1.0 } else { scale };
    let size = window.physical_size().as_vec2() * scale.clamp(0.1, 1.0);
    size.round().as_uvec2().max(UVec2::ONE)
}
