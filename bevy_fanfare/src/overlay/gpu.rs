//! The picture's way to the GPU: the atlas, the vertices and the indices.

use bevy::camera::NormalizedRenderTarget;
use bevy::image::ToExtents;
use bevy::prelude::*;
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bevy::render::sync_world::RenderEntity;
use bevy::render::{Extract, MainWorld, Render, RenderApp, RenderStartup, RenderSystems};
use bevy::window::PrimaryWindow;

use super::pipelines::{AS_STORED, Pipelines};
use super::{Overlay, Picture};
use crate::FanfareCamera;

pub fn plugin(app: &mut App) {
    let start = |mut commands: Commands| commands.insert_resource(Gpu::default());
    app.sub_app_mut(RenderApp)
        .add_systems(RenderStartup, start)
        .add_systems(ExtractSchedule, (take_picture, find_cameras).chain())
        .add_systems(Render, upload.in_set(RenderSystems::PrepareResources));
}

/// Bevy makes it afresh when it has lost its device.
#[derive(Resource, Default)]
pub struct Gpu {
    has_started: bool,
    pub picture: Picture,
    pub target: Option<NormalizedRenderTarget>,
    /// The cameras that have a `FanfareCamera`.
    pub marked: Vec<Entity>,
    pub ring: UniformBuffer<Vec4>,
    pub atlas: Option<Atlas>,
    pub vertices: Option<Buffer>,
    pub indices: Option<Buffer>,
}

pub struct Atlas {
    texture: Texture,
    pub nearest: BindGroup,
    pub linear: BindGroup,
}

fn take_picture(mut main: ResMut<MainWorld>, mut gpu: ResMut<Gpu>) {
    let mut overlay = main.resource_mut::<Overlay>();
    if !std::mem::replace(&mut gpu.has_started, true) || gpu.picture.is_new {
        overlay.start_again();
        gpu.picture = default();
    } else if overlay.picture.is_new {
        std::mem::swap(&mut overlay.picture, &mut gpu.picture);
    }
    gpu.ring.set(overlay.ring);
}

fn find_cameras(
    overlay: Extract<Res<Overlay>>,
    window: Extract<Query<Entity, With<PrimaryWindow>>>,
    marked: Extract<Query<RenderEntity, With<FanfareCamera>>>,
    mut gpu: ResMut<Gpu>,
) {
    gpu.target = overlay.target.normalize(window.single().ok());
    gpu.marked.clear();
    gpu.marked.extend(marked.iter());
}

fn upload(
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
    cache: Res<PipelineCache>,
    pipelines: Res<Pipelines>,
    gpu: ResMut<Gpu>,
) {
    let gpu = gpu.into_inner();
    if !gpu.picture.batches.is_empty() {
        gpu.ring.write_buffer(&device, &queue);
    }
    if !std::mem::take(&mut gpu.picture.is_new) {
        return;
    }
    let picture = &gpu.picture;
    let mut offset = 0;
    for tile in &picture.tiles {
        let atlas = gpu.atlas.get_or_insert_with(|| {
            let layout = cache.get_bind_group_layout(&pipelines.atlas_layout);
            Atlas::new(&device, &layout, picture.atlas_size)
        });
        let UVec2 { x, y } = tile.min;
        let place = TexelCopyTextureInfo {
            origin: Origin3d { x, y, z: 0 },
            ..atlas.texture.as_image_copy()
        };
        let layout = TexelCopyBufferLayout {
            bytes_per_row: Some(tile.width() * 4),
            ..default()
        };
        let pixels = &picture.pixels[offset..][..tile.size().element_product() as usize * 4];
        queue.write_texture(place, pixels, layout, tile.size().to_extents());
        offset += pixels.len();
    }

    let write = |buffer: &mut Option<Buffer>, usage, bytes: &[u8]| {
        let size = bytes.len() as u64;
        buffer.take_if(|buffer| buffer.size() < size);
        let buffer = buffer.get_or_insert_with(|| {
            device.create_buffer(&BufferDescriptor {
                label: Some("fanfare"),
                size: size.next_power_of_two(),
                usage: BufferUsages::COPY_DST | usage,
                mapped_at_creation: false,
            })
        });
        queue.write_buffer(buffer, 0, bytes);
    };
    if !picture.indices.is_empty() {
        write(&mut gpu.vertices, BufferUsages::VERTEX, &picture.vertices);
        write(&mut gpu.indices, BufferUsages::INDEX, &picture.indices);
    }
}

/// A plain texture that can be sampled.
pub fn texture(
    size: UVec2,
    format: TextureFormat,
    usage: TextureUsages,
) -> TextureDescriptor<'static> {
    TextureDescriptor {
        label: Some("fanfare"),
        size: size.to_extents(),
        mip_level_count: 1,
        sample_count: 1,
        dimension: TextureDimension::D2,
        format,
        usage: TextureUsages::TEXTURE_BINDING | usage,
        view_formats: &[],
    }
}

impl Atlas {
    fn new(device: &RenderDevice, layout: &BindGroupLayout, size: UVec2) -> Self {
        let texture = device.create_texture(&texture(size, AS_STORED, TextureUsages::COPY_DST));
        let view = texture.create_view(&default());
        let [nearest, linear] = [FilterMode::Nearest, FilterMode::Linear].map(|filter| {
            let sampler = device.create_sampler(&SamplerDescriptor {
                mag_filter: filter,
                min_filter: filter,
                ..default()
            });
            let entries = BindGroupEntries::sequential((&view, &sampler));
            device.create_bind_group("fanfare", layout, &entries)
        });
        Self {
            texture,
            nearest,
            linear,
        }
    }
}
