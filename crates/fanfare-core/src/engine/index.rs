//! What the engine works out about a pack once.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use crate::pack::{Level, PackData, Pulse};

/// Where a moment plays, from back to front.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Lane {
    Decoration,
    /// The main stage is 0, and the other channels follow.
    Stage(usize),
    Response,
}

#[derive(Debug)]
pub(super) struct PackIndex {
    /// For each moment.
    pub names: Vec<Arc<str>>,
    /// For each moment.
    pub lanes: Vec<Lane>,
    /// For each stage, the main one first.
    pub channels: Vec<ChannelEntry>,
    /// For each kind of fact: its moments, grandest first.
    pub moments_of_kind: Vec<Vec<usize>>,
    pub haptics: BTreeMap<String, Arc<[Pulse]>>,
}

#[derive(Debug)]
pub(super) struct ChannelEntry {
    pub name: String,
    /// Index into the policy's `channels`, for one that stacks or queues.
    pub declared: Option<usize>,
}

impl Lane {
    pub fn is_stage(self) -> bool {
        matches!(self, Self::Stage(_))
    }
}

impl PackIndex {
    pub fn new(pack: &PackData) -> Self {
        let mut built = Self {
            names: Vec::new(),
            lanes: Vec::new(),
            channels: Vec::new(),
            moments_of_kind: vec![Vec::new(); pack.facts.len()],
            haptics: BTreeMap::new(),
        };
        built.add_channel("", pack);
        for (index, moment) in pack.moments.iter().enumerate() {
            let channel = built.add_channel(&moment.channel, pack);
            built.names.push(moment.name.as_str().into());
            built.lanes.push(match moment.level {
                Level::Decoration => Lane::Decoration,
                Level::Response if built.channels[channel].declared.is_none() => Lane::Response,
                _ => Lane::Stage(channel),
            });
            if let Some(list) = built.moments_of_kind.get_mut(moment.fact) {
                let grandeur = |index: usize| {
                    let moment = &pack.moments[index];
                    Reverse((moment.level, moment.weight, moment.finale))
                };
                let place = list.partition_point(|other| grandeur(*other) <= grandeur(index));
                list.insert(place, index);
            }
        }
        for (name, pulses) in &pack.haptics {
            let pattern = pulses.as_slice().into();
            built.haptics.insert(name.clone(), pattern);
        }
        built
    }

    pub fn stage_named(&self, channel: &str) -> Option<usize> {
        self.channels.iter().position(|it| it.name == channel)
    }

    fn add_channel(&mut self, name: &str, pack: &PackData) -> usize {
        self.stage_named(name).unwrap_or_else(|| {
            let declared = pack.policy.channels.iter().position(|it| it.name == name);
            let name = name.to_owned();
            self.channels.push(ChannelEntry { name, declared });
            self.channels.len() - 1
        })
    }
}
