//! The built pages, held in memory so that no request can name a file.

use std::collections::HashMap;
use std::path::Path;
use std::{fs, io};

use axum::body::Bytes;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};

/// Even if a player's words did reach the page as markup, they could run nothing.
const POLICY: &str = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; \
    img-src 'self' data: blob:; frame-ancestors 'none'";

#[derive(Default)]
pub struct Pages(HashMap<String, Bytes>);

impl Pages {
    pub fn read(folder: &Path) -> io::Result<Self> {
        let mut files = HashMap::new();
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            if entry.file_type()?.is_file() {
                let name = entry.file_name().to_string_lossy().into_owned();
                files.insert(name, fs::read(entry.path())?.into());
            }
        }
        Ok(Self(files))
    }

    /// The pack that the pages play, so that the server checks its facts against the same one.
    pub fn bundle(&self) -> Option<&[u8]> {
        let (_, bytes) = self.0.iter().find(|(name, _)| name.ends_with(".fanfare"))?;
        Some(bytes)
    }

    pub(super) fn respond(&self, path: &str) -> Response {
        let name = match path {
            "/" | "/stage" => "index.html",
            _ => path.trim_start_matches('/'),
        };
        let Some(bytes) = self.0.get(name) else {
            return (StatusCode::NOT_FOUND, "There is no such page.").into_response();
        };
        let kind = mime_guess::from_path(name).first_or_octet_stream();
        let headers = [
            (header::CONTENT_TYPE, kind.as_ref()),
            (header::CONTENT_SECURITY_POLICY, POLICY),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        ];
        (headers, bytes.clone()).into_response()
    }
}
