//! Splits a terminal session into commands and the output shown for each, and compares outputs.

use crate::ansi;
use crate::rules::Rules;
use crate::shell::{self, SyntaxError};

pub(super) const ANY: &str = "...";

/// One `$ ` line of a console block, with what follows it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Command {
    /// For bash: continuation lines and here-documents included, prompts removed.
    pub script: String,
    /// The lines shown beneath it, without trailing white space or blank lines at the end.
    pub output: Vec<String>,
    /// The line of its prompt within the block, counted from 0.
    pub line: usize,
}

impl Command {
    /// Whether it prints the status of the command before it, as `echo $?` does.
    pub fn shows_status(&self) -> bool {
        let arguments = self.script.strip_prefix("echo ");
        arguments.is_some_and(|it| it.contains("$?") && !it.contains([';', '|', '&', '>', '\'']))
    }

    /// Whether its output has a `...`, which stands for any text.
    pub fn output_is_open(&self) -> bool {
        self.output.iter().any(|line| line.contains(ANY))
    }
}

/// Like [`console`], but where `rules` say so, `#` lines between a blank line and the next command
/// are a comment and no output.
pub fn console_under(body: &str, rules: Rules) -> Vec<Command> {
    let mut commands = console(body);
    let followed = commands.len().saturating_sub(1);
    for Command { output, .. } in commands
        .iter_mut()
        .take(followed)
        .filter(|_| rules.reads_console_comments())
    {
        let may_be_comment = |line: &&String| line.is_empty() || line.starts_with('#');
        let tail = output.len() - output.iter().rev().take_while(may_be_comment).count();
        if let Some(blank) = output[tail..].iter().position(String::is_empty) {
            output.truncate(tail + blank);
        }
    }
    commands
}

/// The commands of a console block. Lines before the first prompt belong to none.
pub fn console(body: &str) -> Vec<Command> {
    let first = body
        .lines()
        .find(|line| prompt(line.trim_start()).is_some());
    let margin = first.map_or("", |line| &line[..line.len() - line.trim_start().len()]);
    let lines = Vec::from_iter(body.lines().map(|it| it.strip_prefix(margin).unwrap_or(it)));
    let mut commands: Vec<Command> = Vec::new();
    let mut line = 0;
    while line < lines.len() {
        let mut taken = 1;
        match (prompt(lines[line]), commands.last_mut()) {
            (Some(""), _) | (None, None) => {}
            (Some(_), _) => {
                let typed = typed_lines(&lines[line..]);
                taken = typed.len();
                commands.push(Command {
                    script: typed.join("\n"),
                    output: Vec::new(),
                    line,
                });
            }
            (None, Some(command)) => command.output.push(lines[line].trim_end().to_owned()),
        }
        line += taken;
    }
    for command in &mut commands {
        while command.output.pop_if(|line| line.is_empty()).is_some() {}
    }
    commands
}

fn prompt(line: &str) -> Option<&str> {
    let rest = line.strip_prefix('$')?;
    (rest.is_empty() || rest.starts_with(char::is_whitespace)).then(|| rest.trim())
}

/// The command whose prompt is on the first of `lines`, without its prompts. It goes on while
/// bash would ask for more, but past another `$ ` only inside a here-document.
fn typed_lines<'a>(lines: &[&'a str]) -> Vec<&'a str> {
    let continued = |line: &&'a str| match *line {
        ">" => "",
        line => line.strip_prefix("> ").unwrap_or(line),
    };
    let mut typed = Vec::from_iter(prompt(lines[0]));
    loop {
        let before_prompt = lines[typed.len()..]
            .iter()
            .take_while(|it| prompt(it).is_none());
        typed.extend(before_prompt.map(continued));
        let rest = lines[typed.len()..].iter().map(continued);
        match shell::lines_of_first_command(&typed.join("\n")) {
            Ok(count) => typed.truncate(count),
            Err(SyntaxError::OpenHereDocument(end)) => {
                if let Some(last) = rest.clone().position(|line| line.trim() == end) {
                    typed.extend(rest.take(last + 1));
                    continue;
                }
            }
            Err(_) => {}
        }
        return typed;
    }
}

/// Whether a command printed what is `shown`, where `...` stands for any text in a line or,
/// alone, for any lines. Colours, white space at a line's end and last blank lines don't count.
pub fn output_matches(shown: &[String], printed: &str) -> bool {
    let lines = plain_lines(printed);
    let fits = |part: &[String], lines: &[String]| {
        part.len() == lines.len() && part.iter().zip(lines).all(|(a, b)| line_matches(a, b))
    };
    let parts: Vec<_> = shown.split(|line| line.trim() == ANY).collect();
    let [first, middle @ .., last] = &parts[..] else {
        return fits(shown, &lines);
    };
    let Some(between) = lines.len().checked_sub(first.len() + last.len()) else {
        return false;
    };
    let (head, rest) = lines.split_at(first.len());
    let (rest, tail) = rest.split_at(between);
    let mut middle = middle.iter().filter(|part| !part.is_empty());
    let found = middle.try_fold(rest, |rest, part| {
        let at = rest
            .windows(part.len())
            .position(|lines| fits(part, lines))?;
        Some(&rest[at + part.len()..])
    });
    fits(first, head) && fits(last, tail) && found.is_some()
}

/// The lines of some output, as a block would show them.
pub(super) fn plain_lines(printed: &str) -> Vec<String> {
    let plain = |line| ansi::strip(line).trim_end().to_owned();
    let mut lines: Vec<_> = printed.lines().map(plain).collect();
    while lines.pop_if(|line| line.is_empty()).is_some() {}
    lines
}

pub(super) fn line_matches(shown: &str, printed: &str) -> bool {
    let Some((first, rest)) = shown.split_once(ANY) else {
        return shown == printed;
    };
    let (middle, last) = rest.rsplit_once(ANY).unwrap_or(("", rest));
    // The space before a final `...` was trimmed from a line that has nothing after it.
    if rest.is_empty() && first.trim_end() == printed {
        return true;
    }
    let between = printed
        .strip_prefix(first)
        .and_then(|rest| rest.strip_suffix(last));
    let after = |rest, part| Some(str::split_once(rest, part)?.1);
    between
        .and_then(|rest| middle.split(ANY).try_fold(rest, after))
        .is_some()
}
