//! The receipt before any canary has run: what binding alone can say.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::env::consts::{ARCH, OS};

use super::{Options, overuse};
use crate::claim::{self, Backing, Case, Claim, Found, Kind, Placed, Rule, State};
use crate::doc::Document;
use crate::error::Problem;
use crate::project::{Bound, CONFIG_FILE, Project};
use crate::receipt::{
    Allow, ClaimRecord, DocumentRecord, Gap, Inputs, Location, Nearest, Receipt, RowRecord, SCHEMA,
    Selection, Status, Unclaimed,
};

/// The receipt of `check`, in which bound claims are NOT RUN. It fails only for a stale claim or
/// unclaimed text.
pub fn survey(project: &Project, bound: &Bound) -> Receipt {
    let mut receipt = unjudged(project, bound, &Selection::default());
    receipt.policy.allow.push(Allow::NotRun);
    receipt.judge();
    receipt
}

/// The receipt that a run fills in. Claims that `selection` leaves out are marked so, and the
/// unclaimed text that is their new wording is left out too.
pub(super) fn unjudged(project: &Project, bound: &Bound, selection: &Selection) -> Receipt {
    let documents: HashMap<_, _> = bound.documents.iter().map(|it| (&it.name, it)).collect();
    let mut claims = Vec::from_iter(bound.binding.claims.iter().map(placed));
    let mut left_out = HashSet::new();
    for (position, claim) in claims.iter_mut().enumerate() {
        if !selection.includes(position, &claim.id) {
            (claim.status, claim.gap) = (Status::NotRun, Some(Gap::LeftOut));
            claim.reason = Some("left out of this run".to_owned());
            left_out.insert(claim.id.clone());
        }
        if let State::Found(found) = &bound.binding.claims[position].state {
            claim.rows = rows(found, documents[&claim.doc], claim.status);
        }
    }
    let texts = bound
        .binding
        .unclaimed
        .iter()
        .filter(|text| match &text.rule {
            Rule::Reworded(id) => !left_out.contains(id),
            _ => true,
        });
    let document = |doc: &Document| DocumentRecord {
        name: doc.name.clone(),
        command: (project.commands().iter().find(|it| it.name == doc.name))
            .map(|it| it.command.clone()),
        format: Some(doc.format),
        strict: project.config.accounting_of(&doc.name) == claim::Accounting::Strict,
        text: doc.source.clone(),
    };
    Receipt {
        inputs: inputs(project, bound),
        claims,
        unclaimed: texts.map(unclaimed).collect(),
        warnings: [
            bound.binding.warnings.clone(),
            unused_canaries(project),
            idle_waivers(bound),
            overuse::warnings(project, bound),
        ]
        .concat(),
        documents: bound.documents.iter().map(document).collect(),
        selection: selection.clone(),
        ..blank()
    }
}

/// The receipt of a run that was interrupted before its claims were bound.
pub(super) fn never_begun(project: &Project, options: &Options) -> Receipt {
    let interrupted = |claim| ClaimRecord {
        gap: Some(Gap::Interrupted),
        reason: Some("interrupted".to_owned()),
        ..unplaced(claim)
    };
    Receipt {
        claims: project.all_claims().map(interrupted).collect(),
        policy: options.policy.clone(),
        selection: options.selection.clone(),
        ..blank()
    }
}

/// Warns of canaries that no claim names, since their author thinks that they run.
fn unused_canaries(project: &Project) -> Vec<Problem> {
    let named = project.all_claims().flat_map(|claim| match &claim.backing {
        Backing::Canaries(names) => &names[..],
        _ => &[],
    });
    let named: HashSet<_> = named.collect();
    let unused = (project.library.canaries.values()).filter(|it| !named.contains(&it.name));
    unused
        .map(|canary| {
            Problem::new("no claim names this canary, so it never runs")
                .in_file(&canary.file)
                .help(format!("give a claim `canaries: [{}]`", canary.name))
        })
        .collect()
}

fn idle_waivers(bound: &Bound) -> Vec<Problem> {
    let of = |placed: &Placed| match &placed.state {
        State::Found(found) => placed.claim.idle_waivers(found),
        _ => Vec::new(),
    };
    bound.binding.claims.iter().flat_map(of).collect()
}

fn blank() -> Receipt {
    let (major, minor, patch) = git2::Version::get().libgit2_version();
    let tools = [
        ("docanary", env!("CARGO_PKG_VERSION").to_owned()),
        ("libgit2", format!("{major}.{minor}.{patch}")),
        ("system", format!("{OS} {ARCH}")),
    ];
    Receipt {
        schema: SCHEMA,
        tools: tools.map(|(tool, version)| (tool.into(), version)).into(),
        ..Receipt::default()
    }
}

fn inputs(project: &Project, bound: &Bound) -> Inputs {
    let digests = |names: &mut dyn Iterator<Item = &String>| -> BTreeMap<_, _> {
        let named = names.filter_map(|name| bound.digests.get_key_value(name));
        named.map(|(name, it)| (name.clone(), it.clone())).collect()
    };
    let folder = project.config.root.join("canaries");
    let (canaries, fixtures) = (project.library.digests.clone().into_iter())
        .partition(|(name, _)| std::path::Path::new(name).starts_with(&folder));
    Inputs {
        config: bound.digests.get(CONFIG_FILE).cloned().unwrap_or_default(),
        documents: digests(&mut bound.documents.iter().map(|doc| &doc.name)),
        claims: digests(&mut project.claims.iter().map(|file| &file.path)),
        canaries,
        fixtures,
        junit: BTreeMap::new(),
    }
}

fn unplaced(claim: &Claim) -> ClaimRecord {
    ClaimRecord {
        id: claim.id.clone(),
        status: Status::NotRun,
        derived: false,
        doc: claim.doc.clone(),
        line: 1,
        text: String::new(),
        reason: Some("nothing was run".to_owned()),
        help: None,
        gap: Some(Gap::Unmet),
        uncontrolled: None,
        indifferent: claim.indifferent.clone().into_iter().collect(),
        kind: (claim.kind == Kind::Absent).then(|| "absent".to_owned()),
        declared: Location {
            file: claim.file.clone(),
            line: claim.line,
        },
        spans: Vec::new(),
        nearest: None,
        rows: Vec::new(),
        runs: Vec::new(),
    }
}

fn placed(Placed { claim, state }: &Placed) -> ClaimRecord {
    let mut record = unplaced(claim);
    match &claim.backing {
        Backing::NotRun(reason) => {
            (record.gap, record.reason) = (Some(Gap::Declared), Some(reason.clone()));
        }
        Backing::NotInspected(reason) => {
            record.status = Status::NotInspected;
            (record.gap, record.reason) = (None, Some(reason.clone()));
        }
        _ => {}
    }
    match state {
        State::Found(found) => {
            (record.line, record.text) = (found.line, found.text.clone());
            record.spans = found.spans.iter().cloned().map(Into::into).collect();
        }
        State::Stale(stale) | State::Lapsed(stale) => {
            let nearest = stale.nearest.as_ref();
            record.line = stale.line.or(nearest.map(|it| it.line)).unwrap_or(1);
            record.text = stale.wanted.clone();
            record.nearest = nearest.map(|it| Nearest {
                text: it.text.clone(),
                span: it.span.clone().into(),
            });
        }
    }
    if let State::Stale(stale) = state {
        (record.status, record.gap) = (Status::Stale, None);
        (record.reason, record.help) = (Some(stale.reason.clone()), stale.help.clone());
    }
    record
}

/// The rows of a table claim, which share its `status` until their own runs have ended.
fn rows(found: &Found, document: &Document, status: Status) -> Vec<RowRecord> {
    let row = |case: &Case| {
        let cells = case.cells.iter().map(|&cell| &document.blocks[cell]);
        let filled = cells.clone().filter(|cell| !cell.text.is_empty());
        RowRecord {
            status,
            line: case.line,
            text: Vec::from_iter(cells.map(|cell| &*cell.text)).join(" | "),
            spans: filled.map(|cell| cell.whole_span().into()).collect(),
            values: case.values.clone().into_iter().collect(),
        }
    };
    let cases = found.cases.iter();
    cases.filter(|it| !it.cells.is_empty()).map(row).collect()
}

fn unclaimed(text: &claim::Unclaimed) -> Unclaimed {
    Unclaimed {
        doc: text.doc.clone(),
        line: text.line,
        text: text.text.clone(),
        reason: text.reason(),
        spans: vec![text.span.clone().into()],
        rewords: match &text.rule {
            Rule::Reworded(id) => Some(id.clone()),
            _ => None,
        },
    }
}
