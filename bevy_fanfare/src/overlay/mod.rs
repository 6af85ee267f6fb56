//! The picture. A task paints each new frame into `SharedPixels`, and `render` lays those over the
//! game. No pixel passes through the main thread.

mod pixels;
mod render;

use std::sync::{Arc, Mutex, PoisonError};

use bevy::platform::cell::SyncCell;
use bevy::prelude::*;
use bevy::tasks::futures::check_ready;
use bevy::tasks::{AsyncComputeTaskPool, Task};
use bevy::window::{PrimaryWindow, RequestRedraw};
use fanfare::{Frame, Painter};
use pixels::SharedPixels;

use crate::controls::Focus;
use crate::stage::{Awake, Slots};
use crate::{Fanfare, Phase};

pub fn plugin(app: &mut App) {
    app.init_resource::<Overlay>()
        .add_systems(PostUpdate, paint.in_set(Phase::Present))
        .add_plugins(render::plugin);
}

#[derive(Resource, Default)]
pub struct Overlay {
    pub shared: Arc<Mutex<SharedPixels>>,
    /// The focus ring's centre and half size, in physical pixels. Zero for none.
    pub ring: Vec4,
    /// The latest picture that was asked for.
    asked: Option<Picture>,
    /// The painter is either here, or away with the task.
    painter: Option<SyncCell<FramePainter>>,
    task: Option<Task<FramePainter>>,
}

impl Overlay {
    pub fn install(&mut self, painter: Painter) {
        self.asked = None;
        self.painter = Some(SyncCell::new(FramePainter {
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

struct FramePainter {
    painter: Painter,
    slots: Slots,
    /// The digest and size of what the shared pixels show.
    painted: Option<(u64, UVec2)>,
}

impl FramePainter {
    fn paint(&mut self, Picture { frame, slots, size }: Picture, shared: &Mutex<SharedPixels>) {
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
        let shared = || shared.lock().unwrap_or_else(PoisonError::into_inner);
        if frame.is_empty() {
            shared().is_visible = false;
            return;
        }
        match self.painter.paint(&frame, size.x, size.y) {
            Ok(pixels) => shared().show(size, pixels.premultiplied()),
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
        let Some(painter) = check_ready(task) else {
            awake.is_needed = true;
            return;
        };
        overlay.task = None;
        // If the pack changed meanwhile, its painter is there already.
        overlay.painter.get_or_insert(SyncCell::new(painter));
    }

    let size = resolution(&window, fanfare.render_scale);
    let is_current = overlay.asked.as_ref().is_some_and(|asked| {
        let stays_empty = asked.frame.is_empty() && fanfare.frame.is_empty();
        let is_same = Arc::ptr_eq(&asked.frame, &fanfare.frame) && asked.size == size;
        (stays_empty || is_same) && Arc::ptr_eq(&asked.slots, &fanfare.slots)
    });
    let Some(painter) = overlay.painter.take_if(|_| !is_current) else {
        return;
    };
    let picture = Picture {
        frame: fanfare.frame.clone(),
        slots: fanfare.slots.clone(),
        size,
    };
    overlay.asked = Some(picture.clone());
    let (mut painter, shared) = (SyncCell::to_inner(painter), overlay.shared.clone());
    overlay.task = Some(AsyncComputeTaskPool::get().spawn(async move {
        painter.paint(picture, &shared);
        painter
    }));
    awake.is_needed = true;
    redraw.write(RequestRedraw);
}

fn resolution(window: &Window, scale: f32) -> UVec2 {
    let scale = if scale.is_nan() { 1.0 } else { scale };
    let size = window.physical_size().as_vec2() * scale.clamp(0.1, 1.0);
    size.round().as_uvec2().max(UVec2::ONE)
}
