//! The server's addresses. Any answer but a success is a sentence for the user.

mod editing;
mod link;

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use anyhow::{Context, Result};
use axum::body::{Body, Bytes};
use axum::extract::{DefaultBodyLimit, Path, Query, State};
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::http::{StatusCode, Uri};
use axum::middleware::{from_fn, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post, put};
use axum::{Json, Router};
use serde::Deserialize;
use tokio_util::io::ReaderStream;

pub use link::REVISION;

use super::disk::Conflict;
use super::documents::Document;
use super::project::Origin;
use super::tasks::{CheckRequest, ExportRequest};
use super::timeline::Viewing;
use super::workspace::NewPack;
use super::{Server, guard, watching};

const LARGEST_PICTURE: usize = 64 << 20;
/// A page that waits for news is answered by then in any case, and asks again.
const LONGEST_WAIT: Duration = Duration::from_secs(25);

type Shared = State<Arc<Server>>;

#[derive(Deserialize)]
struct Since {
    since: u64,
}

#[derive(Deserialize)]
struct Named {
    name: String,
}

#[derive(Deserialize)]
struct TracksQuery {
    draft: Option<String>,
}

pub fn router(server: Arc<Server>) -> Router {
    let picture = put(picture).layer(DefaultBodyLimit::max(LARGEST_PICTURE));
    Router::new()
        .route("/data/studio.json", get(summary))
        .route("/data/{pack}/{*path}", get(document))
        .route("/api/news", get(news))
        .route("/api/packs/{pack}/tracks", post(tracks))
        .route("/api/packs", post(create))
        .route("/api/packs/{pack}/copy", post(copy))
        .route("/api/packs/{pack}/check", post(check))
        .route("/api/packs/{pack}/export", post(export))
        .route("/api/pictures", picture)
        .route("/api/jobs/{job}", get(progress).delete(cancel))
        .route("/api/jobs/{job}/file", get(download))
        .merge(editing::router())
        .merge(link::for_pages())
        .route_layer(from_fn_with_state(
            server.clone(),
            guard::secret_holders_only,
        ))
        .fallback(get(page))
        .layer(from_fn_with_state(server.clone(), guard::own_pages_only))
        .merge(link::for_games().route_layer(from_fn(guard::local_games_only)))
        .with_state(server)
}

async fn page(State(server): Shared, uri: Uri) -> Response {
    let path = match uri.path().trim_start_matches('/') {
        "" => "index.html",
        path => path,
    };
    match server.site.read(path) {
        Some(contents) => ([(CONTENT_TYPE, media_type(path))], contents).into_response(),
        None => (StatusCode::NOT_FOUND, "The Studio has no such page.").into_response(),
    }
}

async fn summary(State(server): Shared) -> Response {
    Json(server.workspace.summary(true)).into_response()
}

async fn news(server: Shared, Query(Since { since }): Query<Since>) -> Response {
    tokio::time::timeout(LONGEST_WAIT, server.workspace.changed_since(since))
        .await
        .ok();
    summary(server).await
}

async fn document(State(server): Shared, Path((pack, path)): Path<(String, String)>) -> Response {
    answer(move || {
        let compiled = server.compiled(&pack)?;
        let found = Document::all(&compiled)
            .into_iter()
            .find(|known| known.path() == path);
        let contents = found
            .context("the pack has no such document")?
            .contents(&compiled)?;
        Ok(([(CONTENT_TYPE, media_type(&path))], contents))
    })
    .await
}

async fn tracks(
    State(server): Shared,
    Path(pack): Path<String>,
    Query(TracksQuery { draft }): Query<TracksQuery>,
    Json(viewing): Json<Viewing>,
) -> Response {
    answer(move || {
        let project = server.workspace.project(&pack)?;
        let compiled = draft.map_or_else(|| project.compiled(), |_| project.drafted())?;
        let mut tracks = viewing.tracks(&compiled)?;
        if matches!(project.origin, Origin::Folder(_)) {
            (tracks.iter_mut()).for_each(|track| track.add_times(&compiled, &viewing));
        }
        Ok(Json(tracks))
    })
    .await
}

async fn create(State(server): Shared, Json(pack): Json<NewPack>) -> Response {
    answer(move || {
        let workspace = &server.workspace;
        watching::follow(workspace, workspace.create(&pack)?);
        Ok(Json(workspace.summary(true)))
    })
    .await
}

async fn copy(
    State(server): Shared,
    Path(pack): Path<String>,
    Json(copy): Json<Named>,
) -> Response {
    answer(move || {
        let workspace = &server.workspace;
        watching::follow(
            workspace,
            workspace.copy(&*workspace.project(&pack)?, &copy.name)?,
        );
        Ok(Json(workspace.summary(true)))
    })
    .await
}

async fn check(
    State(server): Shared,
    Path(pack): Path<String>,
    Json(request): Json<CheckRequest>,
) -> Response {
    answer(move || {
        let compiled = server.compiled(&pack)?;
        server
            .jobs
            .start(move |job| request.run(&compiled.pack, job))
            .map(Json)
    })
    .await
}

async fn export(
    State(server): Shared,
    Path(pack): Path<String>,
    Json(request): Json<ExportRequest>,
) -> Response {
    answer(move || {
        let (compiled, shared) = (server.compiled(&pack)?, server.clone());
        server
            .jobs
            .start(move |job| request.run(&compiled.pack, &shared.pictures, job))
            .map(Json)
    })
    .await
}

async fn picture(State(server): Shared, Query(slot): Query<Named>, file: Bytes) -> Response {
    answer(move || server.pictures.keep(slot.name, &file).map(Json)).await
}

async fn progress(State(server): Shared, Path(job): Path<u64>) -> Response {
    answer(move || Ok(Json(server.jobs.get(job)?.status()))).await
}

async fn cancel(State(server): Shared, Path(job): Path<u64>) -> Response {
    answer(move || {
        server.jobs.get(job)?.cancel.store(true, Ordering::Relaxed);
        Ok(Json(()))
    })
    .await
}

async fn download(State(server): Shared, Path(job): Path<u64>) -> Response {
    answer(move || {
        let file = std::fs::File::open(server.jobs.get(job)?.file()?)?;
        let body = Body::from_stream(ReaderStream::new(tokio::fs::File::from_std(file)));
        let headers = [
            (CONTENT_TYPE, "application/octet-stream"),
            (CONTENT_DISPOSITION, "attachment"),
        ];
        Ok((headers, body))
    })
    .await
}

fn media_type(path: &str) -> String {
    mime_guess::from_path(path)
        .first_or_octet_stream()
        .to_string()
}

/// Does the work away from the thread that serves, as it may compile or read files.
async fn answer<T: IntoResponse>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Response {
    let respond = || match work() {
        Ok(answer) => answer.into_response(),
        Err(fault) if fault.is::<Conflict>() => {
            (StatusCode::CONFLICT, fault.to_string()).into_response()
        }
        Err(fault) => (StatusCode::BAD_REQUEST, format!("{fault:#}")).into_response(),
    };
    let response = tokio::task::spawn_blocking(respond).await;
    response.unwrap_or_else(|fault| {
        (StatusCode::INTERNAL_SERVER_ERROR, fault.to_string()).into_response()
    })
}
