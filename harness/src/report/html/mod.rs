//! One self-contained page that shows each document with its claims marked in place.

mod marks;

use std::collections::HashMap;

use minijinja::value::ViaDeserialize;
use minijinja::{Environment, Value, context};
use serde::Serialize;

use super::finding::Finding;
use super::inert::{legible, line};
use super::{evidence, overview, words};
use crate::receipt::{ClaimRecord, Failure, Receipt, RunRecord, Span, Status, Unclaimed};

/// A claim or a piece of unclaimed text, as the page shows it.
#[derive(Serialize)]
struct Entry<'a> {
    /// The id of its panel in the page.
    anchor: String,
    status: Status,
    /// What the filters and colours go by.
    class: String,
    label: &'static str,
    meaning: &'static str,
    fails: bool,
    doc: &'a str,
    line: usize,
    text: &'a str,
    reason: String,
    claim: Option<&'a ClaimRecord>,
    /// Runs of words, each with its element: `span`, `del` or `ins`.
    change: Vec<(&'static str, String)>,
    advice: Vec<(&'static str, String)>,
    runs: &'a [RunRecord],
    #[serde(skip)]
    spans: Vec<Span>,
}

pub fn render(receipt: &Receipt) -> String {
    let claims = receipt.claims.iter().map(|c| Entry::of_claim(receipt, c));
    let loose = receipt.unclaimed.iter().enumerate();
    let loose = loose.map(|(nth, text)| Entry::of_unclaimed(receipt, nth, text));
    let entries: Vec<_> = claims.chain(loose).collect();
    let mut by_doc: HashMap<_, Vec<_>> = HashMap::new();
    for entry in &entries {
        by_doc.entry(entry.doc).or_default().push(entry);
    }
    let documents = overview::by_document(receipt).into_keys().map(|name| {
        let entries = by_doc.remove(name).unwrap_or_default();
        let record = receipt.document(name);
        let (body, unplaced) = marks::marked(record, &entries);
        let command = record.and_then(|record| record.command.as_ref());
        context! {name, command, unplaced, body => Value::from_safe_string(body), ..share(&entries)}
    });
    let others = receipt.failures_of_the_run().into_iter();
    let others = others.map(|it| Finding::of(receipt, it));
    let page = context! {
        ok => receipt.ok,
        complete => receipt.complete,
        verdict => overview::verdict(receipt),
        caveats => overview::caveats(receipt),
        facts => overview::facts(receipt),
        warnings => Vec::from_iter(receipt.warnings.iter().map(ToString::to_string)),
        others => Vec::from_iter(others.map(|it| (it.code.label(), it.to_string()))),
        documents => Vec::from_iter(documents),
        style => Value::from_safe_string(include_str!("page.css").into()),
        script => Value::from_safe_string(include_str!("page.js").into()),
        entries,
        ..share(&Vec::from_iter(&entries))
    };
    let filled = templates().render_named_str("page.html", include_str!("page.html"), page);
    filled.expect("the template fits its context") + "\n"
}

fn templates() -> Environment<'static> {
    let mut templates = Environment::new();
    templates.set_trim_blocks(true);
    templates.set_lstrip_blocks(true);
    templates.add_filter("unfolded", |value: ViaDeserialize<_>| {
        evidence::unfolded(&value.0)
    });
    templates.set_formatter(|out, state, value| match value.as_str() {
        Some(text) if !value.is_safe() => {
            minijinja::escape_formatter(out, state, &Value::from(legible(text)))
        }
        _ => minijinja::escape_formatter(out, state, value),
    });
    templates
}

/// How many of these claims were verified, and how many entries bear each label.
fn share(entries: &[&Entry]) -> Value {
    let claims = entries.iter().filter(|it| it.claim.is_some()).count();
    let passed = entries
        .iter()
        .filter(|it| it.status == Status::Pass)
        .count();
    let mut sorted = entries.to_vec();
    sorted.sort_by_key(|entry| (entry.status, entry.label));
    let counts = sorted.chunk_by(|a, b| a.label == b.label).map(|alike| {
        let Entry {
            class,
            label,
            meaning,
            ..
        } = alike[0];
        context! {class, label, meaning, count => alike.len()}
    });
    context! {
        claims,
        passed,
        percent => overview::percent(passed, claims),
        failing => entries.iter().filter(|entry| entry.fails).count(),
        counts => Vec::from_iter(counts),
    }
}

impl<'a> Entry<'a> {
    fn of_claim(receipt: &Receipt, claim: &'a ClaimRecord) -> Self {
        let finding = Finding::of_claim(receipt, claim);
        let changes = finding.reworded.map(|now| words::changes(&claim.text, now));
        let change = changes.into_iter().flatten().map(|(tag, words)| match tag {
            similar::ChangeTag::Equal => ("span", words),
            similar::ChangeTag::Delete => ("del", words),
            similar::ChangeTag::Insert => ("ins", words),
        });
        Self {
            anchor: format!("claim-{}", line(&claim.id).replace(' ', "_")),
            fails: receipt.fails_gate(claim),
            claim: Some(claim),
            change: change.collect(),
            runs: &claim.runs,
            spans: (claim.nearest.as_ref()).map_or(claim.spans.clone(), |near| vec![near.span]),
            ..Self::of(claim.status, finding)
        }
    }

    fn of_unclaimed(receipt: &Receipt, nth: usize, text: &'a Unclaimed) -> Self {
        Self {
            anchor: format!("unclaimed-{}", nth + 1),
            spans: text.spans.clone(),
            ..Self::of(
                Status::Unclaimed,
                Finding::of(receipt, Failure::Unclaimed(text)),
            )
        }
    }

    fn of(status: Status, finding: Finding<'a>) -> Self {
        let (doc, line) = finding.place.unwrap_or_default();
        Self {
            anchor: String::new(),
            status,
            class: finding.code.slug(),
            label: finding.code.label(),
            meaning: finding.code.meaning(),
            fails: true,
            doc,
            line,
            text: finding.text,
            reason: finding.message,
            claim: None,
            change: Vec::new(),
            advice: finding.advice.0,
            runs: &[],
            spans: Vec::new(),
        }
    }
}
