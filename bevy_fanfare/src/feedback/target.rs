//! The game's own entities, as the targets of moments.

use bevy::math::Affine3A;
use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use fanfare::Target;

use super::camera::pixel_size;
use crate::moved::Moved;
use crate::stage::stage_unit;
use crate::{Fanfare, FanfareCamera};

/// Names an entity, so that a moment's `[[target]]` can push, squash and turn it.
///
/// A `Sprite` also fades and flashes. The game's own `Transform` and `Sprite` stay as it left them.
///
/// ```no_run,standalone_crate
/// # use bevy::prelude::*;
/// # use bevy_fanfare::prelude::*;
/// fn set_up(assets: Res<AssetServer>, mut commands: Commands) {
///     commands.spawn((Sprite::from(assets.load("slime.png")), FanfareTarget::new("slime")));
/// }
/// ```
#[derive(Component, Clone, Debug)]
pub struct FanfareTarget {
    name: String,
    value: Target,
}

impl FanfareTarget {
    /// Follows the target `name`.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            value: Target::REST,
        }
    }

    /// What the moments ask of it now, for a material or a UI node to apply.
    pub fn value(&self) -> Target {
        self.value
    }
}

type Seeing = (
    &'static Camera,
    &'static GlobalTransform,
    Has<FanfareCamera>,
    Has<Camera2d>,
);
type Driven = (
    Entity,
    &'static mut FanfareTarget,
    Option<&'static mut Transform>,
    Option<&'static ChildOf>,
);

/// How the stage lies in the world.
struct View {
    camera: Affine3A,
    clip: Mat4,
    /// The reach of a stage unit, at a clip-space `w` of 1.
    unit: Vec2,
    is_flat: bool,
}

pub fn drive(
    fanfare: Res<Fanfare>,
    window: Query<&Window, With<PrimaryWindow>>,
    cameras: Query<Seeing>,
    places: Query<&GlobalTransform>,
    mut targets: Query<Driven>,
    mut moved: ResMut<Moved>,
) {
    let view = || {
        let active = cameras.iter().filter(|(camera, ..)| camera.is_active);
        let (camera, place, _, is_flat) =
            active.min_by_key(|&(camera, _, is_marked, _)| (!is_marked, camera.order))?;
        let unit = stage_unit(fanfare.engine()?.viewport(), window.single().ok()?);
        Some(View {
            camera: place.affine(),
            clip: camera.clip_from_view(),
            unit: pixel_size(camera)? * unit,
            is_flat,
        })
    };
    let view = view().unwrap_or(View {
        camera: Affine3A::IDENTITY,
        clip: Mat4::IDENTITY,
        unit: Vec2::ONE,
        is_flat: true,
    });
    for (entity, mut target, transform, parent) in &mut targets {
        let value = fanfare.frame.feedback().target(&target.name);
        if target.value != value {
            target.value = value;
        }
        if let Some(mut transform) = transform.filter(|_| value != Target::REST) {
            let parent = parent.and_then(|parent| places.get(parent.parent()).ok());
            let parent = parent.map_or(Affine3A::IDENTITY, GlobalTransform::affine);
            moved.keep(entity, &transform);
            *transform = view.pose(*transform, parent, value);
        }
    }
}

impl View {
    /// A target's offset and turn are as seen on the screen, whatever its parent and its depth.
    fn pose(&self, mut pose: Transform, parent: Affine3A, target: Target) -> Transform {
        let from_view = parent.inverse() * self.camera;
        let depth = (self.clip
            * from_view
                .inverse()
                .transform_point3(pose.translation)
                .extend(1.0))
        .w;
        let offset = Vec2::new(target.x as f32, -target.y as f32) * self.unit * depth;
        let offset = from_view.transform_vector3(offset.extend(0.0));
        let axis = from_view.transform_vector3(Vec3::Z).try_normalize();
        // A parent with no size has no directions.
        if let Some(axis) = axis.filter(|_| offset.is_finite()) {
            let mirror = from_view.matrix3.determinant().signum();
            pose.translation += offset;
            pose.rotate(Quat::from_axis_angle(
                axis,
                -mirror * target.rotate.to_radians() as f32,
            ));
        }
        let (width, height) = (target.scale_x as f32, target.scale_y as f32);
        pose.scale *= Vec3::new(width, height, if self.is_flat { 1.0 } else { width });
        pose
    }
}
