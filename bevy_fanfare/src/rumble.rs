//! Haptic patterns, as the rumble of every gamepad.

use std::time::Duration;

use bevy::input::gamepad::{GamepadRumbleIntensity, GamepadRumbleRequest};
use bevy::prelude::*;
use fanfare::{Event, EventKind};

use crate::stage::Awake;
use crate::{FanfareEvent, Step};

pub fn plugin(app: &mut App) {
    app.add_message::<GamepadRumbleRequest>()
        .add_systems(PostUpdate, rumble.in_set(Step::Present));
}

struct Pulse {
    play: Option<u64>,
    start: fanfare::Time,
    duration: Duration,
    intensity: GamepadRumbleIntensity,
    has_begun: bool,
}

impl Pulse {
    fn new(event: &Event, pulse: &fanfare::Pulse) -> Self {
        let span = |millis: f64| Duration::from_micros((millis * 1000.0) as u64);
        Self {
            play: event.play,
            start: event.at + span(pulse.at),
            duration: span(pulse.duration),
            // The heavy motor is the dull one.
            intensity: GamepadRumbleIntensity {
                strong_motor: (pulse.strength * (1.0 - pulse.sharpness)) as f32,
                weak_motor: (pulse.strength * pulse.sharpness) as f32,
            },
            has_begun: false,
        }
    }

    fn is_stopped_by(&self, event: &Event) -> bool {
        match &event.kind {
            EventKind::Silence => event.play == self.play,
            EventKind::Settings(settings) => !settings.haptics,
            _ => false,
        }
    }
}

fn rumble(
    time: Res<Time<Real>>,
    gamepads: Query<Entity, With<Gamepad>>,
    mut pulses: Local<Vec<Pulse>>,
    mut events: MessageReader<FanfareEvent>,
    mut requests: MessageWriter<GamepadRumbleRequest>,
    mut awake: ResMut<Awake>,
) {
    let now = fanfare::Time::from(time.elapsed());
    pulses.retain(|pulse| !pulse.has_begun || now < pulse.start + pulse.duration);
    for event in events.read() {
        if let EventKind::Haptic {
            pulses: pattern, ..
        } = &event.kind
        {
            pulses.extend(pattern.iter().map(|pulse| Pulse::new(event, pulse)));
        }
        // Bevy can only stop all of a gamepad's rumble, the game's too, so ask only when it counts.
        let stopped = pulses.extract_if(.., |pulse| pulse.is_stopped_by(event));
        if stopped.filter(|pulse| pulse.has_begun).count() > 0 {
            let stop = |gamepad| GamepadRumbleRequest::Stop { gamepad };
            requests.write_batch(gamepads.iter().map(stop));
        }
    }
    pulses.retain(|pulse| pulse.has_begun || now - pulse.start <= Event::STALE_AFTER);
    awake.is_needed |= !pulses.is_empty();
    let is_due = |pulse: &&mut Pulse| !pulse.has_begun && pulse.start <= now;
    for pulse in pulses.iter_mut().filter(is_due) {
        (pulse.start, pulse.has_begun) = (now, true);
        requests.write_batch(gamepads.iter().map(|gamepad| GamepadRumbleRequest::Add {
            duration: pulse.duration,
            intensity: pulse.intensity,
            gamepad,
        }));
    }
}
