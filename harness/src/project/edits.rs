//! Changes to several claims files, which are checked together and saved together.

use std::path::{Component, Path};

use indexmap::IndexMap;

use super::Project;
use super::names::{Names, stem};
use crate::claim::ClaimsFile;
use crate::error::{Context, Result};
use crate::yaml::Source;
use crate::yaml::edit::{Editor, scalar};

/// The claims files as they will be. Nothing is on disk until they are saved.
pub struct Edits<'a> {
    project: &'a Project,
    files: IndexMap<String, Source>,
    /// For each document, the claims file that takes its new entries.
    homes: IndexMap<String, String>,
    paths: Names,
}

impl<'a> Edits<'a> {
    pub fn new(project: &'a Project) -> Self {
        let files = project.claims.iter();
        let homes = files
            .clone()
            .rev()
            .map(|it| (it.doc.clone(), it.path.clone()));
        Self {
            project,
            files: IndexMap::new(),
            homes: homes.collect(),
            paths: Names::new(files.map(|file| stem(&file.path).to_lowercase())),
        }
    }

    /// The name of the first claims file of a document, which is begun if there is none.
    pub fn file_for(&mut self, doc: &str) -> Result<String> {
        if let Some(name) = self.homes.get(doc) {
            return Ok(name.clone());
        }
        // It stands at the document's own path under `claims/`, but is never hidden.
        let mut path = self.project.config.root.join("claims");
        for part in Path::new(doc).components() {
            if let Component::Normal(part) = part {
                path.push(part.to_string_lossy().trim_start_matches('.'));
            }
        }
        let wanted = stem(&path.to_string_lossy());
        // Some file systems do not tell `README` from `readme`.
        let folded = wanted.to_lowercase();
        let suffix = self.paths.fresh(folded.clone()).split_off(folded.len());
        let name = format!("{wanted}{suffix}.yaml");
        let source = Source::new(&name, format!("doc: {}\n", scalar(doc)))?;
        self.files.insert(name.clone(), source);
        self.homes.insert(doc.to_owned(), name.clone());
        Ok(name)
    }

    /// A claims file with the edits so far.
    pub fn source(&self, name: &str) -> Result<Source> {
        let edited = self.files.get(name).cloned();
        edited.map_or_else(|| self.project.read_yaml(name), Ok)
    }

    /// Edits a claims file, and returns what it then says. It has to stay valid.
    pub fn edit(
        &mut self,
        name: &str,
        change: impl FnOnce(&mut Editor) -> Result<()>,
    ) -> Result<ClaimsFile> {
        let source = self.source(name)?;
        let mut editor = Editor::new(&source);
        change(&mut editor)?;
        let edited = editor.finish()?;
        let parsed = self.project.config.parse_claims(&edited)?;
        self.files.insert(name.to_owned(), edited);
        Ok(parsed)
    }

    /// Whether all of a file's entries have followed a document that was renamed. One with a
    /// comment still holds something that a person wrote.
    fn is_abandoned(&self, source: &Source) -> bool {
        let Project { config, dir, .. } = self.project;
        config.parse_claims(source).is_ok_and(|file| {
            let is_empty = file.claims.is_empty() && file.prose.is_empty();
            let is_gone = !config.is_command(&file.doc) && !dir.join(&file.doc).exists();
            is_empty && is_gone && !source.text().contains('#')
        })
    }

    /// Saves the files in the order in which they were first edited, and removes abandoned ones.
    pub fn save(&self) -> Result<()> {
        let dir = &self.project.dir;
        for (name, source) in &self.files {
            match self.is_abandoned(source) {
                true => std::fs::remove_file(dir.join(name)).context(name)?,
                false => source.save(dir)?,
            }
        }
        Ok(())
    }
}
