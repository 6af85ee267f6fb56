//! Packs as assets, compiled and prepared off the main thread.

#[cfg(feature = "compile")]
mod folder;

use std::sync::Mutex;

use bevy::asset::io::Reader;
use bevy::asset::{AssetLoader, AssetPath, LoadContext, LoadState};
use bevy::prelude::*;
use fanfare::{Pack, Painter};

use crate::overlay::Overlay;
use crate::{Fanfare, Phase};

#[derive(Clone, Debug)]
pub enum Source {
    Asset(String),
    #[cfg(feature = "compile")]
    Builtin(String),
    /// As the Studio has saved it.
    #[cfg(feature = "link")]
    Linked(Handle<PackAsset>),
}

pub fn plugin(app: &mut App) {
    let server = app.world().resource::<AssetServer>().clone();
    app.init_asset::<PackAsset>()
        .register_asset_loader(PackLoader(server))
        .add_systems(PostUpdate, install.in_set(Phase::Listen));
}

/// A pack with faults still loads, as its faults: Bevy only watches the files of an asset that did.
#[derive(Asset, TypePath)]
pub struct PackAsset(Mutex<Option<Result<Prepared, String>>>);

struct Prepared {
    pack: Pack,
    painter: Painter,
    #[cfg(feature = "audio")]
    mixer: fanfare::Mixer,
}

impl PackAsset {
    pub fn new(pack: Result<Pack, impl ToString>) -> Self {
        let prepared = pack.map(|pack| Prepared {
            painter: Painter::new(&pack),
            #[cfg(feature = "audio")]
            mixer: fanfare::Mixer::new(&pack),
            pack,
        });
        Self(Mutex::new(Some(
            prepared.map_err(|fault| fault.to_string()),
        )))
    }

    fn take(&self) -> Option<Result<Prepared, String>> {
        self.0.lock().ok()?.take()
    }
}

impl Source {
    fn request(&self, server: &AssetServer) -> Result<Handle<PackAsset>, String> {
        match self {
            Self::Asset(pack) => {
                let path =
                    AssetPath::try_parse(pack).map_err(|fault| format!("`{pack}`: {fault}"))?;
                let extension = path.path().extension().unwrap_or_default();
                Ok(if extension == "fanfare" || extension == "toml" {
                    server.load(path.into_owned())
                } else {
                    server.load(format!("{}/pack.toml", pack.trim_end_matches('/')))
                })
            }
            #[cfg(feature = "compile")]
            Self::Builtin(name) => {
                let remedy = "give one's name, or load the game's own as an asset";
                let files = fanfare::Files::builtin(name)
                    .ok_or_else(|| format!("there is no built-in pack `{name}`: {remedy}"))?;
                Ok(server.add_async(async {
                    Ok::<_, std::convert::Infallible>(PackAsset::new(fanfare::compile(files)))
                }))
            }
            #[cfg(feature = "link")]
            Self::Linked(handle) => Ok(handle.clone()),
        }
    }
}

/// Puts a pack on the stage when it has loaded, and again whenever it reloads.
fn install(
    server: Res<AssetServer>,
    assets: Res<Assets<PackAsset>>,
    mut handle: Local<Handle<PackAsset>>,
    mut fanfare: ResMut<Fanfare>,
    mut overlay: ResMut<Overlay>,
    #[cfg(feature = "audio")] mut speaker: ResMut<crate::sound::Speaker>,
) {
    if let Some(pack) = fanfare.wanted.take() {
        match pack.request(&server) {
            Ok(requested) => *handle = requested,
            Err(fault) => fanfare.fail(fault),
        }
    }
    let Some(asset) = assets.get(&*handle) else {
        if let (None, LoadState::Failed(fault)) = (fanfare.fault(), server.load_state(&*handle)) {
            let remedy = "give the asset path of a pack's folder or bundle, or use `builtin`";
            fanfare.fail(format!("{fault}: {remedy}"));
        }
        return;
    };
    match asset.take() {
        Some(Ok(prepared)) => {
            fanfare.install(&prepared.pack);
            overlay.install(prepared.painter);
            #[cfg(feature = "audio")]
            speaker.install(prepared.mixer);
        }
        Some(Err(fault)) => fanfare.fail(fault),
        None => {}
    }
}

#[derive(TypePath)]
#[cfg_attr(
    not(feature = "compile"),
    expect(dead_code, reason = "it lists folders")
)]
struct PackLoader(AssetServer);

impl AssetLoader for PackLoader {
    type Asset = PackAsset;
    type Settings = ();
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        _: &(),
        context: &mut LoadContext<'_>,
    ) -> Result<PackAsset> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        if !context.path().path().ends_with("pack.toml") {
            return Ok(PackAsset::new(Pack::from_bundle(&bytes)));
        }
        cfg_select! {
            feature = "compile" => {
                let mut files = folder::read(&self.0, context).await?;
                files.insert("pack.toml", bytes);
                Ok(PackAsset::new(fanfare::compile(files)))
            }
            _ => Err("a folder needs the feature `compile`: turn it on, or load a bundle".into()),
        }
    }

    fn extensions(&self) -> &[&str] {
        &["fanfare"]
    }
}
