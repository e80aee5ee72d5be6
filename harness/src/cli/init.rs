//! `docanary init`: starts a project in the current folder.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::extract::{describe, names_in};
use super::print;
use crate::doc::Format;
use crate::error::{Context, Problem, Result};
use crate::extract;
use crate::project::{CONFIG_FILE, Project};
use crate::rules::Rules;
use crate::yaml::Source;
use crate::yaml::edit::scalar;

/// Write docanary.yaml, and record the documents' promises as not inspected
#[derive(clap::Args)]
pub struct Args {
    /// The documents. The default is this folder's README and SECURITY files in Markdown.
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
}

const SUBJECTS: &str = "
# The programs that the documents describe. Canaries find them first on PATH.
# subjects:
#   tool: {path: bin/tool, build: make}
#   tool: {command: node $PROJECT/cli.js}
#   tool: {cargo: package}
";

pub fn run(args: Args) -> Result<ExitCode> {
    let here = std::env::current_dir().context("cannot tell the current folder")?;
    if here.join(CONFIG_FILE).symlink_metadata().is_ok() {
        let problem = Problem::new("it exists already").in_file(CONFIG_FILE);
        return Err(problem.help("`docanary extract --write` records new text"));
    }
    let docs = match args.files.as_slice() {
        [] => usual_documents(&here)?,
        files => names_in(&here, files)?,
    };
    let listed: String = docs
        .iter()
        .map(|d| format!("  - {}\n", scalar(d)))
        .collect();
    let (version, extractor) = (Rules::NEWEST.version(), extract::VERSION);
    let settings =
        format!("version: {version}\nextractor: {extractor}\n\ndocs:\n{listed}{SUBJECTS}");
    let project = Project::with_settings(&here, Source::new(CONFIG_FILE, settings)?)?;
    let recording = project.record(&docs, false)?;
    recording.save(&here)?;
    project.source.save(&here)?;

    let promises = recording.files.iter().any(|file| file.claims > 0);
    let next = match promises || project.all_claims().next().is_some() {
        true => "Next: `docanary verify` lists the claims, and `docanary new ID` starts a canary.",
        false => "Found no promise. Write a claim under claims/ before `docanary verify`.",
    };
    let (docs, recorded) = (docs.join(", "), describe(&recording));
    print(&format!("{CONFIG_FILE}: lists {docs}\n{recorded}{next}\n"))?;
    Ok(ExitCode::SUCCESS)
}

/// README and SECURITY in any case and language or, with neither, all Markdown in the folder.
fn usual_documents(dir: &Path) -> Result<Vec<String>> {
    let entries = fs::read_dir(dir).context("cannot list the current folder")?;
    let mut names: Vec<String> = (entries.flatten())
        .filter_map(|entry| entry.file_name().into_string().ok())
        .filter(|name| matches!(Format::of(name), Format::Markdown | Format::Mdx))
        .filter(|name| !name.starts_with('.') && dir.join(name).is_file())
        .collect();
    names.sort();
    let is_usual = |name: &String| {
        let name = name.to_ascii_lowercase();
        name.starts_with("readme") || name.starts_with("security")
    };
    if names.iter().any(is_usual) {
        names.retain(is_usual);
    }
    if names.is_empty() {
        let problem = Problem::new("this folder has no README.md, nor any other Markdown");
        return Err(problem.help("name the documents: `docanary init FILE...`"));
    }
    Ok(names)
}
