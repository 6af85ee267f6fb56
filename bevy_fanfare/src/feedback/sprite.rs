//! The fade and the flash of a target that is a sprite.
//!
//! A sprite's colour only multiplies, which cannot whiten it. So a flash is a child in the sprite's
//! shape. Both are undone before the game's next update.

use std::collections::HashMap;

use bevy::asset::AssetEventSystems;
use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;
use bevy::render::render_resource::TextureFormat;
use bevy_sprite::{Anchor, Sprite, SpriteSystems};

use crate::{FanfareSystems, FanfareTarget};

pub fn plugin(app: &mut App) {
    let apply = (trace_shapes.run_if(resource_exists::<Assets<Image>>), apply)
        .chain()
        .after(super::target::drive)
        .before(AssetEventSystems)
        .before(SpriteSystems::ComputeSlices);
    app.init_resource::<Shapes>()
        .init_resource::<Changes>()
        .add_systems(PostUpdate, apply.in_set(FanfareSystems))
        .add_systems(First, undo);
}

/// A white copy of each target's image. `None` where the CPU has no plain pixels of it.
#[derive(Resource, Default)]
struct Shapes(HashMap<AssetId<Image>, Option<Handle<Image>>>);

#[derive(Resource, Default)]
struct Changes {
    colors: Vec<(Entity, Color)>,
    flashes: Vec<Entity>,
}

/// They are made ahead, so that the first hit does not wait.
fn trace_shapes(
    sprites: Query<&Sprite, With<FanfareTarget>>,
    mut events: MessageReader<AssetEvent<Image>>,
    mut images: ResMut<Assets<Image>>,
    mut shapes: ResMut<Shapes>,
) {
    for event in events.read() {
        if let AssetEvent::Modified { id } | AssetEvent::Removed { id } = event {
            shapes.0.remove(id);
        }
    }
    for id in sprites.iter().map(|sprite| sprite.image.id()) {
        if let Some(image) = images.get(id).filter(|_| !shapes.0.contains_key(&id)) {
            let shape = whitened(image).map(|shape| images.add(shape));
            shapes.0.insert(id, shape);
        }
    }
}

fn whitened(image: &Image) -> Option<Image> {
    let format = image.texture_descriptor.format.remove_srgb_suffix();
    let is_plain = matches!(
        format,
        TextureFormat::Rgba8Unorm | TextureFormat::Bgra8Unorm
    );
    let mut shape = is_plain.then(|| image.clone())?;
    for [color @ .., _] in shape.data.as_mut()?.as_chunks_mut::<4>().0 {
        *color = [u8::MAX; 3];
    }
    shape.asset_usage = bevy::asset::RenderAssetUsages::RENDER_WORLD;
    Some(shape)
}

type Drawn = (
    Entity,
    &'static FanfareTarget,
    &'static mut Sprite,
    &'static Anchor,
    Option<&'static RenderLayers>,
);

fn apply(
    shapes: Res<Shapes>,
    mut sprites: Query<Drawn>,
    mut changes: ResMut<Changes>,
    mut commands: Commands,
) {
    for (entity, target, mut sprite, anchor, layers) in &mut sprites {
        let target = target.value();
        if target.opacity != 1.0 {
            changes.colors.push((entity, sprite.color));
            sprite.color = sprite
                .color
                .with_alpha(sprite.color.alpha() * target.opacity as f32);
        }
        if target.flash > 0.0 {
            let [red, green, blue] = target.color.map(|part| part as f32);
            let alpha = linear_alpha(target.flash as f32) * sprite.color.alpha();
            let shape = shapes.0.get(&sprite.image.id()).and_then(Option::as_ref);
            let flash = Sprite {
                image: shape.unwrap_or(&sprite.image).clone(),
                color: Color::srgba(red, green, blue, alpha),
                ..sprite.clone()
            };
            let place = (
                ChildOf(entity),
                Transform::from_xyz(0.0, 0.0, 1e-3),
                *anchor,
            );
            let layers = layers.cloned().unwrap_or_default();
            changes
                .flashes
                .push(commands.spawn((flash, place, layers)).id());
        }
    }
}

/// Bevy blends in linear light. This alpha whitens mid grey as far as `flash` does in sRGB.
fn linear_alpha(flash: f32) -> f32 {
    let grey = Srgba::gamma_function(0.5);
    (Srgba::gamma_function(0.5 + flash / 2.0) - grey) / (1.0 - grey)
}

fn undo(mut changes: ResMut<Changes>, mut sprites: Query<&mut Sprite>, mut commands: Commands) {
    for (entity, own) in changes.colors.drain(..) {
        if let Ok(mut sprite) = sprites.get_mut(entity) {
            sprite.color = own;
        }
    }
    for flash in changes.flashes.drain(..) {
        commands.entity(flash).try_despawn();
    }
}
