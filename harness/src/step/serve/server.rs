//! The HTTP server of a `serve` step, which remembers what it received.

use std::convert::Infallible;
use std::net::TcpListener;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;

use http_body_util::{BodyExt, Full, Limited};
use hyper::body::{Bytes, Incoming};
use hyper::header::{HeaderName, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Response, StatusCode};
use hyper_util::rt::TokioIo;
use tokio::sync::oneshot;

use super::chat::Api;
use super::response::{bare, respond};
use super::{Reply, RequestFilter};
use crate::error::{Context, Result};
use crate::receipt::Check;
use crate::step::Variables;
use crate::step::matcher::Matcher;

/// The most that a server remembers of its requests.
const MEMORY: usize = 64 << 20;
const STARTING: &str = "cannot start the server";

/// Stops when it is dropped.
pub struct Server {
    pub address: String,
    script: Arc<Mutex<Script>>,
    _running: oneshot::Sender<()>,
}

#[derive(Default)]
struct Script {
    unused: Vec<(Reply, Arc<Variables>)>,
    received: Vec<Request>,
    bytes_received: usize,
}

pub struct Request {
    method: String,
    path: String,
    headers: String,
    pub body: Bytes,
}

impl Server {
    pub fn start(listener: TcpListener) -> Result<Self> {
        let address = format!("http://{}", listener.local_addr().context(STARTING)?);
        listener.set_nonblocking(true).context(STARTING)?;
        let mut builder = tokio::runtime::Builder::new_current_thread();
        let runtime = builder.enable_io().build().context(STARTING)?;
        let listener = runtime.block_on(async { tokio::net::TcpListener::from_std(listener) });
        let script = Arc::default();
        runtime.spawn(accept(listener.context(STARTING)?, Arc::clone(&script)));
        let (_running, dropped) = oneshot::channel();
        let thread = thread::Builder::new().spawn(move || runtime.block_on(dropped));
        thread.context(STARTING)?;
        Ok(Self {
            address,
            script,
            _running,
        })
    }

    pub(super) fn add(&self, replies: &[Reply], variables: &Variables) {
        let variables = Arc::new(variables.clone());
        let added = replies.iter().map(|it| (it.clone(), variables.clone()));
        lock(&self.script).unused.extend(added);
    }

    /// The bodies of the requests that fit, or a failed check if some were not remembered.
    pub fn bodies(
        &self,
        filter: &RequestFilter,
        variables: &Variables,
    ) -> std::result::Result<Vec<Vec<u8>>, Box<Check>> {
        let script = lock(&self.script);
        if script.bytes_received > MEMORY {
            let expected = format!("at most {} MiB", MEMORY >> 20);
            return Err(Check::failed("requests", expected, "too many to judge").into());
        }
        let received = script.received.iter();
        let fitting = received.filter(|it| it.fits(filter, variables));
        Ok(fitting.map(|request| request.body.to_vec()).collect())
    }
}

fn lock(script: &Mutex<Script>) -> MutexGuard<'_, Script> {
    script.lock().unwrap_or_else(PoisonError::into_inner)
}

async fn accept(listener: tokio::net::TcpListener, script: Arc<Mutex<Script>>) {
    while let Ok((stream, _)) = listener.accept().await {
        let script = script.clone();
        let service = service_fn(move |request| receive(request, script.clone()));
        let mut http = http1::Builder::new();
        tokio::spawn(
            http.half_close(true)
                .serve_connection(TokioIo::new(stream), service),
        );
    }
}

async fn receive(
    request: hyper::Request<Incoming>,
    script: Arc<Mutex<Script>>,
) -> std::result::Result<Response<Full<Bytes>>, Infallible> {
    let (head, body) = request.into_parts();
    let body = Limited::new(body, MEMORY).collect().await;
    let mut script = lock(&script);
    let body = match body {
        Ok(body) => body.to_bytes(),
        Err(cause) => {
            if cause.is::<http_body_util::LengthLimitError>() {
                script.bytes_received += MEMORY + 1;
            }
            return Ok(bare(StatusCode::BAD_REQUEST));
        }
    };
    let header = |(name, value): (&HeaderName, &HeaderValue)| {
        format!("{name}: {}\n", String::from_utf8_lossy(value.as_bytes()))
    };
    Ok(script.answer(Request {
        method: head.method.to_string(),
        path: head.uri.to_string(),
        headers: head.headers.iter().map(header).collect(),
        body,
    }))
}

impl Script {
    fn answer(&mut self, request: Request) -> Response<Full<Bytes>> {
        let fits = |(reply, variables): &(Reply, Arc<Variables>)| {
            request.fits(&reply.when, variables)
                && (!reply.is_chat() || reply.when.path.is_some() || request.api().is_some())
        };
        let response = self.unused.iter().position(fits).map(|index| {
            let (reply, variables) = self.unused[index].clone();
            if !reply.repeat {
                self.unused.remove(index);
            }
            respond(&reply, &variables, &request, self.received.len())
        });
        self.bytes_received += request.path.len() + request.headers.len() + request.body.len();
        if self.bytes_received <= MEMORY {
            self.received.push(request);
        }
        response.unwrap_or_else(|| bare(StatusCode::NOT_FOUND))
    }
}

impl Request {
    /// The model API that it asks for, if any.
    pub fn api(&self) -> Option<Api> {
        Api::of(&self.method, &self.path)
    }

    fn fits(&self, filter: &RequestFilter, variables: &Variables) -> bool {
        let parts = [
            (&filter.path, self.path.as_bytes()),
            (&filter.headers, self.headers.as_bytes()),
            (&filter.body, &self.body),
        ];
        let holds = |matcher: &Matcher, text| {
            let checks = matcher.check_text("", text, variables);
            checks.iter().all(|check| check.ok)
        };
        let method = filter.method.as_ref();
        method.is_none_or(|it| it.eq_ignore_ascii_case(&self.method))
            && parts
                .iter()
                .all(|(matcher, text)| matcher.iter().all(|it| holds(it, text)))
    }
}
