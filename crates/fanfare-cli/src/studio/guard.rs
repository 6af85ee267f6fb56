//! Keeps other web sites away from the server, and so from the user's files.

use axum::extract::Request;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

const HEADERS: [(&str, &str); 4] = [
    (
        "content-security-policy",
        "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' blob: data:; \
         worker-src 'self' blob:; frame-ancestors 'none'",
    ),
    ("cross-origin-resource-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("cache-control", "no-cache"),
];

pub async fn guard(request: Request, next: Next) -> Response {
    let mut response = match refusal(request.headers()) {
        Some(reason) => (StatusCode::FORBIDDEN, reason).into_response(),
        None => next.run(request).await,
    };
    for (name, value) in HEADERS {
        response
            .headers_mut()
            .insert(name, HeaderValue::from_static(value));
    }
    response
}

fn refusal(headers: &HeaderMap) -> Option<&'static str> {
    let text = |name: &str| {
        headers
            .get(name)
            .map(|value| value.to_str().unwrap_or_default())
    };
    let host = text(header::HOST.as_str()).unwrap_or_default();
    // Any other name may be a site that has pointed its DNS here. Any port may be a tunnel's.
    let (name, port) = host.split_once(':').unwrap_or((host, "80"));
    if !matches!(name, "127.0.0.1" | "localhost") || port.parse::<u16>().is_err() {
        return Some("The Studio answers only as 127.0.0.1 or localhost.");
    }
    let is_other_origin =
        text("origin").is_some_and(|origin| origin.strip_prefix("http://") != Some(host));
    let is_from_other_page = matches!(text("sec-fetch-site"), Some("cross-site" | "same-site"));
    let follows_link = text("sec-fetch-dest") == Some("document");
    (is_other_origin || (is_from_other_page && !follows_link))
        .then_some("The Studio answers only its own pages.")
}
