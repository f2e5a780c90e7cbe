//! Correcting references in a local page, least sure first, and retraining on the corrections.
//!
//! A reference is known by its text, and travels as a corpus holds it: as labelled pieces that join up to that text.
//! So no offset passes between the page, which counts UTF-16 units, and the parser, which counts bytes.

mod corrections;
mod ledger;
mod queue;
mod session;

pub use corrections::{Change, Corrections, Status};
pub use queue::{MOST_REFERENCES, Queue};
pub use session::{Item, Listing, Query, Retraining, Session, Summary, Training};

use crate::web::{Asset, Method, Request, Response, Server};
use shoshi::{Error, Result};

const ASSETS: [Asset; 7] = [
    ("/", include_str!("page/page.html")),
    ("/page.css", include_str!("page/page.css")),
    ("/page.js", include_str!("page/page.js")),
    ("/dom.js", include_str!("page/dom.js")),
    ("/editor.js", include_str!("page/editor.js")),
    ("/fields.js", include_str!("page/fields.js")),
    ("/labels.js", include_str!("page/labels.js")),
];

/// Serves the page until the server is stopped and any training has ended.
pub fn serve(session: &Session, server: &Server) {
    std::thread::scope(|scope| {
        server.run(&ASSETS, |request| match (request.method, request.path) {
            (Method::Get, "/api/references") => Response::json(&session.list(&query(request)?)?),
            (Method::Post, "/api/references") => Response::json(&session.change(request.json()?)?),
            (Method::Get, "/api/training") => Response::json(&session.training()),
            (Method::Post, "/api/training") => {
                scope.spawn(session.start_training()?);
                Response::json(&session.training())
            }
            _ => Ok(Response::not_found()),
        });
    });
}

fn query(request: &Request) -> Result<Query> {
    let malformed = |name| Error::Invalid(format!("the request's {name} is malformed"));
    let status = match request.parameter("status").as_deref() {
        None | Some("open") => Status::Open,
        Some("skipped") => Status::Skipped,
        Some("done") => Status::Done,
        Some(_) => return Err(malformed("status")),
    };
    let start = request.parameter("start").map_or(Ok(0), |start| start.parse()).map_err(|_| malformed("start"))?;
    Ok(Query { status, start, containing: request.parameter("containing").unwrap_or_default() })
}
