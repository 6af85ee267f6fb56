//! The addresses by which the pages read and change a pack's files.

use std::sync::Arc;

use anyhow::{Context, anyhow};
use axum::body::Bytes;
use axum::extract::rejection::BytesRejection;
use axum::extract::{DefaultBodyLimit, Path, Query, State};
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::Response;
use axum::routing::{get, post};
use axum::{Json, Router};
use fanfare_compile::LARGEST_FILE;
use serde::Deserialize;

use super::{Named, Shared, answer, media_type};
use crate::project::Project;
use crate::samples::SampleRequest;
use crate::saving::{Direction, Outcome, Transaction};
use crate::{Server, declarations, names};

#[derive(Deserialize)]
struct DraftQuery {
    /// Asks for a patch or else nothing, to show while the same transaction is being saved.
    quick: Option<String>,
}

pub fn router() -> Router<Arc<Server>> {
    let files = get(file).put(upload);
    let files = files.layer(DefaultBodyLimit::max(LARGEST_FILE as usize));
    let step = |direction| {
        post(move |server, pack| save(server, pack, move |it| it.step_history(direction)))
    };
    Router::new()
        .route("/api/grammar", get(async || Json(declarations::grammar())))
        .route("/api/packs/{pack}/document", get(document))
        .route("/api/packs/{pack}/names", get(list_names))
        .route("/api/packs/{pack}/samples", post(samples))
        .route("/api/packs/{pack}/draft", post(draft))
        .route("/api/packs/{pack}/transaction", post(transact))
        .route("/api/packs/{pack}/undo", step(Direction::Undo))
        .route("/api/packs/{pack}/redo", step(Direction::Redo))
        .route("/api/packs/{pack}/files", files)
}

async fn document(
    State(server): Shared,
    Path(pack): Path<String>,
    Query(file): Query<Named>,
) -> Response {
    answer(move || Ok(Json(server.compiled(&pack)?.sources.show(&file.name)))).await
}

async fn file(
    State(server): Shared,
    Path(pack): Path<String>,
    Query(Named { name }): Query<Named>,
) -> Response {
    answer(move || {
        let compiled = server.compiled(&pack)?;
        let source = compiled.sources.get(&name);
        let bytes = source
            .context("the pack has no such file")?
            .file
            .bytes
            .to_vec();
        // An SVG that was opened as a page would have the Studio's origin.
        let headers = [
            (CONTENT_TYPE, media_type(&name)),
            (CONTENT_DISPOSITION, "attachment".to_owned()),
        ];
        Ok((headers, bytes))
    })
    .await
}

async fn list_names(State(server): Shared, Path(pack): Path<String>) -> Response {
    answer(move || Ok(Json(names::names(&*server.compiled(&pack)?)))).await
}

async fn samples(
    State(server): Shared,
    Path(pack): Path<String>,
    Json(request): Json<SampleRequest>,
) -> Response {
    answer(move || {
        Ok(Json(
            request.answer(&server.compiled(&pack)?.data().theme.palette),
        ))
    })
    .await
}

async fn draft(
    State(server): Shared,
    Path(pack): Path<String>,
    Query(DraftQuery { quick }): Query<DraftQuery>,
    Json(transaction): Json<Transaction>,
) -> Response {
    answer(move || {
        let project = server.workspace.project(&pack)?;
        match quick {
            Some(_) => Ok(project.draft(&transaction, true).unwrap_or_default()),
            None => project.draft(&transaction, false),
        }
    })
    .await
}

async fn transact(server: Shared, pack: Path<String>, Json(it): Json<Transaction>) -> Response {
    save(server, pack, move |project| project.transact(&it)).await
}

async fn upload(
    server: Shared,
    pack: Path<String>,
    Query(Named { name }): Query<Named>,
    bytes: Result<Bytes, BytesRejection>,
) -> Response {
    save(server, pack, move |project| {
        let limit = LARGEST_FILE >> 20;
        let excess =
            |_| anyhow!("{name} was cut short, or is over the limit of {limit} MB: shrink it");
        project.upload(&name, &bytes.map_err(excess)?)
    })
    .await
}

async fn save(
    State(server): Shared,
    Path(pack): Path<String>,
    change: impl FnOnce(&Project) -> anyhow::Result<Outcome> + Send + 'static,
) -> Response {
    answer(move || {
        let outcome = change(&*server.workspace.project(&pack)?)?;
        server.workspace.announce_change();
        Ok(Json(outcome))
    })
    .await
}
