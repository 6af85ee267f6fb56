//! One pass over the primary window, after every camera and so over the game's UI too.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use bevy::asset::{embedded_asset, load_embedded_asset};
use bevy::camera::{CameraOutputMode, CompositingSpace, NormalizedRenderTarget};
use bevy::core_pipeline::FullscreenShader;
use bevy::core_pipeline::schedule::camera_driver;
use bevy::prelude::*;
use bevy::render::camera::ExtractedCamera;
use bevy::render::render_resource::binding_types::{sampler, texture_2d, uniform_buffer};
use bevy::render::render_resource::*;
use bevy::render::renderer::{
    RenderContext, RenderDevice, RenderGraph, RenderGraphSystems, RenderQueue,
};
use bevy::render::view::{ExtractedWindows, ViewTarget};
use bevy::render::{Extract, Render, RenderApp, RenderStartup, RenderSystems};

use super::Overlay;
use super::pixels::SharedPixels;

pub fn plugin(app: &mut App) {
    if app.get_sub_app(RenderApp).is_none() {
        return;
    }
    embedded_asset!(app, "overlay.wgsl");
    let draw = draw.in_set(RenderGraphSystems::Render).after(camera_driver);
    app.sub_app_mut(RenderApp)
        .add_systems(RenderStartup, start)
        .add_systems(ExtractSchedule, extract)
        .add_systems(Render, upload.in_set(RenderSystems::PrepareResources))
        .add_systems(RenderGraph, draw);
}

#[derive(Resource)]
struct Gpu {
    shared: Arc<Mutex<SharedPixels>>,
    texture: Option<(Texture, TextureView)>,
    is_visible: bool,
    ring: UniformBuffer<Vec4>,
    sampler: Sampler,
    layout: BindGroupLayoutDescriptor,
    vertex: VertexState,
    shader: Handle<Shader>,
    pipelines: HashMap<(TextureFormat, Option<CompositingSpace>), CachedRenderPipelineId>,
}

fn start(
    device: Res<RenderDevice>,
    fullscreen: Res<FullscreenShader>,
    server: Res<AssetServer>,
    mut commands: Commands,
) {
    let entries = BindGroupLayoutEntries::sequential(
        ShaderStages::FRAGMENT,
        (
            texture_2d(TextureSampleType::Float { filterable: false }),
            texture_2d(TextureSampleType::Float { filterable: true }),
            sampler(SamplerBindingType::Filtering),
            uniform_buffer::<Vec4>(false),
        ),
    );
    commands.insert_resource(Gpu {
        shared: default(),
        texture: None,
        is_visible: false,
        ring: default(),
        sampler: device.create_sampler(&SamplerDescriptor {
            mag_filter: FilterMode::Linear,
            min_filter: FilterMode::Linear,
            ..default()
        }),
        layout: BindGroupLayoutDescriptor::new("fanfare", &entries),
        vertex: fullscreen.to_vertex_state(),
        shader: load_embedded_asset!(server.as_ref(), "overlay.wgsl"),
        pipelines: default(),
    });
}

fn extract(overlay: Extract<Res<Overlay>>, gpu: Option<ResMut<Gpu>>) {
    if let Some(mut gpu) = gpu {
        gpu.shared = overlay.shared.clone();
        gpu.ring.set(overlay.ring);
    }
}

fn upload(device: Res<RenderDevice>, queue: Res<RenderQueue>, gpu: ResMut<Gpu>) {
    let gpu = gpu.into_inner();
    // While the painter has the pixels, the last picture stays for one more frame.
    let Ok(mut shared) = gpu.shared.try_lock() else {
        return;
    };
    gpu.is_visible = shared.is_visible;
    if !shared.is_visible {
        return;
    }
    gpu.ring.write_buffer(&device, &queue);

    let mut changed = shared.changed.take();
    (gpu.texture).take_if(|(texture, _)| texture.size() != extent(shared.size));
    let (texture, _) = gpu.texture.get_or_insert_with(|| {
        changed = Some(URect::from_corners(UVec2::ZERO, shared.size));
        new_texture(&device, shared.size)
    });
    let Some(changed) = changed else { return };
    let UVec2 { x, y } = changed.min;
    let place = TexelCopyTextureInfo {
        origin: Origin3d { x, y, z: 0 },
        ..texture.as_image_copy()
    };
    let layout = TexelCopyBufferLayout {
        offset: u64::from(y * shared.size.x + x) * 4,
        bytes_per_row: Some(shared.size.x * 4),
        rows_per_image: None,
    };
    queue.write_texture(place, &shared.pixels, layout, extent(changed.size()));
}

fn extent(size: UVec2) -> Extent3d {
    Extent3d {
        width: size.x,
        height: size.y,
        depth_or_array_layers: 1,
    }
}

fn new_texture(device: &RenderDevice, size: UVec2) -> (Texture, TextureView) {
    let texture = device.create_texture(&TextureDescriptor {
        label: Some("fanfare"),
        size: extent(size),
        mip_level_count: 1,
        sample_count: 1,
        dimension: TextureDimension::D2,
        // Not the sRGB format: the shader blends the values as they were painted.
        format: TextureFormat::Rgba8Unorm,
        usage: TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST,
        view_formats: &[],
    });
    let view = texture.create_view(&default());
    (texture, view)
}

impl Gpu {
    fn pipeline<'a>(
        &mut self,
        cache: &'a PipelineCache,
        target: &ViewTarget,
    ) -> Option<&'a RenderPipeline> {
        let (format, space) = (target.out_texture_view_format()?, target.compositing_space);
        let id = self.pipelines.entry((format, space)).or_insert_with(|| {
            let shader_defs = match space {
                Some(CompositingSpace::Srgb) => vec!["GAME_IN_SRGB".into()],
                Some(CompositingSpace::Oklab) => vec!["GAME_IN_OKLAB".into()],
                Some(CompositingSpace::Linear) | None => Vec::new(),
            };
            cache.queue_render_pipeline(RenderPipelineDescriptor {
                label: Some("fanfare".into()),
                layout: vec![self.layout.clone()],
                vertex: self.vertex.clone(),
                fragment: Some(FragmentState {
                    shader: self.shader.clone(),
                    shader_defs,
                    targets: vec![Some(ColorTargetState {
                        format,
                        blend: Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING),
                        write_mask: ColorWrites::ALL,
                    })],
                    ..default()
                }),
                ..default()
            })
        });
        cache.get_render_pipeline(*id)
    }
}

fn draw(
    cameras: Query<(&ExtractedCamera, &ViewTarget)>,
    windows: Res<ExtractedWindows>,
    cache: Res<PipelineCache>,
    mut gpu: ResMut<Gpu>,
    mut context: RenderContext,
) {
    let on_window = cameras.iter().filter(|(camera, _)| match &camera.target {
        _ if matches!(camera.output_mode, CameraOutputMode::Skip) => false,
        Some(NormalizedRenderTarget::Window(window)) => windows.primary == Some(window.entity()),
        _ => false,
    });
    let Some((_, target)) = on_window.max_by_key(|(camera, _)| camera.order) else {
        return;
    };
    // Asked for on an empty stage too, so that it has compiled before the first moment.
    let pipeline = gpu.pipeline(&cache, target).filter(|_| gpu.is_visible);
    let (Some(pipeline), Some((_, overlay))) = (pipeline, &gpu.texture) else {
        return;
    };
    let bindings = context.render_device().create_bind_group(
        "fanfare",
        &cache.get_bind_group_layout(&gpu.layout),
        &BindGroupEntries::sequential((
            target.main_texture_view(),
            overlay,
            &gpu.sampler,
            &gpu.ring,
        )),
    );
    let mut pass = context.begin_tracked_render_pass(RenderPassDescriptor {
        label: Some("fanfare"),
        color_attachments: &[target.out_texture_color_attachment(None)],
        ..default()
    });
    pass.set_render_pipeline(pipeline);
    pass.set_bind_group(0, &bindings, &[]);
    pass.draw(0..3, 0..1);
}
