//! Keeps other web sites and other users away from the pack.

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use crate::Server;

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

/// The port that the browser asked for, or why the request is not from the Studio's own pages.
fn own_port(headers: &HeaderMap) -> Result<u16, &'static str> {
    let text = |name: &str| {
        headers
            .get(name)
            .map(|value| value.to_str().unwrap_or_default())
    };
    let host = text(header::HOST.as_str()).unwrap_or_default();
    // Any other name may be a site that has pointed its DNS here. Any port may be a tunnel's.
    let (name, port) = host.split_once(':').unwrap_or((host, "80"));
    let ("127.0.0.1" | "localhost", Ok(port)) = (name, port.parse()) else {
        return Err("The Studio answers only as 127.0.0.1 or localhost.");
    };
    let is_other_origin =
        text("origin").is_some_and(|origin| origin.strip_prefix("http://") != Some(host));
    let is_from_other_page = matches!(text("sec-fetch-site"), Some("cross-site" | "same-site"));
    let follows_link = text("sec-fetch-dest") == Some("document");
    if is_other_origin || (is_from_other_page && !follows_link) {
        return Err("The Studio answers only its own pages.");
    }
    Ok(port)
}
