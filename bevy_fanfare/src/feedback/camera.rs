//! The game's camera: moments shake it, and follow it.

use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use fanfare::{Input, WorldCamera};

use crate::Fanfare;
use crate::moved::Moved;
use crate::stage::stage_unit;

/// Marks a camera that shows the game's world, in 2D or 3D. Moments shake, turn and zoom it.
///
/// The movement reaches `GlobalTransform`, and `Transform` stays the game's own. The plane behind
/// the HUD is drawn on this camera, and layers in the world follow a `Camera2d`.
///
/// ```no_run,standalone_crate
/// # use bevy::prelude::*;
/// # use bevy_fanfare::prelude::*;
/// fn set_up(mut commands: Commands) {
///     commands.spawn((Camera2d, FanfareCamera));
/// }
/// ```
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct FanfareCamera;

/// How far one logical pixel reaches in a camera's own space, at a clip-space `w` of 1.
pub fn pixel_size(camera: &Camera) -> Option<Vec2> {
    let clip = camera.clip_from_view();
    let size = 2.0 / (Vec2::new(clip.x_axis.x, clip.y_axis.y) * camera.logical_viewport_size()?);
    size.is_finite().then_some(size)
}

pub fn shake(
    fanfare: Res<Fanfare>,
    window: Single<&Window, With<PrimaryWindow>>,
    mut cameras: Query<(Entity, &Camera, &mut Transform), With<FanfareCamera>>,
    mut moved: ResMut<Moved>,
) {
    let wanted = fanfare.frame.feedback().camera();
    let Some(engine) = fanfare.engine().filter(|_| wanted != fanfare::Camera::REST) else {
        return;
    };
    let pixels =
        Vec2::new(wanted.x as f32, -wanted.y as f32) * stage_unit(engine.viewport(), &window);
    let turned =
        Transform::from_rotation(Quat::from_rotation_z(-wanted.rotate.to_radians() as f32))
            .with_scale(Vec2::splat(1.0 / wanted.zoom as f32).extend(1.0));
    for (entity, camera, mut transform) in &mut cameras {
        let Some(shift) = pixel_size(camera).map(|size| pixels * size) else {
            continue;
        };
        let clip = camera.clip_from_view();
        let offset = if clip.w_axis.w == 0.0 {
            // With perspective, a turn moves near and far things alike, where a step would not.
            let aim = Quat::from_rotation_arc(Vec3::NEG_Z, shift.extend(-1.0).normalize());
            Transform::from_rotation(aim) * turned
        } else {
            let center = clip.inverse().project_point3(Vec3::ZERO).with_z(0.0);
            turned.with_translation(center + shift.extend(0.0))
                * Transform::from_translation(-center)
        };
        moved.keep(entity, &transform);
        *transform = *transform * offset;
    }
}

type Shown = (Entity, &'static Camera, &'static Projection);

/// It is sent as the game left it, since the engine adds the shake itself.
pub fn send_camera(
    window: Single<&Window, With<PrimaryWindow>>,
    cameras: Query<Shown, (With<FanfareCamera>, With<Camera2d>)>,
    transforms: TransformHelper,
    mut fanfare: ResMut<Fanfare>,
) {
    let describe = || {
        let active = cameras.iter().filter(|(_, camera, _)| camera.is_active);
        let (entity, camera, projection) = active.max_by_key(|(_, camera, _)| camera.order)?;
        let place = transforms.compute_global_transform(entity).ok()?;
        let center = camera
            .viewport_to_world_2d(&place, window.size() / 2.0)
            .ok()?;
        let pixel = place
            .affine()
            .transform_vector3(Vec3::X * pixel_size(camera)?.x)
            .xy();
        let zoom = match projection {
            Projection::Orthographic(flat) => 1.0 / (flat.scale * place.scale().x).abs(),
            _ => 1.0,
        };
        // The window may have changed in this frame.
        let waiting = fanfare.inputs.iter().rev().find_map(|input| match input {
            Input::Viewport(viewport) => Some(*viewport),
            _ => None,
        });
        let viewport = waiting.unwrap_or(fanfare.engine()?.viewport());
        let unit = 1.0 / (pixel.length() * stage_unit(viewport, &window) * zoom);
        let camera = WorldCamera::at(center.as_dvec2().into()).y_up(true);
        let degrees = -pixel.to_angle().to_degrees();
        Some(
            camera
                .unit(unit.into())
                .zoom(zoom.into())
                .rotate(degrees.into()),
        )
    };
    if let Some(camera) = describe().filter(|camera| fanfare.camera.as_ref() != Some(camera)) {
        fanfare.camera = Some(camera);
        fanfare.inputs.push_back(camera.into());
    }
}
