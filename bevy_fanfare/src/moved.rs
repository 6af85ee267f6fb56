//! The game's own transforms, kept aside while moved ones propagate, so that nothing drifts.

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.init_resource::<Moved>()
        .add_systems(PostUpdate, put_back.after(TransformSystems::Propagate));
}

#[derive(Resource, Default)]
pub struct Moved(Vec<(Entity, Transform)>);

impl Moved {
    /// Call it before each change.
    pub fn keep(&mut self, entity: Entity, own: &Transform) {
        self.0.push((entity, *own));
    }
}

/// Backward, as a curve and a target may both have moved one entity.
fn put_back(mut moved: ResMut<Moved>, mut transforms: Query<&mut Transform>) {
    for (entity, own) in moved.0.drain(..).rev() {
        if let Ok(mut transform) = transforms.get_mut(entity) {
            *transform = own;
        }
    }
}
