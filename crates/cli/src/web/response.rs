//! Answers, and the headers that every one carries.

use std::io::Cursor;

use serde::Serialize;

use shoshi::{Error, Result};

/// A path and the text served there. The path's ending gives the type: `.css`, `.js`, `.svg`, or else HTML.
pub type Asset = (&'static str, &'static str);

const HEADERS: [(&str, &str); 5] = [
    (
        "Content-Security-Policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
         base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'",
    ),
    ("Cross-Origin-Resource-Policy", "same-origin"),
    ("X-Content-Type-Options", "nosniff"),
    // Under "no-referrer", the Fetch standard lets a page's own POST carry the origin "null".
    ("Referrer-Policy", "same-origin"),
    ("Cache-Control", "no-store"),
];

/// An answer to a request.
pub struct Response {
    status: u16,
    content_type: &'static str,
    body: Vec<u8>,
}

impl Response {
    /// A success with any content.
    pub fn new(content_type: &'static str, body: impl Into<Vec<u8>>) -> Self {
        Self { status: 200, content_type, body: body.into() }
    }

    /// A success with a value as JSON.
    pub fn json(value: &impl Serialize) -> Result<Self> {
        Ok(Self::new("application/json", serde_json::to_vec(value).map_err(std::io::Error::from)?))
    }

    /// A failure, as `{"error": message}`.
    pub fn error(status: u16, message: &str) -> Self {
        Self { status, ..Self::new("application/json", serde_json::json!({ "error": message }).to_string()) }
    }

    /// The answer for a path that does not exist.
    pub fn not_found() -> Self {
        Self::error(404, "there is no such page")
    }

    pub(super) fn asset((path, text): &Asset) -> Self {
        let content_type = match path.rsplit('.').next() {
            Some("css") => "text/css; charset=utf-8",
            Some("js") => "text/javascript; charset=utf-8",
            Some("svg") => "image/svg+xml",
            _ => "text/html; charset=utf-8",
        };
        Self::new(content_type, *text)
    }

    pub(super) fn into_http(self) -> tiny_http::Response<Cursor<Vec<u8>>> {
        let headers = HEADERS.into_iter().chain([("Content-Type", self.content_type)]);
        headers
            .filter_map(|(name, value)| tiny_http::Header::from_bytes(name, value).ok())
            .fold(tiny_http::Response::from_data(self.body), tiny_http::Response::with_header)
            .with_status_code(self.status)
            .with_chunked_threshold(usize::MAX)
    }
}

impl From<Error> for Response {
    fn from(error: Error) -> Self {
        let status = if matches!(error, Error::Invalid(_) | Error::Limit { .. }) { 400 } else { 500 };
        Self::error(status, &error.to_string())
    }
}
