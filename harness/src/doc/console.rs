//! Splits a terminal session into commands and the output shown for each, and compares outputs.

use std::collections::VecDeque;

use super::colour::without_escapes;

const ANY: &str = "...";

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

/// The commands of a console block. Lines before the first prompt belong to none.
pub fn console(body: &str) -> Vec<Command> {
    let first = body
        .lines()
        .find(|line| prompt(line.trim_start()).is_some());
    let margin = first.map_or("", |line| &line[..line.len() - line.trim_start().len()]);
    let mut commands: Vec<Command> = Vec::new();
    let mut shell = Shell::default();
    for (index, line) in body.lines().enumerate() {
        let line = line.strip_prefix(margin).unwrap_or(line);
        let prompted = prompt(line).filter(|_| shell.here_documents.is_empty());
        let continued = line.strip_prefix("> ").or((line == ">").then_some(""));
        match (prompted, commands.last_mut()) {
            (Some(""), _) => {}
            (Some(script), _) => {
                shell = Shell::default();
                shell.read(script);
                commands.push(Command {
                    script: script.to_owned(),
                    output: Vec::new(),
                    line: index,
                });
            }
            (None, Some(command)) if shell.wants_more() => {
                let more = continued.unwrap_or(line);
                shell.read(more);
                command.script.extend(["\n", more]);
            }
            (None, Some(command)) => command.output.push(line.trim_end().to_owned()),
            (None, None) => {}
        }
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

/// As much of the shell's grammar as tells whether it would prompt for another line.
#[derive(Default)]
struct Shell {
    quote: Option<char>,
    /// Open compound commands.
    depth: usize,
    /// Counted apart, since a pattern of `case` ends in one that nothing opened.
    brackets: usize,
    ends_in_operator: bool,
    here_documents: VecDeque<String>,
}

impl Shell {
    fn wants_more(&self) -> bool {
        self.quote.is_some()
            || self.depth + self.brackets > 0
            || self.ends_in_operator
            || !self.here_documents.is_empty()
    }

    fn read(&mut self, line: &str) {
        if !self.here_documents.is_empty() {
            self.here_documents.pop_front_if(|end| end == line.trim());
            return;
        }
        let bare = self.unquoted(line);
        let bare = bare.trim_end();
        self.ends_in_operator = bare.ends_with(['|', '\\']) || bare.ends_with("&&");
        for command in bare.split_inclusive([';', '|', '&', '(', ')']) {
            for word in command.split([' ', '\t', ';', '|', '&', ')']) {
                match word {
                    "" | "do" | "then" | "else" | "!" => continue,
                    "{" | "if" | "while" | "until" => {
                        self.depth += 1;
                        continue;
                    }
                    "for" | "select" | "case" => self.depth += 1,
                    "}" | "fi" | "done" | "esac" => self.depth = self.depth.saturating_sub(1),
                    _ => {}
                }
                break;
            }
            self.brackets += usize::from(command.ends_with('('));
            self.brackets -= usize::from(command.ends_with(')') && self.brackets > 0);
        }
    }

    /// `line` without its comment, and with a `_` for whatever is quoted or escaped.
    fn unquoted(&mut self, line: &str) -> String {
        let mut bare = String::new();
        let mut characters = line.char_indices();
        while let Some((at, character)) = characters.next() {
            match (character, self.quote) {
                ('\\', None | Some('"')) => bare.push(characters.next().map_or('\\', |_| '_')),
                (_, Some(quote)) => self.quote = (character != quote).then_some(quote),
                ('"' | '\'' | '`', None) => {
                    self.quote = Some(character);
                    bare.push('_');
                }
                ('#', None) if bare.is_empty() || bare.ends_with([' ', '\t']) => break,
                _ => {
                    if character == '<' && !bare.ends_with('<') {
                        self.here_documents.extend(here_document(&line[at..]));
                    }
                    bare.push(character);
                }
            }
        }
        bare
    }
}

/// The word that ends the here-document which `text` opens.
fn here_document(text: &str) -> Option<String> {
    let rest = text.strip_prefix("<<")?.trim_start_matches(['-', ' ']);
    let word = rest.split([' ', ';', '|', '&', '<', '>', ')']).next()?;
    let word = word.replace(['"', '\'', '\\'], "");
    // `1 << 20` is arithmetic.
    word.starts_with(|first: char| !first.is_ascii_digit())
        .then_some(word)
}

/// Whether a command printed what is `shown`, where `...` stands for any text in a line or,
/// alone, for any lines. Colours, white space at a line's end and last blank lines don't count.
pub fn output_matches(shown: &[String], printed: &str) -> bool {
    let plain = |line| without_escapes(line).trim_end().to_owned();
    let mut lines: Vec<_> = printed.lines().map(plain).collect();
    while lines.pop_if(|line| line.is_empty()).is_some() {}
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

fn line_matches(shown: &str, printed: &str) -> bool {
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
