//! Binding, on documents and claims written in place.

mod accounting;
mod context;
mod matching;
mod properties;
mod staleness;
mod validation;

use super::*;
use crate::doc::{Document, Format};
use crate::error::Result;
use crate::extract;
use crate::yaml::Source;

fn parse(yaml: &str, format: Format) -> Result<ClaimsFile> {
    let source = Source::new("claims.yaml", format!("doc: doc\n{yaml}"))?;
    ClaimsFile::parse(&source, |_| format)
}

/// Here a sentence with "never" in it is a promise, whatever the extractor's model says.
fn bound(text: &str, format: Format, yaml: &str, accounting: Accounting) -> Binding {
    let document = Document::new("doc", text.as_bytes(), format).unwrap();
    let mut promises = extract::units(&document, Extractor::NEWEST);
    promises.retain(|unit| unit.text(&document).contains("never"));
    let file = parse(yaml, format).unwrap();
    let policy = Policy {
        accounting,
        promises: &promises,
        ..Policy::matching(Rules::V1)
    };
    bind(&document, &[&file], &policy)
}

/// One bound claim with these keys.
fn claim(keys: &str) -> String {
    format!("claims:\n  - {{id: it, canaries: [c], {keys}}}\n")
}

fn state(text: &str, format: Format, keys: &str) -> State {
    let mut binding = bound(text, format, &claim(keys), Accounting::Promises);
    binding.claims.remove(0).state
}

#[track_caller]
fn found(markdown: &str, keys: &str) -> Found {
    match state(markdown, Format::Markdown, keys) {
        State::Found(found) => found,
        other => panic!("{keys} in {markdown:?}: {other:?}"),
    }
}

#[track_caller]
fn stale(markdown: &str, keys: &str) -> Stale {
    match state(markdown, Format::Markdown, keys) {
        State::Stale(stale) => stale,
        other => panic!("{keys} in {markdown:?}: {other:?}"),
    }
}
