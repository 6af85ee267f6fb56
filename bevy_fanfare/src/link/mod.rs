//! The live link to the Studio: saved packs come in, and facts go out.

mod client;

use bevy::asset::uuid::Uuid;
use bevy::prelude::*;
use client::Client;
use fanfare::Input;

use crate::pack::{PackAsset, Source};
use crate::{Fanfare, FanfareInput, Phase};

/// Links a game in development to the Studio: its pack reloads on each save, and the Studio lists
/// the facts that it sends. The game logs a code, by which you allow it there.
///
/// Add it after [`FanfarePlugin`](crate::FanfarePlugin), and only to a debug build.
#[derive(Clone, Copy, Debug)]
pub struct StudioLink {
    /// The Studio's, on this machine. The default is 4747.
    pub port: u16,
}

impl Default for StudioLink {
    fn default() -> Self {
        Self { port: 4747 }
    }
}

impl Plugin for StudioLink {
    fn build(&self, app: &mut App) {
        assert!(
            app.world().contains_resource::<Fanfare>(),
            "StudioLink needs a pack to follow: add it after FanfarePlugin"
        );
        let link = Link {
            port: self.port,
            key: Uuid::new_v4().simple().to_string(),
            client: None,
        };
        app.insert_resource(link)
            .add_systems(PostUpdate, follow.in_set(Phase::Listen));
    }
}

#[derive(Resource)]
struct Link {
    port: u16,
    /// What the Studio knows this run of the game by.
    key: String,
    client: Option<Client>,
}

fn follow(
    link: ResMut<Link>,
    mut fanfare: ResMut<Fanfare>,
    mut assets: ResMut<Assets<PackAsset>>,
    mut inputs: MessageReader<FanfareInput>,
) {
    let Link { port, key, client } = link.into_inner();
    let Some(pack) = fanfare.engine().map(|engine| engine.pack().name()) else {
        return;
    };
    client.take_if(|client| !client.follows(pack));
    let client = client.get_or_insert_with(|| Client::start(*port, key, pack));
    for FanfareInput(input) in inputs.read() {
        if matches!(input, Input::Fact(_)) {
            client.report(input);
        }
    }
    if fanfare.wanted.is_none() {
        fanfare.wanted = client.saved().map(|pack| Source::Linked(assets.add(pack)));
    }
}
