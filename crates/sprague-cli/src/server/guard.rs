//! Keeps other sites out. A page elsewhere can send requests to 127.0.0.1, or point its own name
//! there, but it cannot forge `Origin` or `Host`.

use axum::extract::{Request, State};
use axum::http::{HeaderName, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::refusal::Refusal;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'";

const HEADERS: [(HeaderName, &str); 5] = [
    (header::CONTENT_SECURITY_POLICY, POLICY),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::CACHE_CONTROL, "no-cache"),
    (HeaderName::from_static("cross-origin-resource-policy"), "same-origin"),
];

pub async fn check(State(port): State<u16>, request: Request, next: Next) -> Response {
    let mut response = match foreign_header(&request, port) {
        Some(name) => {
            let message = format!("the {name} must be 127.0.0.1:{port} or localhost:{port}");
            Refusal::new(StatusCode::FORBIDDEN, &message).into_response()
        }
        None => next.run(request).await,
    };
    for (name, value) in HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

fn foreign_header(request: &Request, port: u16) -> Option<&'static str> {
    let all_ours = |name, scheme: &str| {
        request.headers().get_all(name).iter().all(|value| {
            let authority = value.to_str().ok().and_then(|text| text.strip_prefix(scheme));
            authority.is_some_and(|authority| is_ours(authority, port))
        })
    };
    let host_is_ours = request.headers().contains_key(header::HOST)
        && all_ours(header::HOST, "")
        && request.uri().authority().is_none_or(|authority| is_ours(authority.as_str(), port));
    match host_is_ours {
        true => (!all_ours(header::ORIGIN, "http://")).then_some("Origin"),
        false => Some("Host"),
    }
}

fn is_ours(authority: &str, port: u16) -> bool {
    let (host, given_port) = authority.rsplit_once(':').unwrap_or((authority, "80"));
    (host == "127.0.0.1" || host.eq_ignore_ascii_case("localhost"))
        && given_port == port.to_string()
}
