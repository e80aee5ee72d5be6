//! `docanary verify`.

use std::ffi::OsString;
use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::thread;

use crate::error::{Context, Problem, Result};
use crate::project::{Project, Subject};
use crate::receipt::{Allow, Deny, Policy, Receipt, Selection, Shard, write_atomically};
use crate::report::{Target, terminal};
use crate::run::{self, Options, RunHistory, Watcher};
use crate::sandbox::{Cancel, Host};

const FOLDER: &str = ".docanary";

/// Run every claim's canaries and controls, and write the receipt
#[derive(clap::Args)]
pub struct Args {
    /// Verify only these claims
    #[arg(value_name = "ID")]
    ids: Vec<String>,
    /// Where the receipt goes [default: .docanary/receipt.json]
    #[arg(long, value_name = "FILE")]
    receipt: Option<PathBuf>,
    /// Also write a report, such as junit=out.xml (repeatable)
    #[arg(long = "report", value_name = "FORMAT=FILE")]
    reports: Vec<Target>,
    /// How many canaries run at once [default: one per core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Skip the controls, and mark each pass uncontrolled
    #[arg(long)]
    no_controls: bool,
    /// Let the gate hold in spite of this (repeatable)
    #[arg(long, value_name = "WHAT", value_delimiter = ',')]
    allow: Vec<Allow>,
    /// Fail the gate on this too (repeatable)
    #[arg(long, value_name = "WHAT", value_delimiter = ',')]
    deny: Vec<Deny>,
    /// Fail if text is verified less than it was at this revision
    #[arg(long, value_name = "REV")]
    base: Option<String>,
    /// Refuse a dirty tree, a partial run, --no-controls and undeclared gaps
    #[arg(long, conflicts_with_all = ["ids", "shard", "no_controls", "watch"])]
    release: bool,
    /// Take the results for `tests` claims from this JUnit file, folder or glob (repeatable)
    #[arg(long, value_name = "PATH")]
    junit: Vec<PathBuf>,
    /// Verify every Nth claim, from the Kth
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// Test this program as the subject NAME, and build nothing for it (repeatable)
    #[arg(long = "subject", value_name = "NAME=PATH", value_parser = subject)]
    subjects: Vec<(String, PathBuf)>,
    /// Leave the sandboxes of failed canaries
    #[arg(long)]
    keep: bool,
    /// Generate the same `for-all` cases as the run that recorded this seed
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Rewrite the output of failing console examples in their documents
    #[arg(long, conflicts_with_all = ["release", "watch"])]
    update: bool,
    /// Keep running, and after each edit rerun what it can affect
    #[arg(long)]
    watch: bool,
}

fn subject(text: &str) -> std::result::Result<(String, PathBuf), &'static str> {
    let (name, path) = text.split_once('=').ok_or("expected NAME=PATH")?;
    Ok((name.to_owned(), path.into()))
}

pub fn run(args: Args) -> Result<ExitCode> {
    let outcome = start(&args);
    if outcome.is_err() {
        args.remove_outputs();
    }
    outcome
}

/// Removes the older receipt after a command line that could not be parsed, so that a later step
/// does not take it for this run's. A file that is not a receipt stays.
pub fn remove_receipt(words: impl Iterator<Item = OsString>) {
    let words: Vec<_> = words.collect();
    let named = words.iter().enumerate().find_map(|(at, word)| {
        match word.to_str()?.strip_prefix("--receipt")? {
            "" => words.get(at + 1).map(PathBuf::from),
            rest => rest.strip_prefix('=').map(PathBuf::from),
        }
    });
    let path = receipt_path(named.as_ref()).ok();
    if let Some(path) = path.filter(|path| path.is_file() && Receipt::read(path).is_ok()) {
        let _ = fs::remove_file(path);
    }
}

fn receipt_path(named: Option<&PathBuf>) -> Result<PathBuf> {
    match named {
        Some(path) => Ok(path.clone()),
        None => Ok(Project::find_dir()?.join(FOLDER).join("receipt.json")),
    }
}

fn start(args: &Args) -> Result<ExitCode> {
    let (dir, options) = (Project::find_dir()?, args.options()?);
    let host = Host::new(Cancel::on_signals()?)?;
    let mut history = RunHistory::default();
    let last = Some(&options.outputs[0]).filter(|path| path.is_file());
    if let Some(Ok(last)) = last.map(|path| Receipt::read(path)) {
        history.learn_durations(&last);
    }
    let round = |project: &Project, history: &mut RunHistory| {
        let mut progress = terminal::Progress::new();
        let verified = run::verify(&host, project, &options, history, &mut |it| {
            progress.on(&it)
        });
        drop(progress);
        let receipt = verified?;
        terminal::findings(&receipt);
        args.write(&receipt, &dir)?;
        terminal::summary(&receipt);
        Ok(receipt)
    };
    if args.update {
        super::update::update_examples(&host, &Project::load(&dir)?, &options)?;
    }
    if !args.watch {
        return round(&Project::load(&dir)?, &mut history).map(|it| super::gate(it.ok));
    }

    let mut watcher = Watcher::new(&dir, &options.outputs, host.cancel())?;
    history.restart_pass_cache();
    loop {
        let verified = Project::load(&dir).and_then(|project| {
            watcher.include(named_inputs(&project, &options)?)?;
            round(&project, &mut history).map(|receipt| (project, receipt))
        });
        let verified = verified.inspect_err(|problem| {
            args.remove_outputs();
            terminal::error(problem);
        });
        eprintln!("Watching for edits. Ctrl-C ends it.");
        let Some(changed) = watcher.changes()? else {
            return Ok(super::gate(false));
        };
        if !verified
            .is_ok_and(|(project, receipt)| cache_covers_changes(&project, &receipt, changed))
        {
            history.restart_pass_cache();
        }
    }
}

fn own_folders(project: &Project) -> [PathBuf; 3] {
    project.config.own_folders().map(|it| project.dir.join(it))
}

/// The files and folders that the settings and flags name, for `--watch`. A subject that is built is left out: each round rewrites it.
fn named_inputs(project: &Project, options: &Options) -> Result<Vec<PathBuf>> {
    let subjects = project.config.subjects.values().filter_map(|it| match it {
        Subject::Path { build: None, path } => path.clone(),
        _ => None,
    });
    let documents = project.document_names()?.into_iter();
    let files = documents.filter(|name| !project.config.is_command(name));
    let settings = files.map(PathBuf::from).chain(subjects);
    let reports = options.junit.iter().map(|it| run::fixed_part(it));
    let flags = options.subjects.values().cloned().chain(reports);
    let named =
        (settings.map(|path| project.dir.join(path))).chain(flags.flat_map(std::path::absolute));
    Ok(named.chain(own_folders(project)).collect())
}

/// Whether a digest will show what these edits affect. A canary may run any file, so that holds
/// only of docanary's own inputs, and of Rust source where Cargo builds every subject.
fn cache_covers_changes(
    project: &Project,
    receipt: &Receipt,
    changed: impl IntoIterator<Item = PathBuf>,
) -> bool {
    let subjects = &project.config.subjects;
    let is_cargo = |it: &Subject| matches!(it, Subject::Cargo { .. });
    let are_built = !subjects.is_empty() && subjects.values().all(is_cargo);
    let is_prose = |name: &str| receipt.document(name).is_some() && name.ends_with(".md");
    let is_input = |path: PathBuf| {
        own_folders(project).iter().any(|it| path.starts_with(it))
            || (are_built && path.extension().is_some_and(|it| it == "rs"))
            || (path.strip_prefix(&project.dir)).is_ok_and(|it| is_prose(&it.to_string_lossy()))
    };
    changed.into_iter().all(is_input)
}

impl Args {
    fn options(&self) -> Result<Options> {
        if self.release && self.allow.contains(&Allow::NotRun) {
            return Err(Problem::new(
                "--release refuses undeclared gaps, so `--allow not-run` too",
            )
            .help("declare the gap with `not-run: REASON` in its claim"));
        }
        let cores = || thread::available_parallelism().ok();
        Ok(Options {
            selection: Selection {
                ids: self.ids.clone(),
                shard: self.shard,
            },
            policy: Policy {
                allow: self.allow.clone(),
                deny: self.deny.clone(),
                no_controls: self.no_controls,
                release: self.release,
                base: self.base.clone(),
            },
            jobs: self.jobs.or_else(cores).map_or(1, NonZeroUsize::get),
            junit: self.junit.clone(),
            subjects: self.subjects.iter().cloned().collect(),
            keep: self.keep,
            // Short enough to retype.
            seed: (self.seed).unwrap_or_else(|| RandomState::new().hash_one(()) >> 32),
            outputs: self.outputs(),
            corrections: None,
        })
    }

    /// The receipt, and then the reports.
    fn outputs(&self) -> Vec<PathBuf> {
        let reports = self.reports.iter().map(|report| report.path.clone());
        (receipt_path(self.receipt.as_ref())
            .into_iter()
            .chain(reports))
        .collect()
    }

    fn write(&self, receipt: &Receipt, project: &Path) -> Result<()> {
        let folder = project.join(FOLDER);
        let is_ours =
            |path: &PathBuf| std::path::absolute(path).is_ok_and(|it| it.starts_with(&folder));
        if self.outputs().iter().any(is_ours) && !folder.join(".gitignore").exists() {
            fs::create_dir_all(&folder).context(format!("cannot make {FOLDER}"))?;
            write_atomically(&folder.join(".gitignore"), "*\n")?;
        }
        write_atomically(&receipt_path(self.receipt.as_ref())?, &receipt.to_json())?;
        self.reports.iter().try_for_each(|it| it.write(receipt))
    }

    /// Removes the receipt and reports, so that an older result is not taken for this run's.
    fn remove_outputs(&self) {
        for path in self.outputs() {
            if path.symlink_metadata().is_ok_and(|found| found.is_file()) {
                let _ = fs::remove_file(path);
            } else if path.is_symlink() && path.is_file() && !path.starts_with("/dev") {
                let _ = fs::write(path, "");
            }
        }
    }
}
