//! Which requests are answered.

use super::{BODY_LIMIT, Method, Response, UPLOAD_LIMIT};

/// The request's method, or the refusal to send.
pub fn admit(request: &tiny_http::Request, takes_uploads: bool) -> Result<Method, Response> {
    let header = |name: &'static str| {
        request.headers().iter().find(|header| header.field.equiv(name)).map(|header| header.value.as_str())
    };
    // Another site's name can be made to resolve to this machine, but its pages still send that name.
    let host = header("Host").filter(|host| is_loopback(host));
    let host = host.ok_or_else(|| Response::error(403, "open this page as 127.0.0.1 or localhost"))?;
    let foreign_origin = header("Origin").is_some_and(|origin| origin.strip_prefix("http://") != Some(host));
    // Images and scripts are fetched without an Origin. Following a link from elsewhere does no harm.
    let foreign_fetch = header("Sec-Fetch-Site").is_some_and(|site| site != "same-origin" && site != "none")
        && header("Sec-Fetch-Dest") != Some("document");
    if foreign_origin || foreign_fetch {
        return Err(Response::error(403, "requests from other sites are refused"));
    }
    let has_type = |wanted| header("Content-Type").is_some_and(|kind| kind.starts_with(wanted));
    // No form can send these types, and a script elsewhere may do so only after a preflight, which is refused.
    let (method, limit) = match request.method() {
        tiny_http::Method::Get | tiny_http::Method::Head => return Ok(Method::Get),
        tiny_http::Method::Post if has_type("application/json") => (Method::Post, BODY_LIMIT),
        tiny_http::Method::Post if takes_uploads && has_type("application/octet-stream") => {
            (Method::Upload, UPLOAD_LIMIT)
        }
        tiny_http::Method::Post => return Err(Response::error(415, "the body must be application/json")),
        _ => return Err(Response::error(405, "only GET and POST are answered")),
    };
    match request.body_length() {
        None => Err(Response::error(411, "the body's length must be given")),
        Some(length) if length <= limit => Ok(method),
        Some(_) => Err(Response::error(413, &format!("the body is over the limit of {limit} bytes"))),
    }
}

/// Any port passes, so that the page also works through a forwarded one.
fn is_loopback(host: &str) -> bool {
    let name = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(host, |(name, _)| name);
    ["127.0.0.1", "localhost", "[::1]"].iter().any(|loopback| name.eq_ignore_ascii_case(loopback))
}
