//! A program under test: its help and that of its subcommands, each asked for once and only when
//! it is needed.

mod refusal;

use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use self::refusal::Refusal;
pub use self::refusal::{Answer, Probe};
use super::help::Help;
use super::parallel::{self, Memo};
use super::runner::{Output, Runner};
use super::wording::Words;
use crate::sandbox::Spawn;

const HELP_LIMIT: Duration = Duration::from_secs(20);
/// Any later run gets this, and four times as long as the first help took.
const PROBE_LIMIT: Duration = Duration::from_secs(5);
const NO_REPOSITORY: &str = "not a git repo*|not in a git repo*|not inside a git repo*";
const DEEPEST: usize = 4;
const MOST_COMMANDS: usize = 300;

/// The subcommands that lead to a command. It is empty for the program itself.
pub type Path = Vec<String>;

/// A help, with the run that printed it.
pub struct Page {
    pub help: Help,
    pub output: Arc<Output>,
}

/// The program and its subcommands at every depth.
pub struct Tree {
    pub paths: Vec<Path>,
    /// False if there were too many to follow, or some may not be listed.
    pub is_whole: bool,
}

pub struct Program<'a> {
    pub name: &'a str,
    pub runner: &'a Runner<'a>,
    help_took: OnceLock<Duration>,
    runs: Memo<(Vec<String>, bool), Arc<Output>>,
    pages: Memo<Path, Option<Arc<Page>>>,
    all_pages: Memo<Path, Vec<Arc<Page>>>,
    refusals: Memo<(Path, bool), Option<Arc<Refusal>>>,
    tree: OnceLock<Tree>,
}

impl<'a> Program<'a> {
    pub fn new(name: &'a str, runner: &'a Runner<'a>) -> Self {
        Self {
            name,
            runner,
            help_took: OnceLock::new(),
            runs: Memo::default(),
            pages: Memo::default(),
            all_pages: Memo::default(),
            refusals: Memo::default(),
            tree: OnceLock::new(),
        }
    }

    /// The program's name and `path`, as someone would type them.
    pub fn title(&self, path: &[String]) -> String {
        let quoted = |word: &String| match word
            .contains(|it: char| !it.is_alphanumeric() && !"-_=./:,@+".contains(it))
            || word.is_empty()
        {
            true => shlex::try_quote(word).map_or_else(|_| word.clone(), Into::into),
            false => word.clone(),
        };
        Vec::from_iter(
            [self.name.to_owned()]
                .into_iter()
                .chain(path.iter().map(quoted)),
        )
        .join(" ")
    }

    pub fn time_limit(&self) -> Duration {
        (self.help_took.get()).map_or(HELP_LIMIT, |took| PROBE_LIMIT + 4 * *took)
    }

    pub fn run(&self, words: Vec<String>) -> Arc<Output> {
        self.run_on(words, false)
    }

    fn run_on(&self, words: Vec<String>, terminal: bool) -> Arc<Output> {
        if self.runner.unconfined().is_some() && (words != ["--help"] || terminal) {
            return Arc::default();
        }
        self.runs.get((words.clone(), terminal), || {
            let (title, began) = (self.title(&words), Instant::now());
            let attempt = |script: &str| {
                // A wide page keeps long names and errors on one line.
                let spawn = Spawn::script(script).args([self.name]).args(&words);
                let spawn = spawn
                    .envs([("COLUMNS", "200"), ("NO_COLOR", "1")])
                    .terminal(terminal);
                self.runner
                    .in_sandbox(|it| self.runner.run(it, &title, spawn, self.time_limit()))
            };
            let mut output = attempt(r#"exec "$@""#);
            // Many of git's helpers look for a repository before they read their arguments.
            if output.code != Some(0) && Words::of(&output.text).has(NO_REPOSITORY) {
                output = attempt(r#"git init -q && git commit -qm start --allow-empty; exec "$@""#);
            }
            let took = output.code.map_or(Duration::ZERO, |_| began.elapsed());
            self.help_took.get_or_init(|| took);
            Arc::new(output)
        })
    }

    fn ask(&self, path: &[String], words: Vec<String>, terminal: bool) -> Option<Arc<Page>> {
        let output = self.run_on(words, terminal);
        let help = Help::read(&output.text, self.name);
        let is_help = output.code.is_some() && help.is_help();
        // A parser that does not know a subcommand prints the help of the command above it.
        let is_inherited = path.split_last().is_some_and(|(name, above)| {
            let Some(above) = self.page(above) else {
                return true;
            };
            let usages = |it: &Help| {
                Vec::from_iter(it.usages.iter().map(|at| it.text[at.clone()].to_owned()))
            };
            help.text == above.help.text
                || output.code != Some(0)
                    && (usages(&help) == usages(&above.help) || !above.help.lists(name))
        });
        (is_help && !is_inherited).then(|| Arc::new(Page { help, output }))
    }

    /// The first help of a command that could be had.
    pub fn page(&self, path: &[String]) -> Option<Arc<Page>> {
        self.pages.get(path.to_vec(), || {
            let words = with(path, &["--help"]);
            let first = self.ask(path, words.clone(), false);
            let others = || {
                self.all_pages(path)
                    .into_iter()
                    .max_by_key(|it| it.help.text.len())
            };
            match &first {
                // "Unknown option. Usage: tool [options]. Try -h" is only a pointer to the help.
                Some(page) if page.help.rows.is_empty() && page.output.code != Some(0) => others(),
                Some(_) => first,
                None => self.run(words).code.and_then(|_| others()),
            }
        })
    }

    /// Every help of a command, since `--help` may show only a part.
    pub fn all_pages(&self, path: &[String]) -> Vec<Arc<Page>> {
        self.all_pages.get(path.to_vec(), || {
            let first = self.ask(path, with(path, &["--help"]), false);
            let mut ways = vec![(with(path, &["-h"]), false)];
            let top = if path.is_empty() {
                first.clone()
            } else {
                self.page(&[])
            };
            if first.as_ref().is_none_or(|it| it.help.rows.len() < 2) {
                ways.push((with(path, &["--help"]), true));
                ways.push((with(path, &["-help"]), false));
            }
            if top.is_none_or(|it| it.help.takes_subcommand() || it.help.rows.is_empty()) {
                ways.push(([&["help".to_owned()], path].concat(), false));
            }
            let named = first.iter().flat_map(|it| &it.help.mentioned);
            let longer = named.filter(|it| it.contains("help") && *it != "--help");
            ways.extend(longer.take(4).map(|it| (with(path, &[it]), false)));
            let ask =
                |(words, terminal): &(Vec<String>, bool)| self.ask(path, words.clone(), *terminal);
            let others = parallel::map(&ways, self.runner.jobs, ask);
            first
                .into_iter()
                .chain(others.into_iter().flatten())
                .collect()
        })
    }

    pub fn tree(&self) -> &Tree {
        self.tree.get_or_init(|| {
            let (mut paths, mut level) = (vec![Path::new()], vec![Path::new()]);
            for _ in 0..DEEPEST {
                level = level.iter().flat_map(|it| self.subcommands(it)).collect();
                if paths.len() + level.len() > MOST_COMMANDS {
                    break;
                }
                parallel::map(&level, self.runner.jobs, |it| self.page(it));
                paths.append(&mut level.clone());
            }
            let is_read = |path: &Path| match self.page(path) {
                Some(page) => !page.help.hides_subcommands(),
                None => !path.is_empty() && self.runner.unconfined().is_none(),
            };
            let is_whole = level.is_empty() && paths.iter().all(is_read);
            Tree { paths, is_whole }
        })
    }

    fn subcommands(&self, path: &Path) -> Vec<Path> {
        let page = self.page(path);
        let listed = page.iter().flat_map(|it| &it.help.subcommands);
        let is_new = |name: &str| name != "help" && !path.iter().any(|it| it == name);
        let mut found = Vec::from_iter(
            (listed.filter(|it| !it.is_alias && is_new(&it.name)))
                .map(|it| with(path, &[&it.name])),
        );
        found.sort();
        found.dedup();
        found
    }

    /// Why the program has no help to compare anything with.
    pub fn why_no_help(&self) -> String {
        let words = with(&[], &["--help"]);
        let (title, output) = (self.title(&words), self.run(words));
        let last = output.text.lines().rfind(|it| !it.trim().is_empty());
        match (output.code, last) {
            (None, _) => self
                .runner
                .unconfined()
                .unwrap_or(format!("`{title}` did not end")),
            (_, None) => format!("`{title}` printed nothing"),
            (_, Some(last)) => format!("`{title}` printed no help: {}", last.trim()),
        }
    }
}

/// `path`, and then `words`.
pub fn with(path: &[String], words: &[&str]) -> Vec<String> {
    let more = words.iter().map(|it| (*it).to_owned());
    path.iter().cloned().chain(more).collect()
}
