//! Speaks HTTP on a socket, in a thread of its own. Only this file needs the `serve` feature.

use std::convert::Infallible;
use std::net::TcpListener;
use std::sync::mpsc;
use std::{io, thread};

use bytes::Bytes;
use http::{Request, Response, StatusCode};
use http_body_util::{BodyExt, Full, LengthLimitError, Limited};
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::TokioIo;

use super::response::bare;
use super::server::{CatchUp, MEMORY, SharedScript};

/// Accepting a connection, reading its head and reading its body take a round or two each.
const ROUNDS_TO_CATCH_UP: usize = 64;

/// Answers requests from `script` until the value that it gives is dropped.
pub fn listen(socket: TcpListener, script: SharedScript) -> io::Result<CatchUp> {
    socket.set_nonblocking(true)?;
    let mut builder = tokio::runtime::Builder::new_current_thread();
    let runtime = builder.enable_io().build()?;
    let socket = runtime.block_on(async { tokio::net::TcpListener::from_std(socket) })?;
    runtime.spawn(accept(socket, script));
    let (ask, mut asked) = tokio::sync::mpsc::unbounded_channel::<mpsc::Sender<()>>();
    let catch_up = async move {
        while let Some(_ends_the_wait) = asked.recv().await {
            // Each time, the runtime polls the sockets and runs every task that is ready.
            for _ in 0..ROUNDS_TO_CATCH_UP {
                tokio::task::yield_now().await;
            }
        }
    };
    thread::Builder::new().spawn(move || runtime.block_on(catch_up))?;
    Ok(Box::new(move || {
        let (waiting, wait) = mpsc::channel();
        drop(ask.send(waiting));
        let _ = wait.recv();
    }))
}

async fn accept(socket: tokio::net::TcpListener, script: SharedScript) {
    while let Ok((stream, _)) = socket.accept().await {
        let script = script.clone();
        tokio::spawn(async move {
            let service = service_fn(|request| receive(request, script.clone()));
            let mut http = http1::Builder::new();
            let served = http
                .half_close(true)
                .serve_connection(TokioIo::new(stream), service);
            if served.await.is_err_and(|cause| cause.is_parse()) {
                script.note_other_protocol();
            }
        });
    }
}

async fn receive(
    request: Request<Incoming>,
    script: SharedScript,
) -> Result<Response<Full<Bytes>>, Infallible> {
    let (head, body) = request.into_parts();
    let response = match Limited::new(body, MEMORY).collect().await {
        Ok(body) => script.answer(head, body.to_bytes()),
        Err(cause) => {
            if cause.is::<LengthLimitError>() {
                script.note_oversize_request();
            }
            script.note_cut_request(head);
            bare(StatusCode::BAD_REQUEST)
        }
    };
    Ok(response.map(Full::new))
}
