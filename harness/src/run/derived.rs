//! Scans a project's documents, and makes claims of what the scan found.

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;

use super::subjects::Subjects;
use super::{Event, Listener};
use crate::attempt::RunEnvironment;
use crate::digest::sha256;
use crate::doc::Document;
use crate::error::{Problem, Result};
use crate::project::{CONFIG_FILE, Project, ScanSettings, is_written_for_people};
use crate::receipt::{
    Check, ClaimRecord, Gap, Location, Quotation, Receipt, RunRecord, Status, StepRecord,
};
use crate::sandbox::Host;
use crate::scan::{self, Finding, Kind, Scan};

/// How the id of a derived claim starts.
const PREFIX: &str = "scan:";
/// The id of the claim that stands for the scan when it has no other.
const WHOLE_SCAN: &str = "scan:all";

pub fn is_derived_id(id: &str) -> bool {
    id.starts_with(PREFIX)
}

/// Builds the subjects and scans `documents`, for `docanary scan`.
pub fn scan_alone(
    host: &Host,
    project: &Project,
    given: &BTreeMap<String, PathBuf>,
    documents: &[&Document],
    jobs: usize,
    listener: Listener,
    on_run: &(dyn Fn(&str) + Sync),
) -> Result<Scan> {
    let subjects = Subjects::prepare(host, project, given, listener)?;
    let environment = super::environment(host, project, &subjects);
    let mut scanned = scan_with(&environment, project, documents, jobs, on_run)?;
    subjects.are_unchanged()?;
    if let Some(settings) = &project.config.scan {
        apply(settings, &mut scanned.findings);
    }
    Ok(scanned)
}

fn scan_with(
    environment: &RunEnvironment,
    project: &Project,
    documents: &[&Document],
    jobs: usize,
    on_run: &(dyn Fn(&str) + Sync),
) -> Result<Scan> {
    let names = Vec::from_iter(project.config.subjects.keys().cloned());
    scan::scan(environment, documents, &names, jobs, on_run)
}

/// Whether a project's document is scanned. A command's output is the program's own word, and
/// source code is no manual.
pub fn is_scanned(project: &Project, document: &Document) -> bool {
    !project.config.is_command(&document.name)
        && (document.format.is_accounted() || is_written_for_people(&document.name))
}

/// Adds the derived claims to a receipt, if the project asks for them.
pub(super) fn add(
    environment: &RunEnvironment,
    project: &Project,
    documents: &[Document],
    jobs: usize,
    receipt: &mut Receipt,
    listener: Listener,
) -> Result<()> {
    let Some(settings) = &project.config.scan else {
        return Ok(());
    };
    let selection = receipt.selection.clone();
    let mut claims = Vec::new();
    if selection.ids.is_empty() || selection.ids.iter().any(|id| is_derived_id(id)) {
        let documents = Vec::from_iter(documents.iter().filter(|it| is_scanned(project, it)));
        listener(Event::Scanning {
            documents: documents.len(),
        });
        let mut scanned = match scan_with(environment, project, &documents, jobs, &|_| {}) {
            Err(_) if environment.host.cancel().is_cancelled() => return Ok(()),
            scanned => scanned?,
        };
        receipt.warnings.extend(scanned.left_out.map(Problem::new));
        receipt
            .warnings
            .extend(apply(settings, &mut scanned.findings));
        claims = claims_of(&scanned.findings);
    }
    if claims.is_empty() {
        claims.push(whole_scan(settings));
    }
    let is_unknown = |id: &&String| {
        is_derived_id(id) && !claims.iter().chain(&receipt.claims).any(|it| it.id == **id)
    };
    if let Some(id) = selection.ids.iter().find(is_unknown) {
        return Err(Problem::new(format!("the scan derived no claim `{id}`"))
            .help("`docanary verify` runs them all"));
    }
    for mut claim in claims {
        if !selection.includes(receipt.claims.len(), &claim.id) {
            (claim.status, claim.gap) = (Status::NotRun, Some(Gap::LeftOut));
            (claim.reason, claim.runs) = (Some("left out of this run".to_owned()), Vec::new());
        }
        receipt.claims.push(claim);
    }
    Ok(())
}

/// Drops what is ignored and admits what is known. Gives a warning for each entry that did neither.
fn apply(settings: &ScanSettings, findings: &mut Vec<Finding>) -> Vec<Problem> {
    let words =
        |text: &str| Vec::from_iter(text.split_whitespace().filter(|it| *it != "\\")).join(" ");
    let names = |item: &str, it: &Finding| words(item) == words(&it.item) || item == id_of(it);
    let mut idle = Vec::new();
    for item in &settings.ignore {
        if findings.extract_if(.., |it| names(item, it)).count() == 0 {
            idle.push(("ignore", item));
        }
    }
    for (item, reason) in &settings.known {
        let admitted = findings
            .iter_mut()
            .filter(|it| it.outcome.status == Status::Fail && names(item, it));
        let admit = |it: &mut Finding| {
            it.outcome.status = Status::Known;
            it.outcome.reason = format!("{reason} ({})", it.outcome.reason);
        };
        if admitted.map(admit).count() == 0 {
            idle.push(("known", item));
        }
    }
    Vec::from_iter(idle.into_iter().map(|(key, item)| {
        Problem::new(format!(
            "`{item}` is under `{key}`, but the scan has no such finding"
        ))
        .at(CONFIG_FILE, settings.line)
        .help("remove it, or it would hide a later one")
    }))
}

/// A claim for each finding. If nothing of a subject was decided, its first NOT RUN fails the gate.
pub fn claims_of(findings: &[Finding]) -> Vec<ClaimRecord> {
    let decided = findings
        .iter()
        .filter(|it| it.outcome.status != Status::NotRun);
    let mut settled = HashSet::<_>::from_iter(decided.map(|it| &it.subject));
    Vec::from_iter(findings.iter().map(|finding| {
        let mut claim = claim_of(finding);
        if settled.insert(&finding.subject) {
            let (subject, why) = (&finding.subject, &finding.outcome.reason);
            claim.gap = Some(Gap::Unmet);
            claim.reason = Some(format!("no check of `{subject}` could be decided: {why}"));
            claim.help = Some(match finding.kind {
                Kind::Example => format!(
                    "give this example a claim with `setup`, and list `{}` under `ignore` in `scan`",
                    claim.id
                ),
                _ => format!("see that `{subject} --help` works in the sandbox"),
            });
        }
        claim
    }))
}

/// An id that lasts while the document says the same thing, wherever it moves to.
fn id_of(finding: &Finding) -> String {
    let command = [std::slice::from_ref(&finding.subject), &finding.path]
        .concat()
        .join("+");
    let item = match finding.kind {
        Kind::Example => sha256(&finding.item)[..8].to_owned(),
        _ => finding.item.replace(' ', "+"),
    };
    format!("{PREFIX}{}:{command}:{}:{item}", finding.doc, finding.kind)
}

fn claim_of(finding: &Finding) -> ClaimRecord {
    let outcome = &finding.outcome;
    let runs = outcome.proof.iter().map(|proof| {
        let shown = proof
            .shown
            .iter()
            .map(|it| Check::failed("stdout", Quotation::of(it), Quotation::of(&proof.printed)));
        RunRecord {
            steps: vec![StepRecord {
                name: proof.command.clone(),
                line: finding.line,
                checks: shown.collect(),
                stdout: proof.printed.clone(),
                ..StepRecord::default()
            }],
            ..RunRecord::new("scan", &finding.doc, outcome.status)
        }
    });
    ClaimRecord {
        doc: finding.doc.clone(),
        line: finding.line,
        text: finding.item.clone(),
        reason: Some(outcome.reason.clone()).filter(|_| outcome.status != Status::Pass),
        gap: (outcome.status == Status::NotRun).then_some(Gap::Undecided),
        kind: Some(finding.kind.to_string()),
        spans: finding.spans.iter().cloned().map(Into::into).collect(),
        runs: runs.collect(),
        ..derived(id_of(finding), outcome.status)
    }
}

/// A scan that checked nothing is no pass.
fn whole_scan(settings: &ScanSettings) -> ClaimRecord {
    ClaimRecord {
        doc: CONFIG_FILE.to_owned(),
        line: settings.line,
        text: "scan".to_owned(),
        reason: Some("the documents give the subjects no flag, subcommand or example".to_owned()),
        help: Some("list the documents that do under `docs`, or remove `scan`".to_owned()),
        gap: Some(Gap::Unmet),
        ..derived(WHOLE_SCAN.to_owned(), Status::NotRun)
    }
}

fn derived(id: String, status: Status) -> ClaimRecord {
    ClaimRecord {
        id,
        status,
        derived: true,
        doc: String::new(),
        line: 1,
        text: String::new(),
        reason: None,
        help: None,
        gap: None,
        uncontrolled: None,
        indifferent: BTreeMap::new(),
        kind: None,
        declared: Location::default(),
        spans: Vec::new(),
        nearest: None,
        rows: Vec::new(),
        runs: Vec::new(),
    }
}
