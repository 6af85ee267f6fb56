//! What every part of the engine reads, and where it reports.

use std::collections::VecDeque;
use std::sync::Arc;

use super::SharedScenes;
use super::index::{Lane, PackIndex};
use super::mixer::Mixer;
use super::outcome::{Candidate, Outcome};
use crate::event::{Event, EventKind, Form, Reason};
use crate::memory::Memory;
use crate::pack::{self, Channel, Pack, PackData};
use crate::settings::Settings;
use crate::time::Time;
use crate::timeline::{Audience, CueKind, Wording};
use crate::viewport::Viewport;

#[derive(Clone, Debug)]
pub(super) struct Context {
    pub pack: Pack,
    pub index: Arc<PackIndex>,
    pub now: Time,
    pub settings: Settings,
    pub viewport: Viewport,
    /// The player whose phone this is; absent on the stage.
    pub viewer: Option<Arc<str>>,
    pub memory: Memory,
    pub events: VecDeque<Event>,
    pub announcement: Option<Arc<str>>,
    pub mixer: Mixer,
    pub shared_scenes: Option<SharedScenes>,
}

impl Context {
    pub fn new(pack: &Pack) -> Self {
        Self {
            pack: pack.clone(),
            index: Arc::new(PackIndex::new(pack::data(pack))),
            now: Time::ZERO,
            settings: Settings::default(),
            viewport: Viewport::default(),
            viewer: None,
            memory: Memory::default(),
            events: VecDeque::with_capacity(64),
            announcement: None,
            mixer: Mixer::default(),
            shared_scenes: None,
        }
    }

    pub fn data(&self) -> &PackData {
        pack::data(&self.pack)
    }

    /// The settings of a lane that stacks or queues.
    pub fn channel(&self, lane: Lane) -> Option<&Channel> {
        let Lane::Stage(channel) = lane else {
            return None;
        };
        Some(&self.data().policy.channels[self.index.channels[channel].declared?])
    }

    pub fn audience(&self, is_owner: bool) -> Audience<'_> {
        Audience {
            portrait: self.viewport.is_portrait(),
            high_contrast: self.settings.high_contrast,
            locale: self.settings.locale.as_deref(),
            is_owner,
        }
    }

    /// Whether the moment asks to be seen whole once, and has not been.
    pub fn is_first_sight(&self, moment: usize) -> bool {
        let moment = &self.data().moments[moment];
        moment.first_sight && !self.memory.has_seen(&moment.name)
    }

    pub fn may_skip(&self, moment: usize) -> bool {
        self.settings.always_skippable || !self.is_first_sight(moment)
    }

    pub fn remember_seen(&mut self, moment: usize) {
        if self.is_first_sight(moment) {
            self.memory.see(&self.index.names[moment]);
        }
    }

    pub fn emit(&mut self, about: Option<&Outcome>, kind: EventKind) {
        self.events.push_back(Event {
            at: self.now,
            kind,
            id: about.map(|outcome| outcome.id.clone()),
            play: about.map(|outcome| outcome.play),
        });
    }

    /// Reports a fact that reached no moment.
    pub fn drop_fact(&mut self, outcome: &Outcome, reason: Reason) {
        let decision = EventKind::Decision {
            moment: None,
            level: None,
            form: Form::Dropped,
            reason,
            duration: None,
        };
        self.emit(Some(outcome), decision);
    }

    pub fn decide(
        &mut self,
        candidate: &Candidate,
        form: Form,
        reason: Reason,
        duration: Option<u64>,
    ) {
        let decision = EventKind::Decision {
            moment: Some(self.index.names[candidate.moment].clone()),
            level: Some(candidate.rule(self).level),
            form,
            reason,
            duration,
        };
        self.emit(Some(&candidate.outcome), decision);
    }

    pub fn speak(&mut self, outcome: &Outcome, result: &Wording) {
        if let Some(text) = result.spoken.clone().filter(|text| !text.is_empty()) {
            self.announcement = Some(text.clone());
            self.emit(Some(outcome), EventKind::Announce { text });
        }
    }

    /// Reports a cue, unless the settings turn it off.
    pub fn cue(&mut self, outcome: &Outcome, cue: &CueKind) {
        self.cue_at_speed(outcome, cue, 1.0);
    }

    /// The same, for a play that runs so many times as fast as it is written.
    pub fn cue_at_speed(&mut self, outcome: &Outcome, cue: &CueKind, speed: f64) {
        let kind = match cue {
            CueKind::Marker { name, index } => EventKind::Marker {
                name: name.clone(),
                index: *index,
            },
            CueKind::Sound(_) | CueKind::Duck { .. } if self.settings.muted => return,
            CueKind::Sound(sound) => EventKind::Sound {
                name: sound.name.clone(),
                gain: sound.gain,
                pitch: sound.pitch,
                pan: sound.pan,
                length: sound.length.map(|length| length / speed),
            },
            CueKind::Duck { gain, duration } => EventKind::Duck {
                gain: *gain,
                duration: libm::round(duration / speed) as u64,
            },
            CueKind::Haptic(name) => match self.index.haptics.get(&**name) {
                Some(pulses) if self.settings.haptics => EventKind::Haptic {
                    name: name.clone(),
                    pulses: pulses.clone(),
                },
                _ => return,
            },
        };
        self.emit(Some(outcome), kind);
    }
}
