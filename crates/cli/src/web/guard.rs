//! Which requests are answered.

use super::{BODY_LIMIT, Method, Response};

/// The request's method, or the refusal to send.
pub fn admit(request: &tiny_http::Request) -> Result<Method, Response> {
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
    match request.method() {
        tiny_http::Method::Get | tiny_http::Method::Head => Ok(Method::Get),
        // No form can send this type, and a script elsewhere may do so only after a preflight, which is refused.
        tiny_http::Method::Post if !header("Content-Type").is_some_and(|kind| kind.starts_with("application/json")) => {
            Err(Response::error(415, "the body must be application/json"))
        }
        tiny_http::Method::Post => match request.body_length() {
            None => Err(Response::error(411, "the body's length must be given")),
            Some(0..=BODY_LIMIT) => Ok(Method::Post),
            Some(_) => Err(Response::error(413, &format!("the body is over the limit of {BODY_LIMIT} bytes"))),
        },
        _ => Err(Response::error(405, "only GET and POST are answered")),
    }
}

/// Any port passes, so that the page also works through a forwarded one.
fn is_loopback(host: &str) -> bool {
    let name = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(host, |(name, _)| name);
    ["127.0.0.1", "localhost", "[::1]"].iter().any(|loopback| name.eq_ignore_ascii_case(loopback))
}
