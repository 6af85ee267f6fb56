//! The secret of one run, which keeps the machine's other users from the pack.
//!
//! The link has a token, with which anything may be done. Following it sets a cookie, with which
//! the pack may be read. A browser sends that cookie to every port of this host, so changes need
//! the token itself, which the pages keep where only their own port can read it.

use anyhow::{Context, Result};
use axum::extract::{Query, Request};
use axum::http::header::{AUTHORIZATION, COOKIE};
use serde::Deserialize;
use subtle::ConstantTimeEq;

/// In seconds. The cookie outlasts a restart of the browser, and is no use after the run.
const WEEK: u32 = 7 * 24 * 3600;

pub struct Secret {
    token: String,
    cookie: String,
}

#[derive(Deserialize)]
struct LinkQuery {
    token: String,
}

impl Secret {
    pub fn new() -> Result<Self> {
        let random = || -> Result<String> {
            let mut bytes = [0; 16];
            getrandom::fill(&mut bytes).context("the system gave no random numbers")?;
            Ok(format!("{:032x}", u128::from_le_bytes(bytes)))
        };
        Ok(Self {
            token: random()?,
            cookie: random()?,
        })
    }

    /// What follows the host in the Studio's link.
    pub fn link_path(&self) -> String {
        format!("/?token={}", self.token)
    }

    /// The `Set-Cookie` header for a request that follows the link.
    pub fn cookie_for(&self, request: &Request, port: u16) -> Option<String> {
        let Query(link) = Query::<LinkQuery>::try_from_uri(request.uri()).ok()?;
        is_same(link.token.as_bytes(), &self.token).then(|| {
            format!(
                "{}; Path=/; Max-Age={WEEK}; HttpOnly; SameSite=Strict",
                self.cookie(port)
            )
        })
    }

    pub fn admits(&self, request: &Request, port: u16) -> bool {
        let values = |name| request.headers().get_all(name).into_iter();
        let (bearer, cookie) = (format!("Bearer {}", self.token), self.cookie(port));
        let has_token = values(AUTHORIZATION).any(|value| is_same(value.as_bytes(), &bearer));
        let has_cookie = values(COOKIE)
            .flat_map(|value| value.as_bytes().split(|byte| *byte == b';'))
            .any(|pair| is_same(pair.trim_ascii(), &cookie));
        has_token || (has_cookie && request.method().is_safe())
    }

    /// Named by the port that the browser sees, so that two Studios keep a cookie each.
    fn cookie(&self, port: u16) -> String {
        format!("fanfare-studio-{port}={}", self.cookie)
    }
}

fn is_same(given: &[u8], secret: &str) -> bool {
    given.ct_eq(secret.as_bytes()).into()
}
