//! Finds the programs of a folder that has no settings: in its manifests, or as executables.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use regex::Regex;
use serde_json::Value;

use super::Subject;
use crate::canary::is_program;
use crate::error::{Problem, Result};
use crate::text;

const MANIFEST_BYTES: usize = 4 << 20;
/// Executables that build, install or test a project, and are not what it offers.
const CHORES: &str = "configure config autogen bootstrap build install uninstall setup release deploy \
    publish test tests run-tests lint ci gradlew mvnw make";

type Found = Vec<(String, Subject)>;

/// The programs of the project in `dir`. If `is_documented` holds of some, only those.
pub fn programs(
    dir: &Path,
    is_documented: impl Fn(&str) -> bool,
) -> Result<IndexMap<String, Subject>> {
    let mut found = [cargo(dir)?, python(dir)?, npm(dir)?].concat();
    if !found.iter().any(|(name, _)| is_documented(name)) {
        found.extend(executables(dir));
    }
    found.retain(|(name, _)| is_program(name));
    if found.iter().any(|(name, _)| is_documented(name)) {
        found.retain(|(name, _)| is_documented(name));
    }
    Ok(found
        .into_iter()
        .rev()
        .collect::<IndexMap<_, _>>()
        .sorted_by(|a, _, b, _| a.cmp(b))
        .collect())
}

/// The text of a file, or nothing if it is absent.
fn text_of(dir: &Path, name: &str) -> Result<String> {
    if !dir.join(name).is_file() {
        return Ok(String::new());
    }
    let bytes = text::read(&dir.join(name), name, MANIFEST_BYTES)?;
    Ok(text::Decoded::new(&bytes).intact(name)?.text)
}

/// A TOML or JSON file, or null if it is absent.
fn manifest(dir: &Path, name: &str) -> Result<Value> {
    let text = text_of(dir, name)?;
    let parsed = match name.ends_with(".toml") {
        _ if text.is_empty() => return Ok(Value::Null),
        true => toml::from_str(&text).map_err(|it| {
            let at = it.span().map_or(0, |span| span.start);
            Problem::new(it.message()).at(name, text::Lines::of(&text).at(at))
        }),
        false => serde_json::from_str(&text).map_err(|it| Problem::new(&it).at(name, it.line())),
    };
    parsed.map_err(|it| it.help("correct it, or name the program with `--subject NAME=PATH`"))
}

/// The names in a folder, sorted.
fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut names = Vec::from_iter(entries.filter_map(|it| it.file_name().into_string().ok()));
    names.sort();
    names
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

/// The binaries of a package, and of the members of its workspace.
fn cargo(dir: &Path) -> Result<Found> {
    let mut folders = vec![String::new()];
    let top = manifest(dir, "Cargo.toml")?;
    for member in items(&top["workspace"]["members"]).filter_map(Value::as_str) {
        match member.split_once('*') {
            Some((start, _)) => {
                let parent = &start[..start.rfind('/').map_or(0, |at| at + 1)];
                let all = names_in(&dir.join(parent))
                    .into_iter()
                    .map(|it| format!("{parent}{it}/"));
                folders.extend(all.filter(|it| it.starts_with(start)));
            }
            None => folders.push(format!("{member}/")),
        }
    }
    let mut found = Found::new();
    for folder in folders {
        let manifest = manifest(dir, &format!("{folder}Cargo.toml"))?;
        let Some(package) = manifest["package"]["name"].as_str() else {
            continue;
        };
        let source = dir.join(&folder).join("src");
        let mut names = Vec::from_iter(
            items(&manifest["bin"]).filter_map(|it| it["name"].as_str().map(str::to_owned)),
        );
        if names.is_empty() {
            names.extend(source.join("main.rs").is_file().then(|| package.to_owned()));
            names.extend(
                names_in(&source.join("bin"))
                    .iter()
                    .map(|it| it.replace(".rs", "")),
            );
        }
        let subject = Subject::Cargo {
            package: package.to_owned(),
        };
        found.extend(names.into_iter().map(|name| (name, subject.clone())));
    }
    Ok(found)
}

/// The console scripts of `pyproject.toml`, `setup.cfg` or `setup.py`.
fn python(dir: &Path) -> Result<Found> {
    let project = manifest(dir, "pyproject.toml")?;
    let tables = [
        &project["project"]["scripts"],
        &project["tool"]["poetry"]["scripts"],
    ];
    let entries = tables.into_iter().filter_map(Value::as_object).flatten();
    let mut listed = String::from_iter(
        entries.map(|(name, it)| format!("{name} = {}\n", it.as_str().unwrap_or_default())),
    );
    for name in ["setup.cfg", "setup.py"] {
        let text = text_of(dir, name)?;
        let after = text.split_once("console_scripts").map_or("", |(_, it)| it);
        let list =
            after.trim_start_matches(|it: char| it.is_whitespace() || "]'\":=[".contains(it));
        listed.extend(list.split([']', '[']).next());
    }
    let entry = Regex::new(r"([\w.-]+) *= *([\w.]+) *: *([\w.]+)").expect("the pattern is valid");
    let scripts = entry.captures_iter(&listed).map(|it| it.extract().1);
    Ok(Vec::from_iter(scripts.map(|[name, module, function]| {
        (name.to_owned(), python_script(dir, name, module, function))
    })))
}

/// The script in the project's virtual environment, or else a call into its source. One on `PATH`
/// might be of another version.
fn python_script(dir: &Path, name: &str, module: &str, function: &str) -> Subject {
    let mut installed = [".venv", "venv"]
        .map(|it| Path::new(it).join("bin").join(name))
        .into_iter();
    if let Some(path) = installed.find(|it| dir.join(it).is_file()) {
        return at(path);
    }
    let top = dir
        .join("src")
        .join(module.split('.').next().unwrap_or(module));
    let source = if top.is_dir() || top.with_extension("py").is_file() {
        "/src"
    } else {
        ""
    };
    let object = function.split('.').next().unwrap_or(function);
    let call = format!(
        "import sys; sys.argv[0] = \"{name}\"; sys.path[0] = sys.argv.pop(1); \
         from {module} import {object}; sys.exit({function}())"
    );
    Subject::Command {
        build: None,
        command: format!("python3 -Bc '{call}' $PROJECT{source}"),
    }
}

/// The `bin` of `package.json`. npm makes those files executable only as it installs them.
fn npm(dir: &Path) -> Result<Found> {
    let package = manifest(dir, "package.json")?;
    let own_name = package["name"]
        .as_str()
        .and_then(|it| it.rsplit('/').next());
    let named = package["bin"].as_object().into_iter().flatten();
    let named = named.filter_map(|(name, path)| Some((&**name, path.as_str()?)));
    let all = named.chain(own_name.zip(package["bin"].as_str()));
    Ok(Vec::from_iter(all.filter_map(|(name, path)| {
        let path = path.trim_start_matches("./");
        let subject = match is_executable(&dir.join(path)) && !path.ends_with("js") {
            true => at(path.into()),
            false => Subject::Command {
                build: None,
                command: format!("node $PROJECT/{}", shlex::try_quote(path).ok()?),
            },
        };
        Some((name.to_owned(), subject))
    })))
}

fn executables(dir: &Path) -> Found {
    let paths = ["bin", ""].into_iter().flat_map(|folder| {
        names_in(&dir.join(folder))
            .into_iter()
            .map(move |name| (Path::new(folder).join(&name), name))
    });
    let is_chore = |name: &str| {
        CHORES
            .split_whitespace()
            .any(|it| name.split('.').next() == Some(it))
    };
    let offered = paths.filter(|(path, name)| {
        !name.starts_with('.') && !is_chore(name) && is_executable(&dir.join(path))
    });
    offered.map(|(path, name)| (name, at(path))).collect()
}

/// On some file systems every file has the mode of a program, so its first bytes count too.
fn is_executable(path: &Path) -> bool {
    let mut start = [0; 4];
    let has_mode = path
        .metadata()
        .is_ok_and(|it| it.is_file() && it.permissions().mode() & 0o111 != 0);
    has_mode
        && fs::File::open(path)
            .is_ok_and(|mut it| std::io::Read::read_exact(&mut it, &mut start).is_ok())
        && (start.starts_with(b"#!") || start == *b"\x7fELF")
}

fn at(path: PathBuf) -> Subject {
    Subject::Path {
        build: None,
        path: Some(path),
    }
}
