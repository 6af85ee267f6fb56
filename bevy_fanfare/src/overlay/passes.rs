//! Where each plane is drawn in Bevy's frame.
//!
//! Moments are designed to blend in sRGB, and Bevy blends in linear light. So a plane copies the
//! game's picture to a canvas of sRGB numbers, draws there, and copies it back. The plane behind the
//! HUD does so inside a camera. The front one needs what all the cameras made together, and a window
//! cannot be read, so while it shows the cameras write to a stand-in.

use bevy::camera::CompositingSpace;
use bevy::core_pipeline::schedule::{Core2d, Core2dSystems, Core3d, Core3dSystems, camera_driver};
use bevy::ecs::schedule::{NodeId, ScheduleLabel};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::render::camera::ExtractedCamera;
use bevy::render::render_phase::TrackedRenderPass;
use bevy::render::render_resource::*;
use bevy::render::renderer::{
    CurrentView, RenderContext, RenderDevice, RenderGraph, RenderGraphSystems,
};
use bevy::render::texture::{OutputColorAttachment, TextureCache};
use bevy::render::view::{
    ExtractedView, ViewTarget, ViewTargetAttachments, prepare_view_attachments,
    prepare_view_targets,
};
use bevy::render::{Render, RenderApp, RenderSystems};
use fanfare::Plane;
use fanfare::mesh::Blend;

use super::gpu::{Gpu, texture};
use super::pipelines::{AS_STORED, Pipelines, Step};

pub fn plugin(app: &mut App) {
    let plan = (plan.in_set(RenderSystems::PrepareViews))
        .after(prepare_view_attachments)
        .before(prepare_view_targets);
    let draw_front = (draw_front.in_set(RenderGraphSystems::Render)).after(camera_driver);
    app.sub_app_mut(RenderApp)
        .init_resource::<Plan>()
        .add_systems(Render, plan)
        .add_systems(RenderGraph, draw_front);
}

/// Call it once every plugin has added its passes.
pub fn add_behind_the_ui(renderer: &mut SubApp) {
    add_next_after(renderer, Core2d, Core2dSystems::PostProcess);
    add_next_after(renderer, Core3d, Core3dSystems::PostProcess);
}

/// Bevy's UI pass follows post-processing, but naming it would make every game build `bevy_ui`.
fn add_next_after(renderer: &mut SubApp, camera: impl ScheduleLabel, effects: impl SystemSet) {
    let Some(schedule) = renderer.get_schedule_mut(camera) else {
        return;
    };
    let (graph, effects) = (schedule.graph(), effects.intern());
    let mut draw = draw_behind.after(effects);
    let node = graph.system_sets.get_key(effects).map(NodeId::Set);
    for follower in (node.into_iter()).flat_map(|node| graph.dependency().graph().neighbors(node)) {
        let Some(follower) = follower.as_system().and_then(|key| graph.systems.get(key)) else {
            continue;
        };
        for set in follower.system().default_system_sets() {
            // Bevy refuses an order against a system that was added twice.
            let systems = graph.systems.iter();
            let copies = systems.filter(|(_, other, _)| other.default_system_sets().contains(&set));
            if copies.count() == 1 {
                draw = draw.before(set);
            }
        }
    }
    schedule.add_systems(draw);
}

/// What this frame draws. It is empty while the stage is.
#[derive(Resource, Default)]
struct Plan {
    /// The cameras that draw the plane behind the HUD, each in its own viewport.
    behind: Vec<(Entity, Layer)>,
    front: Option<Front>,
}

/// One plane, over one of the game's pictures.
struct Layer {
    area: URect,
    canvas: TextureView,
    read: RenderPipeline,
    over: RenderPipeline,
    screen: RenderPipeline,
    write: RenderPipeline,
}

struct Front {
    layer: Layer,
    stand_in: TextureViewId,
    window: TextureView,
}

fn viewport(camera: &ExtractedCamera, size: UVec2) -> URect {
    let whole = URect::from_corners(UVec2::ZERO, size);
    camera.viewport.as_ref().map_or(whole, |viewport| {
        let corner = viewport.physical_position;
        URect::from_corners(corner, corner + viewport.physical_size).intersect(whole)
    })
}

#[expect(clippy::too_many_arguments, reason = "they are a system's parameters")]
fn plan(
    gpu: Res<Gpu>,
    device: Res<RenderDevice>,
    cache: Res<PipelineCache>,
    cameras: Query<(Entity, &ExtractedCamera, &ExtractedView)>,
    mut pipelines: ResMut<Pipelines>,
    mut textures: ResMut<TextureCache>,
    mut outputs: ResMut<ViewTargetAttachments>,
    mut plan: ResMut<Plan>,
) {
    *plan = default();
    let mut cameras: Vec<_> = (cameras.iter())
        .filter(|(_, camera, _)| camera.target == gpu.target)
        .collect();
    let size = (cameras.first()).and_then(|(_, camera, _)| camera.physical_target_size);
    let output = (gpu.target.as_ref()).and_then(|target| outputs.get_mut(target));
    let (Some(size), Some(output)) = (size, output) else {
        return;
    };

    let mut new_target = |format| {
        let descriptor = texture(size, format, TextureUsages::RENDER_ATTACHMENT);
        textures.get(&device, descriptor).default_view
    };
    let (batches, mut canvas) = (&gpu.picture.batches, None);
    let mut layer = |plane, area, space: Option<CompositingSpace>, format| {
        let has_ring = plane == Plane::Front;
        let steps = [
            Step::Read(space),
            Step::Draw { is_screen: false },
            Step::Draw { is_screen: true },
            Step::Write {
                space,
                format,
                has_ring,
            },
        ];
        // Asked for on an empty stage too, so that they have compiled before the first moment.
        let [read, over, screen, write] = steps.map(|step| pipelines.get(&cache, step));
        let shows_ring = has_ring && gpu.ring.get().w > 0.0;
        (batches.iter()).find(|batch| batch.plane == plane || shows_ring)?;
        Some(Layer {
            area,
            read: read?,
            over: over?,
            screen: screen?,
            write: write?,
            canvas: canvas.get_or_insert_with(|| new_target(AS_STORED)).clone(),
        })
    };

    // The game's world is what its top marked camera shows, or else its lowest. A split screen has several.
    cameras.sort_by_key(|(entity, camera, _)| match gpu.marked.contains(entity) {
        true => (0, !camera.order),
        false => (1, camera.order),
    });
    let mut taken: Vec<URect> = Vec::new();
    for (entity, camera, view) in cameras {
        let area = viewport(camera, size);
        if taken.iter().all(|other| other.intersect(area).is_empty()) {
            taken.push(area);
            let behind = layer(
                Plane::Behind,
                area,
                camera.compositing_space,
                view.target_format,
            );
            plan.behind.extend(behind.map(|layer| (entity, layer)));
        }
    }

    let (whole, format) = (URect::from_corners(UVec2::ZERO, size), output.view_format);
    plan.front = layer(Plane::Front, whole, None, format).map(|layer| {
        let stand_in = new_target(format);
        Front {
            layer,
            stand_in: stand_in.id(),
            window: std::mem::replace(output, OutputColorAttachment::new(stand_in, format)).view,
        }
    });
}

#[derive(SystemParam)]
struct Drawing<'w, 's> {
    gpu: Res<'w, Gpu>,
    cache: Res<'w, PipelineCache>,
    pipelines: Res<'w, Pipelines>,
    context: RenderContext<'w, 's>,
}

fn draw_behind(
    plan: Res<Plan>,
    view: Res<CurrentView>,
    targets: Query<&ViewTarget>,
    mut drawing: Drawing,
) {
    let chosen = plan.behind.iter().find(|(camera, _)| *camera == view.0);
    if let (Some((_, layer)), Ok(target)) = (chosen, targets.get(view.0)) {
        let picture = target.main_texture_view();
        drawing.draw(Plane::Behind, layer, picture, picture);
    }
}

fn draw_front(
    plan: Res<Plan>,
    cameras: Query<(&ExtractedCamera, &ViewTarget)>,
    mut drawing: Drawing,
) {
    let mut on_window = (cameras.iter()).filter(|(camera, _)| camera.target == drawing.gpu.target);
    let picture = on_window.find_map(|(_, target)| target.out_texture());
    if let (Some(front), Some(picture)) = (&plan.front, picture) {
        // A screenshot may have put its own stand-in in place of this one, and shows that itself.
        let is_ours = picture.id() == front.stand_in;
        let output = if is_ours { &front.window } else { picture };
        drawing.draw(Plane::Front, &front.layer, picture, output);
    }
}

impl Drawing<'_, '_> {
    fn draw(&mut self, plane: Plane, layer: &Layer, game: &TextureView, output: &TextureView) {
        let gpu = &*self.gpu;
        let layout = (self.cache).get_bind_group_layout(&self.pipelines.convert_layout);
        let [from_game, from_canvas] = [game, &layer.canvas].map(|picture| {
            let entries = BindGroupEntries::sequential((picture, &gpu.ring));
            (self.context.render_device()).create_bind_group("fanfare", &layout, &entries)
        });
        let context = &mut self.context;

        let mut pass = begin_with_copy(context, &layer.canvas, layer.area, &layer.read, &from_game);
        if let (Some(atlas), Some(vertices), Some(indices)) =
            (&gpu.atlas, &gpu.vertices, &gpu.indices)
        {
            pass.set_vertex_buffer(0, vertices.slice(..));
            pass.set_index_buffer(indices.slice(..), IndexFormat::Uint32);
            for batch in (gpu.picture.batches.iter()).filter(|batch| batch.plane == plane) {
                pass.set_render_pipeline(match batch.blend {
                    Blend::Over => &layer.over,
                    Blend::Screen => &layer.screen,
                });
                let filtered = if batch.is_smooth {
                    &atlas.linear
                } else {
                    &atlas.nearest
                };
                pass.set_bind_group(0, filtered, &[]);
                pass.draw_indexed(batch.indices.clone(), 0, 0..1);
            }
        }
        drop(pass);
        begin_with_copy(context, output, layer.area, &layer.write, &from_canvas);
    }
}

fn begin_with_copy<'a>(
    context: &'a mut RenderContext,
    target: &TextureView,
    area: URect,
    conversion: &'a RenderPipeline,
    source: &'a BindGroup,
) -> TrackedRenderPass<'a> {
    let mut pass = context.begin_tracked_render_pass(RenderPassDescriptor {
        label: Some("fanfare"),
        color_attachments: &[Some(RenderPassColorAttachment {
            view: target,
            depth_slice: None,
            resolve_target: None,
            ops: Operations {
                load: LoadOp::Load,
                store: StoreOp::Store,
            },
        })],
        ..default()
    });
    pass.set_scissor_rect(area.min.x, area.min.y, area.width(), area.height());
    pass.set_render_pipeline(conversion);
    pass.set_bind_group(0, source, &[]);
    pass.draw(0..3, 0..1);
    pass
}
