//! Checking a document's references in a local page, least sure first, retraining on them and taking the list away.
//!
//! A reference is known by its text, and travels as a corpus holds it: as labelled pieces that join up to that text.
//! So no offset into it passes between the page, which counts UTF-16 units, and the parser, which counts bytes.

mod checked;
mod context;
mod corrections;
mod inbox;
mod ledger;
mod listing;
mod mends;
mod models;
mod queue;
mod session;
mod training;

use std::str::FromStr;

pub use checked::{Checker, apply_own_labels, formats};
pub use corrections::{Change, Corrections, Status};
pub use inbox::Inbox;
pub use listing::{Across, Item, Listing, Query, Summary};
pub use mends::Mend;
pub use models::Models;
pub use queue::{File, MOST_REFERENCES, Queue, Spot};
use serde_json::json;
pub use session::Session;
use shoshi::{Error, Label, Result};
pub use training::{Retraining, Training};

use crate::web::{Asset, Method, Request, Response, Server, UPLOAD_LIMIT};

const ASSETS: [Asset; 12] = [
    ("/", include_str!("page/page.html")),
    ("/page.css", include_str!("page/page.css")),
    ("/page.js", include_str!("page/page.js")),
    ("/context.js", include_str!("page/context.js")),
    ("/dom.js", include_str!("page/dom.js")),
    ("/editor.js", include_str!("page/editor.js")),
    ("/fields.js", include_str!("page/fields.js")),
    ("/files.js", include_str!("page/files.js")),
    ("/keys.js", include_str!("page/keys.js")),
    ("/labels.js", include_str!("page/labels.js")),
    ("/list.js", include_str!("page/list.js")),
    ("/server.js", include_str!("page/server.js")),
];

/// Serves the page until the server is stopped and any training has ended.
pub fn serve(session: &Session, server: &Server) {
    std::thread::scope(|scope| {
        server.run(&ASSETS, |request| match (request.method, request.path) {
            (Method::Get, "/api/setup") => Response::json(&json!({
                "labels": Label::ALL.iter().map(|label| label.name()).collect::<Vec<_>>(),
                "kinds": checked::KINDS.map(|kind| kind.csl()),
                "formats": formats().collect::<Vec<_>>(),
                "upload_limit": session.takes_files().then_some(UPLOAD_LIMIT),
            })),
            (Method::Get, "/api/references") => Response::json(&session.list(&query(request)?)?),
            (Method::Post, "/api/references") => Response::json(&session.change(request.json()?)?),
            (Method::Get, "/api/reference") => {
                let spot = Spot { document: parameter(request, "document")?, index: parameter(request, "index")? };
                Response::json(&session.item(spot)?)
            }
            (Method::Post, "/api/context") => Response::json(&session.context(&request.json()?)?),
            (Method::Post, "/api/mends") => Response::json(&session.mend(&request.json()?)?),
            (Method::Get, "/api/export") => {
                let (format, file): (String, _) = (parameter(request, "format")?, request.parameter("file"));
                Ok(Response::new("text/plain; charset=utf-8", session.export(&format, file.as_deref())?))
            }
            (Method::Upload, "/api/files") => {
                Response::json(&session.add(&parameter::<String>(request, "name")?, request.body)?)
            }
            (Method::Post, "/api/removal") => Response::json(&session.remove(&request.json::<String>()?)?),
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
    let (status, across) = match request.parameter("status").as_deref() {
        None | Some("open") => (Status::Open, None),
        Some("skipped") => (Status::Skipped, None),
        Some("struck") => (Status::Struck, None),
        Some("done") => (Status::Done, None),
        Some("all") => (Status::Open, Some(Across::All)),
        Some("changed") => (Status::Open, Some(Across::Changed)),
        Some(_) => return Err(malformed("status")),
    };
    let (start, containing) = (parameter(request, "start")?, parameter(request, "containing")?);
    Ok(Query { status, across, file: request.parameter("file"), start, containing })
}

/// A missing parameter is zero or empty.
fn parameter<T: FromStr + Default>(request: &Request, name: &str) -> Result<T> {
    request.parameter(name).map_or(Ok(T::default()), |value| value.parse().map_err(|_| malformed(name)))
}

fn malformed(name: &str) -> Error {
    Error::Invalid(format!("the request's {name} is malformed"))
}
