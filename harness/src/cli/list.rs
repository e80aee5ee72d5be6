//! `docanary list`: every claim and what backs it, without running anything.

use std::collections::HashMap;
use std::process::ExitCode;

use serde::Serialize;

use super::print;
use crate::claim::{self, Backing, Claim};
use crate::doc::Document;
use crate::error::Result;
use crate::project::{Outputs, Project};
use crate::receipt::json;
use crate::report::terminal;

/// List each claim with its place and what backs it, without running anything
#[derive(clap::Args)]
pub struct Args {
    /// Print one JSON array
    #[arg(long)]
    json: bool,
    /// List only the claims that are not bound
    #[arg(long)]
    gaps: bool,
}

#[derive(Serialize)]
struct Listed<'a> {
    id: &'a str,
    doc: &'a str,
    /// `None` where the text is gone, and in a command's output, which only `verify` reads.
    line: Option<usize>,
    text: String,
    /// The option that it describes, without which "Default is 80." says little.
    #[serde(skip)]
    option: Option<&'a str>,
    /// The headings above it, as `under` takes them.
    section: String,
    canaries: &'a [String],
    tests: &'a [String],
    state: &'static str,
    /// Why it is not bound.
    reason: Option<&'a str>,
    /// The claims file.
    file: &'a str,
}

const BOUND: &str = "bound";

pub fn run(args: Args) -> Result<ExitCode> {
    let project = Project::open(&Project::find_dir()?)?;
    let bound = project.bind(&Outputs::new())?;
    let documents: HashMap<_, _> = bound.documents.iter().map(|it| (&it.name, it)).collect();
    let placed = bound.binding.claims.iter().map(|placed| {
        let document = documents.get(&placed.claim.doc).copied();
        Listed::declared(&placed.claim).placed(&placed.state, document)
    });
    let all = project.all_claims();
    let unread = all.filter(|claim| bound.skipped.contains(&claim.doc));
    let mut listed = Vec::from_iter(placed.chain(unread.map(Listed::declared)));
    listed.retain(|claim| !args.gaps || claim.state != BOUND);
    if args.json {
        print(&json(&listed))?;
    } else {
        terminal::say_inert(&String::from_iter(listed.iter().map(Listed::lines)));
    }
    Ok(ExitCode::SUCCESS)
}

impl<'a> Listed<'a> {
    /// What the claims file alone says.
    fn declared(claim: &'a Claim) -> Self {
        let mut listed = Self {
            id: &claim.id,
            doc: &claim.doc,
            line: None,
            text: claim.target.wanted(),
            option: None,
            section: String::new(),
            canaries: &[],
            tests: &[],
            state: BOUND,
            reason: None,
            file: &claim.file,
        };
        match &claim.backing {
            Backing::Canaries(names) => listed.canaries = names,
            Backing::Tests(names) => listed.tests = names,
            Backing::Example(_) => {}
            Backing::NotRun(why) => (listed.state, listed.reason) = ("not-run", Some(why.as_str())),
            Backing::NotInspected(why) => {
                (listed.state, listed.reason) = ("not-inspected", Some(why.as_str()));
            }
        }
        listed
    }

    /// Adds what the document says of it today.
    fn placed(self, state: &'a claim::State, document: Option<&Document>) -> Self {
        match state {
            claim::State::Found(found) => {
                let headings = document.map(|it| it.heading_path(found.section));
                Self {
                    line: Some(found.line),
                    text: found.text.clone(),
                    option: found.option.as_deref(),
                    section: headings.unwrap_or_default().join(" > "),
                    ..self
                }
            }
            claim::State::Stale(stale) | claim::State::Lapsed(stale) => Self {
                line: stale.line.or(stale.nearest.as_ref().map(|it| it.line)),
                state: "stale",
                reason: Some(&stale.reason),
                ..self
            },
        }
    }

    /// The state, place and id, and under them the first line of the text and what backs it.
    fn lines(&self) -> String {
        let Self { state, doc, id, .. } = self;
        let line = self.line.map(|at| format!(":{at}")).unwrap_or_default();
        let text = self.text.lines().next().unwrap_or_default();
        let backing = match self.reason {
            Some(reason) => format!("why: {reason}"),
            None if !self.canaries.is_empty() => format!("canaries: {}", self.canaries.join(", ")),
            None if !self.tests.is_empty() => format!("tests: {}", self.tests.join(", ")),
            None => "an example, which runs as it is written".to_owned(),
        };
        let option = self.option.map(|it| format!("{it}: ")).unwrap_or_default();
        format!("{id} ({state}) {doc}{line}\n  {option}{text}\n  {backing}\n")
    }
}
