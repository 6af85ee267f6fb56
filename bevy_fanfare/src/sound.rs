//! The mixer, as one endless source of Bevy's audio.

use std::sync::Mutex;
use std::time::Duration;

use bevy::audio::{AddAudioSource, AudioPlugin, ChannelCount, SampleRate, Source};
use bevy::platform::cell::SyncCell;
use bevy::prelude::*;
use fanfare::{Mixer, SoundSender, SoundStream};

use crate::{FanfareEvent, FanfareSystems, Phase};

/// Samples mixed at a time: under 3 ms, so that a mute is heard at once.
const BLOCK: usize = 256;

pub fn plugin(app: &mut App) {
    app.init_resource::<Speaker>();
    if app.is_plugin_added::<AudioPlugin>() {
        app.add_audio_source::<Sound>();
    }
    // The stream needs the time on an empty stage too.
    app.add_systems(PostUpdate, send.after(Phase::Play).in_set(FanfareSystems));
}

#[derive(Resource, Default)]
pub struct Speaker {
    sender: Option<SyncCell<SoundSender>>,
    unplayed: Option<Sound>,
    player: Option<Entity>,
}

impl Speaker {
    pub fn install(&mut self, mixer: Mixer) {
        let (sender, stream) = mixer.split();
        self.sender = Some(SyncCell::new(sender));
        self.unplayed = Some(Sound(Mutex::new(Some(stream))));
    }
}

fn send(
    time: Res<Time<Real>>,
    mut speaker: ResMut<Speaker>,
    sounds: Option<ResMut<Assets<Sound>>>,
    mut events: MessageReader<FanfareEvent>,
    mut commands: Commands,
) {
    let Some(mut sounds) = sounds else { return };
    if let Some(sound) = speaker.unplayed.take() {
        let player = commands.spawn((Name::new("Fanfare's sound"), AudioPlayer(sounds.add(sound))));
        if let Some(old) = speaker.player.replace(player.id()) {
            commands.entity(old).try_despawn();
        }
    }
    if let Some(sender) = &mut speaker.sender {
        let events = events.read().map(|event| &event.0);
        sender.get().send(time.elapsed().into(), events);
    }
}

/// Gives its stream to the one decoder that Bevy makes of it.
#[derive(Asset, TypePath)]
pub struct Sound(Mutex<Option<SoundStream>>);

impl Decodable for Sound {
    type Decoder = Samples;

    fn decoder(&self) -> Samples {
        Samples {
            stream: self.0.lock().ok().and_then(|mut stream| stream.take()),
            block: [0.0; BLOCK],
            taken: BLOCK,
        }
    }
}

pub struct Samples {
    stream: Option<SoundStream>,
    block: [f32; BLOCK],
    taken: usize,
}

impl Iterator for Samples {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if self.taken == BLOCK {
            self.stream.as_mut()?.fill(&mut self.block);
            self.taken = 0;
        }
        self.taken += 1;
        Some(self.block[self.taken - 1])
    }
}

impl Source for Samples {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        const { ChannelCount::new(2).unwrap() }
    }

    fn sample_rate(&self) -> SampleRate {
        const { SampleRate::new(48_000).unwrap() }
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
