//! Packs as assets, compiled and prepared off the main thread.

use std::convert::Infallible;
use std::path::Path;
use std::sync::Mutex;

use bevy::asset::io::{AssetReaderError, Reader};
use bevy::asset::{AssetLoader, AssetPath, LoadContext, LoadState};
use bevy::prelude::*;
use bevy::tasks::futures_lite::StreamExt;
use fanfare::{Files, Mixer, Pack, Painter};

use crate::overlay::Overlay;
use crate::sound::Speaker;
use crate::{Fanfare, Step};

const FOLDERS: [&str; 8] = [
    "examples", "facts", "fonts", "images", "moments", "parts", "sounds", "strings",
];
const MOST_FILES: usize = 5000;

pub fn plugin(app: &mut App) {
    let server = app.world().resource::<AssetServer>().clone();
    app.init_asset::<PackAsset>()
        .register_asset_loader(PackLoader(server))
        .add_systems(PostUpdate, install.in_set(Step::Listen));
}

/// A pack with faults still loads, as its faults: Bevy only watches the files of an asset that did.
#[derive(Asset, TypePath)]
struct PackAsset(Mutex<Option<Result<Prepared, String>>>);

struct Prepared {
    pack: Pack,
    painter: Painter,
    mixer: Mixer,
}

impl PackAsset {
    fn new(pack: Result<Pack, impl ToString>) -> Self {
        let prepared = pack.map(|pack| Prepared {
            painter: Painter::new(&pack),
            mixer: Mixer::new(&pack),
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

fn request(server: &AssetServer, pack: &str) -> Result<Handle<PackAsset>, String> {
    let path = AssetPath::try_parse(pack).map_err(|fault| format!("`{pack}`: {fault}"))?;
    let extension = path.path().extension().unwrap_or_default();
    if extension == "fanfare" || extension == "toml" {
        return Ok(server.load(path.into_owned()));
    }
    Ok(match Files::builtin(pack) {
        Some(files) => {
            server.add_async(async { Ok::<_, Infallible>(PackAsset::new(fanfare::compile(files))) })
        }
        None => server.load(format!("{}/pack.toml", pack.trim_end_matches('/'))),
    })
}

/// Puts a pack on the stage when it has loaded, and again whenever it reloads.
fn install(
    server: Res<AssetServer>,
    assets: Res<Assets<PackAsset>>,
    mut handle: Local<Handle<PackAsset>>,
    mut fanfare: ResMut<Fanfare>,
    mut overlay: ResMut<Overlay>,
    mut speaker: ResMut<Speaker>,
) {
    if let Some(pack) = fanfare.wanted.take() {
        match request(&server, &pack) {
            Ok(requested) => *handle = requested,
            Err(fault) => fanfare.fail(fault),
        }
    }
    let Some(asset) = assets.get(&*handle) else {
        if let (None, LoadState::Failed(fault)) = (fanfare.fault(), server.load_state(&*handle)) {
            let remedy = "give a built-in name, or the asset path of a pack's folder or bundle";
            fanfare.fail(format!("{fault}: {remedy}"));
        }
        return;
    };
    match asset.take() {
        Some(Ok(prepared)) => {
            fanfare.install(&prepared.pack);
            overlay.install(prepared.painter);
            speaker.install(prepared.mixer);
        }
        Some(Err(fault)) => fanfare.fail(fault),
        None => {}
    }
}

#[derive(TypePath)]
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
        let mut files = self.read_folders(context).await?;
        files.insert("pack.toml", bytes);
        Ok(PackAsset::new(fanfare::compile(files)))
    }

    fn extensions(&self) -> &[&str] {
        &["fanfare"]
    }
}

impl PackLoader {
    /// Reading each file through the context makes a change to it reload the pack.
    async fn read_folders(&self, context: &mut LoadContext<'_>) -> Result<Files> {
        let manifest = context.path().clone();
        let root = manifest.path().parent().unwrap_or(Path::new(""));
        let reader = self.0.get_source(manifest.source())?.reader();
        let mut folders = FOLDERS.map(|name| root.join(name)).to_vec();
        let (mut files, mut count) = (Files::default(), 0);
        while let Some(folder) = folders.pop() {
            let mut entries = match reader.read_directory(&folder).await {
                Err(AssetReaderError::NotFound(_)) => continue,
                entries => entries?,
            };
            while let Some(path) = entries.next().await {
                count += 1;
                if count > MOST_FILES {
                    let remedy = "remove what it does not use";
                    return Err(format!("the pack has over {MOST_FILES} files: {remedy}").into());
                }
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                if name.starts_with(['.', '#']) || name.ends_with('~') {
                    continue;
                }
                if reader.is_directory(&path).await? {
                    folders.push(path);
                    continue;
                }
                let file = AssetPath::from_path(&path).with_source(manifest.source());
                let bytes = context.read_asset_bytes(file).await?;
                files.insert(&path.strip_prefix(root)?.to_string_lossy(), bytes);
            }
        }
        Ok(files)
    }
}
