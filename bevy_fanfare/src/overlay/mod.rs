//! The picture. Each frame becomes a mesh here, `gpu` uploads it, and `passes` draws it.

mod gpu;
mod passes;
mod pipelines;

use std::sync::Arc;

use bevy::camera::RenderTarget;
use bevy::platform::cell::SyncCell;
use bevy::prelude::*;
use bevy::render::RenderApp;
use bevy::window::{PrimaryWindow, RequestRedraw};
use fanfare::mesh::{Batch, Mesh};
use fanfare::{Frame, Painter};

use crate::controls::Focus;
use crate::stage::{Awake, Slots};
use crate::{Fanfare, Phase};

pub struct OverlayPlugin;

impl Plugin for OverlayPlugin {
    fn build(&self, app: &mut App) {
        let has_renderer = app.get_sub_app(RenderApp).is_some();
        app.insert_resource(Overlay {
            has_renderer,
            ..default()
        })
        .add_systems(PostUpdate, mesh.in_set(Phase::Present));
        if has_renderer {
            app.add_plugins((pipelines::plugin, gpu::plugin, passes::plugin));
        }
    }

    fn finish(&self, app: &mut App) {
        if let Some(renderer) = app.get_sub_app_mut(RenderApp) {
            passes::add_behind_the_ui(renderer);
        }
    }
}

#[derive(Resource, Default)]
pub struct Overlay {
    /// The primary window, but in tests, which have none to draw on.
    pub target: RenderTarget,
    /// The focus ring's centre and half size, in physical pixels. Zero for none.
    pub ring: Vec4,
    pub picture: Picture,
    has_renderer: bool,
    painter: Option<SyncCell<Painter>>,
    /// Those that the painter has.
    slots: Slots,
    /// The frame and size of the picture, once meshing them again would change nothing.
    settled: Option<(Arc<Frame>, UVec2)>,
}

impl Overlay {
    pub fn install(&mut self, painter: Painter) {
        self.painter = Some(SyncCell::new(painter));
        (self.slots, self.settled) = default();
    }

    /// For when the GPU has lost the atlas, or missed a picture.
    fn start_again(&mut self) {
        if let Some(painter) = &mut self.painter {
            painter.get().forget_atlas();
        }
        (self.picture, self.settled) = default();
    }
}

/// A mesh, as the GPU takes it.
#[derive(Default)]
pub struct Picture {
    /// It has still to be uploaded.
    pub is_new: bool,
    /// With their positions in clip space.
    pub vertices: Vec<u8>,
    pub indices: Vec<u8>,
    pub batches: Vec<Batch>,
    pub atlas_size: UVec2,
    /// The parts of the atlas that change, and the pixels of each in turn.
    pub tiles: Vec<URect>,
    pub pixels: Vec<u8>,
}

impl Picture {
    fn copy(&mut self, mesh: &Mesh<'_>, size: Vec2) {
        self.is_new = true;
        self.vertices.clear();
        for vertex in mesh.vertices() {
            let [x, y] = vertex.position;
            let [u, v] = vertex.uv;
            let numbers = [x / size.x * 2.0 - 1.0, 1.0 - y / size.y * 2.0, u, v];
            (self.vertices).extend_from_slice(numbers.map(f32::to_ne_bytes).as_flattened());
            self.vertices.extend_from_slice(&vertex.color);
        }
        self.indices.clear();
        (self.indices).extend(mesh.indices().iter().flat_map(|index| index.to_ne_bytes()));
        mesh.batches().clone_into(&mut self.batches);
        self.atlas_size = mesh.atlas_size().into();
        self.tiles.clear();
        self.pixels.clear();
        for update in mesh.updates() {
            let (x, y) = (update.x, update.y);
            (self.tiles).push(URect::new(x, y, x + update.width, y + update.height));
            self.pixels.extend_from_slice(update.pixels);
        }
    }
}

fn mesh(
    focus: Res<Focus>,
    window: Single<&Window, With<PrimaryWindow>>,
    fanfare: ResMut<Fanfare>,
    overlay: ResMut<Overlay>,
    mut awake: ResMut<Awake>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let (fanfare, overlay) = (fanfare.into_inner(), overlay.into_inner());
    overlay.ring = focus.ringed(fanfare).map_or(Vec4::ZERO, |button| {
        let area = fanfare.area(button, &window);
        Vec4::from((area.center(), area.size().x / 2.0, area.size().y / 2.0))
            * window.scale_factor()
    });
    if overlay.has_renderer && overlay.picture.is_new {
        overlay.start_again();
    }
    let (Some(painter), Some(engine)) = (&mut overlay.painter, &mut fanfare.engine) else {
        return;
    };
    let painter = painter.get();
    if !Arc::ptr_eq(&fanfare.slots, &overlay.slots) {
        for name in overlay.slots.keys() {
            painter.clear_image(name);
        }
        for (name, image) in fanfare.slots.iter() {
            painter.set_image(name, image.clone());
        }
        (overlay.slots, overlay.settled) = (fanfare.slots.clone(), None);
    }

    let size = resolution(&window, fanfare.render_scale);
    let is_same = |(frame, was): &_| Arc::ptr_eq(frame, &fanfare.frame) && *was == size;
    if overlay.settled.as_ref().is_some_and(is_same) {
        return;
    }
    match painter.mesh(engine, size.x, size.y) {
        Ok(mesh) => overlay.picture.copy(&mesh, size.as_vec2()),
        Err(fault) => {
            error_once!("{fault}: lower Fanfare's `render_scale`");
            overlay.picture = Picture {
                is_new: true,
                ..default()
            };
        }
    }
    // The mesher may take more than one frame to make a still picture sharp.
    overlay.settled = (overlay.picture.tiles.is_empty()).then(|| (fanfare.frame.clone(), size));
    if overlay.settled.is_none() {
        awake.is_needed = true;
        redraw.write(RequestRedraw);
    }
}

fn resolution(window: &Window, scale: f32) -> UVec2 {
    let scale = if scale.is_nan() { 1.0 } else { scale };
    let size = window.physical_size().as_vec2() * scale.clamp(0.1, 1.0);
    size.round().as_uvec2().max(UVec2::ONE)
}
