//! The HTTP server of a `serve` step, which remembers what it received.

use std::net::TcpListener;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use bytes::Bytes;
use http::request::Parts;
use http::{HeaderName, HeaderValue, Response, StatusCode};

use super::chat::Api;
#[cfg(feature = "serve")]
use super::listener::listen;
use super::response::{bare, respond};
use super::{Reply, RequestFilter};
use crate::error::{Context, Result};
use crate::receipt::Check;
use crate::step::Variables;
use crate::step::matcher::Matcher;

/// The most that a server remembers of its requests.
pub(super) const MEMORY: usize = 64 << 20;
const STARTING: &str = "cannot start the server";

/// Stops when it is dropped.
pub struct Server {
    pub address: String,
    script: SharedScript,
    _running: Box<dyn Send>,
}

/// The replies and requests, which the steps share with the thread that listens.
#[derive(Clone, Default)]
pub(super) struct SharedScript(Arc<Mutex<Script>>);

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
        let script = SharedScript::default();
        let _running = listen(listener, script.clone()).context(STARTING)?;
        Ok(Self {
            address,
            script,
            _running,
        })
    }

    pub(super) fn add(&self, replies: &[Reply], variables: &Variables) {
        let variables = Arc::new(variables.clone());
        let added = replies.iter().map(|it| (it.clone(), variables.clone()));
        self.script.lock().unused.extend(added);
    }

    /// The bodies of the requests that fit, or a failed check if some were not remembered.
    pub fn bodies(
        &self,
        filter: &RequestFilter,
        variables: &Variables,
    ) -> std::result::Result<Vec<Vec<u8>>, Box<Check>> {
        let script = self.script.lock();
        if script.bytes_received > MEMORY {
            let expected = format!("at most {} MiB", MEMORY >> 20);
            return Err(Check::failed("requests", expected, "too many to judge").into());
        }
        let received = script.received.iter();
        let fitting = received.filter(|it| it.fits(filter, variables));
        Ok(fitting.map(|request| request.body.to_vec()).collect())
    }
}

#[cfg(not(feature = "serve"))]
fn listen(_: TcpListener, _: SharedScript) -> std::io::Result<Box<dyn Send>> {
    let message = "docanary was built without its `serve` feature";
    Err(std::io::Error::other(message))
}

impl SharedScript {
    /// Remembers a request, and gives the first unused reply that fits it.
    pub fn answer(&self, head: &Parts, body: Bytes) -> Response<Bytes> {
        let header = |(name, value): (&HeaderName, &HeaderValue)| {
            format!("{name}: {}\n", String::from_utf8_lossy(value.as_bytes()))
        };
        self.lock().answer(Request {
            method: head.method.to_string(),
            path: head.uri.to_string(),
            headers: head.headers.iter().map(header).collect(),
            body,
        })
    }

    /// Notes a request that was too large to remember, so that no count of requests is trusted.
    pub fn note_oversize_request(&self) {
        self.lock().bytes_received += MEMORY + 1;
    }

    fn lock(&self) -> MutexGuard<'_, Script> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Script {
    fn answer(&mut self, request: Request) -> Response<Bytes> {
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
