//! `docanary.yaml` as it is written, and its validation. Editors show the doc comments here.

use std::path::PathBuf;

use globset::{GlobBuilder, GlobMatcher};
use indexmap::IndexMap;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;

use super::scan_settings::{self, ScanSettings, ScanYaml};
use super::{CommandDoc, Config, FileDocs, Subject};
use crate::canary::is_program;
use crate::claim::{Accounting, doc_name};
use crate::doc::Format;
use crate::error::{Problem, Result};
use crate::extract::Extractor;
use crate::rules::Rules;
use crate::yaml::{Cursor, Source, TextOr};

const DEFAULT_DOCS: [&str; 2] = ["README.md", "SECURITY.md"];

/// A project's documents, and the programs that they describe.
#[derive(Deserialize, JsonSchema)]
#[serde(
    deny_unknown_fields,
    rename_all = "kebab-case",
    expecting = "settings such as `docs` and `subjects`"
)]
#[schemars(rename = "Config")]
pub struct ConfigYaml {
    #[serde(default)]
    version: Rules,
    /// Paths, globs or maps. The default is README.md and SECURITY.md, where they exist.
    docs: Option<Vec<TextOr<DocYaml>>>,
    /// Globs or folders whose files are left out of `docs`.
    exclude: Option<Vec<String>>,
    /// The programs under test, put first on `PATH` under these names.
    subjects: Option<IndexMap<String, Option<SubjectYaml>>>,
    /// Whether `verify` also checks the subjects' documented flags, subcommands, defaults and examples.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(schema_with = "scan_settings::schema")]
    scan: Option<TextOr<ScanYaml>>,
    /// Variables for every canary.
    env: Option<IndexMap<String, String>>,
    /// For each language, the command that runs its `example` blocks. A file's name is added.
    runners: Option<IndexMap<String, String>>,
    /// The caller's variables that canaries see.
    pass_env: Option<Vec<String>>,
    /// The folder that holds `claims/`, `canaries/` and `fixtures/`.
    root: Option<String>,
    /// The version of the extractor that finds new promises, or `off`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(schema_with = "extractor_schema")]
    extractor: Option<String>,
}

fn extractor_schema(_: &mut SchemaGenerator) -> Schema {
    let [first, second] = Extractor::ALL.map(Extractor::version);
    json_schema!({"enum": [first, second, "off", false]})
}

/// Has `path`, or else `name` and `command`.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(
    deny_unknown_fields,
    expecting = "a path, `{path: PATH}` or `{name: NAME, command: COMMAND}`"
)]
#[schemars(rename = "Document")]
struct DocYaml {
    /// A path or a glob.
    path: Option<String>,
    /// What claims call the output of `command`.
    name: Option<String>,
    /// A shell command that prints the document.
    command: Option<String>,
    /// Whether all of its text, headings aside, has to be accounted for.
    strict: Option<bool>,
    /// With `false`, only its claims are checked.
    accounting: Option<bool>,
    /// How it is read, where its extension does not say.
    format: Option<Format>,
}

/// With no key, the program of its name on `PATH`.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(
    deny_unknown_fields,
    expecting = "`{path: FILE}`, `{cargo: PACKAGE}` or `{command: COMMAND}`"
)]
#[schemars(rename = "Subject")]
struct SubjectYaml {
    /// The Cargo package whose binary is built.
    cargo: Option<String>,
    /// A shell command that builds it.
    build: Option<String>,
    /// The program, from the project's folder.
    path: Option<String>,
    /// A shell command to which the arguments are added. `$PROJECT` is the project's folder.
    command: Option<String>,
}

impl Config {
    pub fn parse(source: &Source) -> Result<Self> {
        let written: ConfigYaml = source.parse_versioned::<_, Rules>()?;
        let top = source.cursor();
        let mut config = Self {
            rules: written.version,
            files: Vec::new(),
            exclude: Vec::new(),
            commands: Vec::new(),
            subjects: IndexMap::new(),
            scan: None,
            env: written.env.unwrap_or_default(),
            runners: written.runners.unwrap_or_default(),
            pass_env: written.pass_env.unwrap_or_default(),
            root: doc_name(&written.root.unwrap_or_default()).into(),
            extractor: extractor(written.extractor.as_deref(), written.version)
                .map_err(|it| top.get("extractor").locate(it))?,
        };
        if written.docs.is_none() {
            config.files = Vec::from(DEFAULT_DOCS.map(FileDocs::at));
        }
        for (index, entry) in written.docs.into_iter().flatten().enumerate() {
            let at = top.get("docs").get(index);
            at.require_values(&[])?;
            let added = config.add(entry, at.place().line);
            added.map_err(|it| at.locate(it))?;
        }
        for (index, path) in written.exclude.iter().flatten().enumerate() {
            let at = top.get("exclude").get(index);
            let matcher = glob(&doc_name(path)).map_err(|it| at.locate(it))?;
            config.exclude.push(matcher);
        }
        for (name, written) in written.subjects.into_iter().flatten() {
            let at = top.get("subjects").get(&*name);
            at.require_values(&[])?;
            let subject = subject(&name, written.unwrap_or_default());
            let subject = subject.map_err(|it| at.locate(it))?;
            config.subjects.insert(name, subject);
        }
        for language in config.runners.keys() {
            let at = top.get("runners").get(&**language);
            at.filled()?;
            if language.is_empty()
                || language.contains(|it: char| !it.is_alphanumeric() && !"+-_#.".contains(it))
            {
                let problem = at.problem(format!("`{language}` is not the name of a language"));
                return Err(
                    problem.help("use the word that a code block is marked with, such as `python`")
                );
            }
        }
        if let Some(written) = written.scan {
            config.scan = ScanSettings::read(written, &top.get("scan"))?;
        }
        if config.scan.is_some() && config.subjects.is_empty() {
            let problem = top.get("scan").problem("`scan` has no program to ask");
            return Err(problem.help("add `subjects: {NAME: {path: FILE}}`"));
        }
        for name in config.env.keys() {
            variable(&top.get("env").get(&**name), name)?;
        }
        top.get("pass-env")
            .each(&config.pass_env, |at, name| variable(at, name))?;
        Ok(config)
    }

    fn add(&mut self, entry: TextOr<DocYaml>, line: usize) -> Result<()> {
        let written = match entry {
            TextOr::Other(written) => written,
            TextOr::Text(path) => DocYaml {
                path: Some(path.0),
                ..DocYaml::default()
            },
        };
        let accounting = match (written.strict, written.accounting) {
            (Some(true), Some(false)) => {
                let problem =
                    Problem::new("`strict` asks for all text, and `accounting: false` for none");
                return Err(problem.help("keep one of them"));
            }
            (Some(true), _) => Some(Accounting::Strict),
            (_, Some(false)) => Some(Accounting::Off),
            (None, None) => None,
            _ => Some(Accounting::Promises),
        };
        match (written.path, written.name, written.command) {
            (Some(path), None, None) => {
                let mut entry = FileDocs::at(&path);
                if super::is_glob(&entry.path) {
                    entry.glob = Some(glob(&entry.path)?);
                }
                self.files.push(FileDocs {
                    accounting,
                    format: written.format,
                    line: Some(line),
                    ..entry
                });
            }
            (None, Some(name), Some(command)) => {
                if accounting == Some(Accounting::Strict) || written.format.is_some() {
                    let problem = Problem::new(
                        "a command's output is plain text, and only its claims are checked",
                    );
                    return Err(problem.help("remove `strict` and `format`"));
                }
                let name = doc_name(&name);
                if self.is_command(&name) {
                    return Err(Problem::new(format!("two documents are named `{name}`")));
                }
                self.commands.push(CommandDoc {
                    name,
                    command,
                    line,
                });
            }
            _ => {
                return Err(Problem::new(
                    "a document has `path`, or else `name` and `command`",
                ));
            }
        }
        Ok(())
    }
}

impl FileDocs {
    /// An entry that says nothing but a path.
    fn at(path: &str) -> Self {
        Self {
            path: doc_name(path),
            accounting: None,
            format: None,
            glob: None,
            line: None,
        }
    }
}

fn glob(path: &str) -> Result<GlobMatcher> {
    let glob = GlobBuilder::new(path).literal_separator(true).build();
    Ok(glob.map_err(Problem::new)?.compile_matcher())
}

fn extractor(written: Option<&str>, rules: Rules) -> Result<Option<Extractor>> {
    let written = match written.map(str::to_ascii_lowercase) {
        None => return Ok(Some(Extractor::default_for(rules))),
        Some(off) if off == "off" || off == "false" => return Ok(None),
        Some(written) => written,
    };
    let is_named = |it: &Extractor| written.parse() == Ok(it.version());
    let unknown = || {
        let newest = Extractor::NEWEST.version();
        let problem = Problem::new(format!("this docanary has no extractor `{written}`"));
        problem.help(format!("say `extractor: {newest}` or `extractor: off`"))
    };
    Extractor::ALL
        .into_iter()
        .find(is_named)
        .map(Some)
        .ok_or_else(unknown)
}

fn subject(name: &str, written: SubjectYaml) -> Result<Subject> {
    if !is_program(name) {
        let problem = Problem::new(format!("`{name}` cannot be the name of a program"));
        return Err(problem.help("write `NAME: {path: FILE}`"));
    }
    match (written.cargo, written.build, written.path, written.command) {
        (Some(package), None, None, None) => Ok(Subject::Cargo { package }),
        (None, build, None, Some(command)) => Ok(Subject::Command { build, command }),
        (None, build, path, None) => Ok(Subject::Path {
            build,
            path: path.map(PathBuf::from),
        }),
        _ => Err(
            Problem::new(format!("`{name}` has keys that do not go together"))
                .help("give `cargo` alone, or `path` or `command` with an optional `build`"),
        ),
    }
}

fn variable(at: &Cursor, name: &str) -> Result<()> {
    if !name.is_empty() && !name.contains(['=', '\0', ' ', '$', '*']) {
        return Ok(());
    }
    let problem = at.problem(format!("`{name}` cannot be the name of a variable"));
    Err(problem.help("write the name alone, such as `RUSTUP_HOME`"))
}
