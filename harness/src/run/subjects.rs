//! Builds the programs under test and puts them in one folder under their names.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use serde_json::Value;
use sha2::{Digest, Sha256};

use super::commands::with_project_quoted;
use super::{Event, Listener};
use crate::error::{Context, Problem, Result};
use crate::project::{Project, Subject};
use crate::receipt::SubjectRecord;
use crate::sandbox::{Body, Ending, Entry, Folder, Host, LAUNCHERS, Spawn, Stream};
use crate::step::expand;
use crate::yaml::route;

pub struct Subjects {
    folder: Folder,
    programs: BTreeMap<String, Program>,
}

/// A subject as it was when the run began.
struct Program {
    record: SubjectRecord,
    /// For a `command`, its words.
    command: String,
    files: Vec<(PathBuf, Stamp)>,
}

type Stamp = Option<(u64, u64, i64, i64)>;

impl Subjects {
    pub fn prepare(
        host: &Host,
        project: &Project,
        given: &BTreeMap<String, PathBuf>,
        listener: Listener,
    ) -> Result<Self> {
        let declared = &project.config.subjects;
        if let Some(name) = given.keys().find(|name| !declared.contains_key(*name)) {
            let message = format!("--subject names `{name}`, which is not among `subjects`");
            return Err(project.source.problem(&route!["subjects"], message));
        }
        let mut subjects = Self {
            folder: host.folder()?,
            programs: BTreeMap::new(),
        };
        for (name, subject) in declared {
            let program = match given.get(name) {
                Some(path) => subjects.add_file(name, path).context("--subject")?,
                None => {
                    let built = subjects.add(host, project, name, subject, listener);
                    let line = project.source.line_of(&route!["subjects", name.as_str()]);
                    built.map_err(|problem| problem.at(project.source.name(), line))?
                }
            };
            subjects.programs.insert(name.clone(), program);
        }
        Ok(subjects)
    }

    /// `None` if there are no subjects.
    pub fn folder(&self) -> Option<PathBuf> {
        (!self.programs.is_empty()).then(|| self.folder.path.join(LAUNCHERS))
    }

    pub fn records(&self) -> BTreeMap<String, SubjectRecord> {
        let named = self.programs.iter();
        named
            .map(|(name, it)| (name.clone(), it.record.clone()))
            .collect()
    }

    /// The receipt's digests have to be those of the very programs that ran.
    pub fn are_unchanged(&self) -> Result<()> {
        for (name, program) in &self.programs {
            let files = program.files.iter().map(|(path, _)| path.as_path());
            if program
                .files
                .iter()
                .any(|(path, then)| stamp(path) != *then)
                && digest(&program.command, files).ok().as_ref() != Some(&program.record.sha256)
            {
                let message = format!("the subject `{name}` changed while it was being tested");
                return Err(Problem::new(message).help("run again once nothing is rebuilding it"));
            }
        }
        Ok(())
    }

    fn add(
        &self,
        host: &Host,
        project: &Project,
        name: &str,
        subject: &Subject,
        listener: Listener,
    ) -> Result<Program> {
        let mut build = |spawn: Spawn, stdout: &mut dyn Write| {
            listener(Event::Building { subject: name });
            let spawn = spawn.dir(&project.dir).env("PROJECT", &project.dir);
            // Where a build's output cannot be shown, its result still counts.
            let ending = host.run_unconfined(&spawn, None, |stream, bytes| match stream {
                Stream::Stdout => drop(stdout.write_all(bytes)),
                Stream::Stderr => drop(io::stderr().write_all(bytes)),
            })?;
            match ending {
                Ending::Exited(status) if status.success() => Ok(()),
                _ => Err(Problem::new(format!("the build of `{name}` failed"))),
            }
        };
        if let Subject::Path {
            build: Some(script),
            ..
        }
        | Subject::Command {
            build: Some(script),
            ..
        } = subject
        {
            build(
                Spawn::script(with_project_quoted(script)),
                &mut io::stderr(),
            )?;
        }
        match subject {
            Subject::Cargo { package } => {
                let format = "--message-format=json-render-diagnostics";
                let cargo =
                    Spawn::program("cargo").args(["build", "--bins", format, "-p", package]);
                let mut messages = Vec::new();
                build(cargo, &mut messages)?;
                self.add_file(name, &cargo_binary(&messages, name, package)?)
            }
            Subject::Path {
                path: Some(path), ..
            } => self.add_file(name, &project.dir.join(path)),
            Subject::Path { path: None, .. } => {
                let missing = |_| Problem::new(format!("`{name}` is not on PATH"));
                let found = which::which(name).map_err(missing);
                let found = found.map_err(|it| it.help("install it, or give it a `path`"))?;
                self.add_file(name, &found)
            }
            Subject::Command { command, .. } => self.add_command(name, command, &project.dir),
        }
    }

    fn add_file(&self, name: &str, path: &Path) -> Result<Program> {
        let path = std::path::absolute(path).context(name)?;
        let shown = path.display().to_string();
        let found = path.metadata().context(format!("cannot find {shown}"))?;
        if !found.is_file() || found.mode() & 0o111 == 0 {
            return Err(Problem::new(format!("{shown} is not an executable file"))
                .help("`chmod +x` it, or name its interpreter in a `command`"));
        }
        let mut start = Vec::new();
        (File::open(&path).and_then(|file| file.take(2).read_to_end(&mut start)))
            .context(&shown)?;
        // Scripts and linked interpreters find their own files from the path that ran them.
        let body = if start == b"#!" || path.is_symlink() {
            script(&format!("#!/bin/sh\nexec {}", quoted(&shown)?))
        } else {
            Body::Link(path.clone())
        };
        self.install(name, body)?;
        Program::new(shown, String::new(), vec![path])
    }

    fn add_command(&self, name: &str, command: &str, project: &Path) -> Result<Program> {
        let command = command.trim();
        let variables = [("PROJECT".to_owned(), project.display().to_string())].into();
        let words = shlex::split(command).unwrap_or_default();
        let first = words.first().map_or("", String::as_str);
        let mut line = with_project_quoted(command);
        // Under its own name it would find itself first on PATH.
        if let Some(rest) = line.strip_prefix(name).filter(|_| first == name) {
            let real = which::which(name).context(format!("cannot find `{name}`"))?;
            line = quoted(&real.to_string_lossy())? + rest;
        }
        let is_simple = !first.contains('=') && !command.contains([';', '&', '|', '(', '\n']);
        let exec = if is_simple && first != "exec" {
            "exec "
        } else {
            ""
        };
        let bash = which::which("bash").context("cannot find bash")?;
        self.install(name, script(&format!("#!{}\n{exec}{line}", bash.display())))?;
        let named = words.iter().map(|it| PathBuf::from(expand(it, &variables)));
        let mut files = Vec::from_iter(named.filter(|path| path.starts_with(project)));
        // The interpreter's own complaint would pass for the program refusing something.
        if let Some(path) = files.iter().find(|path| is_missing(path, project)) {
            let message = format!("cannot find {}, which `{name}` names", path.display());
            return Err(Problem::new(message).help("correct the `command`, or give it a `build`"));
        }
        files.retain(|path| path.is_file());
        Program::new(command.to_owned(), command.to_owned(), files)
    }

    fn install(&self, name: &str, body: Body) -> Result<()> {
        let entry = Entry {
            path: self.folder.path.join(LAUNCHERS).join(name),
            body,
            mode: Some(0o755),
            age: None,
        };
        (entry.create(&entry.path)).context(format!("cannot put `{name}` on PATH"))
    }
}

impl Program {
    fn new(program: String, command: String, files: Vec<PathBuf>) -> Result<Self> {
        let files: Vec<_> = files
            .into_iter()
            .map(|it| (it.clone(), stamp(&it)))
            .collect();
        let sha256 = digest(&command, files.iter().map(|(path, _)| path.as_path()));
        let sha256 = sha256.context(format!("cannot read {program}"))?;
        let record = SubjectRecord {
            sha256,
            program,
            is_command: !command.is_empty(),
        };
        Ok(Self {
            record,
            command,
            files,
        })
    }
}

/// Whether a word of a command is plainly a path, at which there is nothing. Node finds `cli.js`
/// when it is given `cli`.
fn is_missing(path: &Path, project: &Path) -> bool {
    let within = path.strip_prefix(project).unwrap_or(path).to_string_lossy();
    let is_plain = !within.contains(|it| ";&|<>()*?[{$`:".contains(it));
    is_plain && !path.exists() && !path.with_added_extension("js").exists()
}

fn script(start: &str) -> Body {
    Body::Bytes(format!("{start} \"$@\"\n").into())
}

fn quoted(word: &str) -> Result<String> {
    Ok(shlex::try_quote(word).context(word)?.into_owned())
}

fn stamp(path: &Path) -> Stamp {
    let found = fs::metadata(path).ok()?;
    Some((found.ino(), found.len(), found.ctime(), found.ctime_nsec()))
}

fn digest<'a>(command: &str, files: impl Iterator<Item = &'a Path>) -> io::Result<String> {
    let mut digest = Sha256::new_with_prefix(command);
    for file in files {
        io::copy(&mut File::open(file)?, &mut digest)?;
    }
    Ok(hex::encode(digest.finalize()))
}

/// The binary of the subject's name, or the package's only one.
fn cargo_binary(messages: &[u8], name: &str, package: &str) -> Result<PathBuf> {
    let lines = messages.split(|&byte| byte == b'\n');
    let messages: Vec<Value> = lines.flat_map(serde_json::from_slice).collect();
    let binaries: BTreeMap<_, _> = (messages.iter())
        .filter_map(|it| Some((it["target"]["name"].as_str()?, it["executable"].as_str()?)))
        .collect();
    let only = binaries.values().next().filter(|_| binaries.len() == 1);
    binaries
        .get(name)
        .or(only)
        .map(PathBuf::from)
        .ok_or_else(|| {
            let names: Vec<_> = binaries.keys().copied().collect();
            Problem::new(format!("the package `{package}` has no binary `{name}`")).help(format!(
                "name the subject after one of: {}",
                names.join(", ")
            ))
        })
}
