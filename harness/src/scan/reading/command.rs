//! Finds the subjects in a command line as documents write it, with placeholders and brackets.

use std::ops::Range;

use super::{Argument, Invocation, Reading, Setting};
use crate::doc::Span;
use crate::scan::flag;
use crate::shell::{self, Command, Script};

/// Words that start the program whose name follows them.
const LAUNCHERS: &str = "sudo|doas|time|env|exec|nice|nohup|xargs|npx|npx -y|npx --yes|bunx|pnpx|\
    uvx|pipx run|uv run|uv tool run|poetry run|pdm run|pipenv run|hatch run|bundle exec|pnpm exec|\
    pnpm dlx|yarn dlx|python -m|python3 -m|py -m";

/// `text` with what bash would misread put right, and every byte where it was: `<file>` becomes
/// a run of `X`, and the marks of `[-a | -b]` become spaces.
pub fn without_notation(text: &str) -> String {
    let mut bytes = text.as_bytes().to_vec();
    let (mut quote, mut depth, mut at) = (None, 0, 0);
    while at < bytes.len() {
        let before = at.checked_sub(1).map_or(b' ', |it| bytes[it]);
        match (bytes[at], quote) {
            (b'\\', None | Some(b'"')) => at += 1,
            (byte, Some(open)) => quote = Some(open).filter(|_| byte != open),
            (byte @ (b'"' | b'\''), None) => quote = Some(byte),
            (b'<', None) if before != b'<' => {
                let length = placeholder_length(&text[at..]).unwrap_or(0);
                bytes[at..at + length].fill(b'X');
            }
            (b'[', None) => (bytes[at], depth) = (b' ', depth + 1),
            (b'(' | b'{', None) if depth > 0 || is_choice(text, at) => {
                (bytes[at], depth) = (b' ', depth + 1);
            }
            (b']' | b')' | b'}', None) if depth > 0 => (bytes[at], depth) = (b' ', depth - 1),
            (b'|', None) if depth > 0 || bytes.get(at + 1) == Some(&b'-') => bytes[at] = b' ',
            _ => {}
        }
        at += 1;
    }
    String::from_utf8(bytes).expect("only whole characters were replaced")
}

/// Whether the bracket at `at` opens alternatives, as in `(-a | -b)`.
fn is_choice(text: &str, at: usize) -> bool {
    text[..at].ends_with(' ') && text[at + 1..].trim_start().starts_with(['-', '<'])
}

/// The length of the `<name>` that opens `text`.
pub fn placeholder_length(text: &str) -> Option<usize> {
    let end = text.bytes().take(60).position(|byte| byte == b'>')?;
    let inside = &text[1..end];
    let is_name = !inside.is_empty() && inside.trim() == inside && !inside.contains(['<', '\n']);
    (is_name && !inside.starts_with('(')).then_some(end + 1)
}

/// Every simple command of a script, those inside others included.
pub fn simple_commands<'s, 'a>(script: &'s Script<'a>) -> Vec<&'s Command<'a>> {
    let mut found = Vec::new();
    for command in script.iter().flat_map(|pipeline| &pipeline.commands) {
        found.extend(command.bodies.is_empty().then_some(command));
        let substituted = command.all_words().flat_map(|word| &word.substitutions);
        let inner = command.bodies.iter().map(|(_, body)| body);
        found.extend(inner.chain(substituted).flat_map(simple_commands));
    }
    found
}

/// The subject that a word such as `tool`, `./bin/tool` or `tool.exe` starts.
pub fn subject_named(word: &str, subjects: &[String]) -> Option<usize> {
    let name = word.rsplit('/').next().filter(|_| !word.contains(':'))?;
    let bare = [".exe", ".py", ".sh", ".js"].map(|it| name.strip_suffix(it));
    (subjects.iter()).position(|it| it == name || bare.contains(&Some(it)))
}

impl<'a> Reading<'a> {
    /// Notes the commands of `text`, whose ranges `locate` finds in the source. Gives the
    /// invocations among them, or nothing if it is no command line.
    pub(super) fn read_command(
        &mut self,
        text: &str,
        locate: &dyn Fn(Range<usize>) -> Span,
        section: Option<usize>,
        setting: &Setting<'a>,
    ) -> Option<&[Invocation<'a>]> {
        let (text, first) = (without_notation(text), self.invocations.len());
        for command in simple_commands(&shell::parse(&text).ok()?) {
            let words = Vec::from_iter(command.invocation().iter().map(|word| word.text));
            let Some((subject, arguments)) = self.launched(&words) else {
                self.note_other_program(&words);
                continue;
            };
            let argument = |word: &&str| {
                let at = word.as_ptr().addr() - text.as_ptr().addr();
                let unquoted = shlex::split(word).and_then(|mut it| it.pop());
                Argument {
                    text: unquoted.unwrap_or_else(|| (*word).to_owned()),
                    span: locate(at..at + word.len()),
                    is_quoted: word.starts_with(['"', '\'', '\\']),
                }
            };
            self.invocations.push(Invocation {
                subject,
                arguments: arguments.iter().map(argument).collect(),
                section,
                setting: setting.clone(),
            });
        }
        Some(&self.invocations[first..])
    }

    /// The subject that `words` start, and its arguments.
    fn launched<'w>(&self, words: &'w [&'w str]) -> Option<(usize, &'w [&'w str])> {
        let launchers = LAUNCHERS.split('|').filter_map(|launcher| {
            let length = launcher.split(' ').count();
            let starts = launcher.split(' ').eq(words.get(..length)?.iter().copied());
            starts.then_some(length)
        });
        std::iter::once(0).chain(launchers).find_map(|skipped| {
            let subject = subject_named(words.get(skipped)?, self.subjects)?;
            Some((subject, &words[skipped + 1..]))
        })
    }

    fn note_other_program(&mut self, words: &[&str]) {
        let Some((name, arguments)) = words.split_first().filter(|it| !it.0.starts_with('-'))
        else {
            return;
        };
        // After `docker run tool` or `cargo run --`, the flags may well be a subject's.
        let is_theirs =
            |word: &&&str| **word != "--" && subject_named(word, self.subjects).is_none();
        for word in arguments.iter().take_while(is_theirs) {
            for flag in flag::leading(word) {
                self.other_flags.insert(flag.name);
                self.other_programs.insert((*name).to_owned());
            }
        }
    }
}
