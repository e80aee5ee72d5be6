//! Finds a project's canaries and fixtures and loads them by name.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::de::DeserializeOwned;
use walkdir::WalkDir;

use super::{Canary, CanaryFile, Fixture, FixtureFile};
use crate::digest::sha256;
use crate::error::{Context, Problem, Result};
use crate::rules::Rules;
use crate::sandbox::{Body, Commit, Entry};
use crate::text;
use crate::yaml::{Cursor, Source, Version, did_you_mean};

const EXTENSIONS: [&str; 2] = ["yaml", "yml"];
/// How far `from` is followed at once. Each step takes room on the stack.
const MOST_BASES: usize = 64;

#[derive(Debug, Default)]
pub struct Library {
    pub canaries: BTreeMap<String, Arc<Canary>>,
    pub fixtures: BTreeMap<String, Arc<Fixture>>,
    /// The SHA-256 of every file that was read, by its path relative to the project.
    pub digests: BTreeMap<String, String>,
    pub warnings: Vec<Problem>,
    rules: Rules,
    project: PathBuf,
    /// Relative to the project.
    fixtures_folder: PathBuf,
    /// The fixtures that are being read, each `from` the next.
    reading: Vec<String>,
}

/// Loads a fixture from its YAML file or its folder.
pub fn fixture_at(path: &Path) -> Result<Fixture> {
    let mut library = Library {
        fixtures_folder: path.parent().unwrap_or(path).to_owned(),
        ..Library::default()
    };
    let name = if is_yaml(path) {
        path.file_stem()
    } else {
        path.file_name()
    };
    library.read_fixture(&name.unwrap_or_default().to_string_lossy())
}

impl Library {
    /// Reads every canary under `root`, which is relative to `project`, and the fixtures.
    pub fn load(project: &Path, root: &Path, rules: Rules) -> Result<Self> {
        let mut library = Self {
            rules,
            project: project.to_owned(),
            fixtures_folder: root.join("fixtures"),
            ..Self::default()
        };
        let folder = root.join("canaries");
        for file in library.yaml_files(&folder, usize::MAX)? {
            let name = file.with_extension("").to_string_lossy().into_owned();
            let source = library.source(&folder.join(file))?;
            let canary = library.read_canary(&name, &source)?;
            if let Some(twin) = library.canaries.insert(name, Arc::new(canary)) {
                let message = format!("{} has the same name; remove one", twin.file);
                return Err(Problem::new(message).in_file(source.name()));
            }
        }
        for name in library.fixture_names()? {
            library.fixture(&name)?;
        }
        Ok(library)
    }

    pub fn canary(&self, name: &str) -> Result<&Arc<Canary>> {
        self.canaries.get(name).ok_or_else(|| {
            let folder = self.fixtures_folder.with_file_name("canaries");
            unknown("canary", name, &folder, self.canaries.keys())
        })
    }

    /// Loads the fixture of this name if that has not been done.
    fn fixture(&mut self, name: &str) -> Result<Arc<Fixture>> {
        if let Some(loaded) = self.fixtures.get(name) {
            return Ok(loaded.clone());
        }
        if self.reading.iter().any(|outer| outer == name) {
            return Err(Problem::new(format!("`{name}` is made from itself")));
        }
        if self.reading.len() > MOST_BASES {
            let message = format!("over {MOST_BASES} fixtures are made from one another");
            return Err(Problem::new(message).help("merge some of them"));
        }
        self.reading.push(name.to_owned());
        let fixture = self.read_fixture(name);
        self.reading.pop();
        let fixture = Arc::new(fixture?);
        self.fixtures.insert(name.to_owned(), fixture.clone());
        Ok(fixture)
    }

    /// Loads the fixture that a file names at `at`, if it names one.
    pub fn fixture_named_at(
        &mut self,
        name: Option<&str>,
        at: &Cursor,
    ) -> Result<Option<Arc<Fixture>>> {
        let fixture = name.map(|name| self.fixture(name));
        fixture.transpose().map_err(|problem| at.locate(problem))
    }

    fn read_canary(&mut self, name: &str, source: &Source) -> Result<Canary> {
        let at = source.cursor().under(self.rules);
        let keys: CanaryFile = parse(&at)?;
        let fixture = self.fixture_named_at(keys.fixture.as_deref(), &at.get("fixture"))?;
        let canary = keys.into_canary(name, fixture, &at)?;
        self.warnings.extend(at.take_warnings());
        Ok(canary)
    }

    /// With both a folder and a YAML file of the name, the folder's commit comes first.
    fn read_fixture(&mut self, name: &str) -> Result<Fixture> {
        let folder = self.fixtures_folder.join(name);
        let mut files = EXTENSIONS
            .into_iter()
            .map(|it| folder.with_added_extension(it));
        let file = files.find(|file| self.project.join(file).is_file());
        let has_folder = !name.is_empty() && self.project.join(&folder).is_dir();
        let commits = has_folder.then(|| self.commit_of(&folder)).transpose()?;
        let start = |mut fixture: Fixture| {
            let layout = Arc::make_mut(&mut fixture.layout);
            layout.name = name.to_owned();
            layout.commits.extend(commits);
            fixture
        };
        let Some(file) = file else {
            if has_folder {
                return Ok(start(Fixture::default()));
            }
            let known = self.fixture_names()?;
            return Err(unknown("fixture", name, &self.fixtures_folder, &known));
        };
        let source = self.source(&file)?;
        let at = source.cursor().under(self.rules);
        let keys: FixtureFile = parse(&at)?;
        let base = self.fixture_named_at(keys.from.as_deref(), &at.get("from"))?;
        let base = base.map(Arc::unwrap_or_clone).unwrap_or_default();
        let fixture = keys.add_to(start(base), &at)?;
        self.warnings.extend(at.take_warnings());
        Ok(fixture)
    }

    fn commit_of(&mut self, folder: &Path) -> Result<Commit> {
        let top = self.project.join(folder);
        let reading = format!("cannot read {}", folder.display());
        let walk = WalkDir::new(&top).min_depth(1).sort_by_file_name();
        let mut files = Vec::new();
        for found in walk.into_iter().filter_entry(|it| it.file_name() != ".git") {
            let found = found.context(&reading)?;
            let path = found.path().strip_prefix(&top).context(&reading)?;
            let (body, mode) = if found.path_is_symlink() {
                let target = fs::read_link(found.path()).context(&reading)?;
                self.digest(&folder.join(path), target.as_os_str().as_encoded_bytes());
                (Body::Link(target), None)
            } else if found.file_type().is_file() {
                let bytes = fs::read(found.path()).context(&reading)?;
                self.digest(&folder.join(path), &bytes);
                // Only what git records, so that a checkout's umask changes nothing.
                let mode = found.metadata().context(&reading)?.permissions().mode();
                (
                    Body::Bytes(bytes.into()),
                    (mode & 0o100 != 0).then_some(0o755),
                )
            } else {
                continue;
            };
            let (path, age) = (path.to_owned(), None);
            files.push(Entry {
                path,
                body,
                mode,
                age,
            });
        }
        let message = "baseline".to_owned();
        Ok(Commit { message, files })
    }

    fn fixture_names(&self) -> Result<Vec<String>> {
        let files = self.yaml_files(&self.fixtures_folder, 1)?;
        let name = |file: PathBuf| file.with_extension("").to_string_lossy().into_owned();
        Ok(files.into_iter().map(name).collect())
    }

    /// Relative to `folder`.
    fn yaml_files(&self, folder: &Path, depth: usize) -> Result<Vec<PathBuf>> {
        let files = text::visible_files(&self.project.join(folder), depth);
        let mut files = files.context(format_args!("cannot list {}", folder.display()))?;
        files.retain(|file| is_yaml(file));
        Ok(files)
    }

    fn source(&mut self, file: &Path) -> Result<Source> {
        let source = Source::read(&self.project.join(file), file.to_string_lossy())?;
        self.digest(file, source.text().as_bytes());
        Ok(source)
    }

    fn digest(&mut self, file: &Path, bytes: &[u8]) {
        let digest = sha256(bytes);
        self.digests.insert(file.to_string_lossy().into(), digest);
    }
}

/// Reads a file's keys. One in another version is refused for that, and not for its new keys.
fn parse<T: DeserializeOwned + Default>(top: &Cursor) -> Result<T> {
    if top.has("version") {
        let version = top.get("version").parse::<Version>();
        version.map_err(|problem| problem.help("upgrade docanary"))?;
    }
    match top.require_value() {
        Ok(()) => top.parse(),
        Err(_) => Ok(T::default()),
    }
}

fn is_yaml(path: &Path) -> bool {
    path.extension()
        .is_some_and(|found| EXTENSIONS.iter().any(|it| found == *it))
}

fn unknown<'a>(
    kind: &str,
    name: &str,
    folder: &Path,
    known: impl IntoIterator<Item = &'a String>,
) -> Problem {
    let stem = name.trim_end_matches(".yaml");
    let help = did_you_mean(stem, known.into_iter().map(String::as_str))
        .unwrap_or_else(|| format!("create {}.yaml", folder.join(stem).display()));
    Problem::new(format!("unknown {kind} `{name}`")).help(help)
}
