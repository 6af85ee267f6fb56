//! Keeps other web sites and other users away from the pack.

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderValue, StatusCode, Uri, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use crate::Server;
use crate::routes::REVISION;

const HEADERS: [(&str, &str); 5] = [
    (
        "content-security-policy",
        "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' blob: data:; \
         worker-src 'self' blob:; frame-ancestors 'none'",
    ),
    ("cross-origin-resource-policy", "same-origin"),
    ("referrer-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("cache-control", "no-cache"),
];

/// Stands before every address.
pub async fn own_pages_only(
    State(server): State<Arc<Server>>,
    request: Request,
    next: Next,
) -> Response {
    let mut response = match own_port(request.headers()) {
        Err(reason) => (StatusCode::FORBIDDEN, reason).into_response(),
        Ok(port) => {
            let cookie = server.secret.cookie_for(&request, port);
            let cookie = cookie.map(|cookie| [(header::SET_COOKIE, cookie)]);
            (cookie, next.run(request).await).into_response()
        }
    };
    for (name, value) in HEADERS {
        response
            .headers_mut()
            .insert(name, HeaderValue::from_static(value));
    }
    response
}

/// Stands before every address but those of the pages, which are the same for everyone.
pub async fn secret_holders_only(
    State(server): State<Arc<Server>>,
    request: Request,
    next: Next,
) -> Response {
    if own_port(request.headers()).is_ok_and(|port| server.secret.admits(&request, port)) {
        return next.run(request).await;
    }
    let remedy = "Open the link that `fanfare studio` printed: each run has its own.";
    (StatusCode::FORBIDDEN, remedy).into_response()
}

/// Stands before the live link's addresses, for native games and the pages of a local server.
pub async fn local_games_only(request: Request, next: Next) -> Response {
    let origin = request.headers().get(header::ORIGIN).cloned();
    let is_local = |origin: &HeaderValue| {
        let uri = Uri::try_from(origin.as_bytes()).unwrap_or_default();
        uri.scheme().is_some() && matches!(uri.host(), Some("127.0.0.1" | "localhost" | "[::1]"))
    };
    if let Err(reason) = asked_port(request.headers()) {
        return (StatusCode::FORBIDDEN, reason).into_response();
    }
    if !origin.as_ref().is_none_or(is_local) {
        let reason = "The Studio links only to games that are served from this machine.";
        return (StatusCode::FORBIDDEN, reason).into_response();
    }
    let origin = origin.map(|origin| [(header::ACCESS_CONTROL_ALLOW_ORIGIN, origin)]);
    let others = [
        (header::ACCESS_CONTROL_EXPOSE_HEADERS, REVISION),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-store"),
    ];
    (origin, others, next.run(request).await).into_response()
}

/// The port that was asked for, or why the request is not meant for this machine.
fn asked_port(headers: &HeaderMap) -> Result<u16, &'static str> {
    let host = headers
        .get(header::HOST)
        .and_then(|host| host.to_str().ok());
    let host = host.unwrap_or_default();
    // Any other name may be a site that has pointed its DNS here. Any port may be a tunnel's.
    let (name, port) = host.split_once(':').unwrap_or((host, "80"));
    match (name, port.parse()) {
        ("127.0.0.1" | "localhost", Ok(port)) => Ok(port),
        _ => Err("The Studio answers only as 127.0.0.1 or localhost."),
    }
}

/// The port that the browser asked for, or why the request is not from the Studio's own pages.
fn own_port(headers: &HeaderMap) -> Result<u16, &'static str> {
    let text = |name: &str| {
        headers
            .get(name)
            .map(|value| value.to_str().unwrap_or_default())
    };
    let port = asked_port(headers)?;
    let host = text(header::HOST.as_str()).unwrap_or_default();
    let is_other_origin =
        text("origin").is_some_and(|origin| origin.strip_prefix("http://") != Some(host));
    let is_from_other_page = matches!(text("sec-fetch-site"), Some("cross-site" | "same-site"));
    let follows_link = text("sec-fetch-dest") == Some("document");
    if is_other_origin || (is_from_other_page && !follows_link) {
        return Err("The Studio answers only its own pages.");
    }
    Ok(port)
}
