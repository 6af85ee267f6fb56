//! Announcements and actions for screen readers, as AccessKit nodes.

use std::sync::Arc;

use accesskit::{Action, Live, Node, Role};
use bevy::a11y::{AccessibilityNode, ActionRequest};
use bevy::prelude::*;
use bevy::window::{PrimaryWindow, RequestRedraw};
use fanfare::{EventKind, Input};

use crate::{Fanfare, FanfareEvent, FanfareInput, Phase};

pub fn plugin(app: &mut App) {
    let systems = (take_clicks, announce, offer).in_set(Phase::Present);
    app.add_message::<ActionRequest>()
        .add_systems(PostUpdate, systems);
}

#[derive(Component)]
struct Offer(Arc<str>);

/// Each telling is a new node, so that the same words are spoken again.
fn announce(
    mut events: MessageReader<FanfareEvent>,
    mut told: Local<Vec<Entity>>,
    mut commands: Commands,
) {
    let mut telling = Vec::new();
    for event in events.read() {
        if let EventKind::Announce { text, .. } = &event.kind {
            let mut node = Node::new(Role::Label);
            node.set_value(&**text);
            node.set_live(Live::Polite);
            telling.push(commands.spawn(AccessibilityNode(node)).id());
        }
    }
    if !telling.is_empty() {
        for old in std::mem::replace(&mut *told, telling) {
            commands.entity(old).try_despawn();
        }
    }
}

/// A node lasts as long as its action is on offer, so that a screen reader keeps its place.
fn offer(
    fanfare: Res<Fanfare>,
    window: Single<&Window, With<PrimaryWindow>>,
    mut offers: Query<(Entity, &Offer, &mut AccessibilityNode)>,
    mut commands: Commands,
) {
    let buttons = fanfare.frame.buttons();
    for (entity, offer, _) in &offers {
        if !buttons.iter().any(|button| button.action == offer.0) {
            commands.entity(entity).despawn();
        }
    }
    for button in buttons {
        let area = fanfare.area(button, &window);
        let [min, max] = [area.min, area.max].map(|at| (at * window.scale_factor()).as_dvec2());
        let mut node = Node::new(Role::Button);
        node.set_label(&*button.label);
        node.set_bounds(accesskit::Rect::new(min.x, min.y, max.x, max.y));
        node.add_action(Action::Click);
        match (offers.iter_mut()).find(|(_, offer, _)| offer.0 == button.action) {
            Some((_, _, mut known)) => known.0 = node,
            None => _ = commands.spawn((Offer(button.action.clone()), AccessibilityNode(node))),
        }
    }
}

fn take_clicks(
    mut requests: MessageReader<ActionRequest>,
    offers: Query<(Entity, &Offer)>,
    mut inputs: MessageWriter<FanfareInput>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    for request in requests.read() {
        let is_target = |(entity, _): &(Entity, _)| entity.to_bits() == request.target_node.0;
        if let (Action::Click, Some((_, offer))) = (request.action, offers.iter().find(is_target)) {
            inputs.write(Input::activate(&offer.0).into());
            redraw.write(RequestRedraw);
        }
    }
}
