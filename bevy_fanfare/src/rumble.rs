//! Haptic patterns, as the rumble of every gamepad.

use std::time::Duration;

use bevy::input::gamepad::{GamepadRumbleIntensity, GamepadRumbleRequest};
use bevy::prelude::*;
use fanfare::{Event, EventKind};

use crate::stage::Awake;
use crate::{FanfareEvent, Phase};

/// gilrs sets the motors every 50 ms, and Bevy drops an effect as its time ends, so a shorter one
/// is seldom felt.
const SHORTEST: Duration = Duration::from_millis(60);
/// `bevy_gilrs` 0.19 gives the light motor's share to the heavy one, where all of it would make a
/// tap as heavy as a thud.
const LIGHT_SHARE: f64 = 0.5;

pub fn plugin(app: &mut App) {
    app.add_message::<GamepadRumbleRequest>()
        .add_systems(PostUpdate, rumble.in_set(Phase::Present));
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
                weak_motor: (pulse.strength * pulse.sharpness * LIGHT_SHARE) as f32,
            },
            has_begun: false,
        }
    }

    /// Motors add what they are given, so a tap that is drawn out over others gives only what
    /// they lack.
    fn begin(&mut self, now: fanfare::Time, running: GamepadRumbleIntensity) {
        (self.start, self.has_begun) = (now, true);
        if self.duration < SHORTEST {
            self.duration = SHORTEST;
            let own = &mut self.intensity;
            own.strong_motor = (own.strong_motor - running.strong_motor).max(0.0);
            own.weak_motor = (own.weak_motor - running.weak_motor).max(0.0);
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
    for index in 0..pulses.len() {
        if pulses[index].has_begun || pulses[index].start > now {
            continue;
        }
        let running = total(&pulses);
        let pulse = &mut pulses[index];
        pulse.begin(now, running);
        if pulse.intensity.strong_motor + pulse.intensity.weak_motor > 0.0 {
            requests.write_batch(gamepads.iter().map(|gamepad| GamepadRumbleRequest::Add {
                duration: pulse.duration,
                intensity: pulse.intensity,
                gamepad,
            }));
        }
    }
}

/// Of those that have begun.
fn total(pulses: &[Pulse]) -> GamepadRumbleIntensity {
    let running = || pulses.iter().filter(|pulse| pulse.has_begun);
    GamepadRumbleIntensity {
        strong_motor: running().map(|pulse| pulse.intensity.strong_motor).sum(),
        weak_motor: running().map(|pulse| pulse.intensity.weak_motor).sum(),
    }
}
