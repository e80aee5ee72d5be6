//! `docanary scan`.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::thread;
use std::time::Instant;

use crate::canary::is_program;
use crate::doc::Document;
use crate::error::{Context, Problem, Result};
use crate::project::{Project, Subject, discover, is_paperwork, programs};
use crate::receipt::Status;
use crate::report::terminal;
use crate::run;
use crate::sandbox::{Cancel, Host};
use crate::scan::Finding;

const EXIT_CODES: &str = "Exit 0: no FAIL. Exit 1: some. Exit 2: nothing could be checked.";

/// Check the flags, subcommands, defaults and examples in documents, with no claims
#[derive(clap::Args)]
#[command(after_help = EXIT_CODES)]
pub struct Args {
    /// The documents [default: those of docanary.yaml, or else the README]
    #[arg(value_name = "DOC")]
    docs: Vec<PathBuf>,
    /// The program that the documents call NAME. With no PATH it is looked up (repeatable)
    #[arg(long = "subject", value_name = "NAME=PATH", value_parser = subject)]
    subjects: Vec<(String, Option<PathBuf>)>,
    /// Print every check as JSON
    #[arg(long)]
    json: bool,
    /// List the checks that passed or were not run too
    #[arg(long, conflicts_with = "json")]
    all: bool,
    /// How many probes run at once [default: one per core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

pub fn subject(text: &str) -> std::result::Result<(String, Option<PathBuf>), &'static str> {
    let (name, path) = text
        .split_once('=')
        .map_or((text, None), |(name, path)| (name, Some(path.into())));
    is_program(name)
        .then(|| (name.to_owned(), path))
        .ok_or("expected NAME=PATH, such as tool=bin/tool")
}

pub fn run(args: Args) -> Result<ExitCode> {
    let began = Instant::now();
    let host = Host::new(Cancel::on_signals()?)?;
    let here = std::env::current_dir().context("cannot tell the current folder")?;
    let settings = Project::find_dir().ok();
    let mut project = match &settings {
        Some(dir) => Project::open(dir)?,
        None => Project::without_settings(&here)?,
    };
    let (documents, unread) = documents(&args, &project, settings.is_some())?;
    let documents = Vec::from_iter(&documents);

    let mut given = BTreeMap::new();
    for (name, path) in &args.subjects {
        let on_path = Subject::Path {
            build: None,
            path: None,
        };
        project.config.subjects.insert(name.clone(), on_path);
        given.extend(path.clone().map(|path| (name.clone(), path)));
    }
    let is_declared = settings.is_some() && !project.config.subjects.is_empty();
    if project.config.subjects.is_empty() {
        project.config.subjects = found_programs(&project.dir, &documents)?;
    }

    let jobs = args.jobs.or_else(|| thread::available_parallelism().ok());
    let (mut progress, spinner) = (terminal::Progress::new(), terminal::scan::Spinner::new());
    let scanned = run::scan_alone(
        &host,
        &project,
        &given,
        &documents,
        jobs.map_or(1, NonZeroUsize::get),
        &mut |event| progress.on(&event),
        &|command| spinner.running(command),
    );
    drop(spinner);
    let scanned = scanned.map_err(|problem| match is_declared {
        true => problem,
        false => Problem {
            file: None,
            line: None,
            ..problem
        },
    })?;

    let warnings = documents.iter().flat_map(|it| it.warnings.clone());
    let warnings = warnings
        .chain(scanned.left_out.clone().map(Problem::new))
        .chain(host.take_warnings());
    warnings.for_each(|it| terminal::warning(&it));
    let findings = &scanned.findings;
    if args.json {
        super::print(&crate::receipt::json(&Vec::from_iter(
            findings.iter().map(Finding::to_json),
        )))?;
    } else if !findings.is_empty() {
        let subjects = Vec::from_iter(project.config.subjects.keys().map(String::as_str));
        terminal::scan::show(
            findings,
            &documents,
            &subjects,
            &unread,
            args.all,
            began.elapsed(),
        );
    }
    if findings
        .iter()
        .all(|it| it.outcome.status == Status::NotRun)
    {
        return Err(nothing_checked(findings, &project, &unread));
    }
    Ok(super::gate(
        findings.iter().all(|it| it.outcome.status != Status::Fail),
    ))
}

/// The documents to scan, and the names of others that were seen and may be worth it.
fn documents(
    args: &Args,
    project: &Project,
    has_settings: bool,
) -> Result<(Vec<Document>, Vec<String>)> {
    let (mut names, mut unread) = (indexmap::IndexSet::new(), Vec::new());
    for path in &args.docs {
        let name = match has_settings {
            true => super::extract::name_in(&project.dir, path)?,
            false => crate::claim::doc_name(&path.to_string_lossy()),
        };
        if !path.is_dir() {
            names.insert(name);
            continue;
        }
        let inside = discover(path);
        let inside = inside.chosen.into_iter().chain(inside.others);
        names.extend(inside.map(|it| Path::new(&name).join(it).display().to_string()));
    }
    if args.docs.is_empty() && has_settings {
        names = project.document_names()?;
        names.retain(|name| !project.config.is_command(name));
    } else if args.docs.is_empty() {
        let found = discover(&project.dir);
        names.extend(found.chosen);
        unread.extend(found.others.into_iter().filter(|it| !is_paperwork(it)));
    }
    let mut documents = Vec::new();
    for name in names {
        let missing = || Problem::new("there is no such file").in_file(&name);
        documents.push(project.document(&name)?.ok_or_else(missing)?);
    }
    documents.retain(|it| !args.docs.is_empty() || run::is_scanned(project, it));
    if documents.is_empty() {
        return Err(
            Problem::new("found no document to scan").help("name them: `docanary scan DOC...`")
        );
    }
    Ok((documents, unread))
}

/// The programs in `dir` that `documents` may be about.
pub fn found_programs(
    dir: &Path,
    documents: &[&Document],
) -> Result<indexmap::IndexMap<String, Subject>> {
    let is_documented = |name: &str| {
        documents
            .iter()
            .any(|it| it.source.replace('\\', "").contains(name))
    };
    let found = programs(dir, is_documented)?;
    if found.is_empty() {
        let problem = Problem::new(
            "found no program in a Cargo, Python or npm manifest, in this folder or in bin/",
        );
        return Err(problem.help(
            "name it: `--subject NAME=PATH`. A library has nothing to scan, so start with `docanary init`",
        ));
    }
    Ok(found)
}

fn nothing_checked(findings: &[Finding], project: &Project, unread: &[String]) -> Problem {
    let subjects = Vec::from_iter(project.config.subjects.keys().cloned()).join("` or `");
    match (findings.first(), unread.first()) {
        (Some(first), _) => Problem::new(format!(
            "nothing could be checked: the first try was the {} `{}`, and {}",
            first.kind, first.item, first.outcome.reason
        ))
        .at(&first.doc, first.line)
        .help("what a scan cannot decide takes a claim, so go on with `docanary init`"),
        (None, other) => {
            let problem = Problem::new(format!(
                "nothing could be checked: the documents give `{subjects}` no flag, subcommand or example"
            ));
            problem.help(match other {
                Some(name) => format!("name other documents, as in `docanary scan {name}`"),
                None => {
                    "if they call the program something else, pass `--subject NAME=PATH`".to_owned()
                }
            })
        }
    }
}
