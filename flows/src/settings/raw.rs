//! Git's configuration for one tree: from libgit2, which starts no process, where that is enough.

use std::io::ErrorKind;
use std::path::PathBuf;

use git2::{Config, ConfigLevel, Repository};

use crate::error::{Context, Error, Result};
use crate::git::{Git, fields};
use crate::home::path_variable;
use crate::tree::Tree;

/// Prefixes of the keys under which libgit2 may read other configuration files than git does.
const BEYOND_LIBGIT2: [&str; 2] = ["includeif.", "extensions."];

/// Every key and value of git's configuration, weakest entry first.
#[derive(Clone, Debug)]
pub struct Raw(Vec<Entry>);

#[derive(Clone, Debug)]
struct Entry {
    key: String,
    value: String,
    scope: Scope,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Scope {
    User,
    Repository,
    Command,
}

impl Raw {
    pub(super) fn read(tree: &Tree) -> Result<Self> {
        let mut raw = Self::from_libgit2(tree).context("cannot read git's configuration")?;
        let is_set = |prefix| raw.starting_with(prefix).next().is_some();
        if !BEYOND_LIBGIT2.into_iter().any(is_set) && !environment_matters() {
            return Ok(raw);
        }
        let Self(all) = Self::from_git(tree)?;
        if tree.git.is_none() || all.iter().any(|entry| entry.scope == Scope::Repository) {
            return Ok(Self(all));
        }
        // Git passes over a repository that is wrecked or too new for it. Its settings still hold.
        let given = all.into_iter();
        raw.0
            .extend(given.filter(|entry| entry.scope == Scope::Command));
        Ok(raw)
    }

    fn from_git(tree: &Tree) -> Result<Self> {
        let git = match &tree.git {
            Some(git) => Git::in_git_folder(&git.own),
            None => Git::at(&tree.root),
        };
        let list = git
            .call(["config", "-z", "--list", "--show-scope"])
            .bytes()?;
        let list: Vec<_> = fields(&list).map(String::from_utf8_lossy).collect();
        let entries = list.as_chunks().0.iter().map(|[scope, entry]| {
            let (key, value) = entry.split_once('\n').unwrap_or((entry, "true"));
            Entry {
                key: key.into(),
                value: value.into(),
                scope: match &**scope {
                    "command" => Scope::Command,
                    "local" | "worktree" => Scope::Repository,
                    _ => Scope::User,
                },
            }
        });
        Ok(Self(entries.collect()))
    }

    fn from_libgit2(tree: &Tree) -> std::result::Result<Self, git2::Error> {
        let mut found = Vec::new();
        open_config(tree)?.entries(None)?.for_each(|entry| {
            // Git reads a key with no value as true.
            let value = entry.has_value().then(|| entry.value_bytes());
            found.push(Entry {
                key: String::from_utf8_lossy(entry.name_bytes()).into(),
                value: String::from_utf8_lossy(value.unwrap_or(b"true")).into(),
                scope: match entry.level() {
                    ConfigLevel::Local | ConfigLevel::Worktree => Scope::Repository,
                    _ => Scope::User,
                },
            });
        })?;
        Ok(Self(found))
    }

    pub(super) fn without_repository(&self) -> Self {
        let shared = self
            .0
            .iter()
            .filter(|entry| entry.scope != Scope::Repository);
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

    pub(super) fn positive(&self, key: &str) -> Result<Option<u64>> {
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

/// Lower-cases a key's first and last parts, as git does. A name between them keeps its case.
fn canonical(key: &str) -> String {
    let (section, name) = key.rsplit_once('.').unwrap_or_default();
    format!("{section}.{}", name.to_lowercase())
}

/// Whether `git -c` or `GIT_CONFIG_COUNT`, of which libgit2 knows nothing, bears on a key that
/// belay reads.
fn environment_matters() -> bool {
    let parts = ["belay.", "core.", "include", "remote"];
    std::env::vars_os().any(|(name, value)| {
        let keys = value.to_string_lossy().to_lowercase();
        (name == "GIT_CONFIG_PARAMETERS" || name.as_encoded_bytes().starts_with(b"GIT_CONFIG_KEY_"))
            && parts.iter().any(|part| keys.contains(part))
    })
}

/// Makes libgit2 skip a `$HOME` that it may not enter, as after `su`. Git does so by itself, while
/// libgit2 would fail to open any repository.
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
        // libgit2 cannot open every format.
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
