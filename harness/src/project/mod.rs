//! Loads a project's settings, claims and canaries, and binds the claims to its documents.

mod config;
mod config_file;
mod discover;
mod documents;
mod edits;
mod example;
mod files;
mod history;
mod moves;
mod names;
mod programs;
mod rebind;
mod record;
mod revision;
mod scan_settings;
mod starter;
mod unguarded;

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

pub use config::{CONFIG_FILE, CommandDoc, Config, FileDocs, Subject};
pub use config_file::ConfigYaml;
pub use discover::{discover, is_paperwork, is_written_for_people};
pub use documents::{Bound, Outputs};
pub use files::is_glob;
pub use moves::Move;
pub use programs::programs;
pub use record::Recording;
pub use revision::Revision;
pub use scan_settings::ScanSettings;
pub use starter::Starter;

use crate::canary::{Canary, Library};
use crate::claim::{Backing, Claim, ClaimsFile};
use crate::digest::sha256;
use crate::error::{Context, Problem, Result};
use crate::rules::Rules;
use crate::yaml::{Source, did_you_mean, route};

#[derive(Debug)]
pub struct Project {
    /// The canonical path of the folder that holds `docanary.yaml`.
    pub dir: PathBuf,
    pub config: Config,
    /// `docanary.yaml`, for locating a problem in it.
    pub source: Source,
    pub claims: Vec<ClaimsFile>,
    pub library: Library,
    /// The canary of each `example` claim, by its id, with no console block in it yet.
    pub examples: HashMap<String, Canary>,
    /// Of `docanary.yaml` and each claims file.
    digests: BTreeMap<String, String>,
    warnings: Vec<Problem>,
}

impl Project {
    /// The nearest folder at or above the current one that has a `docanary.yaml`.
    pub fn find_dir() -> Result<PathBuf> {
        let here = std::env::current_dir().context("cannot tell the current folder")?;
        if let Some(dir) = here.ancestors().find(|dir| dir.join(CONFIG_FILE).exists()) {
            return Ok(dir.to_owned());
        }
        let help = match here.join("docanary.yml").exists() {
            true => "rename docanary.yml to docanary.yaml",
            false => "`docanary init` writes one",
        };
        Err(Problem::new(format!("no {CONFIG_FILE} in this folder or above it")).help(help))
    }

    pub fn find() -> Result<Self> {
        Self::load(&Self::find_dir()?)
    }

    /// Loads the project in `dir`. It has claims, and every canary and fixture that they name.
    pub fn load(dir: &Path) -> Result<Self> {
        let mut project = Self::open(dir)?;
        if project.all_claims().next().is_none() && project.config.scan.is_none() {
            let folder = project.config.root.join("claims");
            let problem = Problem::new(format!("no claims in {}/", folder.display()));
            let finds_none = project.record(&[], false).is_ok_and(|it| !it.adds_claims());
            return Err(problem.help(match finds_none {
                true => "no sentence reads as a promise: list more `docs`, or write a claim there",
                false => "`docanary extract --write` records the documents' promises",
            }));
        }
        let mut library = Library::load(&project.dir, &project.config.root, project.config.rules)?;
        for claim in project.all_claims() {
            project.resolve(claim, &library)?;
        }
        project.examples = project.read_examples(&mut library)?;
        project
            .warnings
            .extend(project.misspelt_variables(&library));
        project.library = library;
        Ok(project)
    }

    /// Reads only the settings and claims, for verbs that edit a project that is not yet whole.
    pub fn open(dir: &Path) -> Result<Self> {
        Self::with_settings(dir, Source::read(&dir.join(CONFIG_FILE), CONFIG_FILE)?)
    }

    /// A folder that has no `docanary.yaml`, under the newest rules and with no claims.
    pub fn without_settings(dir: &Path) -> Result<Self> {
        let source = Source::new(
            CONFIG_FILE,
            format!("version: {}\n", Rules::NEWEST.version()),
        )?;
        Ok(Self {
            dir: dir.canonicalize().context(dir.display())?,
            config: Config::parse(&source)?,
            source,
            claims: Vec::new(),
            library: Library::default(),
            examples: HashMap::new(),
            digests: BTreeMap::new(),
            warnings: Vec::new(),
        })
    }

    /// Like [`Self::open`], with settings that need not be on disk.
    pub fn with_settings(dir: &Path, source: Source) -> Result<Self> {
        let dir = dir.canonicalize().context(dir.display())?;
        let config = Config::parse(&source)?;
        let mut warnings = Vec::new();
        let mut digests = BTreeMap::from([(CONFIG_FILE.to_owned(), sha256(source.text()))]);
        let mut claims = Vec::new();
        for name in files::claims(&dir, &config.root.join("claims"), &mut warnings)? {
            let source = Source::read(&dir.join(&name), &name)?;
            claims.push(config.parse_claims(&source)?);
            digests.insert(name, sha256(source.text()));
        }
        let mut ids = HashMap::new();
        for claim in claims.iter().flat_map(|file| &file.claims) {
            if let Some(Claim { id, file, line, .. }) = ids.insert(&claim.id, claim) {
                let problem = Problem::new(format!("duplicate id `{id}`, first at {file}:{line}"));
                return Err(problem
                    .at(&claim.file, claim.line)
                    .help("rename one of them"));
            }
        }
        Ok(Self {
            dir,
            config,
            source,
            claims,
            library: Library::default(),
            examples: HashMap::new(),
            digests,
            warnings,
        })
    }

    /// Makes sure that what a claim names exists.
    fn resolve(&self, claim: &Claim, library: &Library) -> Result<()> {
        let at = |key: &str, problem: Problem| {
            let line = |source: Source| source.line_of(&route!["claims", claim.index, key]);
            let source = self.read_yaml(&claim.file);
            problem.at(&claim.file, source.map_or(claim.line, line))
        };
        match &claim.backing {
            Backing::Canaries(names) => {
                let mut steps = Vec::new();
                let fails_at = claim.known.as_ref().and_then(|k| k.fails_at.as_deref());
                for name in names {
                    let canary = library.canary(name).map_err(|p| at("canaries", p))?;
                    steps.extend(fails_at.map(|_| canary.step_names()).unwrap_or_default());
                }
                if let Some(step) = fails_at.filter(|step| !steps.contains(step)) {
                    let problem =
                        Problem::new(format!("no step of its canaries is named `{step}`"));
                    let help =
                        did_you_mean(step, steps).unwrap_or("give the step that `name`".into());
                    return Err(at("fails-at", problem.help(help)));
                }
            }
            Backing::Example(_)
            | Backing::Tests(_)
            | Backing::NotRun(_)
            | Backing::NotInspected(_) => {}
        }
        Ok(())
    }

    fn misspelt_variables(&self, library: &Library) -> Vec<Problem> {
        let settings = self.config.env.keys().chain(&self.config.pass_env);
        let mut given = BTreeMap::<&String, Vec<String>>::new();
        for claim in self.all_claims() {
            if let Backing::Canaries(names) = &claim.backing {
                for name in names {
                    let known = given
                        .entry(name)
                        .or_insert_with(|| settings.clone().cloned().collect());
                    known.extend(claim.target.variables());
                }
            }
        }
        let of = |(name, given): (&String, Vec<_>)| {
            library.canaries[name].misspelt(&given, self.config.rules)
        };
        given.into_iter().flat_map(of).collect()
    }

    /// One of the project's YAML files, as it is now.
    pub fn read_yaml(&self, name: &str) -> Result<Source> {
        Source::read(&self.dir.join(name), name)
    }

    /// The file of the canary of this name, from the project's folder.
    pub fn canary_file(&self, name: &str) -> String {
        let folder = self.config.root.join("canaries");
        let [usual, other] = ["yaml", "yml"].map(|it| folder.join(format!("{name}.{it}")));
        let file = if self.dir.join(&other).exists() {
            other
        } else {
            usual
        };
        file.display().to_string()
    }

    pub fn commands(&self) -> &[CommandDoc] {
        &self.config.commands
    }

    pub fn all_claims(&self) -> impl Iterator<Item = &Claim> {
        self.claims.iter().flat_map(|file| &file.claims)
    }

    /// The claim of this id, or an error that suggests one.
    pub fn claim(&self, id: &str) -> Result<&Claim> {
        let found = self.all_claims().find(|claim| claim.id == id);
        found.ok_or_else(|| {
            let ids = || self.all_claims().map(|claim| claim.id.as_str());
            let longer = || ids().find(|whole| whole.contains(id));
            let help = did_you_mean(id, ids())
                .or_else(|| Some(format!("write it in full, as in `{}`", longer()?)))
                .unwrap_or("ids are in the files under claims/".into());
            Problem::new(format!("no claim has the id `{id}`")).help(help)
        })
    }
}
