//! `docanary init`: starts a project in the current folder.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use indexmap::IndexSet;

use super::extract::{describe, name_in};
use crate::claim::doc_name;
use crate::doc::{self, Kind};
use crate::error::{Context, Problem, Result};
use crate::extract;
use crate::project::{
    CONFIG_FILE, Project, Recording, Starter, Subject, discover, is_glob, is_paperwork,
};
use crate::report::terminal;
use crate::yaml::edit::scalar;

/// Write docanary.yaml, and record the documents' promises as not inspected
#[derive(clap::Args)]
pub struct Args {
    /// Files, folders or globs. The default is the README and the security policy.
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Leave out the files that this glob matches, or this folder.
    #[arg(long, value_name = "GLOB")]
    exclude: Vec<String>,
    /// Also name the programs, and have `verify` scan the documents as `docanary scan` does.
    #[arg(long)]
    scan: bool,
    /// The program to scan, where it is not found unaided (repeatable).
    #[arg(long = "subject", value_name = "NAME=PATH", requires = "scan", value_parser = super::scan::subject)]
    subjects: Vec<(String, Option<PathBuf>)>,
}

/// How many of the documents that were left out are named.
const NAMED: usize = 20;

pub fn run(args: Args) -> Result<ExitCode> {
    let here = std::env::current_dir().context("cannot tell the current folder")?;
    if here.join(CONFIG_FILE).symlink_metadata().is_ok() {
        let problem = Problem::new("it exists already").in_file(CONFIG_FILE);
        return Err(problem.help("`docanary extract --write` records new text"));
    }
    let found = discover(&here);
    let mut starter = Starter::default();
    starter.exclude.extend(args.exclude);
    for path in &args.paths {
        starter.add(&here, entry_for(path, &here)?)?;
    }
    if args.paths.is_empty() {
        starter.docs.extend(found.chosen.iter().cloned());
    }
    if starter.docs.is_empty() {
        return Err(no_documents(&found.others));
    }
    let listed = Vec::from_iter(starter.docs.iter().cloned()).join(", ");
    let mut project = starter.project(&here)?;
    let docs = project.document_names()?;
    if docs.is_empty() {
        return Err(Problem::new("`--exclude` leaves no document"));
    }
    if args.scan {
        let named = args.subjects.into_iter();
        starter
            .scanned
            .extend(named.map(|(name, path)| (name, Subject::Path { build: None, path })));
        if starter.scanned.is_empty() {
            let read = docs
                .iter()
                .filter_map(|name| project.document(name).transpose());
            let read = read.collect::<Result<Vec<_>>>()?;
            starter.scanned = super::scan::found_programs(&here, &Vec::from_iter(&read))?;
        }
        project = starter.project(&here)?;
    }
    let recording = project.record(&Vec::from_iter(docs.iter().cloned()), false)?;
    recording.save()?;
    project.source.save(&here)?;

    let mut left_out = Vec::from_iter(found.chosen.into_iter().chain(found.others));
    left_out.retain(|name| !docs.contains(name) && !project.config.excludes(name));
    left_out.sort_by_key(|name| (is_paperwork(name), name.matches('/').count()));
    let mut said = format!("{CONFIG_FILE}: lists {listed}\n{}", describe(&recording));
    if !left_out.is_empty() {
        said += &format!("Left out: {}.\n", some_of(&left_out));
        said += "  To guard one, add it to `docs` and run `docanary extract --write`.\n";
    }
    said += &next_step(&project, &recording, &docs, &left_out);
    recording.warnings.iter().for_each(terminal::warning);
    terminal::say_inert(&said);
    Ok(ExitCode::SUCCESS)
}

/// How `docs` would spell a file, a folder or a glob that the user named.
fn entry_for(path: &Path, here: &Path) -> Result<String> {
    let written = path.to_string_lossy();
    if !path.exists() && is_glob(&written) {
        let relative = path.strip_prefix(here).unwrap_or(path);
        return Ok(doc_name(&relative.to_string_lossy()));
    }
    name_in(here, path)
}

fn no_documents(seen: &[String]) -> Problem {
    let problem = Problem::new("this folder has no README, nor any other document");
    match seen {
        [] => problem.help("name the documents: `docanary init FILE...`"),
        _ => problem.help(format!(
            "name the documents, as in `docanary init FILE...`; there are {}",
            some_of(seen)
        )),
    }
}

fn some_of(names: &[String]) -> String {
    let named = names[..names.len().min(NAMED)].join(", ");
    match names.len().saturating_sub(NAMED) {
        0 => named,
        more => format!("{named} and {more} more"),
    }
}

/// What to do next. With no claim, `verify` would refuse, so this says how to come by one.
fn next_step(
    project: &Project,
    recording: &Recording,
    docs: &IndexSet<String>,
    left_out: &[String],
) -> String {
    if project.config.scan.is_some() {
        let subjects = Vec::from_iter(project.config.subjects.keys().cloned()).join(", ");
        return format!("Next: `docanary verify` checks what the documents say of {subjects}.\n");
    }
    if let Some(id) = recording.files.iter().find_map(|file| file.claims.first()) {
        return format!(
            "Next: `docanary verify` lists the claims, and `docanary new {id}` starts a canary.\n"
        );
    }
    if recording.adds_claims() || project.all_claims().next().is_some() {
        return "Next: `docanary verify` lists the claims.\n".to_owned();
    }
    let has_promises = |name: &&String| {
        let recording = project.record(std::slice::from_ref(name), false);
        recording.is_ok_and(|recording| recording.adds_claims())
    };
    let manual = left_out.iter().filter(|name| !is_paperwork(name));
    if let Some(name) = manual.take(NAMED).find(has_promises) {
        let command = format!(
            "docanary extract --write {}",
            shlex::try_quote(name).unwrap_or_default()
        );
        return format!("Found no promise there. Next: `{command}` records those of {name}.\n");
    }
    let sentence = |name: &String| {
        let document = project.document(name).ok()??;
        let units = extract::units(&document, project.config.chosen_extractor());
        let mut parts = units.iter().map(|unit| &unit.parts[0]);
        let part = parts.find(|it| document.blocks[it.block].kind == Kind::Paragraph)?;
        Some((
            name.clone(),
            doc::escape(part.text(&document), document.format),
        ))
    };
    let fallback = || (docs[0].clone(), "WORDS OF THE DOCUMENT".to_owned());
    let (name, text) = docs.iter().find_map(sentence).unwrap_or_else(fallback);
    let (name, text) = (scalar(&name), scalar(&text));
    format!(
        "Found no promise. Next: quote a sentence to guard in claims/first.yaml, like this:\n\n\
         doc: {name}\nclaims:\n  - id: first\n    text: {text}\n    not-inspected: no canary yet\n"
    )
}
