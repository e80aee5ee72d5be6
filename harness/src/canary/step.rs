//! The steps of a canary. Their text still holds `$NAME`, which a run expands.

use indexmap::IndexMap;
use regex::bytes::Regex;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Entry, Place, Reply, RequestFilter};
use crate::doc;

const LONGEST_NAME: usize = 60;

#[derive(Clone, Debug)]
pub struct Step {
    /// Its `name`, or else a short description.
    pub name: String,
    pub place: Place,
    pub action: Action,
}

#[derive(Clone, Debug)]
pub enum Action {
    Run {
        scripts: Scripts,
        exit: Option<Exit>,
        outputs: Outputs,
        save: Option<String>,
    },
    Write(Vec<Entry>),
    File(String, FileFacts),
    Git(String, GitFacts),
    Unchanged {
        paths: Vec<String>,
        during: Vec<Step>,
    },
    Start(String, Scripts),
    Send {
        to: String,
        line: String,
    },
    Await {
        process: String,
        outputs: Outputs,
        file: Option<(String, FileFacts)>,
    },
    Kill {
        process: String,
        signal: Signal,
        children: bool,
    },
    Wait {
        process: String,
        exit: Option<Exit>,
        outputs: Outputs,
    },
    Race {
        scripts: Scripts,
        /// How many copies must end in each way. The counts add up to the number of copies.
        exits: Vec<(Exit, usize)>,
        outputs: Outputs,
    },
    Serve(String, Vec<Reply>),
    Requests {
        server: String,
        filter: RequestFilter,
        count: Option<String>,
        body: Option<Matcher>,
    },
    /// A console block: commands that share one shell. The step's line is the block's first.
    Session(Vec<doc::Command>),
    /// Always fails, so that an unfinished canary cannot pass.
    Todo(String),
}

/// Scripts for bash, each for a shell of its own, and what they are run with.
#[derive(Clone, Debug, Default)]
pub struct Scripts {
    pub each: Vec<String>,
    pub folder: Option<String>,
    pub env: Vec<(String, String)>,
    pub stdin: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Exit {
    /// A number, once its variables are expanded.
    Code(String),
    /// A refusal by the program itself: not 126 or 127, and not a signal.
    Nonzero,
}

#[derive(Clone, Debug, Default)]
pub struct Outputs {
    pub stdout: Option<Matcher>,
    pub stderr: Option<Matcher>,
}

/// Expectations of some text, all of which must hold. There is at least one.
#[derive(Clone, Debug, Default)]
pub struct Matcher {
    pub is: Option<String>,
    pub has: Vec<String>,
    pub lacks: Vec<String>,
    pub matches: Vec<Regex>,
}

impl Matcher {
    /// How many expectations it holds.
    pub fn parts(&self) -> usize {
        usize::from(self.is.is_some()) + self.has.len() + self.lacks.len() + self.matches.len()
    }
}

#[derive(Clone, Debug, Default)]
pub struct FileFacts {
    pub absent: bool,
    pub content: Option<Matcher>,
    pub mode: Option<u32>,
    pub max_bytes: Option<String>,
    pub link: Option<String>,
}

#[derive(Clone, Debug, Default)]
pub struct GitFacts {
    pub commits: IndexMap<String, String>,
    pub subjects: IndexMap<String, Matcher>,
    pub same_tree: Vec<String>,
    pub clean: Option<bool>,
    pub remotes: Option<Vec<String>>,
    pub worktrees: Option<String>,
    pub branch: Option<String>,
    pub staged: Option<Vec<String>>,
    pub changed: IndexMap<String, Vec<String>>,
    pub holds: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "UPPERCASE")]
pub enum Signal {
    #[serde(alias = "SIGHUP", alias = "hup", alias = "1")]
    Hup,
    #[serde(alias = "SIGINT", alias = "int", alias = "2")]
    Int,
    #[serde(alias = "SIGQUIT", alias = "quit", alias = "3")]
    Quit,
    #[serde(alias = "SIGKILL", alias = "kill", alias = "9")]
    Kill,
    #[default]
    #[serde(alias = "SIGTERM", alias = "term", alias = "15")]
    Term,
    #[serde(alias = "SIGUSR1", alias = "usr1")]
    Usr1,
    #[serde(alias = "SIGUSR2", alias = "usr2")]
    Usr2,
    #[serde(alias = "SIGSTOP", alias = "stop")]
    Stop,
    #[serde(alias = "SIGCONT", alias = "cont")]
    Cont,
}

impl Step {
    /// A plain `run` step.
    pub fn run(script: &str, place: Place) -> Self {
        let scripts = Scripts {
            each: vec![script.to_owned()],
            ..Scripts::default()
        };
        Self {
            name: Self::summary(script),
            place,
            action: Action::Run {
                scripts,
                exit: None,
                outputs: Outputs::default(),
                save: None,
            },
        }
    }

    /// The start of some text, short enough to name a step.
    pub fn summary(text: &str) -> String {
        let text = text.trim();
        let line = text.lines().next().unwrap_or_default();
        let start: String = line.chars().take(LONGEST_NAME).collect();
        let cut = if start.len() < text.len() { "…" } else { "" };
        start + cut
    }

    /// Every step in order, those under `during` too.
    pub fn flatten(steps: &[Self]) -> Vec<&Self> {
        let mut all = Vec::new();
        for step in steps {
            all.push(step);
            if let Action::Unchanged { during, .. } = &step.action {
                all.extend(Self::flatten(during));
            }
        }
        all
    }
}
