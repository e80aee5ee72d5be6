//! The `belay.*` keys of git's configuration, with their defaults.

use std::io::ErrorKind;
use std::path::PathBuf;
use std::time::Duration;

use git2::{Config, ConfigLevel, Repository};

use crate::error::{Context, Error, Result};
use crate::git::{Git, fields};
use crate::home::{path_variable, xdg_folder};
use crate::tree::Tree;

const MIB: u64 = 1 << 20;
const ALWAYS_PROTECTED: [&str; 4] = ["main", "master", "release/*", "deploy/*"];

#[derive(Clone, Debug)]
pub struct Settings {
    /// Checkpoints per tree; at least 1.
    pub keep: usize,
    pub max_size: u64,
    pub retention_days: u64,
    pub auto_prune: bool,
    pub auto_wip: bool,
    pub max_file_size: u64,
    pub checks: Vec<String>,
    /// Branch patterns, the built-in ones first.
    pub protected: Vec<String>,
    /// For keys that have no field here, such as a profile's.
    pub raw: Raw,
}

impl Settings {
    pub fn load(tree: &Tree) -> Result<Self> {
        let mut raw = Raw::read(tree).context("cannot read git's configuration")?;
        raw.0.extend(from_environment(tree)?);
        // These govern every project, so no one repository may set them.
        let shared = raw.without_repository();
        let protected = ALWAYS_PROTECTED
            .into_iter()
            .chain(raw.all("belay.protected"));
        Ok(Self {
            keep: raw.positive("belay.keep")?.unwrap_or(20) as usize,
            max_size: shared.positive("belay.maxSize")?.unwrap_or(500 * MIB),
            retention_days: shared.positive("belay.retentionDays")?.unwrap_or(30),
            auto_prune: raw.flag("belay.autoPrune")?.unwrap_or(true),
            auto_wip: raw.flag("belay.autoWip")?.unwrap_or(false),
            max_file_size: raw.positive("belay.maxFileSize")?.unwrap_or(10 * MIB),
            checks: raw.all("belay.check").map(String::from).collect(),
            protected: protected.map(String::from).collect(),
            raw,
        })
    }

    pub fn retention(&self) -> Duration {
        Duration::from_secs(self.retention_days.saturating_mul(24 * 60 * 60))
    }

    /// The user's own ignore file, as git finds it.
    pub fn excludes_file(&self) -> Option<PathBuf> {
        let Some(path) = self.raw.last("core.excludesFile") else {
            return Some(xdg_folder("XDG_CONFIG_HOME", ".config")?.join("git/ignore"));
        };
        match path.strip_prefix("~/") {
            Some(below_home) => Some(path_variable("HOME")?.join(below_home)),
            None => Some(path.into()),
        }
    }
}

/// Git's configuration for one tree, weakest entry first.
#[derive(Clone, Debug)]
pub struct Raw(Vec<Entry>);

#[derive(Clone, Debug)]
struct Entry {
    key: String,
    value: String,
    from_repository: bool,
}

impl Raw {
    fn read(tree: &Tree) -> std::result::Result<Self, git2::Error> {
        let mut found = Vec::new();
        open_config(tree)?.entries(None)?.for_each(|entry| {
            // Git reads a key with no value as true.
            let value = entry.has_value().then(|| entry.value_bytes());
            found.push(Entry {
                key: String::from_utf8_lossy(entry.name_bytes()).into(),
                value: String::from_utf8_lossy(value.unwrap_or(b"true")).into(),
                from_repository: matches!(
                    entry.level(),
                    ConfigLevel::Local | ConfigLevel::Worktree
                ),
            });
        })?;
        Ok(Self(found))
    }

    fn without_repository(&self) -> Self {
        let shared = self.0.iter().filter(|entry| !entry.from_repository);
        Self(shared.cloned().collect())
    }

    /// Every value of a repeatable key.
    pub fn all(&self, key: &str) -> impl Iterator<Item = &str> + use<'_> {
        let key = canonical(key);
        let matching = self.0.iter().filter(move |entry| entry.key == key);
        matching.map(|entry| entry.value.as_str())
    }

    /// The last parts, in lower case, of the keys that are set in a section.
    pub fn keys_in(&self, section: &str) -> impl Iterator<Item = &str> {
        let keys = self.0.iter().filter_map(|entry| entry.key.rsplit_once('.'));
        keys.filter_map(move |(found, key)| (found == section).then_some(key))
    }

    /// Each key with this prefix, and its value.
    pub fn starting_with(&self, prefix: &str) -> impl Iterator<Item = (&str, &str)> {
        let entries = self.0.iter().map(|entry| (&*entry.key, &*entry.value));
        entries.filter(move |(key, _)| key.starts_with(prefix))
    }

    /// The value that wins.
    pub fn last(&self, key: &str) -> Option<&str> {
        self.all(key).last()
    }

    pub fn flag(&self, key: &str) -> Result<Option<bool>> {
        self.parsed(key, "true or false", |text| Config::parse_bool(text).ok())
    }

    fn positive(&self, key: &str) -> Result<Option<u64>> {
        let expected = "a whole number above 0, which may end in k, m or g";
        self.parsed(key, expected, |text| {
            let number = Config::parse_i64(text).ok()?;
            u64::try_from(number).ok().filter(|number| *number > 0)
        })
    }

    fn parsed<T>(
        &self,
        key: &str,
        expected: &str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<T>> {
        let invalid = |text| {
            Error::failed(format!(
                "{key} is {text:?}, but must be {expected}\n\
                 `git config --show-origin {key}` names the file to correct."
            ))
        };
        let value = self.last(key);
        value
            .map(|text| parse(text).ok_or_else(|| invalid(text)))
            .transpose()
    }
}

/// Git folds the case of a key's first and last parts, and not of a name between them.
fn canonical(key: &str) -> String {
    let (section, name) = key.rsplit_once('.').unwrap_or_default();
    format!("{section}.{}", name.to_lowercase())
}

/// What `git -c` and `GIT_CONFIG_COUNT` set, which outranks every file. libgit2 knows neither, so
/// git is asked, but only if they bear on a key that belay reads.
fn from_environment(tree: &Tree) -> Result<Vec<Entry>> {
    let matters = std::env::vars_os().any(|(name, value)| {
        let keys = value.to_string_lossy().to_lowercase();
        (name == "GIT_CONFIG_PARAMETERS" || name.as_encoded_bytes().starts_with(b"GIT_CONFIG_KEY_"))
            && ["belay.", "core.", "include"]
                .iter()
                .any(|part| keys.contains(part))
    });
    if !matters {
        return Ok(Vec::new());
    }
    let list = Git::at(&tree.root)
        .call(["config", "-z", "--list", "--show-scope"])
        .bytes()?;
    let list: Vec<_> = fields(&list).map(String::from_utf8_lossy).collect();
    let given = list
        .as_chunks()
        .0
        .iter()
        .filter(|[scope, _]| scope == "command");
    let entries = given.map(|[_, entry]| {
        let (key, value) = entry.split_once('\n').unwrap_or((entry, "true"));
        Entry {
            key: key.into(),
            value: value.into(),
            from_repository: false,
        }
    });
    Ok(entries.collect())
}

/// Git passes over a `$HOME` that it may not enter, as after `su`. libgit2 would open nothing.
///
/// # Safety
/// No other thread may be using libgit2.
pub unsafe fn pass_over_closed_home() {
    let found = path_variable("HOME").map(|home| home.join(".gitconfig").metadata());
    if matches!(found, Some(Err(error)) if error.kind() == ErrorKind::PermissionDenied) {
        // SAFETY: the caller's promise. If this fails, reading the settings names the file.
        let _ = unsafe { git2::opts::set_search_path(ConfigLevel::Global, "") };
    }
}

fn open_config(tree: &Tree) -> std::result::Result<Config, git2::Error> {
    let mut config = match &tree.git {
        None => Config::open_default()?,
        // Only an open repository evaluates `includeIf`, but libgit2 cannot open every format.
        Some(git) => match Repository::open_bare(&git.own) {
            Ok(repository) => repository.config()?,
            Err(_) => {
                let mut config = Config::open_default()?;
                config.add_file(&git.common.join("config"), ConfigLevel::Local, true)?;
                config
            }
        },
    };
    for (level, file) in redirected_files() {
        config.add_file(&file, level, true)?;
    }
    Ok(config)
}

/// The files that git's environment variables put in place of the usual ones.
fn redirected_files() -> Vec<(ConfigLevel, PathBuf)> {
    let nothing = || PathBuf::from("/dev/null");
    let no_system = std::env::var("GIT_CONFIG_NOSYSTEM")
        .is_ok_and(|value| Config::parse_bool(value).unwrap_or(false));
    let system = no_system.then(nothing);
    let global = path_variable("GIT_CONFIG_GLOBAL");
    let files = [
        (
            ConfigLevel::System,
            system.or_else(|| path_variable("GIT_CONFIG_SYSTEM")),
        ),
        (ConfigLevel::XDG, global.is_some().then(nothing)),
        (ConfigLevel::Global, global),
    ];
    let redirected = files.into_iter();
    redirected
        .filter_map(|(level, file)| Some((level, file?)))
        .collect()
}
