//! The three steps that lay a plane over the game.

use std::collections::HashMap;

use bevy::asset::{embedded_asset, load_embedded_asset};
use bevy::camera::CompositingSpace;
use bevy::core_pipeline::FullscreenShader;
use bevy::mesh::VertexBufferLayout;
use bevy::prelude::*;
use bevy::render::render_resource::binding_types::{sampler, texture_2d, uniform_buffer};
use bevy::render::render_resource::*;
use bevy::render::{RenderApp, RenderStartup};

/// Not the sRGB format, so that the GPU filters and blends the numbers as they are stored.
pub const AS_STORED: TextureFormat = TextureFormat::Rgba8Unorm;

pub fn plugin(app: &mut App) {
    embedded_asset!(app, "convert.wgsl");
    embedded_asset!(app, "mesh.wgsl");
    app.sub_app_mut(RenderApp).add_systems(RenderStartup, start);
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Step {
    /// From the game's colours to sRGB numbers.
    Read(Option<CompositingSpace>),
    Draw {
        is_screen: bool,
    },
    /// And back.
    Write {
        space: Option<CompositingSpace>,
        format: TextureFormat,
        has_ring: bool,
    },
}

#[derive(Resource)]
pub struct Pipelines {
    pub atlas_layout: BindGroupLayoutDescriptor,
    pub convert_layout: BindGroupLayoutDescriptor,
    fullscreen: VertexState,
    convert: Handle<Shader>,
    mesh: Handle<Shader>,
    queued: HashMap<Step, CachedRenderPipelineId>,
}

fn start(fullscreen: Res<FullscreenShader>, server: Res<AssetServer>, mut commands: Commands) {
    let picture = || texture_2d(TextureSampleType::Float { filterable: true });
    let atlas = (picture(), sampler(SamplerBindingType::Filtering));
    let atlas = BindGroupLayoutEntries::sequential(ShaderStages::FRAGMENT, atlas);
    let convert = (picture(), uniform_buffer::<Vec4>(false));
    let convert = BindGroupLayoutEntries::sequential(ShaderStages::FRAGMENT, convert);
    commands.insert_resource(Pipelines {
        atlas_layout: BindGroupLayoutDescriptor::new("fanfare", &atlas),
        convert_layout: BindGroupLayoutDescriptor::new("fanfare", &convert),
        fullscreen: fullscreen.to_vertex_state(),
        convert: load_embedded_asset!(server.as_ref(), "convert.wgsl"),
        mesh: load_embedded_asset!(server.as_ref(), "mesh.wgsl"),
        queued: default(),
    });
}

impl Pipelines {
    /// `None` while it compiles.
    pub fn get(&mut self, cache: &PipelineCache, step: Step) -> Option<RenderPipeline> {
        if !self.queued.contains_key(&step) {
            let id = cache.queue_render_pipeline(self.describe(step));
            self.queued.insert(step, id);
        }
        cache.get_render_pipeline(self.queued[&step]).cloned()
    }

    fn describe(&self, step: Step) -> RenderPipelineDescriptor {
        let (entry, space, format, has_ring) = match step {
            Step::Draw { is_screen } => return self.describe_mesh(is_screen),
            Step::Read(space) => ("to_srgb", space, AS_STORED, false),
            Step::Write {
                space,
                format,
                has_ring,
            } => ("from_srgb", space, format, has_ring),
        };
        let flags = [
            (space == Some(CompositingSpace::Srgb)).then_some("GAME_IN_SRGB"),
            (space == Some(CompositingSpace::Oklab)).then_some("GAME_IN_OKLAB"),
            has_ring.then_some("HAS_RING"),
        ];
        RenderPipelineDescriptor {
            label: Some("fanfare".into()),
            layout: vec![self.convert_layout.clone()],
            vertex: self.fullscreen.clone(),
            fragment: Some(FragmentState {
                shader: self.convert.clone(),
                shader_defs: flags.into_iter().flatten().map(Into::into).collect(),
                entry_point: Some(entry.into()),
                targets: vec![Some(format.into())],
            }),
            ..default()
        }
    }

    fn describe_mesh(&self, is_screen: bool) -> RenderPipelineDescriptor {
        use VertexFormat::{Float32x2, Unorm8x4};
        let attributes = [Float32x2, Float32x2, Unorm8x4];
        let buffer = VertexBufferLayout::from_vertex_formats(VertexStepMode::Vertex, attributes);
        let mut blend = BlendState::PREMULTIPLIED_ALPHA_BLENDING;
        if is_screen {
            blend.color.dst_factor = BlendFactor::OneMinusSrc;
        }
        RenderPipelineDescriptor {
            label: Some("fanfare".into()),
            layout: vec![self.atlas_layout.clone()],
            vertex: VertexState {
                shader: self.mesh.clone(),
                buffers: vec![buffer],
                ..default()
            },
            fragment: Some(FragmentState {
                shader: self.mesh.clone(),
                targets: vec![Some(ColorTargetState {
                    blend: Some(blend),
                    ..AS_STORED.into()
                })],
                ..default()
            }),
            ..default()
        }
    }
}
