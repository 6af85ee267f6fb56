//! The game's own entities, driven by a moment's curves.

use bevy::prelude::*;
use fanfare::{EventKind, Form, Id};

use crate::moved::Moved;
use crate::{Fanfare, FanfareEvent, Phase};

pub fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, drive.in_set(Phase::Present));
}

/// Moves its entity by one of a moment's curves, or holds the value for the game to apply.
///
/// The movement reaches `GlobalTransform` and the entity's children. `Transform` stays the game's
/// own, so the two never fight and nothing drifts.
#[derive(Component, Clone, Debug)]
#[must_use]
pub struct FanfareCurve {
    name: String,
    outcome: Option<Id>,
    play: Option<u64>,
    translation: Vec3,
    rotation: Vec3,
    scale: Vec3,
    value: Option<f32>,
}

impl FanfareCurve {
    /// Follows the curve `name` of the newest moment that has one.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            outcome: None,
            play: None,
            translation: Vec3::ZERO,
            rotation: Vec3::ZERO,
            scale: Vec3::ZERO,
            value: None,
        }
    }

    /// Follows only the fact with this id. Insert it no later than the frame that sends the fact.
    pub fn of(mut self, id: impl Into<Id>) -> Self {
        self.outcome = Some(id.into());
        self
    }

    /// Moves the entity by this much for each unit of the curve.
    pub fn translate(mut self, per_unit: Vec3) -> Self {
        self.translation = per_unit;
        self
    }

    /// Turns the entity about this axis, by its length in radians for each unit of the curve.
    pub fn rotate(mut self, per_unit: Vec3) -> Self {
        self.rotation = per_unit;
        self
    }

    /// Grows the entity by this share of its size for each unit of the curve.
    pub fn grow(mut self, per_unit: Vec3) -> Self {
        self.scale = per_unit;
        self
    }

    /// The curve's value, or `None` while no moment has it.
    pub fn value(&self) -> Option<f32> {
        self.value
    }

    fn follows(&self, curve: &fanfare::Curve) -> bool {
        *curve.name == *self.name && (self.outcome.is_none() || self.play == Some(curve.play))
    }
}

fn drive(
    fanfare: Res<Fanfare>,
    mut events: MessageReader<FanfareEvent>,
    mut driven: Query<(Entity, &mut FanfareCurve, Option<&mut Transform>)>,
    mut moved: ResMut<Moved>,
) {
    let is_shown = |event: &&FanfareEvent| match event.kind {
        EventKind::Decision { form, .. } => matches!(form, Form::Live | Form::Still),
        _ => false,
    };
    let shown: Vec<_> = events.read().filter(is_shown).collect();
    for (entity, mut driver, transform) in &mut driven {
        for event in &shown {
            if event.id == driver.outcome {
                driver.play = event.play;
            } else if event.play == driver.play {
                // A pack that reloads numbers its plays afresh.
                driver.play = None;
            }
        }
        let curves = fanfare.frame.curves().iter();
        let followed = curves.filter(|curve| driver.follows(curve));
        let newest = followed.max_by_key(|curve| curve.play);
        let value = newest.map(|curve| curve.value as f32);
        if driver.value != value {
            driver.value = value;
        }
        if let (Some(value), Some(mut transform)) = (value, transform) {
            moved.keep(entity, &transform);
            transform.translation += driver.translation * value;
            transform.rotate_local(Quat::from_scaled_axis(driver.rotation * value));
            transform.scale *= Vec3::ONE + driver.scale * value;
        }
    }
}
