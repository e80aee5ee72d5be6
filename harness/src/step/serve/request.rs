//! A request that a server received, and the filters that select among them.

use bytes::Bytes;
use http::header::{CONTENT_ENCODING, HeaderMap};
use http::request::Parts;
use schemars::JsonSchema;
use serde::Deserialize;

use super::chat::Api;
use crate::step::Scope;
use crate::step::capture::HELD;
use crate::step::matcher::Matcher;

#[derive(Clone)]
pub struct Request {
    method: String,
    path: String,
    headers: HeaderMap,
    pub body: Bytes,
    /// Whether the client left before it had sent the whole body.
    is_cut_short: bool,
}

/// Selects the requests for which all of these hold.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[serde(expecting = "`method`, `path`, `headers` or `body`")]
pub struct RequestFilter {
    method: Option<String>,
    /// Matches the path with its query string.
    pub(super) path: Option<Matcher>,
    /// Matches lines of `name: value`. The case of a name does not matter.
    headers: Option<Matcher>,
    body: Option<Matcher>,
}

impl Request {
    /// `body` is `None` if it did not arrive whole.
    pub(super) fn new(head: Parts, body: Option<Bytes>) -> Self {
        Self {
            method: head.method.to_string(),
            path: head.uri.to_string(),
            headers: head.headers,
            is_cut_short: body.is_none(),
            body: body.unwrap_or_default(),
        }
    }

    /// The model API that it asks for, if any.
    pub(super) fn api(&self) -> Option<Api> {
        Api::of(&self.method, &self.path)
    }

    pub(super) fn size(&self) -> usize {
        let headers = self
            .headers
            .iter()
            .map(|(name, value)| name.as_str().len() + value.len());
        self.path.len() + headers.sum::<usize>() + self.body.len()
    }

    /// Why some text might be in its body and yet not be found.
    pub fn why_opaque(&self) -> Option<&'static str> {
        let encoding = self.headers.get(CONTENT_ENCODING);
        let is_compressed = encoding.is_some_and(|it| it != "identity");
        (is_compressed.then_some("a body that is compressed"))
            .or(self.is_cut_short.then_some("a body that was cut short"))
    }

    /// Its headers as lines. Names arrive in lower case, so a line is repeated with its name as
    /// `matcher` spells it.
    fn header_lines(&self, matcher: &Matcher, scope: &Scope) -> String {
        let needles = matcher.needles().map(|it| scope.expand(it));
        let texts = Vec::from_iter(needles.chain(matcher.patterns().map(str::to_owned)));
        let ends_name = |letter: char| !letter.is_ascii_alphanumeric() && !"-_".contains(letter);
        let words = texts.iter().flat_map(|text| text.split(ends_name));
        let words = Vec::from_iter(words.filter(|it| it.contains(char::is_uppercase)));
        let mut lines = String::new();
        for (name, value) in &self.headers {
            let (name, value) = (name.as_str(), String::from_utf8_lossy(value.as_bytes()));
            lines += &format!("{name}: {value}\n");
            for word in &words {
                let lower = word.to_ascii_lowercase();
                if name == lower || word.contains('-') && name.contains(&lower) {
                    lines += &format!("{}: {value}\n", name.replace(&lower, word));
                }
            }
        }
        lines
    }
}

impl RequestFilter {
    pub fn fits(&self, request: &Request, scope: &Scope) -> bool {
        self.fits_head(request, scope) && self.body.iter().all(|it| it.fits(&request.body, scope))
    }

    fn fits_head(&self, request: &Request, scope: &Scope) -> bool {
        (self.method.iter()).all(|it| scope.expand(it).eq_ignore_ascii_case(&request.method))
            && self
                .path
                .iter()
                .all(|it| it.fits(request.path.as_bytes(), scope))
            && (self.headers.iter())
                .all(|it| it.fits(request.header_lines(it, scope).as_bytes(), scope))
    }

    /// Every text that it looks for, as written.
    pub fn needles(&self) -> impl Iterator<Item = &str> {
        let matchers = [&self.path, &self.headers, &self.body]
            .into_iter()
            .flatten();
        matchers
            .flat_map(Matcher::needles)
            .chain(self.method.as_deref())
    }

    /// Why it cannot tell whether one of `requests` fits.
    pub fn doubt(&self, requests: &[Request], scope: &Scope) -> Option<String> {
        let is_emptied = |it: &&str| !it.is_empty() && scope.expand(it).is_empty();
        if let Some(empty) = self.needles().find(is_emptied) {
            return Some(format!("`{empty}` is empty, so this checks nothing"));
        }
        // Only a request to a proxy has the server's address in its path.
        let mut paths = self.path.iter().flat_map(Matcher::needles);
        let has_address = |path: &&str| scope.expand(path).starts_with("http://127.0.0.1:");
        if let Some(path) = paths.find(has_address)
            && requests.iter().any(|it| it.path.starts_with('/'))
        {
            return Some(format!(
                "`{path}` has the server's address, which no path has"
            ));
        }
        let body = self.body.as_ref()?;
        let mut candidates = requests.iter().filter(|it| self.fits_head(it, scope));
        candidates.find_map(|request| {
            let is_too_long = request.body.len() > HELD && body.patterns().next().is_some();
            let why = request
                .why_opaque()
                .or(is_too_long.then_some("a body too long to match"));
            why.map(str::to_owned)
        })
    }
}
