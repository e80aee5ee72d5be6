//! One self-contained page: a list of what is not verified and why, and each document with its
//! claims marked in place.

mod entry;
mod marks;

use std::collections::HashMap;

use minijinja::value::ViaDeserialize;
use minijinja::{Environment, Value, context};

use self::entry::Entry;
use super::finding::Finding;
use super::inert::legible;
use super::{evidence, overview};
use crate::receipt::{Receipt, Status};

/// The page's scripts, which share one scope and run in this order.
const SCRIPT: &str = concat!(
    include_str!("elements.js"),
    include_str!("list.js"),
    include_str!("panel.js"),
    include_str!("buttons.js"),
);

pub fn render(receipt: &Receipt) -> String {
    let entries = entry::all(receipt);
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
        script => Value::from_safe_string(SCRIPT.into()),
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
    let panel = templates.add_template("panel.html", include_str!("panel.html"));
    panel.expect("the template is well formed");
    templates
}

/// How many of these written claims were verified, and how many entries bear each label.
fn share(entries: &[&Entry]) -> Value {
    let written = entries.iter().filter_map(|entry| entry.claim);
    let written = written.filter(|claim| !claim.derived);
    let claims = written.clone().count();
    let passed = written.filter(|it| it.status == Status::Pass).count();
    let is_derived = |entry: &Entry| entry.claim.is_some_and(|claim| claim.derived);
    let mut sorted = entries.to_vec();
    sorted.sort_by_key(|&entry| (is_derived(entry), entry.status, &entry.label));
    let counts = sorted.chunk_by(|a, b| a.label == b.label).map(|alike| {
        let Entry {
            class,
            label,
            meaning,
            ..
        } = alike[0];
        context! {class, label, meaning, count => alike.len(), derived => is_derived(alike[0])}
    });
    context! {
        claims,
        passed,
        percent => overview::percent(passed, claims),
        failing => entries.iter().filter(|entry| entry.fails).count(),
        counts => Vec::from_iter(counts),
    }
}
