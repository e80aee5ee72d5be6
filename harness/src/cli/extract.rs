//! `docanary extract`: lists promises, or records unclaimed text.

use std::fmt::Write as _;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use serde::Serialize;

use super::print;
use crate::claim::{Accounting, Digest, Rule};
use crate::doc::{self, Document, Format};
use crate::error::{Context, Problem, Result};
use crate::extract::Extractor;
use crate::project::{Config, Project, Recording};
use crate::report::{inert, terminal};
use crate::text;

/// List the sentences that read as promises, in English, Chinese, Japanese and Korean
#[derive(clap::Args)]
pub struct Args {
    /// Files to read in place of the project's documents. Listing them needs no project.
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print one array of {doc, line, start, end, text}, with byte offsets in the file.
    #[arg(long, conflicts_with = "write")]
    json: bool,
    /// Record unclaimed text under claims/: promises as not inspected, and the rest as prose.
    #[arg(long)]
    write: bool,
    /// Record the text beside bound claims too, once you have read that it does not change them.
    #[arg(long, requires = "write")]
    beside: bool,
    /// Print the digest that stands in for TEXT in a claim.
    #[arg(
        long,
        value_name = "TEXT",
        exclusive = true,
        allow_hyphen_values = true
    )]
    digest: Option<String>,
}

#[derive(Serialize)]
struct Promise<'a> {
    doc: &'a str,
    line: usize,
    start: usize,
    end: usize,
    text: String,
}

pub fn run(args: Args) -> Result<ExitCode> {
    if let Some(text) = &args.digest {
        let Digest { words, sha256 } = Digest::of(&doc::normalise(text, Format::Markdown));
        print(&format!("digest: {{words: {words}, sha256: {sha256}}}\n"))?;
    } else if args.write {
        let project = Project::open(&Project::find_dir()?)?;
        let recording = project.record(&names_in(&project.dir, &args.files)?, args.beside)?;
        recording.save()?;
        let mut said = describe(&recording);
        if said.is_empty() {
            said += "Nothing to record.\n";
        }
        recording.warnings.iter().for_each(terminal::warning);
        terminal::say_inert(&said);
    } else {
        let (documents, extractor) = documents(&args.files)?;
        for document in &documents {
            document.warnings.iter().for_each(terminal::warning);
            let language = extractor.language_warning(document);
            language.iter().for_each(terminal::warning);
            for include in document.includes.iter().filter(|_| !args.files.is_empty()) {
                terminal::warning(&include.warning(&document.name));
            }
        }
        if !args.files.is_empty() {
            let docstrings = crate::doc::docstring_warning(&documents);
            docstrings.iter().for_each(terminal::warning);
        }
        print(&list(&documents, extractor, args.json)?)?;
    }
    Ok(ExitCode::SUCCESS)
}

/// The documents to list, and the extractor of their project or else the newest.
fn documents(files: &[PathBuf]) -> Result<(Vec<Document>, Extractor)> {
    if !files.is_empty() {
        // Listing a file needs no project, so one that cannot be read is as good as none.
        let settings = Project::find_dir().and_then(|dir| Ok((Config::read(&dir)?, dir)));
        let settings = settings.ok();
        let read = |file: &PathBuf| {
            let name = file.to_string_lossy();
            let bytes = text::read(file, &name, doc::MAX_BYTES)?;
            let format = match &settings {
                Some((config, dir)) => {
                    config.format_of(&name_in(dir, file).unwrap_or(name.to_string()))
                }
                None => Format::of(file),
            };
            Document::new(&*name, &bytes, format)
        };
        let extractor = settings
            .as_ref()
            .map(|(config, _)| config.chosen_extractor());
        let extractor = extractor.unwrap_or(Extractor::NEWEST);
        return Ok((files.iter().map(read).collect::<Result<_>>()?, extractor));
    }
    let project = Project::open(&Project::find_dir()?)?;
    let config = &project.config;
    let mut names = project.document_names()?;
    names.retain(|name| config.format_of(name).is_accounted());
    names.retain(|name| config.accounting_of(name) != Accounting::Off);
    let read = |name: &String| project.document(name).transpose();
    let documents = names.iter().filter_map(read).collect::<Result<_>>()?;
    Ok((documents, config.chosen_extractor()))
}

fn list(documents: &[Document], extractor: Extractor, json: bool) -> Result<String> {
    let mut promises = Vec::new();
    for document in documents {
        let mut in_file = document.file_offsets();
        promises.extend(extractor.promises(document).iter().map(|unit| Promise {
            doc: &document.name,
            line: document.line(unit.span.start),
            start: in_file(unit.span.start),
            end: in_file(unit.span.end),
            text: unit.text(document),
        }));
    }
    if json {
        let json = serde_json::to_string_pretty(&promises).context("cannot write JSON")? + "\n";
        // An escape hides a command from a CI runner, and leaves the text as it is for a parser.
        return Ok(match inert::defused(&json) == json {
            true => json,
            false => json.replace('#', "\\u0023"),
        });
    }
    let line = |found: &Promise| format!("{}:{}: {}\n", found.doc, found.line, found.text);
    let lines: String = promises.iter().map(line).collect();
    Ok(inert::defused(&inert::legible(&lines)).into_owned())
}

/// What the project in `dir` calls the files that the user named.
fn names_in(dir: &Path, files: &[PathBuf]) -> Result<Vec<String>> {
    let name = |file: &PathBuf| match file.is_dir() {
        true => Err(Problem::new("it is a folder")
            .in_file(file.display())
            .help("name its files, or add a glob to `docs` and name none")),
        false => name_in(dir, file),
    };
    files.iter().map(name).collect()
}

/// The path from `dir` to a file or folder that the user named.
pub(super) fn name_in(dir: &Path, named: &Path) -> Result<String> {
    let missing = || Problem::new("no such file").in_file(named.display());
    let path = std::path::absolute(named).map_err(|_| missing())?;
    if !path.is_file() && !path.is_dir() {
        return Err(missing());
    }
    // What is named may itself be a link, and keeps its own name.
    let path = match path.parent().zip(path.file_name()) {
        Some((folder, name)) => folder.canonicalize().map(|folder| folder.join(name)),
        None => path.canonicalize(),
    };
    let path = path.context(named.display())?;
    let unshared = dir.ancestors().take_while(|up| !path.starts_with(up));
    let up: PathBuf = unshared.map(|_| "..").collect();
    let down = (path.components()).skip(dir.components().count() - up.components().count());
    let relative: PathBuf = up.components().chain(down).collect();
    Ok(relative.to_string_lossy().into_owned())
}

/// What was written, and what is left for a person.
pub(super) fn describe(recording: &Recording) -> String {
    let mut said = String::new();
    for file in &recording.files {
        let counted = |count: usize, noun: &str| {
            format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
        };
        let _ = write!(
            said,
            "{}: added {}",
            file.name,
            counted(file.claims.len(), "claim")
        );
        if file.examples > 0 {
            let _ = write!(said, ", {}", counted(file.examples, "example"));
        }
        let _ = write!(said, " and {} as prose", file.prose);
        if file.removed > 0 {
            let _ = write!(said, ", in place of {} out of date", file.removed);
        }
        said.push('\n');
    }
    for text in &recording.left {
        let next = match (&text.rule, text.rule.bears_on()) {
            (Rule::Reworded(id), _) => {
                format!("the new wording of `{id}`; see `docanary accept {id}`")
            }
            (_, Some(id)) => format!("beside `{id}`; if that still holds, add `--beside`"),
            (_, None) => continue,
        };
        let (doc, line, text) = (&text.doc, text.line, &text.text);
        let _ = writeln!(
            said,
            "{doc}:{line}: left for you to judge: {text}\n  It is {next}."
        );
    }
    said
}
