//! Writes the first `docanary.yaml`, from the files, folders and globs that the user names.

use std::collections::BTreeSet;
use std::path::Path;

use indexmap::{IndexMap, IndexSet};

use super::discover::{documents_under, is_foreign};
use super::{CONFIG_FILE, Project, Subject};
use crate::error::{Problem, Result};
use crate::extract::Extractor;
use crate::rules::Rules;
use crate::yaml::Source;
use crate::yaml::edit::scalar;

const SUBJECTS: &str = "
# The programs that the documents describe. Canaries find them first on PATH.
# subjects:
#   tool: {path: bin/tool, build: make}
#   tool: {command: node $PROJECT/cli.js}
#   tool: {cargo: package}
";

/// The entries of `docs` and `exclude` that a project starts with.
#[derive(Default)]
pub struct Starter {
    pub docs: IndexSet<String>,
    pub exclude: IndexSet<String>,
    /// The programs to scan. With none, the settings only show how to name one.
    pub scanned: IndexMap<String, Subject>,
}

impl Starter {
    /// Adds a file, a glob or a folder, given as a path from `dir`. A folder becomes a glob for each
    /// kind of document in it, so that a page which is added later is guarded too.
    pub fn add(&mut self, dir: &Path, path: String) -> Result<()> {
        if !dir.join(&path).is_dir() {
            self.docs.insert(path);
            return Ok(());
        }
        let names = documents_under(&dir.join(&path));
        let kind = |name: &String| match Path::new(name).extension() {
            Some(extension) if !name.to_lowercase().ends_with(".txt") => {
                format!("**/*.{}", extension.to_string_lossy())
            }
            _ => globset::escape(name),
        };
        let kinds = BTreeSet::from_iter(names.iter().map(kind));
        if kinds.is_empty() {
            let problem = Problem::new("this folder has no document").in_file(path);
            return Err(problem.help("name the files themselves, or a glob such as 'docs/*.txt'"));
        }
        let folder = Path::new(&globset::escape(&path)).to_owned();
        let globs = kinds.iter().map(|kind| folder.join(kind));
        self.docs.extend(globs.map(|it| it.display().to_string()));
        Ok(())
    }

    /// The project that these entries make in `dir`. Its settings are not yet on disk.
    pub fn project(&mut self, dir: &Path) -> Result<Project> {
        let names = self.open(dir)?.document_names().map_err(|mut problem| {
            (problem.file, problem.line, problem.help) = (None, None, None);
            problem
        })?;
        let reached = names.iter().filter(|name| !self.docs.contains(*name));
        let foreign = reached.flat_map(|name| Path::new(name).ancestors().skip(1));
        let is_named = |folder: &Path| self.docs.iter().any(|it| Path::new(it).starts_with(folder));
        let foreign = foreign.filter(|folder| {
            let name = folder.file_name().unwrap_or_default().to_string_lossy();
            is_foreign(&name) && !is_named(folder)
        });
        let foreign = Vec::from_iter(foreign.map(|it| globset::escape(&it.to_string_lossy())));
        self.exclude.extend(foreign);
        self.open(dir)
    }

    fn open(&self, dir: &Path) -> Result<Project> {
        let (version, extractor) = (Rules::NEWEST.version(), Extractor::NEWEST.version());
        let mut settings = format!("version: {version}\nextractor: {extractor}\n\n");
        for (key, entries) in [("docs", &self.docs), ("exclude", &self.exclude)] {
            if !entries.is_empty() {
                settings += &format!("{key}:\n");
                settings.extend(entries.iter().map(|it| format!("  - {}\n", scalar(it))));
            }
        }
        Project::with_settings(dir, Source::new(CONFIG_FILE, settings + &self.subjects())?)
    }

    fn subjects(&self) -> String {
        if self.scanned.is_empty() {
            return SUBJECTS.to_owned();
        }
        let entries = self.scanned.iter().map(|(name, subject)| {
            let (key, value) = match subject {
                Subject::Cargo { package } => ("cargo", package.clone()),
                Subject::Command { command, .. } => ("command", command.clone()),
                Subject::Path {
                    path: Some(path), ..
                } => ("path", path.display().to_string()),
                Subject::Path { path: None, .. } => return format!("  {}: {{}}\n", scalar(name)),
            };
            format!("  {}:\n    {key}: {}\n", scalar(name), scalar(&value))
        });
        format!("\nsubjects:\n{}\nscan: true\n", String::from_iter(entries))
    }
}
