//! The web server: the page, and a JSON API over the library.

mod connections;
mod guard;
mod lanes;
mod page;
mod refusal;

use std::io;
use std::net::TcpListener;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::body::{Body, Bytes};
use axum::extract::State;
use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use sprague::{ErrorKind, Locale, api};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use lanes::Lanes;
pub use lanes::Limits;
use refusal::{JSON, Refusal};

const LONGEST_BODY: usize = 1 << 20;
/// A body that never ends is read for this long, so that its sender can still read the refusal.
const BODY_TIME: Duration = Duration::from_secs(10);
/// The megabytes of large answers that may wait for slow readers.
const OUTBOX: usize = 256;
/// The engine's recursion is bounded for a main thread's usual stack.
const STACK: usize = 8 << 20;

struct Server {
    lanes: Lanes,
    outbox: Arc<Semaphore>,
}

pub fn run(listener: TcpListener, limits: Limits) -> io::Result<()> {
    let port = listener.local_addr()?.port();
    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .max_blocking_threads(lanes::THREADS)
        .thread_stack_size(STACK)
        .build()?;
    runtime.block_on(async {
        let listener = tokio::net::TcpListener::from_std(listener)?;
        connections::accept(listener, router(port, limits)).await
    })
}

fn router(port: u16, limits: Limits) -> Router {
    let mut router = page::routes();
    for name in ["games", "examples"] {
        router = router.route(&format!("/api/{name}"), get(move |uri| list(name, uri)));
    }
    for name in api::questions() {
        let question = post(move |server, body| respond(server, name, body));
        router = router.route(&format!("/api/{name}"), question);
    }
    let refuse = |status, message| move || async move { Refusal::new(status, message) };
    router
        .fallback(refuse(StatusCode::NOT_FOUND, "there is nothing at this path"))
        .method_not_allowed_fallback(refuse(
            StatusCode::METHOD_NOT_ALLOWED,
            "this path takes another method: POST for a question, and GET for the rest",
        ))
        .layer(axum::middleware::from_fn_with_state(port, guard::check))
        .with_state(Arc::new(Server {
            lanes: Lanes::new(limits),
            outbox: Semaphore::new(OUTBOX).into(),
        }))
}

async fn list(name: &str, uri: Uri) -> Result<Response, Refusal> {
    let tag = uri.query().and_then(|all| all.split('&').find_map(|it| it.strip_prefix("locale=")));
    let body = tag
        .map_or(Some(Locale::English), Locale::from_tag)
        .and_then(|locale| api::catalogue(name, locale))
        .ok_or_else(|| Refusal::new(StatusCode::BAD_REQUEST, "`locale` must be one of en, vi"))?;
    Ok(([(header::CONTENT_TYPE, JSON)], body).into_response())
}

async fn respond(
    State(server): State<Arc<Server>>,
    name: &'static str,
    body: Body,
) -> Result<Response, Refusal> {
    let body = read(body).await?;
    let work = move |budget: &_| api::answer(name, &sprague::decode_text(&body), budget);
    let api::Response { body, media_type, refusal, .. } = server.lanes.run(work).await?;
    let status = match refusal {
        None => StatusCode::OK,
        Some(ErrorKind::Input) => StatusCode::BAD_REQUEST,
        Some(_) => StatusCode::UNPROCESSABLE_ENTITY,
    };
    let bytes = body.into_bytes();
    let megabytes = (bytes.len() >> 20).min(OUTBOX) as u32;
    let room = server.outbox.clone().try_acquire_many_owned(megabytes);
    let outgoing = Outgoing { bytes, _room: room.map_err(|_| Refusal::busy())? };
    Ok((status, [(header::CONTENT_TYPE, media_type)], Bytes::from_owner(outgoing)).into_response())
}

async fn read(mut body: Body) -> Result<Vec<u8>, Refusal> {
    use http_body_util::BodyExt;

    let (mut bytes, mut length) = (Vec::new(), 0);
    let reading = tokio::time::timeout(BODY_TIME, async {
        while let Some(frame) = body.frame().await {
            let data = frame?.into_data().unwrap_or_default();
            length += data.len();
            if length <= LONGEST_BODY {
                bytes.extend_from_slice(&data);
            }
        }
        Ok::<_, axum::Error>(())
    });
    let (status, message) = match reading.await {
        _ if length > LONGEST_BODY => (StatusCode::PAYLOAD_TOO_LARGE, "the request is over 1 MB"),
        Ok(Ok(())) => return Ok(bytes),
        Ok(Err(_)) => (StatusCode::BAD_REQUEST, "the request broke off"),
        Err(_) => (StatusCode::REQUEST_TIMEOUT, "the request took over 10 s to arrive"),
    };
    Err(Refusal::new(status, message))
}

/// An answer that holds its room in the outbox until it has been sent.
struct Outgoing {
    bytes: Vec<u8>,
    _room: OwnedSemaphorePermit,
}

impl AsRef<[u8]> for Outgoing {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}
