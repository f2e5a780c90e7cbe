//! The server behind the local pages.
//!
//! It listens on the loopback address only, and answers only pages that it served itself: another site that is open
//! in the same browser can neither read nor change anything. Pages may load nothing from elsewhere, and may have no
//! inline script or style.

mod guard;
mod response;
pub mod view;

use std::io::{self, Read};
use std::net::{Ipv4Addr, TcpListener};

pub use response::{Asset, Response};
use serde::de::DeserializeOwned;

use shoshi::{Error, Result};

/// The most bytes that a request's body may have.
pub const BODY_LIMIT: usize = 1 << 20;

/// The most bytes of a file that a page sends, to a server that [takes uploads](Server::with_uploads).
pub const UPLOAD_LIMIT: usize = 64 << 20;

/// The colours, type and controls that the pages share. It is served as `/base.css`.
pub const BASE_STYLE: &str = include_str!("base.css");

const SHARED_ASSETS: [Asset; 3] =
    [("/base.css", BASE_STYLE), ("/view.css", view::STYLE), ("/icon.svg", include_str!("icon.svg"))];

/// What a request does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// Reads. It must change nothing.
    Get,
    /// Changes something. Its body is JSON.
    Post,
    /// Hands over a file. It is a POST whose body is the file's bytes.
    Upload,
}

/// A request that has passed the checks.
pub struct Request<'a> {
    /// What it does.
    pub method: Method,
    /// The path, without the query.
    pub path: &'a str,
    query: &'a str,
    /// The bytes that were sent.
    pub body: &'a [u8],
}

impl Request<'_> {
    /// The decoded value of a parameter in the query.
    pub fn parameter(&self, name: &str) -> Option<String> {
        form_urlencoded::parse(self.query.as_bytes()).find(|(key, _)| key == name).map(|(_, value)| value.into_owned())
    }

    /// The body.
    pub fn json<T: DeserializeOwned>(&self) -> Result<T> {
        serde_json::from_slice(self.body).map_err(|error| Error::Invalid(format!("the request is malformed: {error}")))
    }
}

/// A server that listens on the loopback address.
pub struct Server {
    http: tiny_http::Server,
    port: u16,
    takes_uploads: bool,
}

impl Server {
    /// Starts to listen. Port 0 takes any free port.
    pub fn bind(port: u16) -> Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
            .map_err(|error| Error::Invalid(format!("cannot listen on port {port}: {error}")))?;
        let port = listener.local_addr()?.port();
        let http = tiny_http::Server::from_listener(listener, None).map_err(io::Error::other)?;
        Ok(Self { http, port, takes_uploads: false })
    }

    /// The same server, which now admits [`Method::Upload`].
    pub fn with_uploads(self) -> Self {
        Self { takes_uploads: true, ..self }
    }

    /// The address to open in a browser.
    pub fn url(&self) -> String {
        format!("http://{}:{}/", Ipv4Addr::LOCALHOST, self.port)
    }

    /// Serves `assets`, and gives every other request to `handle`, until [`Server::stop`] is called.
    ///
    /// An error from `handle` becomes `{"error": message}`, with status 400 if the request was at fault and 500 if not.
    pub fn run(&self, assets: &[Asset], handle: impl Fn(&Request) -> Result<Response> + Sync) {
        std::thread::scope(|scope| {
            for mut incoming in self.http.incoming_requests() {
                let handle = &handle;
                // A thread for each request, so that a client that stalls holds up nobody. If none can be started,
                // dropping the request answers it with status 500.
                let _ = std::thread::Builder::new().spawn_scoped(scope, move || {
                    let response =
                        answer(&mut incoming, self.takes_uploads, assets, handle).unwrap_or_else(Response::from);
                    // A client that has gone needs no answer.
                    let _ = incoming.respond(response.into_http());
                });
            }
        });
    }

    /// Makes [`Server::run`] return, once the requests in hand are answered.
    pub fn stop(&self) {
        self.http.unblock();
    }
}

fn answer(
    incoming: &mut tiny_http::Request,
    takes_uploads: bool,
    assets: &[Asset],
    handle: impl Fn(&Request) -> Result<Response>,
) -> Result<Response> {
    let method = match guard::admit(incoming, takes_uploads) {
        Ok(method) => method,
        Err(refusal) => return Ok(refusal),
    };
    let mut body = Vec::new();
    if method != Method::Get {
        let length = incoming.body_length().unwrap_or_default();
        if incoming.as_reader().take(length as u64).read_to_end(&mut body)? < length {
            return Err(Error::Invalid("the request was cut off".into()));
        }
    }
    let (path, query) = incoming.url().split_once('?').unwrap_or((incoming.url(), ""));
    match assets.iter().chain(&SHARED_ASSETS).find(|asset| asset.0 == path) {
        Some(asset) if method == Method::Get => Ok(Response::asset(asset)),
        _ => handle(&Request { method, path, query, body: &body }),
    }
}
