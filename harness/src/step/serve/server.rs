//! The HTTP server of a `serve` step, which remembers what it received.

use std::net::TcpListener;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use bytes::Bytes;
use http::request::Parts;
use http::{Response, StatusCode};

#[cfg(feature = "serve")]
use super::listener::listen;
use super::response::{bare, respond};
use super::{Reply, Request};
use crate::error::{Context, Result};
use crate::receipt::Check;
use crate::step::Scope;

/// The most that a server remembers of its requests.
pub(super) const MEMORY: usize = 64 << 20;
const STARTING: &str = "cannot start the server";

/// Stops when it is dropped.
pub struct Server {
    pub address: String,
    script: SharedScript,
    catch_up: CatchUp,
}

/// Waits until the listener has read what is in its sockets: a client that does not wait for the
/// answer may end before that. Dropping it stops the listener.
pub(super) type CatchUp = Box<dyn Fn() + Send>;

/// The replies and requests, which the steps share with the thread that listens.
#[derive(Clone, Default)]
pub(super) struct SharedScript(Arc<Mutex<Script>>);

#[derive(Default)]
struct Script {
    unused: Vec<(Reply, Arc<Scope>)>,
    received: Vec<Request>,
    bytes_received: usize,
    got_other_protocol: bool,
}

impl Server {
    pub fn start(listener: TcpListener) -> Result<Self> {
        let address = format!("http://{}", listener.local_addr().context(STARTING)?);
        let script = SharedScript::default();
        let catch_up = listen(listener, script.clone()).context(STARTING)?;
        Ok(Self {
            address,
            script,
            catch_up,
        })
    }

    pub(super) fn add(&self, replies: &[Reply], scope: &Scope) {
        let scope = Arc::new(scope.clone());
        let added = replies.iter().map(|it| (it.clone(), scope.clone()));
        self.script.lock().unused.extend(added);
    }

    /// All requests that have been sent so far, or a failed check if some were not remembered.
    pub fn requests(&self) -> std::result::Result<Vec<Request>, Box<Check>> {
        (self.catch_up)();
        let script = self.script.lock();
        if script.bytes_received > MEMORY {
            let expected = format!("at most {} MiB", MEMORY >> 20);
            return Err(Check::failed("requests", expected, "too many to judge").into());
        }
        Ok(script.received.clone())
    }

    /// Whether a client sent something that is not HTTP/1, such as the start of TLS.
    pub fn got_other_protocol(&self) -> bool {
        self.script.lock().got_other_protocol
    }
}

#[cfg(not(feature = "serve"))]
fn listen(_: TcpListener, _: SharedScript) -> std::io::Result<CatchUp> {
    let message = "docanary was built without its `serve` feature";
    Err(std::io::Error::other(message))
}

impl SharedScript {
    /// Remembers a request, and gives the first unused reply that fits it.
    pub fn answer(&self, head: Parts, body: Bytes) -> Response<Bytes> {
        self.lock().answer(Request::new(head, Some(body)))
    }

    /// Remembers a request whose body did not arrive whole.
    pub fn note_cut_request(&self, head: Parts) {
        self.lock().remember(Request::new(head, None));
    }

    pub fn note_other_protocol(&self) {
        self.lock().got_other_protocol = true;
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
        let fits = |(reply, scope): &(Reply, Arc<Scope>)| {
            reply.when.fits(&request, scope)
                && (!reply.is_chat() || reply.when.path.is_some() || request.api().is_some())
        };
        let response = self.unused.iter().position(fits).map(|index| {
            let (reply, scope) = self.unused[index].clone();
            if !reply.repeat {
                self.unused.remove(index);
            }
            respond(&reply, &scope.variables, &request, self.received.len())
        });
        self.remember(request);
        response.unwrap_or_else(|| bare(StatusCode::NOT_FOUND))
    }

    fn remember(&mut self, request: Request) {
        self.bytes_received += request.size();
        if self.bytes_received <= MEMORY {
            self.received.push(request);
        }
    }
}
