//! A pack's source files, from a folder of assets.

use std::path::Path;

use bevy::asset::io::AssetReaderError;
use bevy::asset::{AssetPath, LoadContext};
use bevy::prelude::*;
use bevy::tasks::futures_lite::StreamExt;
use fanfare::Files;
use fanfare_compile::{FOLDERS, MOST_FILES, is_ignored};

/// Reading each file through the context makes a change to it reload the pack.
pub async fn read(server: &AssetServer, context: &mut LoadContext<'_>) -> Result<Files> {
    let manifest = context.path().clone();
    let root = manifest.path().parent().unwrap_or(Path::new(""));
    let reader = server.get_source(manifest.source())?.reader();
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
            if is_ignored(&name) {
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
