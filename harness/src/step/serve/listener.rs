//! Speaks HTTP on a socket, in a thread of its own. Only this file needs the `serve` feature.

use std::convert::Infallible;
use std::net::TcpListener;
use std::{io, thread};

use bytes::Bytes;
use http::{Request, Response, StatusCode};
use http_body_util::{BodyExt, Full, LengthLimitError, Limited};
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::TokioIo;
use tokio::sync::oneshot;

use super::response::bare;
use super::server::{MEMORY, SharedScript};

/// Answers requests from `script` until the value that it gives is dropped.
pub fn listen(socket: TcpListener, script: SharedScript) -> io::Result<Box<dyn Send>> {
    socket.set_nonblocking(true)?;
    let mut builder = tokio::runtime::Builder::new_current_thread();
    let runtime = builder.enable_io().build()?;
    let socket = runtime.block_on(async { tokio::net::TcpListener::from_std(socket) })?;
    runtime.spawn(accept(socket, script));
    let (running, dropped) = oneshot::channel::<()>();
    thread::Builder::new().spawn(move || runtime.block_on(dropped))?;
    Ok(Box::new(running))
}

async fn accept(socket: tokio::net::TcpListener, script: SharedScript) {
    while let Ok((stream, _)) = socket.accept().await {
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
    request: Request<Incoming>,
    script: SharedScript,
) -> Result<Response<Full<Bytes>>, Infallible> {
    let (head, body) = request.into_parts();
    let response = match Limited::new(body, MEMORY).collect().await {
        Ok(body) => script.answer(&head, body.to_bytes()),
        Err(cause) => {
            if cause.is::<LengthLimitError>() {
                script.note_oversize_request();
            }
            bare(StatusCode::BAD_REQUEST)
        }
    };
    Ok(response.map(Full::new))
}
