//! Tells from its text whether a console command can be run with nothing prepared.

use crate::doc;
use crate::scan::reading::code::is_call_for_help;
use crate::scan::reading::command::{
    placeholder_length, simple_commands, subject_named, without_notation,
};
use crate::shell::{self, Command, Word};

/// The programs besides the subjects that an example may run.
const UTILITIES: &str = "echo printf cat seq yes true false paste sort uniq head tail tr cut wc grep \
    sed awk rev tac tee fold nl column od base64 diff touch mkdir";
/// Programs that change nothing, so that leaving one out cannot matter to a later command.
const READERS: &str = "ls tree less more file stat du pwd which man jq xxd hexdump";

/// One command of a console block.
pub struct Step {
    pub command: doc::Command,
    /// What bash is given to run it.
    pub script: String,
    /// The first subject that it starts, and that one's arguments.
    pub subject: Option<usize>,
    pub words: Vec<String>,
    /// Why it cannot be run.
    pub need: Option<String>,
    /// Whether the command line itself holds the subject's input.
    pub is_fed: bool,
    /// Whether a later command may rest on it.
    pub may_prepare: bool,
}

impl Step {
    pub fn of(command: doc::Command, subjects: &[String]) -> Self {
        let text = command.script.clone();
        let plain = without_notation(&text);
        let (script, placeholder) = match placeholder(&text) {
            Some(why) => (shell::parse(&plain), Some(why)),
            None => (shell::parse(&text), None),
        };
        let commands = script.as_ref().map(simple_commands).unwrap_or_default();
        let subject_of = |it: &Command| subject_named(it.name(), subjects);
        let ours = commands.iter().find(|it| subject_of(it).is_some());
        let arguments = ours.iter().flat_map(|it| &it.invocation()[1..]);
        let is_piped_to = |pipeline: &shell::Pipeline| {
            let first = &pipeline.commands[0];
            let has_text = first.redirections.iter().any(|it| it.0.starts_with("<<"));
            let makes_text = is_among(first.name(), "echo printf seq yes");
            (has_text || makes_text) && pipeline.commands.iter().any(|it| subject_of(it).is_some())
        };
        let only_reads = |it: &&Command| it.redirections.is_empty() && is_among(it.name(), READERS);
        let need = match &script {
            Err(_) => Some("it is not a command that bash can run".to_owned()),
            Ok(_) => placeholder.or_else(|| commands.iter().find_map(|it| need(it, subjects))),
        };
        // Bash lets a function be called `./bin/tool`.
        let alias = |it: &&Command| {
            let (name, subject) = (it.name(), &subjects[subject_of(it)?]);
            (name != subject).then(|| format!("{name}() {{ {subject} \"$@\"; }}; "))
        };
        Self {
            script: format!(
                "set +eu; {}{text}",
                String::from_iter(commands.iter().filter_map(alias))
            ),
            command,
            subject: ours.and_then(|it| subject_of(it)),
            words: arguments
                .map(|it| it.text.trim_matches(['"', '\'']).to_owned())
                .collect(),
            need: need.or_else(|| {
                let goes_on = script.iter().flatten().any(|it| it.joint == "&");
                goes_on.then(|| "it runs in the background".to_owned())
            }),
            is_fed: script.iter().flatten().any(is_piped_to),
            may_prepare: commands.is_empty() || !commands.iter().all(only_reads),
        }
    }

    /// The output that the document shows, less the comment that introduces the next command.
    pub fn shown(&self) -> &[String] {
        let lines = &self.command.output;
        let is_comment =
            |it: &String| it.is_empty() || it.trim_start().starts_with("# ") || it == "#";
        &lines[..lines.len() - lines.iter().rev().take_while(|it| is_comment(it)).count()]
    }

    /// Whether it shows what a subject prints. A help is compared by its flags instead.
    pub fn is_example(&self) -> bool {
        let shows_text = self
            .shown()
            .iter()
            .any(|it| it.contains(|it: char| !". …".contains(it)));
        self.subject.is_some() && shows_text && !self.words.iter().any(|it| is_call_for_help(it))
    }
}

fn placeholder(script: &str) -> Option<String> {
    let unquoted = script.split(['"', '\'']).step_by(2);
    let mut parts = unquoted.flat_map(|it| it.lines().take(1));
    let has_one = parts.any(|part| {
        let mut opens = part.match_indices('<');
        part.contains(" [")
            || part.contains("...")
            || opens.any(|(at, _)| placeholder_length(&part[at..]).is_some())
    });
    has_one.then(|| "it holds a placeholder".to_owned())
}

fn need(command: &Command, subjects: &[String]) -> Option<String> {
    let name = command.name();
    if subject_named(name, subjects).is_none() && !is_among(name, UTILITIES) {
        let name = if name.is_empty() { "a variable" } else { name };
        return Some(format!(
            "it needs `{name}`, which is no subject and no text utility"
        ));
    }
    let sets_environment = |it: &&Word| it.text.starts_with("PATH=") || it.text.starts_with("LD_");
    if command.words.iter().any(|it| sets_environment(&it)) {
        return Some("it chooses its own programs".to_owned());
    }
    command.all_words().find_map(|word| {
        let text = word.text;
        let bare = text.trim_matches(['"', '\'']);
        let value = bare.split_once('=').map_or(bare, |(_, value)| value);
        let is_path = |it: &str| it.starts_with("~/") || it.starts_with("../") || is_absolute(it);
        if has_variable(text) {
            Some(format!("it needs the variable in `{text}`"))
        } else if is_path(bare) || is_path(value) {
            Some(format!("it needs `{bare}`, which is outside its folder"))
        } else {
            None
        }
    })
}

/// Whether a word leads into the machine's own files. `/a/b` may as well be a query or a pattern.
fn is_absolute(word: &str) -> bool {
    let top = word
        .strip_prefix('/')
        .map(|it| it.split('/').next().unwrap_or(it));
    top.is_some_and(|top| std::path::Path::new("/").join(top).exists()) && word != "/dev/null"
}

/// Whether bash would expand a variable in a word.
fn has_variable(word: &str) -> bool {
    let mut outside_single_quotes =
        word.split('\'')
            .step_by(if word.starts_with('"') { 1 } else { 2 });
    outside_single_quotes.any(|part| {
        let mut signs = part
            .match_indices('$')
            .filter(|(at, _)| !part[..*at].ends_with('\\'));
        signs.any(|(at, _)| {
            part[at + 1..].starts_with(|it: char| it.is_alphabetic() || "{_?!".contains(it))
        })
    })
}

fn is_among(word: &str, words: &str) -> bool {
    words.split_whitespace().any(|it| it == word)
}
