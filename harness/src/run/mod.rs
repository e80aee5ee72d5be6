//! Runs bound claims and makes the receipt.

mod base;
mod commands;
mod controls;
mod derived;
mod event;
mod generated;
mod git;
mod junit;
mod overuse;
mod plan;
mod repository;
mod runner;
mod schedule;
mod subjects;
mod survey;
mod unused_flag;
mod verdict;
mod watch;

use std::collections::BTreeMap;
use std::env;
use std::path::PathBuf;
use std::thread;
use std::time::{Instant, SystemTime};

pub use self::derived::{claims_of, is_scanned, scan_alone};
pub use self::event::{Event, Listener};
pub use self::git::REDIRECTING_VARIABLES;
pub use self::junit::fixed_part;
pub use self::schedule::RunHistory;
pub use self::survey::survey;
pub use self::watch::Watcher;

use self::base::Base;
use self::junit::TestResults;
use self::plan::Plan;
use self::repository::{Checkout, State};
use self::runner::JobRunner;
use self::subjects::Subjects;
use crate::attempt::RunEnvironment;
use crate::claim::Backing;
use crate::error::{Problem, Result};
use crate::project::{Outputs, Project};
use crate::receipt::{Policy, Receipt, Selection};
use crate::sandbox::{Cancel, Host};
use crate::step::Corrections;

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub selection: Selection,
    /// Its `base` is any name of a revision.
    pub policy: Policy,
    pub jobs: usize,
    pub junit: Vec<PathBuf>,
    /// Programs to test in place of the subjects of these names.
    pub subjects: BTreeMap<String, PathBuf>,
    pub keep: bool,
    pub seed: u64,
    /// The receipt and reports, which the tripwire must not take for a canary's work.
    pub outputs: Vec<PathBuf>,
    /// If there is one, an example that prints something else is noted here and does not fail.
    pub corrections: Option<Corrections>,
}

/// Builds the subjects and runs the project's command documents.
pub fn outputs(project: &Project) -> Result<Outputs> {
    let host = Host::new(Cancel::on_signals()?)?;
    let subjects = Subjects::prepare(&host, project, &BTreeMap::new(), &mut |_| {})?;
    commands::outputs(
        &environment(&host, project, &subjects),
        project,
        &mut Vec::new(),
    )
}

pub fn verify(
    host: &Host,
    project: &Project,
    options: &Options,
    history: &mut RunHistory,
    listener: Listener,
) -> Result<Receipt> {
    let (time, began) = (SystemTime::now(), Instant::now());
    let mut receipt = match judge_claims(host, project, options, history, listener) {
        Err(_) if host.cancel().is_cancelled() => survey::never_begun(project, options),
        receipt => receipt?,
    };
    receipt.warnings.extend(host.take_warnings());
    receipt.interrupted = host.cancel().is_cancelled();
    receipt.boundaries = host.boundaries();
    receipt.time = humantime::format_rfc3339_seconds(time).to_string();
    receipt.duration_ms = began.elapsed().as_millis() as u64;
    receipt.judge();
    Ok(receipt)
}

fn judge_claims(
    host: &Host,
    project: &Project,
    options: &Options,
    history: &mut RunHistory,
    listener: Listener,
) -> Result<Receipt> {
    // Whatever can be refused is refused before a build is waited for.
    for id in &options.selection.ids {
        if !(derived::is_derived_id(id) && project.config.scan.is_some()) {
            project.claim(id)?;
        }
    }
    let mut warnings = Vec::new();
    let (release, has_base) = (options.policy.release, options.policy.base.is_some());
    let checkout = Checkout::around(&project.dir);
    let checkout = unless_unreadable(checkout, release || has_base, &mut warnings)?;
    let ours = || [options.outputs.clone(), junit::paths(&options.junit)].concat();
    let state = || checkout.as_ref().map(|it| it.state(&ours())).transpose();
    if release {
        is_releasable(checkout.as_ref(), state()?.as_ref())?;
    }
    let base = options.policy.base.as_ref();
    let base = base.map(|name| Base::at(checkout.as_ref(), name));
    let base = base.transpose()?;

    let subjects = Subjects::prepare(host, project, &options.subjects, listener)?;
    let tests = TestResults::read(&options.junit, &named_tests(project))?;
    let before = unless_unreadable(state(), release, &mut warnings)?;
    if release {
        is_releasable(checkout.as_ref(), before.as_ref())?;
    }
    let environment = environment(host, project, &subjects);
    let bound = project.bind(&commands::outputs(&environment, project, &mut warnings)?)?;

    let mut receipt = survey::unjudged(project, &bound, &options.selection);
    receipt.warnings.extend(warnings);
    receipt.policy = options.policy.clone();
    receipt.subjects = subjects.records();
    receipt.inputs.junit = tests.digests.clone();
    receipt.source = checkout.as_ref().map(|it| it.source(before.as_ref()));
    if let Some(base) = base {
        base.compare(project, &bound, &mut receipt)?;
    }

    let plan = Plan::new(project, &bound, &receipt, &tests, options);
    let runner = JobRunner {
        environment: &environment,
        subjects: project.config.subjects.keys().cloned().collect(),
        rules: project.config.rules,
        options,
    };
    thread::scope(|scope| {
        let versions = scope.spawn(|| commands::tool_versions(&environment));
        schedule::run(plan, &runner, history, &mut receipt, listener);
        receipt.tools.extend(versions.join().unwrap_or_default());
    });

    let doubts = receipt.claims.iter().filter_map(verdict::doubt);
    receipt.warnings.extend(doubts);
    if project.config.rules.controls_cells_and_flags() {
        let unused = unused_flag::warnings(&bound, &receipt);
        receipt.warnings.extend(unused);
    }
    derived::add(
        &environment,
        project,
        &bound.documents,
        options.jobs,
        &mut receipt,
        listener,
    )?;

    subjects.are_unchanged()?;
    if let (Some(checkout), Some(before)) = (&checkout, before) {
        receipt.repository =
            Some(before.compare(&checkout.state(&ours())?, host.boundaries().writes));
    }
    Ok(receipt)
}

fn named_tests(project: &Project) -> Vec<&str> {
    let names = project.all_claims().flat_map(|claim| match &claim.backing {
        Backing::Tests(names) => &names[..],
        _ => &[],
    });
    names.map(String::as_str).collect()
}

/// Turns a failure to read the project's repository into a warning, unless the run `needs` it.
/// git may be missing, and no claim's verdict rests on the repository.
fn unless_unreadable<T>(
    read: Result<Option<T>>,
    needs: bool,
    warnings: &mut Vec<Problem>,
) -> Result<Option<T>> {
    match read {
        Err(problem) if needs => Err(problem.help("`git status` has to work here")),
        Err(problem) => {
            warnings.push(problem.help("the receipt cannot say whether it stayed unchanged"));
            Ok(None)
        }
        read => read,
    }
}

fn environment<'a>(
    host: &'a Host,
    project: &'a Project,
    subjects: &Subjects,
) -> RunEnvironment<'a> {
    let passed = project.config.pass_env.iter();
    RunEnvironment {
        host,
        project: &project.dir,
        path: subjects.folder().into_iter().collect(),
        passed: (passed.filter_map(|name| Some((name.into(), env::var_os(name)?)))).collect(),
        env: project.config.env.clone().into_iter().collect(),
        rules: project.config.rules,
    }
}

fn is_releasable(checkout: Option<&Checkout>, state: Option<&State>) -> Result<()> {
    let source = checkout.map(|it| it.source(state)).zip(state);
    let Some((source, state)) = source.filter(|(source, _)| source.commit.is_some()) else {
        return Err(
            Problem::new("--release needs a commit for the receipt to name")
                .help("run it in a git checkout"),
        );
    };
    if !source.dirty {
        return Ok(());
    }
    let path = state.uncommitted().next().unwrap_or(&source.prefix);
    let message = format!("--release refuses a dirty tree: `{path}` is not committed");
    Err(Problem::new(message).help("commit, stash or ignore what `git status` lists"))
}
