//! Scenes that several engines of one pack stage alike, built once. Not public API.

use std::sync::{Arc, Mutex, PoisonError};

use super::Engine;
use crate::hash::Hash;
use crate::pack::PackData;
use crate::timeline::{Audience, Scene, Subject};
use crate::value::Value;

/// It keeps every scene until it is dropped, so it suits short runs and not games.
#[derive(Clone, Debug, Default)]
pub struct SharedScenes(Arc<Mutex<Vec<Staged>>>);

type Staged = (Order, Arc<Scene>);

/// All that a scene is built from, but the pack.
#[derive(Debug, PartialEq)]
struct Order {
    seed: Hash,
    moment: usize,
    place: usize,
    switches: [bool; 3],
    locale: Option<String>,
    values: [Option<Vec<Value>>; 3],
}

impl SharedScenes {
    /// Has an engine take its scenes from these, and add to them.
    pub fn join(&self, engine: &mut Engine) {
        engine.cx.shared_scenes = Some(self.clone());
    }

    pub(super) fn of_moment(
        &self,
        pack: &PackData,
        moment: usize,
        subject: Subject<'_>,
        audience: Audience<'_>,
    ) -> Arc<Scene> {
        // Taken apart, so that a new field cannot be left out.
        let Subject {
            values,
            secrets,
            previous,
            place,
            seed,
        } = subject;
        let Audience {
            portrait,
            high_contrast,
            locale,
            is_owner,
        } = audience;
        let order = Order {
            seed,
            moment,
            place,
            switches: [portrait, high_contrast, is_owner],
            locale: locale.map(str::to_owned),
            values: [Some(values), secrets, previous].map(|values| values.map(<[_]>::to_vec)),
        };
        let mut staged = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, scene)) = staged.iter().find(|(known, _)| *known == order) {
            return scene.clone();
        }
        let scene = Arc::new(Scene::of_moment(pack, moment, subject, audience));
        staged.push((order, scene.clone()));
        scene
    }
}
