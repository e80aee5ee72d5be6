//! Runs bound claims and makes the receipt.

mod base;
mod commands;
mod controls;
mod event;
mod generated;
mod junit;
mod other_values;
mod plan;
mod repository;
mod runner;
mod schedule;
mod strictness;
mod subjects;
mod survey;
mod verdict;
mod watch;

use std::collections::BTreeMap;
use std::env;
use std::path::PathBuf;
use std::thread;
use std::time::{Instant, SystemTime};

pub use self::event::{Event, Listener};
pub use self::schedule::RunHistory;
pub use self::survey::survey;
pub use self::watch::Watcher;

use self::base::Base;
use self::junit::Cases;
use self::plan::Plan;
use self::repository::{Checkout, State};
use self::runner::JobRunner;
use self::subjects::Subjects;
use crate::attempt::RunEnvironment;
use crate::error::{Problem, Result};
use crate::project::{Outputs, Project};
use crate::receipt::{Policy, Receipt, Selection};
use crate::sandbox::{Cancel, Host};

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
    receipt.warnings.extend(host.settle());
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
        project.claim(id)?;
    }
    let mut warnings = Vec::new();
    let (release, has_base) = (options.policy.release, options.policy.base.is_some());
    let ours = [&options.outputs[..], &options.junit].concat();
    let checkout = Checkout::around(&project.dir, &ours);
    let checkout = unless_unreadable(checkout, release || has_base, &mut warnings)?;
    let state = || checkout.as_ref().map(Checkout::state).transpose();
    if release {
        is_releasable(checkout.as_ref(), state()?.as_ref())?;
    }
    let base = options.policy.base.as_ref();
    let base = (base.map(|name| Base::at(checkout.as_ref(), name))).transpose()?;

    let subjects = Subjects::prepare(host, project, &options.subjects, listener)?;
    let tests = Cases::read(&options.junit)?;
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
    if let Some(base) = base {
        base.compare(project, &bound, &mut receipt);
    }

    let plan = Plan::new(project, &bound, &receipt, &tests);
    let runner = JobRunner {
        environment: &environment,
        subjects: project.config.subjects.keys().cloned().collect(),
        options,
    };
    thread::scope(|scope| {
        let versions = scope.spawn(|| commands::tool_versions(&environment));
        schedule::run(plan, &runner, history, &mut receipt, listener);
        receipt.tools.extend(versions.join().unwrap_or_default());
    });

    subjects.are_unchanged()?;
    receipt.source = checkout.as_ref().map(|it| it.source(before.as_ref()));
    if let (Some(checkout), Some(before)) = (&checkout, before) {
        receipt.repository = Some(before.compare(&checkout.state()?, host.boundaries().writes));
    }
    Ok(receipt)
}

/// libgit2 lacks some of git's formats, such as reftable and the sparse index. No verdict rests
/// on the project's repository, so that stops only a run that `needs` it.
fn unless_unreadable<T>(
    read: Result<Option<T>>,
    needs: bool,
    warnings: &mut Vec<Problem>,
) -> Result<Option<T>> {
    match read {
        Err(problem) if needs => Err(problem.help("run this in a plain `git clone` of it")),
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
