//! The addresses of the live link: those that a game calls, and those by which the pages answer it.

use std::sync::Arc;

use anyhow::Result;
use axum::body::Bytes;
use axum::extract::{Path, Query, State};
use axum::http::header::ORIGIN;
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use serde::Deserialize;

use super::{LONGEST_WAIT, Shared, answer};
use crate::Server;
use crate::link::{GameSummary, Standing};

/// Names the revision of the bundle that a game is sent.
pub const REVISION: &str = "fanfare-revision";

#[derive(Deserialize)]
struct Caller {
    key: String,
    /// The name of the game's pack.
    pack: String,
    /// The revision that it has.
    #[serde(default)]
    since: String,
}

/// Every call is a POST, so that a browser always says which page made it.
pub fn for_games() -> Router<Arc<Server>> {
    Router::new()
        .route("/link/pack", post(next_bundle))
        .route("/link/facts", post(report))
}

pub fn for_pages() -> Router<Arc<Server>> {
    Router::new().route("/api/games/{code}", get(facts).post(decide))
}

/// Waits for a revision that the game does not have. With none by then, it has no content.
async fn next_bundle(
    State(server): Shared,
    Query(caller): Query<Caller>,
    headers: HeaderMap,
) -> Response {
    let wait = async {
        loop {
            let seen = server.workspace.change();
            let game = match admit(&server, &caller, &headers) {
                Ok(game) => game,
                Err(refusal) => return refusal.into_response(),
            };
            let compiled = server.compiled(&game.pack).ok();
            if let Some(compiled) = compiled.filter(|it| it.revision() != caller.since) {
                let revision = [(REVISION, compiled.revision().to_owned())];
                return (revision, compiled.bundle().to_vec()).into_response();
            }
            server.workspace.changed_since(seen).await;
        }
    };
    let response = tokio::time::timeout(LONGEST_WAIT, wait).await;
    response.unwrap_or_else(|_| StatusCode::NO_CONTENT.into_response())
}

async fn report(
    State(server): Shared,
    Query(caller): Query<Caller>,
    headers: HeaderMap,
    body: Bytes,
) -> Response {
    let game = match admit(&server, &caller, &headers) {
        Ok(game) => game,
        Err(refusal) => return refusal.into_response(),
    };
    answer(move || {
        let workspace = &server.workspace;
        workspace
            .games
            .record(game.code, serde_json::from_slice(&body)?)?;
        workspace.announce_change();
        Ok(StatusCode::NO_CONTENT)
    })
    .await
}

fn admit(
    server: &Server,
    caller: &Caller,
    headers: &HeaderMap,
) -> Result<GameSummary, (StatusCode, String)> {
    let workspace = &server.workspace;
    let origin = headers.get(ORIGIN).and_then(|origin| origin.to_str().ok());
    let met = (workspace.project_called(&caller.pack))
        .and_then(|project| workspace.games.meet(&caller.key, &project.id, origin));
    let (game, is_new) = met.map_err(|fault| (StatusCode::BAD_REQUEST, fault.to_string()))?;
    if is_new {
        workspace.announce_change();
    }
    match game.standing {
        Standing::Allowed => Ok(game),
        Standing::Asking => Err((
            StatusCode::ACCEPTED,
            format!("allow the game with the code {} in the Studio", game.code),
        )),
        Standing::Refused => Err((
            StatusCode::FORBIDDEN,
            "the Studio has unlinked this game".to_owned(),
        )),
    }
}

async fn facts(State(server): Shared, Path(code): Path<u16>) -> Response {
    answer(move || server.workspace.games.facts(code).map(Json)).await
}

async fn decide(
    State(server): Shared,
    Path(code): Path<u16>,
    Json(standing): Json<Standing>,
) -> Response {
    answer(move || {
        server.workspace.games.decide(code, standing)?;
        server.workspace.announce_change();
        Ok(Json(()))
    })
    .await
}
